"""A card's or a task's title: its words without its marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from flowboard.checklists.marks import CardMark
from flowboard.markdown.tree import Node, title_span
from flowboard.patterns import verbose
from flowboard.text import REMEMBERED_LINES, shortened, words
from flowboard.words.icons import ANY_ICON

LONGEST_TITLE = 120
# These stand around each mark while a line's markup is read, since that moves everything in it.
OPEN, CLOSE = "\ue000", "\ue001"

# A sign that is spelled out as `&#58;` is part of the title, whatever it would mean bare. So it is hidden, up here.
_HIDDEN = 0xF0000
_SPELLED_OUT = verbose(r"&\#([1-9]\d{1,3}|1\d{4});")
_HIDDEN_SIGN = verbose("[\U000f000a-\U000f4e1f]")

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
    return revealed(tidy(f" {title}"))


def with_marks_shown(node: Node, marks: list[CardMark]) -> str:
    """The Markdown in which a node's title stands, with `OPEN` and `CLOSE` around each mark that is no part of it."""
    _, start, end = title_span(node)
    pieces = []
    for left, right in sorted(_mark_ranges(node, marks, start, end)):
        if left >= start:
            pieces += [node.text[start:left], OPEN, node.text[left:right], CLOSE]
            start = right
    return _SPELLED_OUT.sub(lambda sign: chr(_HIDDEN + int(sign[1])), "".join(pieces) + node.text[start:end])


def revealed(text: str) -> str:
    """The text with the signs that were hidden while its title was found."""
    return (
        text if text.isascii() else _HIDDEN_SIGN.sub(lambda sign: words(f"x&#{ord(sign[0]) - _HIDDEN};x")[1:-1], text)
    )


@lru_cache(maxsize=REMEMBERED_LINES)
def parted(text: str) -> tuple[str, str]:
    """A text whose marks are shown, as its title and what follows that. Marks before the title are dropped."""
    if OPEN in text:
        text = _MARK_BEFORE_TITLE.sub("", _LEADING_MARKS.sub("", text, count=1), count=1)
    end = _END_OF_TITLE.search(text)
    assert end  # It matches at the very end.
    bracket = _OPEN_BRACKET.search(text, 0, end.start())
    cut = (bracket or end).start()
    return text[:cut], text[cut:]


@lru_cache(maxsize=REMEMBERED_LINES)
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
