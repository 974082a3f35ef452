"""All that a task says, as it is written, so that it can be done without opening its file."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable

from flowboard.checklists.marks import CardMark
from flowboard.checklists.tasks import number_and_words
from flowboard.files.encoding import Span
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose

TAGS = verbose(r"^(?: (?: \[(?:P|US\d{1,2}[a-z]?)\] | \(P\) ) :? [ ]* )+  # [P] [US2]")
_TERM = verbose(r"\w+ | (?<=/) \*+ | \*+ (?=[/.]\S)  # A word, or the stars of a glob")
# Only what can hardly be part of a name or a glob, such as `__init__.py` and `src/**/*.py`.
_MARKUP = verbose(
    r"""(?<!`) ` (?P<code> [^`]{1,300} ) ` (?!`)
    | (?<![^\s(\[]) \*\* (?P<bold> [^\s*/] (?: [^*]{0,300} [^\s*/] )? ) \*\* (?![\w/*])
    | (?P<lead> ^ \s* (?:[-*+][ ])? ) (?P<sign>[_*]) (?P<italic> [^\W_] [\w ]{0,30} :[ ] .* [^\s_*] ) (?P=sign) $
    | \[ (?P<text> [^\[\]]{1,300} ) \] \( (?P<url> [^()\s]{1,500} ) \)
    | \\ (?P<escaped> [_*\[\]] )
    | [ ]* <!-- .{0,500}? -->
    """
)


def whole_line(node: Node, title: str, marks: list[CardMark]) -> str:
    """What a task's own line says after its number and tags, or nothing where its `title` and `marks` say all that."""
    said = TAGS.sub("", number_and_words(plain(node.content))[1])
    told = set(_TERM.findall(" ".join((title, *(mark.text for mark in marks)))))
    return said if title.endswith("…") or not told.issuperset(_TERM.findall(said)) else ""


def lines_under(node: Node, tree: Tree, without: Iterable[Node] = ()) -> str:
    """What is written under a task, with its code and the margins of its lists, but `without` some tasks of its own."""
    first = tree.page.locate(Span(node.line, len(node.text), len(node.text))).line + 1 + node.underlined
    theirs = {number for other in without for number in range(other.line, _last_line(other, tree) + 1)}
    lines = [_line(number, tree) for number in range(first, _last_line(node, tree) + 1) if number not in theirs]
    return textwrap.dedent("\n".join(line for line in lines if line is not None)).strip("\n")


def _last_line(node: Node, tree: Tree) -> int:
    last = node.last_line
    while last + 1 in tree.code:  # A fence at the margin, straight below it.
        last += 1
    return min(last, len(tree.lines))


def plain(markdown: str) -> str:
    """The text without the signs of code and bold. Addresses, and signs that may be part of a name, stay."""
    return _MARKUP.sub(_kept, markdown.rstrip())


def _line(number: int, tree: Tree) -> str | None:
    line = tree.lines[number - 1].rstrip()
    if number in tree.code:
        return line
    return None if tree.kinds[number - 1] in ("hidden", "rule") else plain(line)


def _kept(found: re.Match[str]) -> str:
    if found["url"]:
        text = plain(found["text"])
        return text if text == found["url"] else f"{text} ({found['url']})"
    if found["italic"]:
        return found["lead"] + plain(found["italic"])
    return plain(found["bold"]) if found["bold"] else found["code"] or found["escaped"] or ""
