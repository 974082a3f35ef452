"""A phase's marks against its column: which disagree, which hold only a status, and how each is rewritten."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from flowboard.files.encoding import Edit, Span
from flowboard.layouts.gsd.dialect import DIALECT, status_in
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import PhaseMark
from flowboard.model import Column
from flowboard.words.author import DATE_AFTER, Author, Usage, WrittenStatus
from flowboard.words.icons import icon_state
from flowboard.words.states import contradicts, unplanned
from flowboard.words.status_words import ENGLISH


def disagrees(mark: PhaseMark, column: Column) -> bool:
    """Whether a mark tells of another column."""
    return contradicts(mark.state, column, is_box=_is_box(mark))


def is_bare(mark: PhaseMark) -> bool:
    """Whether a mark holds nothing but a status and perhaps a date, so that removing it loses no remark."""
    text = mark.text.lstrip("—–|·-")
    _, icon, said = status_in(text)
    return not re.search(r"\w", DATE_AFTER.sub("", text[max(icon[1], said[1]) :]))


class MarkRewriter:
    """Rewrites marks in the style of those that these phases have."""

    def __init__(self, phases: Sequence[PhaseFacts]) -> None:
        self._phases = phases

    @cached_property
    def author(self) -> Author:
        usage = Usage(titles=" ".join(facts.entry.title for facts in self._phases))
        for mark in (mark for facts in self._phases for mark in facts.marks if not _is_box(mark)):
            status = _as_written(mark)
            usage.words.append((unplanned(mark.state), status.said))
            if status.icon:
                icon = mark.text[status.icon.start - mark.span.start : status.icon.end - mark.span.start]
                usage.icons.append((icon_state(icon), icon))
        return Author(usage, DIALECT)

    def of_mark(self, mark: PhaseMark, column: Column, *, planned: bool = False) -> list[Edit]:
        """The edits that make a mark say `column`. With `planned`, To-Do is written as Planned."""
        if _is_box(mark):
            return [Edit(mark.span, f"[{self.author.sign(column)}]")]
        status, words = _as_written(mark), ""
        if planned and column == "todo":
            language = self.author.language_for(status.said)
            words = language.written.todo if language is ENGLISH else ""
        return list(self.author.reworded(status, column, words=words, undated=_follows_title(mark)))


def _is_box(mark: PhaseMark) -> bool:
    """Whether a mark is a real box, and not an icon in the place of one."""
    return mark.place == "box" and mark.text.startswith("[")


def _follows_title(mark: PhaseMark) -> bool:
    return mark.place in ("remark", "heading")


def _as_written(mark: PhaseMark) -> WrittenStatus:
    text = mark.text.lstrip("—–|·-") if _follows_title(mark) else mark.text
    line, start = mark.span.line, mark.span.start + len(mark.text) - len(text)
    state, icon, said = status_in(text)
    icon_span = Span(line, start + icon[0], start + icon[1]) if icon[1] and state != "unknown" else None
    if icon_span and not said[1]:
        return WrittenStatus(icon_span, None)
    return WrittenStatus(icon_span, Span(line, start + said[0], start + said[1]), text[slice(*said)], text[said[1] :])
