"""Every write to a plan: prepare it, read it back, and only then lock, back up and change the files."""

import re
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet, files_after, joined
from flowboard.edit.editor import Editor
from flowboard.edit.journal import writing
from flowboard.edit.operations import Operation
from flowboard.edit.outcomes import Miss, Outcome, read_back
from flowboard.edit.target import Target
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.contents import file_bytes
from flowboard.files.disk import DiskFiles
from flowboard.files.encoding import decode
from flowboard.files.listing import Files, path_of
from flowboard.files.safe_write import Conflict
from flowboard.model import COLUMNS, Board, Column, Phase
from flowboard.text import first_few

_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


class Applied(NamedTuple):
    """What a write did or would do, and the `board` as it then reads.

    `renamed` leads from the id of each card `before` to the one that it now has, or to None where it was removed.
    """

    written: Written
    board: Board
    changes: ChangeSet
    before: Board
    renamed: dict[str, str | None]


class _Step(NamedTuple):
    """One operation's changes, with the editor of the files as it leaves them."""

    changes: ChangeSet
    outcome: Outcome
    editor: Editor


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
        raise Conflict(f"{board.roadmap} has changed since you saw it.", "Look again, and repeat the change.")
    operation = operation.resolved(editor)
    step = _carried_out(target, files, editor, operation)
    warnings = [*operation.warnings(step.outcome), *editor.warnings(operation.name, step.outcome)]
    for following in operation.following(step.outcome):
        more = _carried_out(target, files_after(files, step.changes), step.editor, following.resolved(step.editor))
        warnings += step.editor.warnings(following.name, more.outcome)
        step = _joined(step, more)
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


def _carried_out(target: Target, files: Files, editor: Editor, operation: Operation) -> _Step:
    """The first of the editor's ways that reads back as asked."""
    board, subject = editor.board, operation.subject(editor.board)
    tried: set[ChangeSet] = set()
    misses = []
    for changes in operation.ways(editor):
        if changes in tried:
            continue
        tried.add(changes)
        for change in changes:
            _refuse(_conflict(change.path, change.before))
        after = _editor_after(target, files, editor, changes)
        if after is None:
            continue
        found = read_back(board, after.board, subject, operation.is_met)
        if isinstance(found, Outcome):
            return _Step(changes, found, after)
        misses.append(found)
    if not tried and isinstance(unchanged := read_back(board, board, subject, operation.is_met), Outcome):
        return _Step((), unchanged, editor)
    raise _refusal(operation, board, next(iter(misses), Miss()))


def _refusal(operation: Operation, board: Board, miss: Miss) -> MoveRefused:
    card = operation.subject(board)
    place = f"{card.file if isinstance(card, Phase) else board.roadmap}:{card.line}" if card else board.roadmap
    if not miss.others:
        return MoveRefused(operation.failure(board), f"Edit {place} by hand.")
    others = f"{board.traits.nouns.phase} {first_few(miss.others, 20)}"
    return MoveRefused(f"{operation.doing(board)} would also change {others}.", f"Edit {place} by hand.")


def _editor_after(target: Target, files: Files, editor: Editor, changes: ChangeSet) -> Editor | None:
    """None where the changed files give no board at all."""
    if all(change.before == change.after for change in changes):
        return editor
    try:
        return target.editor(files_after(files, changes))
    except StickiesError:
        return None


def _joined(first: _Step, second: _Step) -> _Step:
    """Two steps on one card, as one."""
    ids = {old: new and second.outcome.ids[new] for old, new in first.outcome.ids.items()}
    outcome = second.outcome._replace(before=first.outcome.before, was=first.outcome.was, ids=ids)
    return _Step(joined(first.changes, second.changes), outcome, second.editor)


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
