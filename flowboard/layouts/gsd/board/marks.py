"""How a status mark is rewritten for a column, in its author's style and keeping any remark."""

from __future__ import annotations

import re

from flowboard.files.encoding import Edit, Span
from flowboard.layouts.gsd.roadmap.records import Mark
from flowboard.model import Column
from flowboard.patterns import verbose
from flowboard.words.statuses import State, leading_phrase

_WORDS: dict[Column, str] = {"todo": "Not started", "doing": "In progress", "done": "Complete"}
_ICONS: dict[Column, str] = {"todo": "📋", "doing": "🚧", "done": "✅"}
_STAMP = verbose(r"^:? [ ]? (?: \(\d{4}-\d\d-\d\d\) | (?:on[ ])? \d{4}-\d\d-\d\d )  # on 2026-03-02")
_RUNS_ON = verbose(r"[ ] (?!on[ ]\d) [^\W\d]  # the next word of a sentence")
_AGREEING: dict[Column, tuple[State, ...]] = {
    "todo": ("todo", "planned", "blocked"),
    "doing": ("doing", "blocked"),
    "done": ("done",),
}


def disagrees(mark: Mark, column: Column) -> bool:
    """Whether a mark tells of another column. An empty box suits Doing, and words that we do not know suit all."""
    if mark.place == "box" and mark.state == "todo" and mark.text.startswith("["):
        return column == "done"
    return mark.state not in (*_AGREEING[column], "unknown", "parked")


def status_words(column: Column, *, planned: bool = False) -> str:
    return "Planned" if planned and column == "todo" else _WORDS[column]


def reworded(mark: Mark, column: Column, *, planned: bool = False) -> Edit:
    """The edit that makes a mark say `column`. With `planned`, To-Do is written as Planned."""
    if mark.place == "box" and mark.text.startswith("["):
        return Edit(mark.span, "[x]" if column == "done" else "[ ]")
    follows_title = mark.place in ("remark", "heading")
    lead = len(mark.text) - len(mark.text.lstrip("—–|·-")) if follows_title else 0
    text, words = mark.text[lead:], status_words(column, planned=planned)
    _, icon, said = leading_phrase(text)
    tail = text[said[1] :]
    if said[1] and _RUNS_ON.match(tail):
        text = f"{text[: said[0]]}{words} — {text[said[0] :]}"  # "Pending legal approval" is a remark as a whole.
    elif said[1]:
        tail = _STAMP.sub("", tail, count=1) if follows_title else tail
        text = text[: said[0]] + in_case_of(text[said[0] : said[1]], words) + tail
    elif not icon[1]:
        text = f"{words} — {text}" if text.strip("-—–? ") else words
    if icon[1]:
        text = text[: icon[0]] + _ICONS[column] + text[icon[1] :]
    return _smallest_edit(mark, mark.text[:lead] + text)


def is_bare(mark: Mark) -> bool:
    """Whether a mark holds nothing but a status and perhaps a date, so that removing it loses no remark."""
    text = mark.text.lstrip("—–|·-")
    _, icon, said = leading_phrase(text)
    return not re.search(r"\w", _STAMP.sub("", text[max(icon[1], said[1]) :]))


def _smallest_edit(mark: Mark, new: str) -> Edit:
    """Leave the unchanged ends alone: a remark may hold bytes that were only stood in for when it was read."""
    start = _shared_start(mark.text, new)
    end = _shared_start(mark.text[start:][::-1], new[start:][::-1])
    line, left, right = mark.span
    return Edit(Span(line, left + start, right - end), new[start : len(new) - end])


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def in_case_of(old: str, new: str) -> str:
    """New words in the letter case of the old."""
    if old.isupper() and len(old) > 3:
        return new.upper()
    return new.lower() if old.islower() else new
