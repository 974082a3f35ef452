"""Changing a project's plan: what the CLI, the dashboard, the MCP server and the API all call."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from flowboard.edit import transaction
from flowboard.edit.operations import Operation
from flowboard.edit.settling import Settle
from flowboard.edit.standing import Standing, standings
from flowboard.edit.undo import undo as take_back
from flowboard.edit.written import Written
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.safe_write import Conflict
from flowboard.model import Column
from stickies.services.archived_cards import refusal_for
from stickies.services.notes.carrying import Carrier
from stickies.services.project.project import Project


def apply(
    project: Project, operation: Operation, *, revision: str | None = None, dry_run: bool = False
) -> transaction.Applied:
    """Raises MoveRefused where the files contradict the operation, and Conflict where `revision` is out of date."""
    now = datetime.now().astimezone()
    carrier = Carrier(project)
    target = project.target(for_items=isinstance(operation, Settle))
    try:
        applied = transaction.apply(target, operation, now, revision=revision, dry_run=dry_run)
    except (MoveRefused, Conflict):
        raise
    except StickiesError as error:
        if refusal := refusal_for(project, operation):
            raise refusal from error
        raise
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


def backups(project: Project) -> Iterator[Standing]:
    """The operations on the project's plan, newest first, whoever made them, each with what has become of it."""
    return standings(project.target())


def objections(project: Project) -> dict[str, dict[Column, str]]:
    """For each current phase, the columns that would refuse it and why."""
    return transaction.objections(project.target())


def _with_warnings(written: Written, carrier: Carrier) -> Written:
    return replace(written, warnings=(*written.warnings, *carrier.warnings))
