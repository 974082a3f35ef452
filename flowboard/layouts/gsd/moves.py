"""The edits that put a phase's marks, counts and date in line with a column."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from flowboard.files.encoding import Edit, Span
from flowboard.layouts.gsd.board.marks import MarkRewriter, disagrees, is_bare
from flowboard.layouts.gsd.board.repairs import open_count
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Mention, PhaseMark
from flowboard.model import Column, Phase
from flowboard.text import DATE


class PhaseMove:
    """One phase on its way to a column, in a roadmap with these `lines`."""

    def __init__(
        self, facts: PhaseFacts, phase: Phase, column: Column, lines: list[str], rewording: MarkRewriter
    ) -> None:
        self._facts = facts
        self._phase = phase
        self._column = column
        self._lines = lines
        self._rewording = rewording
        self._is_moving = column != phase.column

    def edits(self, today: date) -> Iterator[Edit]:
        """What changes in the marks that it has. In its own column, only those that disagree."""
        for mark in self._facts.marks:
            yield from self._of_mark(mark)
        if self._is_moving and self._column == "done":
            yield from self._of_counts()
        if self._is_moving:
            yield from self._of_dates(today)

    def new_mark(self) -> Edit | None:
        """A Status line for a phase with a section, else a remark on its checklist line."""
        by_kind = {mention.kind: mention for mention in reversed(self._facts.entry.mentions)}
        words = self._rewording.author.words(self._column)
        if heading := by_kind.get("heading"):
            return self._status_line(heading, words)
        if (listed := by_kind.get("checklist")) and self._column == "doing":
            return self._appended(listed.line, f" ({words.lower()})")
        return None

    def _of_mark(self, mark: PhaseMark) -> list[Edit]:
        if self._must_change(mark):
            if self._is_removable(mark):
                return [self._removal(mark)]
            return self._rewording.of_mark(mark, self._column, planned=self._is_planned(mark))
        # Only Planned can say that ticked plans are written and not yet executed.
        hides_ticks = self._column == "todo" and self._is_moving and self._phase.plans_done
        if hides_ticks and mark.place == "status" and mark.state != "planned":
            return self._rewording.of_mark(mark, self._column, planned=True)
        return []

    def _must_change(self, mark: PhaseMark) -> bool:
        is_silent = mark.state == "unknown" and mark.place in ("status", "cell")
        is_resumed = mark.state == "blocked" and self._column == "doing"
        return disagrees(mark, self._column) or (self._is_moving and (is_silent or is_resumed))

    def _is_planned(self, mark: PhaseMark) -> bool:
        """Whether To-Do is better written as Planned than as Not started."""
        plans = self._facts.work.plans
        if mark.place == "status":
            return bool(plans or self._facts.progress[0])
        return any(plan.file for plan in plans)

    def _is_removable(self, mark: PhaseMark) -> bool:
        """A bare remark beside a box can go if it stands by itself: in brackets, or at the end of its line."""
        if mark.place != "remark" or not any(other.place == "box" for other in self._facts.marks):
            return False
        line = self._lines[mark.span.line - 1]
        stands_alone = mark.text.rstrip("*_").endswith((")", "]")) or not line[mark.span.end :].strip()
        is_wrapped = line[: mark.span.start].endswith("(")  # Its bracket closes on the next line.
        return stands_alone and not is_wrapped and is_bare(mark)

    def _removal(self, mark: PhaseMark) -> Edit:
        line, start, end = mark.span
        has_space_before = self._lines[line - 1][:start].endswith(" ")
        return Edit(Span(line, start - has_space_before, end), "")

    def _of_counts(self) -> Iterator[Edit]:
        """What keeps a row from reading `0/? | Complete`."""
        facts, phase = self._facts, self._phase
        count = f"{phase.plans_done}/{phase.plans_total}" if facts.work.plans else "-"
        for line in {mark.span.line for mark in facts.marks if mark.place == "cell"}:
            if span := open_count(self._lines, line):
                yield Edit(span, count)
            for old in facts.entry.counts:
                if old.span.line == line and old.done is not None and old.done < max(old.total, 1):
                    yield Edit(old.span, count)

    def _of_dates(self, today: date) -> Iterator[Edit]:
        for span, text in (mention.completed for mention in self._facts.entry.mentions if mention.completed):
            if self._column == "done" and not text.strip("-—– "):
                yield Edit(span, today.isoformat())
            elif self._column != "done" and DATE.fullmatch(text):
                yield Edit(span, "-")

    def _status_line(self, heading: Mention, words: str) -> Edit:
        """The edit that adds a Status line: first among the section's fields, and in their style."""
        if empty := heading.fields.get("empty status"):
            return self._appended(empty.line, f" {words}")
        lines, label = self._lines, self._rewording.author.language.written.label
        first = min((field.line for field in heading.fields.values()), default=0)
        has_colon_outside = bool(first and re.match(r"\s*\*\*[^*:]+\*\*:", lines[first - 1]))
        status = f"**{label}**: {words}" if has_colon_outside else f"**{label}:** {words}"
        is_spaced = heading.line < len(lines) and not lines[heading.line].strip()
        if is_spaced and first == heading.line + 2:
            return Edit(Span(first, 0, 0), status + "\n")
        end = len(lines[heading.line - 1].rstrip("\r\n"))
        return Edit(Span(heading.line, end, end), ("\n\n" if is_spaced else "\n") + status)

    def _appended(self, line: int, text: str) -> Edit:
        end = len(self._lines[line - 1].rstrip())
        return Edit(Span(line, end, end), text)
