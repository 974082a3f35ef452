"""A phase's plans in their order: what each waits for, the waves that follow from it, and the faults in that."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard import graph
from flowboard.ids import Order, PhaseId, order
from flowboard.layouts.gsd.board.dependencies import DependencyResolver
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts
from flowboard.memo import Memo
from flowboard.model import Plan, Problem, Severity

# Each plan of a phase with the plans that it needs, and the phases that those belong to.
_PlanNeeds = dict[PlanFacts, list[tuple[PhaseFacts, PlanFacts]]]

_NO_NEED = ("none", "null", "~")
_MOST_SIBLINGS = 200  # Comparing each plan with all the others is quadratic.


class PlanOrder:
    """Puts the plans of one phase at a time in waves, and collects the `problems` in their dependencies."""

    def __init__(self, resolver: DependencyResolver, unfinished: set[PhaseId], roadmap: str, memo: Memo) -> None:
        self._resolver = resolver
        self._unfinished = unfinished
        self._roadmap = roadmap
        self._memo = memo
        self.problems: list[Problem] = []

    def of_phase(self, facts: PhaseFacts) -> tuple[tuple[Plan, ...], tuple[PhaseId, ...]]:
        """Its plans, and the phases whose open plans they wait for."""
        plan_needs = {plan: self._plan_needs(facts, plan) for plan in facts.work.plans}
        wanted = (need for plan, needs in plan_needs.items() if not plan.done for need in needs)
        awaited = tuple(owner.entry.id for owner, other in wanted if not other.done)
        return self._plans(facts, plan_needs), awaited

    def _plan_needs(self, facts: PhaseFacts, plan: PlanFacts) -> list[tuple[PhaseFacts, PlanFacts]]:
        needs = []
        for written in _header_values(plan, "depends_on"):
            if found := self._resolver.of_plan(written, facts):
                owner, needed = found
                if not needed.superseded:
                    needs.append((owner, needed))
            elif not plan.done and not self._needs_no_plan(written, facts):
                message = f"Plan {plan.id} depends on “{written[:60]}”, which is not a plan"
                self._report_plan(facts, plan, "depends_on", message, "Name a plan such as 03-01.")
        return needs

    def _needs_no_plan(self, written: str, facts: PhaseFacts) -> bool:
        return written.lower() in _NO_NEED or self._resolver.is_elsewhere(written, facts)

    def _other_needs(self, facts: PhaseFacts, plan: PlanFacts) -> Iterator[str]:
        for written in _header_values(plan, "depends_on"):
            found = self._resolver.of_plan(written, facts)
            if found and found[1].superseded:
                yield f"{written} (superseded)"
            elif not found and written.lower() not in _NO_NEED:
                yield written

    def _is_open(self, owner: PhaseFacts, plan: PlanFacts) -> bool:
        return owner.entry.id in self._unfinished and not plan.done

    def _plans(self, facts: PhaseFacts, plan_needs: _PlanNeeds) -> tuple[Plan, ...]:
        within_phase = {}
        for plan, wanted in plan_needs.items():
            within_phase[plan.id] = [other.id for owner, other in wanted if owner is facts]
        declared = {plan.id: self._declared_wave(facts, plan) for plan in plan_needs}
        has_waves = any(within_phase.values()) or any(wave is not None for wave in declared.values())
        waves = graph.waves(within_phase, declared, self._memo) if has_waves else {}
        cycles = {group[0]: group for group in graph.cycles(within_phase, self._memo)}
        plans = []
        for plan, wanted in plan_needs.items():
            has_wave = plan.file or declared[plan.id] is not None
            wave = waves.get(plan.id) if has_wave else None
            self._check_order(facts, plan, cycles.get(plan.id), declared[plan.id], wave)
            waiting_on = () if plan.done else self._plan_waits_for(plan, wanted, plan_needs, waves)
            depends_on = [other.id for _, other in wanted]
            plans.append(_plan(plan, wave, depends_on, waiting_on, tuple(self._other_needs(facts, plan))))
        return tuple(plans)

    def _check_order(
        self, facts: PhaseFacts, plan: PlanFacts, cycle: list[str] | None, declared: int | None, wave: int | None
    ) -> None:
        if cycle:
            message = f"These plans depend on one another: {', '.join(cycle)}"
            self._report_plan(facts, plan, "depends_on", message, "Remove one dependency.", "error")
        elif not plan.done and declared not in (None, wave):
            message = f"Plan {plan.id} says wave {declared}, but its dependencies put it in wave {wave}"
            self._report_plan(facts, plan, "wave", message, f"Set `wave: {wave}`.")

    def _plan_waits_for(
        self, plan: PlanFacts, wanted: list[tuple[PhaseFacts, PlanFacts]], siblings: _PlanNeeds, waves: dict[str, int]
    ) -> tuple[str, ...]:
        """Its open dependencies or, where it has no header to name any, the open plans of the wave before.

        A plan that has stopped part-way holds up all that come after it.
        """
        if len(siblings) > _MOST_SIBLINGS:
            siblings = {}

        def place(other: PlanFacts) -> Order:
            return order(str(waves[other.id]) if waves else other.key)

        names_its_needs = plan.header and "depends_on" in plan.header.values
        if names_its_needs or not waves:
            still_open = [other.id for owner, other in wanted if self._is_open(owner, other)]
            halted = [other.id for other in siblings if other.halted and place(other) < place(plan)]
            return tuple(dict.fromkeys(still_open + halted))
        earlier = [other for other in siblings if not other.done and waves[other.id] < waves[plan.id]]
        last = max((waves[other.id] for other in earlier), default=0)
        return tuple(other.id for other in earlier if waves[other.id] == last)

    def _declared_wave(self, facts: PhaseFacts, plan: PlanFacts) -> int | None:
        written = plan.header.first("wave") if plan.header else ""
        if number := re.match(r"\d{1,4}", written):
            return int(number[0])
        if written:
            message = f"Plan {plan.id} has the wave “{written[:30]}”, which is not a number"
            self._report_plan(facts, plan, "wave", message, "Write a whole number.")
        return next((row.wave for row in plan.rows if row.wave is not None), None)

    def _report_plan(
        self, facts: PhaseFacts, plan: PlanFacts, key: str, message: str, fix: str, severity: Severity = "warning"
    ) -> None:
        if not facts.shipped:
            file, line = (plan.file, plan.header.line_of(key)) if plan.file and plan.header else (self._roadmap, 1)
            problem = Problem(file=file, line=line, message=message, fix=fix, severity=severity, phase=facts.entry.id)
            self.problems.append(problem)


def _plan(
    plan: PlanFacts, wave: int | None, depends_on: list[str], waiting_on: tuple[str, ...], other_needs: tuple[str, ...]
) -> Plan:
    own_title = plan.header.title if plan.header else ""
    return Plan(
        id=plan.id,
        title=next((row.title for row in plan.rows if row.title), own_title),
        done=plan.done,
        blocked=plan.halted,
        wave=wave,
        depends_on=tuple(dict.fromkeys(depends_on)),
        waiting_on=waiting_on,
        other_needs=other_needs,
        requirements=_header_values(plan, "requirements"),
        file=plan.file,
        summary=plan.summary,
        closes_gaps=plan.closes_gaps,
    )


def _header_values(plan: PlanFacts, key: str) -> tuple[str, ...]:
    return plan.header.values.get(key, ()) if plan.header else ()
