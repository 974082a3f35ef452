"""Changing a project's plan: what the CLI, the dashboard, the MCP server and the API all call."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from flowboard.edit import transaction
from flowboard.edit.backups import Backup, Backups
from flowboard.edit.operations import Operation
from flowboard.edit.settling import Settle
from flowboard.edit.undo import undo as take_back
from flowboard.edit.written import Written
from flowboard.model import Column
from stickies.services.notes.carrying import Carrier
from stickies.services.project.project import Project


def apply(
    project: Project, operation: Operation, *, revision: str | None = None, dry_run: bool = False
) -> transaction.Applied:
    """Raises MoveRefused where the files contradict the operation, and Conflict where `revision` is out of date."""
    now = datetime.now().astimezone()
    carrier = Carrier(project)
    target = project.target(for_items=isinstance(operation, Settle))
    applied = transaction.apply(target, operation, now, revision=revision, dry_run=dry_run)
    if applied.written.operation is not None:
        carrier.after_edit(applied.written.operation, applied)
    return applied._replace(written=_with_warnings(applied.written, carrier))


def undo(project: Project, operation: int | None = None) -> Written:
    """Take back an operation, by default the newest that still stands."""
    carrier = Carrier(project)
    carrier.before_undo()
    written = take_back(project.target(), operation)
    if written.operation is not None:
        carrier.after_undo(written.operation)
    return _with_warnings(written, carrier)


def backups(project: Project) -> list[Backup]:
    """The operations on the project's plan, newest first, whoever made them."""
    return Backups(project.root).of(project.roadmap)


def objections(project: Project) -> dict[str, dict[Column, str]]:
    """For each current phase, the columns that would refuse it and why."""
    return transaction.objections(project.target())


def _with_warnings(written: Written, carrier: Carrier) -> Written:
    return replace(written, warnings=(*written.warnings, *carrier.warnings))
