"""Every write to a plan: prepare it, read it back, and only then lock, back up and change the files."""

import re
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet, files_after
from flowboard.edit.editor import Editor
from flowboard.edit.journal import writing
from flowboard.edit.operations import Operation
from flowboard.edit.target import Target
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.contents import file_bytes
from flowboard.files.disk import DiskFiles
from flowboard.files.encoding import decode
from flowboard.files.listing import Files, path_of
from flowboard.files.safe_write import Conflict
from flowboard.model import COLUMNS, Board, Column

_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


class Applied(NamedTuple):
    """What a write did or would do, and the board as it then reads."""

    written: Written
    board: Board
    changes: ChangeSet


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
    _refuse(_conflict_in_roadmap(files, board))
    if revision is not None and revision != board.revision:
        raise Conflict(
            f"{board.roadmap} has changed since you saw it.", f"Look again, and repeat the {operation.name}."
        )
    operation = editor.resolved(operation)
    proposed, after = _read_back(target, files, editor, operation)
    changes = tuple(change for change in proposed if change.before != change.after)
    for change in changes:
        target.file(change.path)
    written = Written(
        summary=operation.summary(board, after, is_change=bool(changes)),
        roadmap=proposed[0].path if proposed else board.roadmap,
        revision=board.revision,
        lines=changed_lines(changes),
        warnings=tuple(editor.warnings(operation, after)),
    )
    return Applied(written, after, changes)


def objections(target: Target) -> dict[str, dict[Column, str]]:
    """For each current card, the columns that would refuse it and why."""
    files = target.list_files()
    editor = target.editor(files)
    conflict = _conflict_in_roadmap(files, editor.board)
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


def _read_back(target: Target, files: Files, editor: Editor, operation: Operation) -> tuple[ChangeSet, Board]:
    """The first of the editor's ways that gives the expected board, and that board."""
    board = editor.board
    expected = operation.expected(board)
    unmet = expected.unmet_by(board)
    has_tried = False
    for changes in editor.prepare(operation):
        for change in changes:
            _refuse(_conflict(change.path, change.before))
        after = _board_after(target, files, board, changes)
        if after is not None and not (unmet := expected.unmet_by(after)):
            return changes, after
        has_tried = True
    if has_tried or unmet:
        raise operation.refusal(board, unmet)
    return (), board


def _board_after(target: Target, files: Files, board: Board, changes: ChangeSet) -> Board | None:
    """None where the changed files give no board at all."""
    if all(change.before == change.after for change in changes):
        return board
    try:
        return target.editor(files_after(files, changes)).board
    except StickiesError:
        return None


def _conflict_in_roadmap(files: Files, board: Board) -> str | None:
    name = next((name for name in files.names() if path_of(files, name) == board.roadmap), None)
    return _conflict(board.roadmap, file_bytes(files, name)) if name else None


def _conflict(path: str, data: bytes | None) -> str | None:
    """Marker lines count even inside a code fence, since git puts them wherever the two sides differ."""
    for number, line in enumerate(decode(data or b"", path).lines(), 1):
        if _CONFLICT_MARKER.match(line.rstrip()):
            return f"{path}:{number} is in a merge conflict, so nothing was changed."
    return None


def _refuse(conflict: str | None) -> None:
    if conflict:
        raise MoveRefused(conflict, "Resolve it first.")
