"""A phase's plans in their order: what each waits for, the waves that follow from it, and the faults in that."""

from __future__ import annotations

import re

from flowboard import graph
from flowboard.ids import Order, PhaseId, order
from flowboard.layouts.gsd.board.dependencies import DependencyResolver
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts
from flowboard.memo import Memo
from flowboard.model import Plan, Problem, Severity

_PlanNeeds = dict[PlanFacts, list[tuple[PhaseFacts, PlanFacts]]]


class PlanOrder:
    """Answers for one phase at a time, and collects `problems` on the way."""

    def __init__(self, resolver: DependencyResolver, unfinished: set[PhaseId], roadmap: str, memo: Memo) -> None:
        self._resolver, self._unfinished, self._roadmap, self._memo = resolver, unfinished, roadmap, memo
        self.problems: list[Problem] = []

    def of_phase(self, facts: PhaseFacts) -> tuple[tuple[Plan, ...], tuple[PhaseId, ...]]:
        """Its plans, and the phases whose open plans they wait for."""
        plan_needs = {plan: self._plan_needs(facts, plan) for plan in facts.work.plans}
        wanted = (need for plan, needs in plan_needs.items() if not plan.done for need in needs)
        awaited = tuple(owner.entry.id for owner, other in wanted if not other.done)
        return self._plans(facts, plan_needs), awaited

    def _plan_needs(self, facts: PhaseFacts, plan: PlanFacts) -> list[tuple[PhaseFacts, PlanFacts]]:
        found = []
        for written in plan.header.values.get("depends_on", ()) if plan.header else ():
            if target := self._resolver.of_plan(written, facts):
                found += [] if target[1].superseded else [target]
            elif not (
                plan.done or written.lower() in ("none", "null", "~") or self._resolver.is_elsewhere(written, facts)
            ):
                message = f"Plan {plan.id} depends on “{written[:60]}”, which is not a plan"
                self._report_plan(facts, plan, "depends_on", message, "Name a plan such as 03-01.")
        return found

    def _is_open(self, owner: PhaseFacts, plan: PlanFacts) -> bool:
        return owner.entry.id in self._unfinished and not plan.done

    def _plans(self, facts: PhaseFacts, plan_needs: _PlanNeeds) -> tuple[Plan, ...]:
        inside = {
            plan.id: [other.id for owner, other in wanted if owner is facts] for plan, wanted in plan_needs.items()
        }
        declared = {plan.id: self._declared_wave(facts, plan) for plan in plan_needs}
        has_waves = any(inside.values()) or any(wave is not None for wave in declared.values())
        waves = graph.waves(inside, declared, self._memo) if has_waves else {}
        looped = {group[0]: group for group in graph.cycles(inside, self._memo)}
        plans = []
        for plan, wanted in plan_needs.items():
            wave = waves.get(plan.id) if plan.file or declared[plan.id] is not None else None
            if plan.id in looped:
                message = f"These plans depend on one another: {', '.join(looped[plan.id])}"
                self._report_plan(facts, plan, "depends_on", message, "Remove one dependency.", "error")
            elif not plan.done and declared[plan.id] not in (None, wave):
                message = f"Plan {plan.id} says wave {declared[plan.id]}, but its dependencies put it in wave {wave}"
                self._report_plan(facts, plan, "wave", message, f"Set `wave: {wave}`.")
            title = next((row.title for row in plan.rows if row.title), None)
            plans.append(
                Plan(
                    id=plan.id,
                    title=title or (plan.header.title if plan.header else ""),
                    done=plan.done,
                    blocked=plan.halted,
                    wave=wave,
                    depends_on=tuple(dict.fromkeys(other.id for _, other in wanted)),
                    waiting_on=() if plan.done else self._plan_waits_for(plan, wanted, plan_needs, waves),
                    requirements=plan.header.values.get("requirements", ()) if plan.header else (),
                    file=plan.file,
                    summary=plan.summary,
                    closes_gaps=plan.closes_gaps,
                )
            )
        return tuple(plans)

    def _plan_waits_for(
        self, plan: PlanFacts, wanted: list[tuple[PhaseFacts, PlanFacts]], siblings: _PlanNeeds, waves: dict[str, int]
    ) -> tuple[str, ...]:
        """Its open dependencies or, where it has no header to name any, the open plans of the wave before.

        A plan that has stopped part-way holds up all that come after it.
        """
        if len(siblings) > 200:
            siblings = {}

        def place(other: PlanFacts) -> Order:
            return order(str(waves[other.id]) if waves else other.key)

        halted = [other.id for other in siblings if other.halted and place(other) < place(plan)]
        if (plan.header and "depends_on" in plan.header.values) or not waves:
            return tuple(dict.fromkeys([other.id for owner, other in wanted if self._is_open(owner, other)] + halted))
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
