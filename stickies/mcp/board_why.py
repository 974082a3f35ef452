"""`board_why`: why a card is in its column, or why a task is next or is not."""

from __future__ import annotations

from itertools import groupby
from typing import Annotated, NotRequired

from pydantic import AliasChoices, Field
from typing_extensions import TypedDict

from flowboard.model import Phase, Plan
from renderers.reasons import group_of, needed_by, open_first, other_evidence, place_of_plan, state_of, why_next_or_not
from renderers.view import View
from renderers.wording.cards import plan_label, recorded
from renderers.wording.tasks import in_full
from stickies.mcp import board_records
from stickies.mcp.board_calls import PhaseName, open_project, open_view
from stickies.mcp.board_records import PART_BYTES, Card, LinkedNote, line, lines, linked_note, paragraphs, whole
from stickies.mcp.calls import ProjectPath
from stickies.mcp.results import fitting, with_warnings
from stickies.services.project.lifetime import board_holding
from stickies.services.subjects import card_or_plan


class Task(TypedDict):
    id: str
    title: str
    state: str
    at: str
    group: str
    description: str
    waiting_on: list[str]
    unblocks: list[str]


class Why(TypedDict):
    phase: Card
    task: NotRequired[Task]
    reason: str
    evidence: list[str]
    goal: str
    depends_on: list[str]
    plans: list[str]
    file: NotRequired[str]
    groups: NotRequired[list[str]]
    problems: list[str]
    notes: list[LinkedNote]
    warnings: NotRequired[list[str]]


# Other tools call it `task`, so models do here too.
Subject = Annotated[PhaseName, Field(validation_alias=AliasChoices("phase", "task"))]


def board_why(phase: Subject, project_path: ProjectPath = None, workstream: str | None = None) -> Why:
    """Why a phase is in its column, with its plans and notes. Given a task's id, all of that task."""
    view, warnings = open_view(open_project(project_path, workstream), lambda project: board_holding(project, phase))
    card, plan = card_or_plan(view, phase)
    return with_warnings(_of_plan(view, card, plan) if plan else _of_card(view, card), warnings)


def _of_card(view: View, card: Phase) -> Why:
    result = Why(
        phase=board_records.whole_card(view, card),
        reason=line(card.verdict.reason),
        evidence=lines([f"{it.file}:{it.line}: {it.says}" for it in other_evidence(card)]),
        goal=line(card.goal),
        depends_on=lines(list(card.depends_on), PART_BYTES // 4),
        plans=lines([_plan_line(card, plan) for plan in open_first(card)], 3 * PART_BYTES // 2),
        problems=lines(board_records.problem_lines(it for it in view.board.problems if it.phase == card.id)),
        notes=fitting((linked_note(view, card, note) for note in view.notes(card)), 2 * PART_BYTES),
    )
    if card.plans and card.traits.plans_are_boxes:
        result["file"] = line(card.plans[0].file or card.file)
    if groups := _groups(card):
        result["groups"] = lines(groups, PART_BYTES // 3)
    return result


def _of_plan(view: View, card: Phase, plan: Plan) -> Why:
    task = Task(
        id=plan.id,
        title=whole(in_full(plan).title),
        state=recorded(state_of(card, plan)),
        at=line(place_of_plan(card, plan)),
        group=line(group_of(plan)),
        description=paragraphs(in_full(plan).description),
        waiting_on=lines(list(plan.waiting_on)),
        unblocks=lines([other.id for other in needed_by(view, plan)]),
    )
    return Why(
        phase=board_records.card(view, card),
        task=task,
        reason=line(why_next_or_not(view, card, plan)),
        evidence=[],
        goal="",
        depends_on=lines(list(plan.depends_on)),
        plans=[],
        problems=[],
        notes=fitting((linked_note(view, card, note) for note in view.notes_on(plan)), 2 * PART_BYTES),
    )


def _plan_line(card: Phase, plan: Plan) -> str:
    """A task's label may not show the id that the other tools take. An open one has more of its words."""
    own_id = f", line {plan.line} (id {plan.id})" if card.traits.plans_are_boxes else ""
    return f"{plan_label(plan) if plan.done else plan_label(in_full(plan), 300)}: {state_of(card, plan)}{own_id}"


def _groups(card: Phase) -> list[str]:
    """The author's groups that have open tasks, each with the first of those."""
    runs = groupby((plan for plan in card.plans if not plan.done), key=group_of)
    return [f"{name}: from {next(run).id}" for name, run in runs if name]
