"""Where the words of a title stand among a line's markup, and how new ones are spelled there."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from flowboard.checklists.marks import CardMark, Marks
from flowboard.checklists.needs import needs_field
from flowboard.checklists.titles import title_of
from flowboard.checklists.units import Unit
from flowboard.edit.texts import reads_as
from flowboard.files.encoding import Edit, Span
from flowboard.layouts.plain.cards import CardLine, Within
from flowboard.layouts.plain.own_lines import own_line
from flowboard.markdown.literal import escaped, spelled_out
from flowboard.markdown.tree import Node, read_tree, title_span
from flowboard.patterns import verbose
from flowboard.words.icons import ANY_ICON

_TARGET = r"(?: \( (?:[^()]|\([^()]{0,200}\)){0,2000} \) | \[[^\[\]]{0,200}\] )"
_SIGN = verbose(
    rf"""(?: !\[[^\[\]]{{0,300}}\]{_TARGET} | \]{_TARGET} | <!--.{{0,500}}?-->   # what a reader does not see
      | </?(?:a|b|i|u|s|em|strong|del|sub|sup|kbd|code|span|img|br)\b[^<>]{{0,500}}>
      | {ANY_ICON} | [\s*_`~\[\]<>\u200d\ufe0f\u20e3] )
    | (?P<seen> &\#?\w{{2,8}}; | \\?[^\\] | \\ )"""
)
_UNSEEN = verbose(rf"{ANY_ICON} | [\s*_`~\[\]<>\\\u200d\ufe0f\u20e3]")
_PAIRS = [
    verbose(pattern)
    for pattern in (
        r"(?P<open>`) [^`]+ (?P<close>`)",
        r"(?P<open>\[\[) [^\[\]]+ (?P<close>\]\])",
        rf"(?<![\\\[]) (?P<open>\[) [^\[\]]* (?P<close>\]{_TARGET}?)",
        r"(?P<open>\*\*) .+? (?P<close>\*\*)",
        r"(?P<open>~~) .+? (?P<close>~~)",
        r"(?<![\w*\\]) (?P<open>[*_]) [^*_]+ (?P<close>[*_]) (?![\w*])",
    )
]
_CLOSING = verbose(rf"(?: \]{_TARGET} | [.:]?\*\* | ~~ | [*_`\]] )*")
_OWN_SIGNS_BEFORE, _OWN_SIGNS_AFTER = verbose(r"(?:\\[*_`~\[\]>]|&lt;)*$"), verbose(r"(?:\\[*_`~\[\]]|>)*")


class TitlePlace(NamedTuple):
    """The columns of a node's text at which its number's `name` stands, and each visible sign of its title."""

    node: Node
    name: tuple[int, int] | None
    signs: list[tuple[int, int]]
    unit: Unit | None = None

    @property
    def start(self) -> int:
        if self.signs:
            return self.signs[0][0]
        return self.name[1] if self.name else title_span(self.node).start

    @property
    def end(self) -> int:
        return self.signs[-1][1] if self.signs else self.start

    @property
    def outer_end(self) -> int:
        """Its end, past the markup that closes there."""
        closing = _CLOSING.match(self.node.text, self.end)
        return closing.end() if closing else self.end


def title_place(node: Node, title: str, unit: Unit | None, marks: list[CardMark]) -> TitlePlace:
    """It has no `signs` where the line does not hold the title."""
    signs = list(_visible(node, marks))
    seen = "".join(sign for sign, _ in signs)
    spans = [span for _, span in signs]
    name, after = None, 0
    if unit and (found := re.search(_name_pattern(unit), seen)):
        after = found.end()
        name = spans[found.start()][0], spans[after - 1][1]
    wanted = _bare(title.removesuffix("…"))
    at = seen.find(wanted, after) if wanted else -1
    return TitlePlace(node, name, spans[at : at + len(wanted)] if at >= 0 else [], unit)


def _name_pattern(unit: Unit) -> str:
    """Under a header such as "Phase", a row has only the number."""
    return rf"{re.escape(_bare(unit.name))}|^0*{re.escape(_bare(unit.name.rpartition(' ')[2]))}"


