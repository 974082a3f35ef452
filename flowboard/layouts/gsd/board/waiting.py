"""What each phase and plan is waiting for, the waves that follow from it, and the faults in dependencies."""

from __future__ import annotations

import re

from flowboard import graph
from flowboard.ids import Order, PhaseId, order, plain_id
from flowboard.layouts.gsd.board.dependencies import DependencyResolver, Needs
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts
from flowboard.model import Phase, Plan, Problem, Severity

_PlanNeeds = dict[PlanFacts, list[tuple[PhaseFacts, PlanFacts]]]


class Waiting:
    """Answers for one phase at a time, and collects `problems` on the way."""

    def __init__(
        self, resolver: DependencyResolver, unfinished: set[PhaseId], parked: set[PhaseId], roadmap: str
    ) -> None:
        self._resolver, self._unfinished, self._parked, self._roadmap = resolver, unfinished, parked, roadmap
        self.problems: list[Problem] = []

    def of_phase(self, facts: PhaseFacts) -> tuple[tuple[PhaseId, ...], tuple[PhaseId, ...], tuple[Plan, ...]]:
        """The phases that it depends on, those that it is still waiting for, and its plans."""
        needs = self._resolver.of_phase(facts)
        self._report_needs(facts, needs)
        plan_needs = {plan: self._plan_needs(facts, plan) for plan in facts.work.plans}
        waiting_on = self._waiting_on(facts, needs, plan_needs) if facts.entry.id in self._unfinished else ()
        return needs.phases, waiting_on, self._plans(facts, plan_needs)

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

    def _waiting_on(self, facts: PhaseFacts, needs: Needs, plan_needs: _PlanNeeds) -> tuple[PhaseId, ...]:
        met = {name for name, _ in needs.plans} - {name for name, plan in needs.plans if not plan.done}
        named = [name for name in needs.phases if name in self._unfinished and name not in met]
        through_plans = [
            owner.entry.id
            for plan, wanted in plan_needs.items()
            for owner, other in wanted
            if not plan.done and owner is not facts and self._is_open(owner, other)
        ]
        waits = [name for name in dict.fromkeys(named + through_plans) if name != facts.entry.id]
        if facts.progress[0]:  # The owner has gone ahead, so what comes before it no longer holds it up.
            waits = [name for name in waits if order(plain_id(name)) > order(facts.entry.number)]
        return tuple(waits)

    def _plans(self, facts: PhaseFacts, plan_needs: _PlanNeeds) -> tuple[Plan, ...]:
        inside = {
            plan.id: [other.id for owner, other in wanted if owner is facts] for plan, wanted in plan_needs.items()
        }
        declared = {plan.id: self._declared_wave(facts, plan) for plan in plan_needs}
        has_waves = any(inside.values()) or any(wave is not None for wave in declared.values())
        waves = graph.waves(inside, declared) if has_waves else {}
        looped = {group[0]: group for group in graph.cycles(inside)}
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

    def _report_field(self, facts: PhaseFacts, message: str, fix: str, severity: Severity) -> None:
        field = facts.entry.field("depends on")
        line = field.line if field else facts.entry.main.line
        problem = Problem(
            file=self._roadmap, line=line, message=message, fix=fix, severity=severity, phase=facts.entry.id
        )
        self.problems.append(problem)

    def _report_needs(self, facts: PhaseFacts, needs: Needs) -> None:
        if facts.shipped:
            return
        name = facts.entry.id
        for number in needs.unknown:
            message = f"Phase {name} depends on phase {number}, which is not in the roadmap"
            self._report_field(facts, message, "Correct the number, or add the phase.", "error")
        for number in (number for number in needs.phases if number in self._parked and name in self._unfinished):
            message = f"Phase {name} depends on phase {number}, which is parked"
            self._report_field(facts, message, "Drop the dependency, or schedule that phase.", "warning")
        if needs.unread:
            message = f"It is not clear which phases phase {name} depends on, so an edge may be missing"
            self._report_field(facts, message, "Name them, as in `Phase 2, Phase 3`.", "warning")

    def report_cycles(self, phases: list[PhaseFacts], built: tuple[Phase, ...]) -> None:
        """Note each group of unshipped phases that need one another."""
        by_id = {facts.entry.id: facts for facts in phases}
        for group in graph.cycles(graph.phase_needs(phase for phase in built if not phase.shipped)):
            listed = ", ".join(group[:20]) + (", …" if group[20:] else "")
            message = f"Dependency cycle: phases {listed} depend on one another"
            message = message if group[1:] else f"Dependency cycle: phase {listed} depends on itself"
            self._report_field(by_id[group[0]], message, "Remove one dependency.", "error")
