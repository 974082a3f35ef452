"""The `board` tools that change the plan."""

from __future__ import annotations

from typing import Annotated, Literal, NotRequired

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from flowboard.edit.operations import Move
from flowboard.edit.requests import requested
from flowboard.edit.ticks import Ticks
from flowboard.edit.written import Written
from flowboard.errors import StickiesError
from flowboard.model import Column
from stickies import settings
from stickies.mcp.board_calls import PhaseName, open_project, open_view
from stickies.mcp.board_next import Upcoming, position, with_upcoming
from stickies.mcp.board_records import line, lines
from stickies.mcp.calls import ProjectPath
from stickies.mcp.results import with_warnings
from stickies.services import editing
from stickies.services.project.first_plan import finder_for

Revision = Annotated[str | None, Field(description="From board_read: refuse if stale.")]
Action = Literal[
    "add", "rename", "needs", "park", "unpark", "order", "remove", "add_task", "rename_task", "remove_task"
]
# Models often send one id where a list is asked for.
Tasks = Annotated[list[PhaseName], BeforeValidator(lambda sent: [sent] if isinstance(sent, str) else sent)]


class Moved(TypedDict):
    ok: bool
    summary: str
    revision: str
    changes: list[str]
    undo: str | None
    warnings: NotRequired[list[str]]


class Edited(Moved):
    card: str | None


class Ticked(Upcoming):
    ok: bool
    summary: str
    undo: str | None
    command: str | None
    position: NotRequired[list[str]]
    warnings: NotRequired[list[str]]


def board_tick(
    tasks: Tasks,
    off: bool = False,
    project_path: ProjectPath = None,
    workstream: str | None = None,
    # Models guess these from the command, and an argument that is passed over would let the write through.
    dry_run: SkipJsonSchema[bool] = False,
    revision: SkipJsonSchema[str | None] = None,
) -> Ticked:
    """Tick finished tasks by id (2/T014), all or none, and get the next task. off empties the boxes."""
    _check_writes_are_on("tick")
    project = open_project(project_path, workstream)
    applied = editing.apply(project, Ticks(tuple(tasks), off), revision=revision or None, dry_run=dry_run)
    if dry_run:
        return Ticked(ok=True, summary=line(f"Not written: {applied.written.summary}"), undo=None, command=None)
    view, warnings = open_view(project, lambda _: applied.board)
    written, has_task = applied.written, bool(view.agenda.task)
    result = Ticked(
        ok=True,
        summary=line(written.summary),
        undo=_undo(written),
        command=None if has_task else view.agenda.command,
    )
    if said := position(view, in_full=not has_task):
        result["position"] = said
    return with_warnings(with_upcoming(result, view), [*written.warnings, *warnings])


def board_move(
    phase: PhaseName,
    column: Column | str,
    project_path: ProjectPath = None,
    workstream: str | None = None,
    revision: Revision = None,
) -> Moved:
    """Move a phase to a column or group. Only when the user asks."""
    _check_writes_are_on("move")
    move = Move.typed(phase, column)
    written = editing.apply(open_project(project_path, workstream), move, revision=revision or None).written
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
    project = open_project(project_path, workstream, finder_for(action))
    written = editing.apply(project, operation, revision=revision or None).written
    return Edited(**_reported(written), card=written.card)


def _reported(written: Written) -> Moved:
    result = Moved(
        ok=True,
        summary=line(written.summary),
        revision=written.revision,
        changes=lines([f"{it.file}:{it.line}: {it.after or '(removed)'}" for it in written.lines]),
        undo=_undo(written),
    )
    return with_warnings(result, written.warnings)


def _undo(written: Written) -> str | None:
    return "stickies undo" if written.operation else None


def _check_writes_are_on(command: str) -> None:
    if not settings.BOARD_WRITEBACK.on():
        raise StickiesError(
            "Board writes are turned off, so nothing was changed.",
            "The user can run `stickies init --writeback` with this host's flag (or set "
            f"{settings.BOARD_WRITEBACK.name}=1 for this server) and restart, or run `stickies {command}` themselves.",
        )
