"""Facts to cards: each phase with its verdict, its plans by wave, and what it is waiting for."""

from __future__ import annotations

from flowboard.ids import PhaseId
from flowboard.layouts.gsd.board.columns import decide
from flowboard.layouts.gsd.board.dependencies import DependencyResolver, PhaseNeeds
from flowboard.layouts.gsd.board.plan_order import PlanOrder
from flowboard.layouts.gsd.board.stages import needs_you, open_items, stage
from flowboard.layouts.gsd.dialect import DIALECT
from flowboard.layouts.gsd.documents.requirements import requirement_ids
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.layouts.gsd.traits import TRAITS
from flowboard.memo import Memo
from flowboard.model import Phase, Plan, Problem, Verdict
from flowboard.rules.dependencies import Absent, StatedNeeds, connected
from flowboard.text import DATE, words


def build_phases(
    project: ProjectFacts, live: list[PhaseFacts], parked: list[PhaseFacts], base: str, memo: Memo
) -> tuple[tuple[Phase, ...], list[Problem]]:
    """The phases of a board whose files lie in `base`, and the problems found in their dependencies."""
    roadmap = project.path
    resolver = DependencyResolver(live, project.was_shipped, parked)
    verdicts = {facts.entry.id: decide(facts, roadmap) for facts in live}
    unfinished = {name for name, verdict in verdicts.items() if verdict.column != "done"}
    plan_order = PlanOrder(resolver, unfinished, roadmap, memo)
    phases, stated = [], {}
    for facts in live:
        plans, awaited = plan_order.of_phase(facts)
        phases.append(_phase(facts, verdicts[facts.entry.id], plans, roadmap, base))
        needs = resolver.of_phase(facts)
        if needs.phases or needs.unread or awaited:
            stated[facts.entry.id] = _stated(facts, needs, awaited, roadmap)
    absent = Absent({facts.entry.id for facts in parked}, resolver.successors(), project.was_shipped)
    built, problems = connected(phases, stated, absent, DIALECT, memo)
    return built, [*problems, *plan_order.problems]


def _stated(facts: PhaseFacts, needs: PhaseNeeds, awaited: tuple[PhaseId, ...], roadmap: str) -> StatedNeeds:
    field = facts.entry.field("depends on")
    with_open_plans = {name for name, plan in needs.plans if not plan.done}
    met = {name for name, _ in needs.plans} - with_open_plans
    line = field.line if field else facts.entry.main.line
    return StatedNeeds(roadmap, line, needs.phases, needs.outside, met, awaited, unclear=needs.unread)


def _phase(facts: PhaseFacts, verdict: Verdict, plans: tuple[Plan, ...], roadmap: str, base: str) -> Phase:
    entry, work = facts.entry, facts.work
    is_done = verdict.column == "done"
    done, total = facts.progress
    has_only_a_total = not work.plans and facts.own_count and facts.own_count.done is None  # 3 plans
    if is_done and has_only_a_total:
        done = total
    goal, requirements, needs = entry.field("goal"), entry.field("requirements"), entry.field("depends on")
    items = open_items(facts, verdict.column)
    return Phase(
        id=entry.id,
        title=entry.title,
        verdict=verdict,
        traits=TRAITS,
        line=entry.main.line,
        file=roadmap,
        milestone=entry.milestone,
        shipped=facts.shipped is not None,
        inserted=any(mention.inserted for mention in entry.mentions),
        goal=words(goal.text) if goal else "",
        requirements=requirement_ids(requirements.text) if requirements else (),
        criteria=tuple(criterion for mention in entry.mentions for criterion in mention.criteria),
        written_needs=words(needs.text) if needs else "",
        plans=plans,
        plans_done=done,
        plans_total=total,
        blocked=not is_done and bool(facts.mark("blocked")),
        verification=work.verification.status if work.verification else None,
        needs_you=needs_you(facts, items),
        completed=_completed(facts) if is_done else None,
        documents=tuple(work.documents),
        folder=f"{base}/{work.folder.path}" if work.folder and work.documents else "",
        stage=stage(facts, verdict.column),
        open_items=items,
    )


def _completed(facts: PhaseFacts) -> str | None:
    field = facts.entry.field("completed")
    stamps = [field.text if field else "", *(mark.text for mark in facts.marks if mark.state == "done")]
    date = DATE.search(" ".join(stamps))
    return date[0] if date else None
