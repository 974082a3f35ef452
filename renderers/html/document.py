"""A planning document as HTML. GSD's XML-like tags become sections, and all other markup stays text."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape

from flowboard.markdown.front_matter import split_front_matter
from renderers.html.tables import fit_tables, whole_row, width_from

DEEPEST_SECTION = 8
# Parsing more would hold up every page for seconds.
LONGEST_FORMATTED = 300_000

_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,}+)")
_OPENING = re.compile(r"\s*+<([a-z][\w-]{1,40})((?: [\w-]{1,40}=\"[^\"<>]{0,200}\"){0,8})>")
_CLOSING = re.compile(r"</([a-z][\w-]{1,40})>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]+)"')
_FILE_NAME = re.compile(r"/|\w\.[a-z]{1,5}\b")
_HTML = re.compile("script|style|iframe|svg|div|span|button|form|pre|code|table|t[rdh]|[uo]l|li|h[1-6]|html|head|body")


@lru_cache(maxsize=8)
def document_html(text: str) -> Markup:
    """A planning document's Markdown as HTML that is safe in a page."""
    if len(text) > LONGEST_FORMATTED:
        return Markup("<p>This document is too long to format.</p><pre>{}</pre>").format(text)
    text = re.sub(r"\r\n?", "\n", text)
    front = split_front_matter(text)
    if not front.closed:
        return Markup("".join(_sections(text)))
    keys = front.text.removeprefix(front.title).strip().removeprefix("---").strip()
    body = "".join(_sections(front.title + front.body))
    folded = f"<details{'' if body else ' open'}><summary>Front matter</summary><pre>{escape(keys)}</pre></details>"
    return Markup(folded + body)


def source_html(text: str, marked: str) -> Markup:
    """A document as it is written, with its lines numbered and the one whose number is `marked` picked out."""
    if len(text) > LONGEST_FORMATTED:
        return Markup("<pre>{}</pre>").format(text)
    lines = enumerate(text.removesuffix("\n").split("\n"), 1)
    rows = (Markup('<li class="marked">{}</li>' if str(at) == marked else "<li>{}</li>").format(it) for at, it in lines)
    return Markup('<ol class="source">{}</ol>').format(Markup().join(rows))


def _sections(text: str) -> Iterator[str]:
    """The text as pieces of HTML. A tag opens a section where it starts a line outside code, and is closed later."""
    unclosed = Counter(_CLOSING.findall(text))
    opened: list[str] = []
    lines: list[str] = []
    fence, width = "", 0

    def prose() -> str:
        html = _prose_html(lines, in_section=bool(opened))
        lines.clear()
        return html

    for line in text.split("\n"):
        if fence or _FENCE.match(line):
            fence = _fence_after(line, fence)
            lines.append(line)
            continue
        line, width = whole_row(line, width), width_from(line, width)
        while len(opened) < DEEPEST_SECTION and (tag := _opening_tag(line, unclosed)):
            yield prose() + _heading(tag[1], _ATTRIBUTE.findall(tag[2]))
            unclosed[tag[1]] -= 1
            opened.append(tag[1])
            line = line[tag.end() :].lstrip()
        line, depth = _without_closings(line, opened)
        lines.append(line)
        if opened[depth:]:
            yield prose() + "</section>" * len(opened[depth:])
            del opened[depth:]
            lines.append("")
    yield prose() + "</section>" * len(opened)


def _prose_html(lines: list[str], *, in_section: bool) -> str:
    source = "\n".join(lines)
    if in_section:
        # Text that follows its tag on one line has lost the indentation that the lines below it still have.
        first, _, rest = source.partition("\n")
        source = f"{first}\n{textwrap.dedent(rest)}"
    return str(_markdown().render(source))


def _fence_after(line: str, fence: str) -> str:
    """The marks of the code fence that is open after this line, given those before it. Empty outside code."""
    found = _FENCE.match(line)
    if not found:
        return fence
    if not fence:
        return found[1]
    is_end = found[1].startswith(fence) and line.strip() == found[1]
    return "" if is_end else fence


def _opening_tag(line: str, unclosed: Counter[str]) -> re.Match[str] | None:
    """The tag that starts the line, if it is not one of HTML's and a closing tag is left for it."""
    tag = _OPENING.match(line)
    return tag if tag and unclosed[tag[1]] and not _HTML.fullmatch(tag[1]) else None


def _without_closings(line: str, opened: list[str]) -> tuple[str, int]:
    """A line without the closing tags at its end, and how many of the open sections then stay open."""
    depth = len(opened)
    for at, tag in enumerate(opened):
        if line.rstrip().endswith(f"</{tag}>") and (tag not in opened[at + 1 :] or depth < len(opened)):
            line, depth = line.rstrip().removesuffix(f"</{tag}>"), min(depth, at)
    return line, depth


def _heading(tag: str, attributes: list[tuple[str, str]]) -> str:
    remarks = [value if name == "type" else f"{name}: {value}" for name, value in attributes]
    title, small = escape(re.sub("[_-]", " ", tag).capitalize()), escape(" · ".join(remarks))
    return f'<section class="tag tag-{tag}"><h3>{title}{f" <small>{small}</small>" if small else ""}</h3>'


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Allow only web and mail links. Others would lead nowhere from the dashboard, or run something."""
        return url.lower().startswith(("http://", "https://", "mailto:"))


@cache
def _markdown() -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable(["image", "lheading"])
    parser.inline.ruler.before("emphasis", "underscores", _underscores_in_names)
    parser.core.ruler.push("fit", _fit_the_page)
    parser.render("*Rules are compiled on first use, which must not happen in two threads at once.*")
    return parser


def _underscores_in_names(state: StateInline, silent: bool) -> bool:
    """Keep the underscores of a name as text. CommonMark would set the `init` of `__init__.py` in bold."""
    source, at = state.src, state.pos
    if source[at] != "_":
        return False
    word = re.split(r"\s", source[max(0, at - 200) : at])[-1] + source[at : at + 200].split(maxsplit=1)[0]
    if "__" not in word and not _FILE_NAME.search(word):
        return False
    if not silent:
        state.pending += "_"
    state.pos += 1
    return True


def _fit_the_page(state: StateCore) -> None:
    """Headings rank below the drawer's, task boxes are drawn, and no style attribute breaks the page's policy."""
    fit_tables(state.tokens)
    for at, token in enumerate(state.tokens):
        token.attrs.pop("style", None)
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs.update(target="_blank", rel="noopener noreferrer")
        if token.children and at > 1 and state.tokens[at - 2].type == "list_item_open":
            first = token.children[0]
            if first.type == "text" and first.content[:4].lower() in ("[ ] ", "[x] "):
                first.content = ("☐" if first.content[1] == " " else "☑") + first.content[3:]
