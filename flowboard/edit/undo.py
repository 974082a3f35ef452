"""Taking an operation back: which one is meant, and whether its files still are as it left them."""

from __future__ import annotations

from flowboard.edit.backups import Backup, Backups
from flowboard.edit.journal import Journal, writing
from flowboard.edit.target import Target
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import StickiesError
from flowboard.files.safe_write import Conflict

_SEE_THE_LIST = "`stickies backups` lists what was done."


def undo(target: Target, number: int | None = None) -> Written:
    """Restore the bytes from before an operation: by default the newest one that still stands."""
    if not Backups(target.root).of(target.roadmap):
        raise StickiesError(f"There is nothing to undo: no move, tick or repair has been made in {target.roadmap}.")
    with writing(target) as journal:
        backup = _meant(journal, target.roadmap, number)
        _check_unchanged(journal, backup)
        changes = journal.take_back(backup)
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
        if shared and (_is_present(journal, later) or not _is_present(journal, backup)):
            raise Conflict(
                f"{shared} has changed since operation {backup.number}, by operation {later.number}.",
                f"Undo that first, or copy what you need from {backup.copies}.",
            )


def _check_unchanged(journal: Journal, backup: Backup) -> None:
    name = f"operation {backup.number} ({backup.summary})"
    if all(journal.revision_now(file) == file.before for file in backup.files):
        raise Conflict(
            f"{backup.files[0].path} does not hold {name}, so nothing was undone.",
            "If it was made on another branch, switch to that. An earlier one can be undone by its number.",
        )
    for file in backup.files:
        if journal.revision_now(file) != file.after:
            fix = f"Copy what you need from {backup.copies}." if backup.copies else "Remove it by hand."
            raise Conflict(f"{file.path} has changed since {name}, so nothing was undone.", fix)


def _is_present(journal: Journal, backup: Backup) -> bool:
    return all(journal.revision_now(file) == file.after for file in backup.files)


def _revision(target: Target) -> str:
    """The board's revision now. The undo stands even where what it restored gives no board."""
    try:
        return target.editor(target.list_files()).board.revision
    except (StickiesError, OSError):
        return ""
