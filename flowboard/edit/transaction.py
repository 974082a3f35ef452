"""Every write to a plan: prepare it, read it back, and only then lock, back up and change the files."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet, files_after
from flowboard.edit.journal import writing
from flowboard.edit.operations import Operation
from flowboard.edit.steps import carried_out, chained, conflict_in_roadmap, refuse_conflict
from flowboard.edit.target import Target
from flowboard.edit.ticks import Ticks
from flowboard.edit.together import ticked_together
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.files.listing import Files
from flowboard.files.safe_write import Conflict
from flowboard.model import COLUMNS, Board, Column


class Applied(NamedTuple):
    """What a write did or would do, and the `board` as it then reads.

    `renamed` leads from the id of each card `before` to the one that it now has, or to None where it was removed.
    """

    written: Written
    board: Board
    changes: ChangeSet
    before: Board
    renamed: dict[str, str | None]


def apply(
    target: Target, operation: Operation, now: datetime, *, revision: str | None = None, dry_run: bool = False
) -> Applied:
    """Carry out an operation. With `revision`, only if the plan is still the one that the caller saw."""
    seen, applied = _preview(target, operation, revision)
    if dry_run or not applied.changes:
        return applied
    with writing(target) as journal:
        files = target.list_files()
        if not seen.settled() or files.fingerprint() != seen.fingerprint():
            applied = rehearse(target, files, operation, revision)
        if not applied.changes:
            return applied
        backup = journal.apply(applied.changes, applied.written.summary, now)
    warnings = (*applied.written.warnings, *journal.warnings)
    written = replace(applied.written, revision=applied.board.revision, operation=backup.number, warnings=warnings)
    return applied._replace(written=written)


def rehearse(target: Target, files: Files, operation: Operation, revision: str | None = None) -> Applied:
    """What an operation would do to these files. It writes nothing."""
    editor = target.editor(files)
    board = editor.board
    refuse_conflict(conflict_in_roadmap(files, board))
    if revision is not None and revision != board.revision:
        raise Conflict(f"{board.roadmap} has changed since you saw it.", "Look again, and repeat the change.")
    operation = operation.resolved(editor)
    if isinstance(operation, Ticks):
        step = ticked_together(target, files, editor, operation)
        warnings = operation.warnings_of(editor, step.outcome)
    else:
        step = carried_out(target, files, editor, operation)
        warnings = [*operation.warnings(step.outcome), *editor.warnings(operation.name, step.outcome)]
    for following in operation.following(step.outcome):
        more = carried_out(target, files_after(files, step.changes), step.editor, following.resolved(step.editor))
        warnings += step.editor.warnings(following.name, more.outcome)
        step = chained(step, more)
    outcome = step.outcome
    changes = tuple(change for change in step.changes if change.before != change.after)
    for change in changes:
        target.file(change.path)
    written = Written(
        summary=operation.summary(outcome, is_change=bool(changes)),
        roadmap=step.changes[0].path if step.changes else board.roadmap,
        revision=board.revision,
        lines=changed_lines(changes),
        warnings=tuple(warnings),
        card=outcome.now.id if outcome.now else None,
    )
    return Applied(written, outcome.after, changes, board, outcome.ids)


def objections(target: Target) -> dict[str, dict[Column, str]]:
    """For each current card, the columns that would refuse it and why."""
    files = target.list_files()
    editor = target.editor(files)
    conflict = conflict_in_roadmap(files, editor.board)
    return {
        card.id: {column: why for column in COLUMNS if (why := conflict or editor.objection(card, column))}
        for card in editor.board.current
    }


def _preview(target: Target, operation: Operation, revision: str | None) -> tuple[DiskFiles, Applied]:
    """A first pass that holds no lock, so that a refusal or a dry run creates nothing."""
    target.tool_lock.wait()
    files = target.list_files()
    try:
        return files, rehearse(target, files, operation, revision)
    except StickiesError:  # The tool may have begun to write just now, and half a roadmap proves nothing.
        target.tool_lock.wait()
        again = target.list_files()
        if files.settled() and again.fingerprint() == files.fingerprint():
            raise
        return again, rehearse(target, again, operation, revision)
