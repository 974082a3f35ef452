"""A card's or a task's title: its words without its marks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard.checklists.marks import CardMark
from flowboard.markdown.tree import Node, title_span
from flowboard.patterns import verbose
from flowboard.text import shortened, words
from flowboard.words.icons import ANY_ICON

LONGEST_TITLE = 120
# These stand around each mark while a line's markup is read, since that moves everything in it.
OPEN, CLOSE = "\ue000", "\ue001"

_ICONS = verbose(rf"(?![\u2190-\u21ff]) {ANY_ICON} | [\u200d\ufe0f\u20e3{OPEN}{CLOSE}]")
_LEADING_MARKS = verbose(rf"(?: [^\w{OPEN}]*+ {OPEN} [^{CLOSE}]* {CLOSE} [)\]]? )*")
_MARK_BEFORE_TITLE = verbose(rf"[ ]\( {OPEN} [^{CLOSE}]* {CLOSE} \) (?=:[ ])  # Phase 2 (current): Glaze")
_END_OF_TITLE = verbose(rf"(?: \W{{0,9}} \b status \W{{0,9}} )? {OPEN} | [ ]\[[ xX]\] \s*$ | $", re.IGNORECASE)
_OPEN_BRACKET = re.compile(r"[(\[（【][^()\[\]（）【】]*$")
_SIGN_OF_NAME = verbose(r"(?<=[ ]) (?: -- | [./] ) $  # --json, .NET, /search")
_EDGES = " \t:：.,;—–-|·・/→⟶*_`"


def title_of(node: Node, marks: list[CardMark]) -> str:
    """All that a line says before its first mark."""
    title, _ = parted(words(with_marks_shown(node, marks)[:1000]))
    return tidy(f" {title}")


def with_marks_shown(node: Node, marks: list[CardMark]) -> str:
    """The Markdown in which a node's title stands, with `OPEN` and `CLOSE` around each mark that is no part of it."""
    _, start, end = title_span(node)
    pieces = []
    for left, right in sorted(_mark_ranges(node, marks, start, end)):
        if left >= start:
            pieces += [node.text[start:left], OPEN, node.text[left:right], CLOSE]
            start = right
    return "".join(pieces) + node.text[start:end]


def parted(text: str) -> tuple[str, str]:
    """A text whose marks are shown, as its title and what follows that. Marks before the title are dropped."""
    if OPEN in text:
        text = _MARK_BEFORE_TITLE.sub("", _LEADING_MARKS.sub("", text, count=1), count=1)
    end = _END_OF_TITLE.search(text)
    assert end  # It matches at the very end.
    bracket = _OPEN_BRACKET.search(text, 0, end.start())
    cut = (bracket or end).start()
    return text[:cut], text[cut:]


def tidy(title: str) -> str:
    """A title without icons, the punctuation at its ends and a bracket left open, cut to a line's length."""
    title = _OPEN_BRACKET.sub("", re.sub(r"\s+", " ", _ICONS.sub("", title)).replace("( ", "("))
    kept = title.lstrip(_EDGES + ")]")
    sign = _SIGN_OF_NAME.search(title[: len(title) - len(kept)]) if kept[:1].isalpha() else None
    return shortened((sign[0] if sign else "") + kept.rstrip(_EDGES), LONGEST_TITLE)


def _mark_ranges(node: Node, marks: list[CardMark], start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where the marks in a title stand. An icon with words on both sides does not end the title."""
    for mark in marks:
        if mark.line != node.line or mark.place not in ("title", "Status line"):
            continue
        spans = sorted(span for span in (mark.icon, mark.words) if span)
        first, last = spans[0], spans[-1]
        is_inside = re.search(r"\w", node.text[start : first.start]) and re.match(
            r"\W*[^\W\d]", node.text[first.end : end]
        )
        if start <= first.start < end and (mark.words or not is_inside):
            yield first.start, last.end
