"""Facts to cards: each phase with its verdict, its plans by wave, and what it is waiting for."""

from __future__ import annotations

from flowboard.ids import PhaseId
from flowboard.layouts.gsd.board.columns import decide
from flowboard.layouts.gsd.board.dependencies import DependencyResolver
from flowboard.layouts.gsd.board.stages import needs_you, open_items, stage
from flowboard.layouts.gsd.board.waiting import Waiting
from flowboard.layouts.gsd.documents.requirements import requirement_ids
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.model import Phase, Problem, Verdict
from flowboard.text import DATE, words


def build_phases(
    phases: list[PhaseFacts], resolver: DependencyResolver, parked: set[PhaseId], roadmap: str
) -> tuple[tuple[Phase, ...], list[Problem]]:
    """The phases of a board, and the problems found in their dependencies."""
    verdicts = {facts.entry.id: decide(facts, roadmap) for facts in phases}
    unfinished = {name for name, verdict in verdicts.items() if verdict.column != "done"}
    waiting = Waiting(resolver, unfinished, parked, roadmap)
    built = tuple(_phase(facts, verdicts[facts.entry.id], waiting, roadmap) for facts in phases)
    waiting.report_cycles(phases, built)
    return built, waiting.problems


def _phase(facts: PhaseFacts, verdict: Verdict, waiting: Waiting, roadmap: str) -> Phase:
    entry, work = facts.entry, facts.work
    depends_on, waiting_on, plans = waiting.of_phase(facts)
    done, total = facts.progress
    if verdict.column == "done" and not work.plans and (count := facts.own_count) and count.done is None:
        done = total
    goal, requirements = entry.field("goal"), entry.field("requirements")
    items = open_items(facts, verdict.column)
    return Phase(
        id=entry.id,
        title=entry.title,
        verdict=verdict,
        line=entry.main.line,
        file=roadmap,
        milestone=entry.milestone,
        shipped=facts.shipped is not None,
        inserted=any(mention.inserted for mention in entry.mentions),
        goal=words(goal.text) if goal else "",
        requirements=requirement_ids(requirements.text) if requirements else (),
        criteria=tuple(criterion for mention in entry.mentions for criterion in mention.criteria),
        plans=plans,
        plans_done=done,
        plans_total=total,
        depends_on=depends_on,
        waiting_on=waiting_on,
        blocked=verdict.column != "done" and bool(waiting_on or facts.mark("blocked")),
        verification=work.verification.status if work.verification else None,
        needs_you=needs_you(facts, items),
        completed=_completed(facts) if verdict.column == "done" else None,
        documents=tuple(work.documents),
        stage=stage(facts, verdict.column),
        open_items=items,
    )


def _completed(facts: PhaseFacts) -> str | None:
    field = facts.entry.field("completed")
    stamps = [field.text if field else "", *(mark.text for mark in facts.marks if mark.state == "done")]
    date = DATE.search(" ".join(stamps))
    return date[0] if date else None
