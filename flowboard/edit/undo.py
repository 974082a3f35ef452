"""Taking an operation back: which one is meant, and what becomes of files that were edited since."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.edit.backups import Backup, Backups
from flowboard.edit.changes import FileChange
from flowboard.edit.journal import Journal, writing
from flowboard.edit.standing import Standing, standings, without_operation
from flowboard.edit.target import Target
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import StickiesError
from flowboard.files.safe_write import Conflict

_SEE_THE_LIST = "`stickies backups` lists what was done."


def undo(target: Target, number: int | None = None) -> Written:
    """Take back an operation, by default the newest that is not undone. A later edit elsewhere in a file stays."""
    if not Backups(target.root).of(target.roadmap):
        raise StickiesError(f"There is nothing to undo: {target.roadmap} has not been changed from the board.")
    with writing(target) as journal:
        backup = _meant(target, number)
        changes = journal.take_back(_over_later_edits(target, journal, backup))
        revision = _revision(target)
    return Written(
        summary=backup.summary,
        roadmap=backup.files[0].path,
        revision=revision,
        lines=changed_lines(changes),
        warnings=tuple(journal.warnings),
        operation=backup.number,
    )


def _meant(target: Target, number: int | None) -> Backup:
    """The operation to take back.

    One that is gone is not passed over: whoever asks means that one, and the one before may be old, committed work.
    """
    later: list[Backup] = []
    rest = standings(target)
    for standing in rest:
        backup, state = standing
        if backup.number == number or (number is None and state not in ("undone", "pending")):
            _check_standing(standing, rest)
            _check_uncovered(backup, later)
            return backup
        if state == "applied":
            later.append(backup)
    if number is None:
        raise StickiesError(f"There is nothing left to undo in {target.roadmap}.", _SEE_THE_LIST)
    raise StickiesError(
        f"Operation {number} is not an operation on {target.roadmap}.",
        _SEE_THE_LIST,
        on_page="There is no backup of that edit any more.",
    )


def _check_standing(standing: Standing, earlier: Iterator[Standing]) -> None:
    backup, state = standing
    if state in ("undone", "pending"):
        raise StickiesError(
            f"Operation {backup.number} is already undone.", _SEE_THE_LIST, on_page="That edit is already undone."
        )
    if state == "gone":
        path, fix = backup.files[0].path, "If it was made on another branch, switch to that."
        other = next((it.backup for it in earlier if it.state == "applied"), None)
        offer = f" `stickies undo {other.number}` takes back an earlier one ({other.summary})." if other else ""
        raise Conflict(
            f"{path} does not hold operation {backup.number} ({backup.summary}), so nothing was undone.",
            fix + offer,
            on_page=f"That edit is gone from {path} already. {fix}",
        )


def _check_uncovered(backup: Backup, later: list[Backup]) -> None:
    """A later operation on one of its files comes first."""
    paths = {file.path for file in backup.files}
    for other in later:
        if shared := next((file.path for file in other.files if file.path in paths), None):
            raise Conflict(
                f"{shared} has changed since operation {backup.number}, by operation {other.number}.",
                f"Undo that first, or copy what you need from {backup.copies}.",
                on_page=f"A later edit has changed {shared} too. Undo that first, under “Recent edits”.",
            )


def _over_later_edits(target: Target, journal: Journal, backup: Backup) -> Backup:
    """The operation as if it had been made after whatever was edited since. It refuses where that cannot be told."""
    changes = []
    for file in (file for file in backup.files if journal.revision_now(file) != file.after):
        now = target.contents(file.path)
        if (merged := without_operation(journal.backups, file, now)) is None:
            where = ", in or beside the lines that it wrote" if file.copy_after else ""
            fix = f"Copy what you need from {backup.copies}." if backup.copies else "Remove it by hand."
            raise Conflict(
                f"{file.path} has changed since operation {backup.number} ({backup.summary}){where}, "
                "so nothing was undone.",
                fix,
                on_page=f"{file.path} has changed since that edit{where}. {fix}",
            )
        changes.append(FileChange(file.path, merged, now))
    return journal.backups.rebase(backup, tuple(changes)) if changes else backup


def _revision(target: Target) -> str:
    """The board's revision now. The undo stands even where what it restored gives no board."""
    try:
        return target.editor(target.list_files()).board.revision
    except (StickiesError, OSError):
        return ""
