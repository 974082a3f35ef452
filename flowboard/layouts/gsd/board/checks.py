"""Where the files disagree with a phase's column or its plans, or cannot be understood."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.files.encoding import Edit
from flowboard.files.listing import Files
from flowboard.layouts.gsd.board.columns import PLACES, describe
from flowboard.layouts.gsd.board.marks import MarkRewriter, disagrees
from flowboard.layouts.gsd.board.repairs import Repairs, is_unknown, lags
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.model import COLUMN_NAMES, ParkedPhase, Phase, Problem
from flowboard.rules.numbers import number_used_twice
from flowboard.text import first_few, words

_COUNTS = re.compile(r"\W*\d+ ?/ ?\d")


class Fault(NamedTuple):
    """A problem, with the edits that repair it where the files prove them."""

    problem: Problem
    edits: tuple[Edit, ...] = ()


def file_problems(
    files: Files, project: ProjectFacts, live: list[PhaseFacts], phases: tuple[Phase, ...]
) -> list[Problem]:
    """What is wrong with the files themselves: unreadable parts, and ids that two phases share."""
    problems = [problem.in_file(project.path) for problem in project.roadmap.problems]
    for name, why in files.skipped.items():
        problems.append(Problem(file=f"{files.base}/{name}", line=1, message=f"It {why}", fix="Replace or remove it."))
    for facts, phase in zip(live, phases, strict=True):
        problems += facts.work.problems
        for rival in facts.entry.rivals if not facts.shipped else ():
            problems.append(number_used_twice(phase, facts.entry.number, rival.title, rival.line))
    return problems


def finished_but_parked(project: ProjectFacts, parked: list[ParkedPhase]) -> Iterator[Problem]:
    """The parked phases whose plans have all been run, since no total counts that work."""
    by_id = {phase.id: phase for phase in parked}
    for facts in project.phases:
        phase, plans = by_id.get(facts.entry.id), facts.work.plans
        if phase and plans and not facts.merged_into and all(plan.executed for plan in plans):
            message = f"Phase {phase.label} is parked ({phase.reason}), but each of its plans has a summary"
            fix = "If it is finished, mark it so: parked work is not counted."
            yield Problem(file=project.path, line=phase.line, message=message, fix=fix, phase=phase.id)


def disagreements(
    facts: PhaseFacts, phase: Phase, project: ProjectFacts, lines: list[str], rewording: MarkRewriter
) -> Iterator[Fault]:
    """Each report, mark, tick and count of a phase that its column or its plans contradict."""
    checks = _Checks(facts, phase, project, Repairs(facts, phase, project, lines, rewording))
    yield from checks.reports()
    if not phase.shipped:
        yield from checks.column()
        yield from checks.marks()
        yield from checks.ticks()
        yield from checks.counts()


class _Checks:
    """The checks of one phase, each of which holds one kind of statement against its column and plans."""

    def __init__(self, facts: PhaseFacts, phase: Phase, project: ProjectFacts, repairs: Repairs) -> None:
        self._facts = facts
        self._phase = phase
        self._project = project
        self._name = f"Phase {phase.label}"
        self._repairs = repairs

    def reports(self) -> Iterator[Fault]:
        phase, work = self._phase, self._facts.work
        items = [item for item in phase.open_items if item.kind != "halted"]
        if phase.column != "done" or not items:
            return
        if work.verification and items[0].file == work.verification.at.file:
            message = f"{self._name} is Done, but its verification says {work.verification.status}"
            yield self._fault(work.verification.at.line, message, "Finish the verification.", file=items[0].file)
        else:
            result = "failed" if items[0].kind == "gap" else "is pending"
            message = f"{self._name} is Done, but an acceptance test {result}"
            yield self._fault(items[0].line, message, "Finish the test, or record its result.", file=items[0].file)

    def column(self) -> Iterator[Fault]:
        phase, work = self._phase, self._facts.work
        open_plans = [plan.id for plan in work.plans if not plan.done and phase.plans_done < phase.plans_total]
        if phase.column == "done" and open_plans:
            listed = first_few(open_plans, 5)
            which = "these plans are" if open_plans[1:] else "this plan is"
            them, rows = ("them", "their rows") if open_plans[1:] else ("it", "its row")
            fix = f"Finish or supersede {them}, strike out {rows}, or move the phase back."
            yield self._fault(phase.line, f"{self._name} is Done, but {which} open: {listed}", fix)
        is_verified = 0 < phase.plans_done == phase.plans_total and work.outcome == "passed" and not phase.open_items
        if phase.column == "doing" and is_verified:
            message = f"{self._name} is marked in progress, but all its plans are done and verified"
            yield self._fault(phase.line, message, f"Run `stickies move {phase.id} done`.")

    def marks(self) -> Iterator[Fault]:
        phase = self._phase
        for mark in self._facts.marks:
            if is_unknown(mark):
                where, said = f"The {PLACES[mark.place]} of phase {phase.label}", words(mark.text)[:60]
                message = f"{where} says “{said}”, which is not understood"
                yield self._fault(mark.span.line, message, "Begin it with Not started, In progress or Complete.")
            elif disagrees(mark, phase.column):
                said = describe(mark)
                message = f"{self._name} is {COLUMN_NAMES[phase.column]}, but {said[0].lower()}{said[1:]}"
                edits = self._repairs.of_mark(mark)
                is_stale = lags(mark, phase)
                yield self._fault(mark.span.line, message, "Correct whichever is wrong.", edits, stale=is_stale)

    def ticks(self) -> Iterator[Fault]:
        work = self._facts.work
        for plan in work.plans:
            for row in plan.rows:
                if plan.executed and row.box and not row.ticked:
                    message = f"Plan {plan.id} has a summary, but is not ticked"
                    edits = self._repairs.of_plan(plan, row.box)
                    yield self._fault(row.line, message, "Tick it if it is finished.", edits, stale=True)
                elif row.ticked and plan.halted:
                    yield self._fault(
                        row.line,
                        f"Plan {plan.id} is ticked, but its summary says {plan.status}",
                        "Untick it, or set the summary's status to complete.",
                    )
                elif row.ticked and plan.file and not plan.summary and work.has_summaries:
                    message = f"Plan {plan.id} is ticked, but has no summary"
                    yield self._fault(row.line, message, "Write its summary, or untick it.")

    def counts(self) -> Iterator[Fault]:
        if self._facts.work.plans:
            yield from self._wrong_counts()
        elif not self._facts.work.folder:
            yield from self._counts_without_plans()

    def _wrong_counts(self) -> Iterator[Fault]:
        done, total = self._phase.plans_done, self._phase.plans_total
        for count in self._facts.entry.counts:
            if count.done is not None and (count.done, count.total) != (done, total):
                message = f"{self._name} has {done}/{total} plans done, but this says {count.done}/{count.total}"
                fix = "Correct the count, or list the missing plans."
                yield self._fault(
                    count.span.line, message, fix, self._repairs.of_count(count), stale=count.done <= done
                )

    def _counts_without_plans(self) -> Iterator[Fault]:
        facts = self._facts
        fix = "Correct the count, or list the plans."
        count = facts.own_count
        if count and count.done:
            # Where the folders are not kept at all, a count beside a mark is all that there can be.
            if self._project.has_folders or not facts.mark("done"):
                message = f"{self._name} counts {count.done}/{count.total} plans done, but has no plan and no folder"
                yield self._fault(count.span.line, message, fix)
            return
        for mark in facts.marks:
            if mark.state == "done" and _COUNTS.match(mark.text):
                message = f"{self._name} says “{words(mark.text)[:60]}”, but has no plan and no folder"
                yield self._fault(mark.span.line, message, fix)
                return

    def _fault(
        self, line: int, message: str, fix: str, edits: tuple[Edit, ...] = (), *, stale: bool = False, file: str = ""
    ) -> Fault:
        problem = Problem(
            file=file or self._project.path,
            line=line,
            message=message,
            fix="Run `stickies check --fix`." if edits else fix,
            fixable=bool(edits),
            stale=stale or bool(edits),
            phase=self._phase.id,
        )
        return Fault(problem, edits)
