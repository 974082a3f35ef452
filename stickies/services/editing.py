"""Changing a project's roadmap: what the CLI, the dashboard, the MCP server and the API all call."""

from __future__ import annotations

from datetime import datetime

from flowboard.edit import transaction as writeback
from flowboard.edit.written import Written
from flowboard.layouts.gsd.moves import MoveRefused
from flowboard.model import Board, Column
from stickies.services.project.hosts import command_prefix
from stickies.services.project.project import Project


def move(project: Project, phase: str, column: str, *, revision: str | None = None, dry_run: bool = False) -> Written:
    """Raises MoveRefused where the files contradict the move, and Conflict where `revision` is out of date."""
    prefix = command_prefix(project)
    return writeback.move(
        _writable(project),
        phase,
        column,
        _now(),
        revision=revision,
        dry_run=dry_run,
        prefix=prefix,
        layout=project.layout,
    )


def tick(
    project: Project, task: str, *, done: bool = True, revision: str | None = None, dry_run: bool = False
) -> Written:
    """Set the box of the task with this `Plan.id`. Raises MoveRefused for GSD's plans, and Conflict as `move` does."""
    return writeback.tick(_writable(project), project.layout, task, done, _now(), revision=revision, dry_run=dry_run)


def fix(project: Project, *, dry_run: bool = False) -> tuple[Written, Board]:
    return writeback.fix(_writable(project), _now(), dry_run=dry_run, layout=project.layout)


def undo(project: Project, operation: int | None = None) -> Written:
    return writeback.undo(_writable(project), operation, project.layout)


def objections(project: Project) -> dict[str, dict[Column, str]]:
    """For each current phase, the columns that would refuse it and why."""
    return writeback.objections(_writable(project), project.layout)


def _writable(project: Project) -> writeback.ListFiles:
    if project.is_snapshot:
        raise MoveRefused(
            "This board comes from the .flow/ snapshot, which is read-only.", "Do this where .planning/ is."
        )
    return project.files


def _now() -> datetime:
    return datetime.now().astimezone()
