"""The `board` tool group: where the roadmap stands, what is next, why, and changing it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NotRequired

from mcp.server.mcpserver import MCPServer
from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from flowboard.agenda import Step
from flowboard.edit.operations import Move
from flowboard.edit.requests import requested
from flowboard.edit.written import Written
from flowboard.errors import NoPlan, NoRoadmap, StickiesError, WhichWorkstream
from flowboard.model import Board, Column, Phase, Plan
from renderers.briefing import doubts, remarks, where_you_were
from renderers.view import View
from renderers.wording.cards import label, plan_label, plan_status, shipped_line
from renderers.wording.left_out import open_line
from stickies import settings
from stickies.mcp import board_records
from stickies.mcp.board_records import PART_BYTES, Card, LinkedNote, NextStep, Waiting, line, lines
from stickies.mcp.calls import CHANGES, READS, ProjectPath, notebook, project_folder
from stickies.mcp.results import fitting, with_warnings
from stickies.services import editing
from stickies.services.project.first_plan import finder_for
from stickies.services.project.lifetime import board_even_between_milestones, board_holding
from stickies.services.project.project import Project, find_project, load_board, source_notices
from stickies.services.views import live_view

# Models often send 3 for "3". A fraction stays refused, because as numbers 1.1 and 1.10 are the same.
PhaseName = Annotated[str, BeforeValidator(lambda sent: str(sent) if type(sent) is int else sent)]
Revision = Annotated[str | None, Field(description="From board_read: refuse if stale.")]
Action = Literal[
    "add", "rename", "needs", "park", "unpark", "order", "remove", "add_task", "rename_task", "remove_task"
]


class Overview(TypedDict):
    title: str
    progress: str
    revision: str
    phases: list[Card]
    shipped: list[str]
    parked: list[str]
    problems: list[str]
    next_offset: NotRequired[int]
    warnings: NotRequired[list[str]]


class Next(TypedDict):
    command: str | None
    phase: str | None
    position: list[str]
    left_behind: list[str]
    needs_you: list[NextStep]
    doing: list[NextStep]
    ready: list[NextStep]
    blocked: list[str]
    blocker_notes: list[str]
    task: NotRequired[str]
    more: NotRequired[bool]
    warnings: NotRequired[list[str]]


class Inbox(TypedDict):
    items: list[Waiting]
    next_offset: NotRequired[int]
    warnings: NotRequired[list[str]]


class Why(TypedDict):
    phase: Card
    reason: str
    evidence: list[str]
    goal: str
    depends_on: list[str]
    plans: list[str]
    problems: list[str]
    notes: list[LinkedNote]
    warnings: NotRequired[list[str]]


class Moved(TypedDict):
    ok: bool
    summary: str
    revision: str
    changes: list[str]
    undo: str | None
    warnings: NotRequired[list[str]]


class Edited(Moved):
    card: str | None


def register(server: MCPServer) -> None:
    """Add this group's tools to the server. `board_edit` is long, so it is listed only where it may be used."""
    for tool in (board_read, board_next, board_inbox, board_why):
        server.add_tool(tool, annotations=READS)
    server.add_tool(board_move, annotations=CHANGES)
    if settings.BOARD_WRITEBACK.on():
        server.add_tool(board_edit, annotations=CHANGES)