def changed_words(place: TitlePlace, old: str, new: str) -> Edit | None:
    """The edit of only those words that differ, so that the others keep their links and code marks."""
    olds, news = old.split(), new.split()
    most = min(len(olds), len(news)) - 1
    ahead = min(sum(takewhile(bool, map(eq, olds, news))), most)
    behind = min(sum(takewhile(bool, map(eq, olds[::-1], news[::-1]))), most - ahead)
    skipped, left = (len(_bare("".join(words))) for words in (olds[:ahead], olds[len(olds) - behind :]))
    signs = place.signs[skipped : len(place.signs) - left]
    if not (signs and ahead + behind):
        return None
    middle = " ".join(news[ahead : len(news) - behind])
    return replacement(place._replace(signs=signs), escaped(middle, in_cell=place.node.kind == "row"))


def replacement(place: TitlePlace, markdown: str) -> Edit:
    """The edit that puts other words in a title's place, and leaves no markup half open."""
    text = place.node.text
    before, after = _OWN_SIGNS_BEFORE.search(text[: place.start]), _OWN_SIGNS_AFTER.match(text, place.end)
    assert before and after  # Both match nothing too.
    start, end = before.start(), after.end()
    for pair in (found for pattern in _PAIRS for found in pattern.finditer(text[:2000])):
        (left, opened), (closing, right) = pair.span("open"), pair.span("close")
        has_opening, has_closing = start <= left < end, start <= closing < end
        is_all_code = pair["open"] in ("`", "[[") and (opened, closing) == (start, end)
        lies_at_an_end = (has_opening and closing == end) or (has_closing and opened == start)
        if is_all_code or (lies_at_an_end and pair["open"] != "~~"):
            start, end = min(start, left), max(end, right)
        elif has_opening and not has_closing:
            markdown = pair["open"] + markdown
        elif has_closing and not has_opening:
            markdown += pair["close"]
    return Edit(Span(place.node.line, start, end), markdown)


def spelling(title: str, kind: str, *, is_task: bool = False, is_bold: bool = False) -> str:
    """The plainest Markdown that a heading, an item or a row reads as this title, and as no mark or dependency."""
    plain = escaped(title, in_cell=kind == "row")
    may_be_bold = kind != "heading" and not is_bold
    for markdown in (plain, *([f"**{plain}**"] * may_be_bold), spelled_out(title)):
        shown = _as_read(f"**{markdown}**" if is_bold else markdown, kind, is_task)
        if reads_as(shown, title) and (
            shown.endswith("…") or _UNSEEN.sub(_kept_sign, title).replace("：", ":").strip(" .,;:") in shown
        ):
            return markdown
    return plain


def as_prose(text: str, *, in_cell: bool) -> str:
    """The plainest Markdown that a card reads as its description, and as no status, dependency or label."""
    plain = escaped(text, in_cell=in_cell)
    for sample in (f"- Card — {plain}", f"## Card\n\n{plain}"):
        tree = read_tree(sample, "The description")
        card = tree.nodes[0]
        if Marks(tree).of(card) or needs_field(card) or any(node.kind == "label" for node in tree.nodes):
            return spelled_out(text)
    return plain


def _kept_sign(found: re.Match[str]) -> str:
    return found[0] if found[0].isascii() else ""


def _as_read(markdown: str, kind: str, is_task: bool) -> str:
    tree = read_tree(f"{'##' if kind == 'heading' else '-'} {markdown}", "The title")
    if not tree.nodes or tree.nodes[0].box or Marks(tree).of(node := tree.nodes[0]):
        return ""
    if (field := needs_field(node)) and not field.tentative:
        return ""
    return title_of(node, []) if is_task else own_line(CardLine(node, Within()), [], {}).title


def _bare(text: str) -> str:
    return _UNSEEN.sub("", text).replace("：", ":")


def _visible(node: Node, marks: list[CardMark]) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each sign of the text in which the title stands, less markup, icons and the words of marks."""
    _, start, end = title_span(node)
    marked = [mark.words for mark in marks if mark.words and mark.line == node.line and mark.place == "title"]
    for found in _SIGN.finditer(node.text, start, min(end, start + 2000)):
        if found["seen"] and not any(words.start <= found.start() < words.end for words in marked):
            for sign in _bare(html.unescape(found["seen"])):
                yield sign, found.span()
