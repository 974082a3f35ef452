"""`board_next`: what `stickies next --json` says, with each task told once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypeVar, cast

from typing_extensions import TypedDict

from flowboard.agenda import Step
from flowboard.model import Plan
from renderers.briefing import doubts, remarks, where_you_were
from renderers.inbox import InboxLine
from renderers.records.agenda import next_task_record, passed_over_records
from renderers.upcoming import out_of_turn, why_stuck
from renderers.view import View
from renderers.wording.cards import label, plan_label, plan_name
from renderers.wording.tasks import in_full
from stickies.mcp import board_records
from stickies.mcp.board_calls import open_project, open_view
from stickies.mcp.board_records import MOST, PART_BYTES, Card, Waiting, lines, paragraphs, whole
from stickies.mcp.calls import ProjectPath
from stickies.mcp.results import LIST_BYTES, fitting, size, with_warnings
from stickies.services.project.lifetime import board_even_between_milestones

_HALF = PART_BYTES // 2
_MOST_TASKS = 3


class TaskDetails(TypedDict):
    id: str
    file: NotRequired[str]
    line: NotRequired[int]
    group: NotRequired[str]
    started: NotRequired[bool]
    description: NotRequired[str]
    notes: NotRequired[list[str]]


class Upcoming(TypedDict):
    task: NotRequired[str]
    task_details: NotRequired[TaskDetails]
    beside: NotRequired[list[str]]
    passed_over: NotRequired[list[str]]


Answer = TypeVar("Answer", bound=Upcoming)


class NextStep(Card):
    command: str
    ready_plans: list[str]


class Next(Upcoming):
    command: str | None
    phase: str | None
    position: list[str]
    left_behind: list[str]
    needs: NotRequired[list[Waiting]]
    needs_you: list[NextStep]
    doing: list[NextStep]
    ready: list[NextStep]
    blocked: list[str]
    blocker_notes: list[str]
    more: NotRequired[bool]
    warnings: NotRequired[list[str]]


def board_next(project_path: ProjectPath = None, workstream: str | None = None) -> Next:
    """The next task, whole, with its place and what can run beside it; what needs the user; the command to run."""
    view, warnings = open_view(open_project(project_path, workstream), board_even_between_milestones)
    agenda = view.agenda
    pressing = [entry for entry in view.inbox() if entry.is_pressing]
    pressing.sort(key=lambda entry: not (agenda.current and entry.item.phase == agenda.current.id))
    result = Next(
        command=agenda.command,
        phase=agenda.current.id if agenda.current else None,
        position=position(view, in_full=True),
        left_behind=lines([label(phase) for phase in agenda.left_behind], PART_BYTES // 4),
        needs_you=_steps(view, agenda.needs_you),
        doing=_steps(view, agenda.doing),
        ready=_steps(view, agenda.ready),
        blocked=lines([f"{label(phase)}: {view.held_by(phase)}" for phase in agenda.blocked], _HALF),
        blocker_notes=[],
    )
    result = with_upcoming(result, view)
    blockers = (_blocker(view, entry) for entry in pressing if entry.note)
    result["blocker_notes"] = fitting(blockers, (LIST_BYTES - size(result)) // 2)
    if needs := [board_records.waiting(entry) for entry in pressing if not entry.note]:
        result["needs"] = fitting(needs, LIST_BYTES - size(result))
    shown = [
        *result["needs_you"],
        *result["doing"],
        *result["ready"],
        *result["blocker_notes"],
        *result.get("needs", ()),
    ]
    if len(shown) < len([*agenda.needs_you, *agenda.doing, *agenda.ready, *pressing]):
        result["more"] = True
    return with_warnings(result, warnings)


def with_upcoming(result: Answer, view: View) -> Answer:
    """The result, led by the next task or plan, what can be done beside it, and what was passed over."""
    return cast(Answer, {**_upcoming(view), **result})


def position(view: View, *, in_full: bool) -> list[str]:
    """What bears on the answer and, `in_full`, where the work stands."""
    standing = [*filter(None, [view.why_empty]), *where_you_were(view), *why_stuck(view)] if in_full else []
    return lines([*standing, *remarks(view), *doubts(view)], PART_BYTES // 3)


def _upcoming(view: View) -> Upcoming:
    result = Upcoming()
    if view.agenda.plan:
        record = next_task_record(view, view.agenda.plan)
        result = Upcoming(task=_told(view.agenda.plan), task_details=_details(record))
        if beside := [_told(task, view.agenda.plan.file) for task in view.agenda.beside]:
            result["beside"] = lines(beside, _HALF, whole)
    if passed := [f"{task['id']} {task['why']}" for task in passed_over_records(view)]:
        result["passed_over"] = lines(passed, PART_BYTES // 3) + lines(list(filter(None, [out_of_turn(view)])))
    return result


def _told(task: Plan, known_file: str | None = None) -> str:
    """`2/T014 Mix the glaze (specs/002-glaze/tasks.md:31)`, without a file that has been named."""
    place = ":".join(str(part) for part in (task.file, task.line) if part)
    if task.line and task.file == known_file:
        place = f"line {task.line}"
    said = whole(f"{task.id} {in_full(task).title}".strip())
    return f"{said} ({board_records.line(place)})" if place else said


def _details(record: Mapping[str, Any]) -> TaskDetails:
    details = {
        **{key: record[key] for key in ("id", "file", "line", "started")},
        "group": board_records.line(record["group"] or ""),
        "description": paragraphs(record["description"], _HALF),
        "notes": lines(record["notes"], _HALF),
    }
    return cast(TaskDetails, {key: value for key, value in details.items() if value})


def _blocker(view: View, entry: InboxLine) -> str:
    assert entry.note
    about = f"{label(view.by_id[entry.item.phase])}: " if entry.item.phase else ""
    about = f"Due: {about}" if entry.item.kind != "blocker" else about
    return whole(f"{about}{entry.item.text} (id {entry.note.id})")


def _steps(view: View, steps: Sequence[Step]) -> list[NextStep]:
    cards = ((board_records.card(view, step.phase), step) for step in steps)
    records = (NextStep(**card, command=step.command, ready_plans=_ready_plans(view, step)) for card, step in cards)
    return fitting(records, 5 * PART_BYTES // 6)


def _ready_plans(view: View, step: Step) -> list[str]:
    """A card can have dozens of tasks, so only the first are named, and without their words where those are given."""
    if not view.traits.plans_are_boxes:
        return [plan_label(plan) for plan in step.plans[:MOST]]
    told = (view.agenda.plan, *view.agenda.beside)
    names = [plan_name(step.phase, plan) if plan in told else plan_label(plan) for plan in step.plans[:_MOST_TASKS]]
    return names + ([f"… and {len(step.plans) - _MOST_TASKS} more"] if step.plans[_MOST_TASKS:] else [])
