"""What `check --fix` may write for a phase: only what its files already prove."""

from __future__ import annotations

import re

from flowboard.files.encoding import Edit, Span
from flowboard.layouts.gsd.board.marks import MarkRewriter, is_bare
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts, ProjectFacts
from flowboard.layouts.gsd.roadmap.records import Count, PhaseMark
from flowboard.model import Phase
from flowboard.patterns import verbose

_OPEN_COUNT = verbose(r"(?<=\|) [ *]* (?P<count> \d{1,4} [ ]?/[ ]? [^\d\s|*][^|*]{0,10}? ) [ *]* (?=\||$)  # | 0/? |")
_OF_ONE_PLAN = verbose(r"/[\d.]+-\d+-VERIFICATION\.md$", re.IGNORECASE)


class Repairs:
    """The edits for one phase. Each is empty where the files do not prove it."""

    def __init__(
        self, facts: PhaseFacts, phase: Phase, project: ProjectFacts, lines: list[str], rewording: MarkRewriter
    ) -> None:
        self._facts = facts
        self._phase = phase
        self._project = project
        self._lines = lines
        self._rewording = rewording
        self._fraction = f"{phase.plans_done}/{phase.plans_total}"
        self._is_understood = not facts.work.doubtful_folder and not any(map(is_unknown, facts.marks))

    def of_mark(self, mark: PhaseMark) -> tuple[Edit, ...]:
        """Bring a mark that lags behind in line with the column, and the count beside it with it."""
        if not (self._is_understood and lags(mark, self._phase)):
            return ()
        column = self._phase.column
        is_proven = self._is_finished() if column == "done" else self._has_begun()
        if not is_proven:
            return ()
        beside = self._counts_beside(mark)
        if beside is None:
            return ()
        return (*self._rewording.of_mark(mark, column), *beside)

    def of_plan(self, plan: PlanFacts, box: Span) -> tuple[Edit, ...]:
        """Tick a plan whose summary says that it is finished."""
        return (Edit(box, "[x]"),) if self._is_understood and plan.outcome == "finished" else ()

    def of_count(self, count: Count) -> tuple[Edit, ...]:
        """Raise a count to what the plans show. A total is lowered only to plans that all exist as files."""
        work, phase = self._facts.work, self._phase
        on_disk = sum(bool(plan.file) for plan in work.plans + work.superseded)
        may_lower = all(plan.file for plan in work.plans) and phase.plans_total >= on_disk
        is_old = (count.done or 0) <= phase.plans_done and (count.total <= phase.plans_total or may_lower)
        is_proven = self._is_understood and work.plans and phase.verdict.rule != 4 and not self._has_unknown_summary()
        return (Edit(count.span, self._fraction),) if is_old and is_proven else ()

    def _is_finished(self) -> bool:
        """Whether the files prove that the phase is finished."""
        if self._is_in_doubt():
            return False
        done_marks = [mark for mark in self._facts.marks if mark.state == "done"]
        # "Complete (pending UAT)" proves nothing by itself.
        if any(mark.place == "box" or is_bare(mark) for mark in done_marks):
            return self._are_believable(done_marks)
        work = self._facts.work
        needs_verification = self._project.verifier or work.verification or done_marks
        if needs_verification and not self._has_passed():
            return False
        return work.has_summaries and all(plan.summary for plan in work.plans)

    def _is_in_doubt(self) -> bool:
        """Whether a mark, a report or a plan speaks against its being finished."""
        facts, phase = self._facts, self._phase
        if any(map(_objects_to_done, facts.marks)):
            return True
        if phase.open_items or facts.work.has_unread_test or facts.work.outcome == "gaps_found":
            return True
        if phase.plans_done < phase.plans_total or self._has_unknown_summary():
            return True
        return facts.expects_verification  # GSD may tick a phase at its last summary, before it verifies it.

    def _are_believable(self, done_marks: list[PhaseMark]) -> bool:
        """Whether marks that say done are enough. Tools can mark the wrong row, so kept plans must bear them out."""
        if any(plan.done for plan in self._facts.work.plans):
            return True
        return not self._project.has_folders and any(mark.place in ("box", "cell", "status") for mark in done_marks)

    def _has_passed(self) -> bool:
        """Whether it has a verification that passed, and that is about more than one of its plans."""
        work = self._facts.work
        if not work.verification or work.outcome != "passed":
            return False
        return len(work.plans) <= 1 or not _OF_ONE_PLAN.search(work.verification.at.file)

    def _has_begun(self) -> bool:
        return bool(self._facts.mark("doing")) or any(plan.summary or plan.ticked for plan in self._facts.work.plans)

    def _has_unknown_summary(self) -> bool:
        return any(plan.outcome == "unknown" for plan in self._facts.work.plans)

    def _counts_beside(self, mark: PhaseMark) -> list[Edit] | None:
        """The edits without which its line would read `0/? | Complete`, or None if they cannot be made."""
        if self._phase.column != "done":
            return []
        line = mark.span.line
        edits: list[Edit] = []
        for count in self._facts.entry.counts:
            if count.span.line == line and count.done is not None and (count.done < count.total or not count.total):
                if not (repair := self.of_count(count)):
                    return None
                edits += repair
        if mark.place == "cell" and (span := open_count(self._lines, line)):
            if not self._facts.work.plans:
                return None
            edits.append(Edit(span, self._fraction))
        return edits


def _objects_to_done(mark: PhaseMark) -> bool:
    """Whether a mark says blocked, or has a remark beside a status other than done."""
    if mark.state == "blocked":
        return True
    return mark.state != "done" and mark.place != "box" and not is_bare(mark)


def open_count(lines: list[str], line: int) -> Span | None:
    """Where a table row has a count with no total, such as `0/?`."""
    found = _OPEN_COUNT.search(lines[line - 1].rstrip())
    return Span(line, *found.span("count")) if found else None


def is_unknown(mark: PhaseMark) -> bool:
    """Whether a mark holds words that the reader does not know."""
    return mark.state == "unknown" and bool(re.search(r"[^\W\d]", mark.text))


def lags(mark: PhaseMark, phase: Phase) -> bool:
    """Whether a mark was merely left at an earlier state. One that claims more than the column is a contradiction."""
    if mark.place != "box" and not is_bare(mark):
        return False  # "Pending security sign-off" says more than a default does.
    if mark.state == "doing":
        return phase.column == "done" and phase.plans_total > 0
    return mark.state in ("todo", "planned")