def board_read(
    project_path: ProjectPath = None, workstream: str | None = None, offset: Annotated[int, Field(ge=0)] = 0
) -> Overview:
    """The roadmap's current phases, each with its column (todo, doing, done) and plan counts."""
    view, warnings = _view(_project(project_path, workstream))
    cards = fitting((board_records.card(view, phase) for phase in view.phases[offset:]), 5 * PART_BYTES)
    result = Overview(
        title=view.title,
        progress=view.progress.with_percent,
        revision=view.board.revision,
        phases=cards,
        shipped=lines([shipped_line(*shipped) for shipped in view.shipped], PART_BYTES // 2),
        parked=lines([f"{it.id} {it.title} ({it.reason})" for it in view.board.parked], PART_BYTES // 2),
        problems=lines(board_records.problem_lines(view.findings)),
    )
    warnings += filter(None, [open_line(view.board)])
    if offset + len(cards) < len(view.phases):
        result["next_offset"] = offset + len(cards)
    return with_warnings(result, warnings)


def board_next(project_path: ProjectPath = None, workstream: str | None = None) -> Next:
    """What needs the user, what is in progress or ready to start, and the command or task to take first."""
    view, warnings = _view(_project(project_path, workstream), board_even_between_milestones)
    agenda = view.agenda

    def steps(found: Sequence[Step]) -> list[NextStep]:
        return fitting((board_records.next_step(view, step) for step in found), 3 * PART_BYTES // 2)

    result = Next(
        command=agenda.command,
        phase=agenda.current.id if agenda.current else None,
        position=lines(
            [*filter(None, [view.why_empty]), *where_you_were(view), *remarks(view), *doubts(view)], PART_BYTES // 4
        ),
        left_behind=lines([label(phase) for phase in agenda.left_behind], PART_BYTES // 4),
        needs_you=steps(agenda.needs_you),
        doing=steps(agenda.doing),
        ready=steps(agenda.ready),
        blocked=lines([f"{label(phase)}: {view.waiting(phase)}" for phase in agenda.blocked]),
        blocker_notes=lines([f"{label(it.phase)}: {it.why} (id {it.note.id})" for it in view.needs_you if it.note]),
    )
    if view.next_task:
        result["task"] = line(view.next_task)
    shown = result["needs_you"] + result["doing"] + result["ready"]
    if len(shown) < len(agenda.needs_you + agenda.doing + agenda.ready):
        result["more"] = True
    return with_warnings(result, warnings)


def board_inbox(
    project_path: ProjectPath = None, workstream: str | None = None, offset: Annotated[int, Field(ge=0)] = 0
) -> Inbox:
    """What waits for the user: checks by hand, gaps, paused work, blockers, todos and more, each with its command."""
    view, warnings = _view(_project(project_path, workstream), board_even_between_milestones)
    entries = view.inbox()
    result = Inbox(items=fitting(map(board_records.waiting, entries[offset:]), 5 * PART_BYTES))
    if offset + len(result["items"]) < len(entries):
        result["next_offset"] = offset + len(result["items"])
    return with_warnings(result, warnings)


def board_why(phase: PhaseName, project_path: ProjectPath = None, workstream: str | None = None) -> Why:
    """Why a phase is in its column, with the evidence, its plans and its notes."""
    view, warnings = _view(_project(project_path, workstream), lambda project: board_holding(project, phase))
    found = view.board.phase(phase)
    result = Why(
        phase=board_records.whole_card(view, found),
        reason=line(found.verdict.reason),
        evidence=lines([f"{it.file}:{it.line}: {it.says}" for it in found.verdict.evidence]),
        goal=line(found.goal),
        depends_on=lines(list(found.depends_on)),
        plans=lines([_plan_line(found, plan) for plan in found.plans]),
        problems=lines(board_records.problem_lines(it for it in view.board.problems if it.phase == found.id)),
        notes=fitting(board_records.linked_notes(view, found), 2 * PART_BYTES),
    )
    return with_warnings(result, warnings)


def board_move(
    phase: PhaseName,
    column: Column | str,
    project_path: ProjectPath = None,
    workstream: str | None = None,
    revision: Revision = None,
) -> Moved:
    """Move a phase to a column or group. Only when the user asks."""
    if not settings.BOARD_WRITEBACK.on():
        raise StickiesError(
            "Moving is turned off, so nothing was changed.",
            f"The user can set {settings.BOARD_WRITEBACK.name}=1 "
            "for this server and restart it, or run `stickies move` themselves.",
        )
    move = Move.typed(phase, column)
    written = editing.apply(_project(project_path, workstream), move, revision=revision or None).written
    return _reported(written)


def board_edit(
    action: Action,
    card: Annotated[PhaseName | None, Field(description="Its id. Not for add, rename_task or remove_task.")] = None,
    task: Annotated[str | None, Field(description="rename_task, remove_task: its id in board_why.")] = None,
    title: Annotated[str | None, Field(description="add, rename, add_task, rename_task: one line.")] = None,
    description: Annotated[str | None, Field(description="add.")] = None,
    to: Annotated[str | None, Field(description="add: a column or group. Default: todo.")] = None,
    before: Annotated[PhaseName | None, Field(description="order: another card.")] = None,
    after: Annotated[PhaseName | None, Field(description="add, order: another card.")] = None,
    needs: Annotated[list[PhaseName] | None, Field(description="add, needs: the cards that it depends on.")] = None,
    remove: Annotated[bool, Field(description="needs: drop them.")] = False,
    cancelled: Annotated[bool, Field(description="park: for good, not deferred.")] = False,
    reason: Annotated[str | None, Field(description="park.")] = None,
    project_path: ProjectPath = None,
    workstream: str | None = None,
    revision: Revision = None,
) -> Edited:
    """Change a card (phase) or task in the roadmap. With no roadmap, add starts one. Only when the user asks."""
    fields = {
        "card": card,
        "task": task,
        "title": title,
        "description": description,
        "to": to,
        "before": before,
        "after": after,
        "needs": needs,
        "remove": remove,
        "cancelled": cancelled,
        "reason": reason,
    }
    # Models often send "" for a parameter that they have no use for.
    operation = requested(action, {name: value for name, value in fields.items() if value != ""})
    project = _project(project_path, workstream, finder_for(action))
    written = editing.apply(project, operation, revision=revision or None).written
    return Edited(**_reported(written), card=written.card)


def _plan_line(phase: Phase, plan: Plan) -> str:
    """A task's label may not show the id that `board_edit` takes."""
    own_id = f" (id {plan.id})" if "rename_task" in phase.traits.operations else ""
    return f"{plan_label(plan)}: {plan_status(phase, plan)}{own_id}"


def _reported(written: Written) -> Moved:
    result = Moved(
        ok=True,
        summary=line(written.summary),
        revision=written.revision,
        changes=lines([f"{it.file}:{it.line}: {it.after or '(removed)'}" for it in written.lines]),
        undo="stickies undo" if written.operation else None,
    )
    return with_warnings(result, written.warnings)


def _project(project_path: str | None, workstream: str | None, find: Callable[..., Project] = find_project) -> Project:
    try:
        return find(project_folder(project_path), workstream)
    except NoPlan as error:
        how = "board_edit's action add" if settings.BOARD_WRITEBACK.on() else "`stickies card add TITLE`"
        fix = f"Work inside a project, or name one with project_path. To start a ROADMAP.md here, use {how}."
        raise NoPlan(error.cause, fix) from error
    except NoRoadmap as error:
        raise NoRoadmap(error.cause, "Work inside a project, or name one with project_path.") from error
    except WhichWorkstream as error:
        raise WhichWorkstream(error.cause, error.known, "`workstream`") from error


def _view(project: Project, load: Callable[[Project], Board] = load_board) -> tuple[View, list[str]]:
    """The board with its notes, and what the agent should know of how they were read."""
    book = notebook(project.root)
    view = live_view(project, load(project), book)
    return view, [*source_notices(project), *book.problems]
