"""Taking an operation back: which one is meant, and what becomes of files that were edited since."""

from __future__ import annotations

from flowboard.edit.backups import Backup, Backups, SavedFile
from flowboard.edit.changes import FileChange
from flowboard.edit.journal import Journal, writing
from flowboard.edit.merge import without_change
from flowboard.edit.target import Target
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import StickiesError
from flowboard.files.safe_write import Conflict

_SEE_THE_LIST = "`stickies backups` lists what was done."


def undo(target: Target, number: int | None = None) -> Written:
    """Take back an operation, by default the newest that still stands. A later edit elsewhere in a file stays."""
    if not Backups(target.root).of(target.roadmap):
        raise StickiesError(f"There is nothing to undo: {target.roadmap} has not been changed from the board.")
    with writing(target) as journal:
        backup = _meant(journal, target.roadmap, number)
        changes = journal.take_back(_over_later_edits(journal, backup))
        revision = _revision(target)
    return Written(
        summary=backup.summary,
        roadmap=backup.files[0].path,
        revision=revision,
        lines=changed_lines(changes),
        warnings=tuple(journal.warnings),
        operation=backup.number,
    )


def _meant(journal: Journal, roadmap: str, number: int | None) -> Backup:
    own = journal.backups.of(roadmap)
    standing = [it for it in own if it.state == "applied" or (it.state == "pending" and _is_present(journal, it))]
    if number is None:
        if not standing:
            raise StickiesError(f"There is nothing left to undo in {roadmap}.", _SEE_THE_LIST)
        return standing[0]
    backup = next((it for it in standing if it.number == number), None)
    if backup is None:
        state = "is already undone" if any(it.number == number for it in own) else f"is not an operation on {roadmap}"
        raise StickiesError(f"Operation {number} {state}.", _SEE_THE_LIST)
    _check_uncovered(journal, backup, standing)
    return backup


def _check_uncovered(journal: Journal, backup: Backup, standing: list[Backup]) -> None:
    """A later operation on one of its files comes first, unless that one is absent, as on another branch."""
    paths = {file.path for file in backup.files}
    for later in standing[: standing.index(backup)]:
        shared = next((file.path for file in later.files if file.path in paths), None)
        if shared and (_can_be_undone(journal, later) or not _can_be_undone(journal, backup)):
            raise Conflict(
                f"{shared} has changed since operation {backup.number}, by operation {later.number}.",
                f"Undo that first, or copy what you need from {backup.copies}.",
            )


def _over_later_edits(journal: Journal, backup: Backup) -> Backup:
    """The operation as if it had been made after whatever was edited since. It refuses where that cannot be told."""
    name = f"operation {backup.number} ({backup.summary})"
    if all(journal.revision_now(file) == file.before for file in backup.files):
        raise Conflict(
            f"{backup.files[0].path} does not hold {name}, so nothing was undone.",
            "If it was made on another branch, switch to that. An earlier one can be undone by its number.",
        )
    changes = []
    for file in _edited(journal, backup):
        if not (change := _rebased(journal, file)):
            where = ", in or beside the lines that it wrote" if file.copy_after else ""
            fix = f"Copy what you need from {backup.copies}." if backup.copies else "Remove it by hand."
            raise Conflict(f"{file.path} has changed since {name}{where}, so nothing was undone.", fix)
        changes.append(change)
    return journal.backups.rebase(backup, tuple(changes)) if changes else backup


def _rebased(journal: Journal, file: SavedFile) -> FileChange | None:
    """The change to an edited file that leads from how it would be without the operation to how it is."""
    after, now = journal.backups.bytes_after(file), journal.contents(file.path)
    before = journal.backups.bytes_before(file)
    if before is None or after is None or now is None:
        return None
    merged = without_change(before, after, now)
    return None if merged in (None, now) else FileChange(file.path, merged, now)


def _edited(journal: Journal, backup: Backup) -> list[SavedFile]:
    return [file for file in backup.files if journal.revision_now(file) != file.after]


def _can_be_undone(journal: Journal, backup: Backup) -> bool:
    return all(_rebased(journal, file) for file in _edited(journal, backup))


def _is_present(journal: Journal, backup: Backup) -> bool:
    return not _edited(journal, backup)


def _revision(target: Target) -> str:
    """The board's revision now. The undo stands even where what it restored gives no board."""
    try:
        return target.editor(target.list_files()).board.revision
    except (StickiesError, OSError):
        return ""
