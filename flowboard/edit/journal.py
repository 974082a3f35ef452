"""Changing several files as one: they end up all old or all new, even if the process is killed on the way.

A marker names the operation while its files are being swapped. Whoever next finds the marker puts the files back from
the backup, unless all of them had been written.
"""

from __future__ import annotations

import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from flowboard.edit.backups import Backup, Backups, SavedFile, revision_or_none
from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.edit.places import FOLDER, UNFINISHED, marker_for, unfinished_write
from flowboard.edit.target import Target
from flowboard.errors import StickiesError
from flowboard.files.safe_write import (
    Conflict,
    create_file,
    locked,
    make_folder,
    remove_drafts,
    remove_file,
    replace_file,
)


class Journal:
    """Use it only through `writing`, which holds the locks."""

    def __init__(self, target: Target, backups: Backups) -> None:
        self._target, self.backups = target, backups
        self._marker = backups.folder / UNFINISHED
        self.warnings: list[str] = []

    def apply(self, changes: ChangeSet, summary: str, now: datetime) -> Backup:
        """Back the files up, and change them."""
        self._check(changes)
        number = self.backups.next_number()
        with self._marked(number, changes):
            backup = self.backups.begin(number, self._target.roadmap, summary, changes, now)
            self._swap(changes, _modes_of_renamed(self._target, changes))
        with self._bookkeeping():
            self.backups.record(backup, "applied")
            self._marker.unlink()
            self.backups.prune()
        return backup

    def take_back(self, backup: Backup) -> ChangeSet:
        """Restore the files of an operation that stands. Returns what that changed."""
        changes = self._way_back(backup.files)
        for file, change in zip(backup.files, changes, strict=True):
            if file.after != revision_or_none(change.before):
                raise _saved_just_now(file.path)
        self._check(changes)
        with self._marked(backup.number, changes):
            self._swap(changes, self._modes_of_copies(backup))
        with self._bookkeeping():
            self.backups.record(backup, "undone")
            self._marker.unlink()
        return changes

    def revision_now(self, file: SavedFile) -> str | None:
        """The revision of what a file holds, or None if it is absent."""
        return revision_or_none(self._target.contents(file.path))

    def settle(self, *, has_just_failed: bool = False) -> None:
        """Bring an operation, or an undo, that was cut short to one of its ends."""
        if not (unfinished := unfinished_write(self._target.root)):
            return
        number, _ = unfinished
        self.backups.remove_drafts()
        backup = self.backups.numbered(number)
        strangers = self._settle(backup, has_just_failed) if backup else []
        if not (self.backups.folder / f"{number:06}.json").exists():  # It had only begun to make copies.
            self.backups.discard(number)
        self._marker.unlink()
        if backup and strangers and len(backup.files) > 1:
            cause = (
                f"was cut short. Its files are as they were before it, except {', '.join(strangers)}, "
                "which had been edited since."
            )
            raise Conflict(
                f"Operation {number} ({backup.summary}) {cause}",
                f"Compare with {backup.copies}, and run this again.",
                on_page=f"An earlier edit {cause} Compare with {backup.copies}, and try again.",
            )

    def _settle(self, backup: Backup, has_just_failed: bool) -> list[str]:
        """Returns the paths of the files that are neither old nor new, which are left alone."""
        if backup.state == "undone":  # The undo had ended, and only its marker was left.
            return []
        now = {file: self.revision_now(file) for file in backup.files}
        for file in backup.files:
            remove_drafts(self._target.file(file.path))
        new = tuple(file for file in backup.files if now[file] == file.after)
        old = tuple(file for file in backup.files if now[file] == file.before)
        was_an_undo = backup.state != "pending"
        stands = len(new) == len(backup.files) or (was_an_undo and not old)
        if not stands:
            self._swap(self._way_back(new), self._modes_of_copies(backup))
        for file in backup.files:
            self._remove_empty_folders(file.path)
        if stands:
            self.backups.record(backup, "applied")
            return []
        strangers = [file.path for file in backup.files if file not in new + old]
        if was_an_undo:
            self.backups.record(backup, "undone")
        elif has_just_failed or not strangers:  # Otherwise a stranger may hold our edit, and its copy is needed.
            self.backups.discard(backup.number)
        return strangers

    @contextmanager
    def _marked(self, number: int, changes: ChangeSet) -> Iterator[None]:
        self.backups.write(UNFINISHED, marker_for(self._target.root, number, len(changes)))
        try:
            yield
        except BaseException:
            with suppress(StickiesError, OSError):  # The marker then stays, and the next command tries again.
                self.settle(has_just_failed=True)
            raise

    @contextmanager
    def _bookkeeping(self) -> Iterator[None]:
        """The files are written by now, so a failure here is only worth a warning."""
        try:
            yield
        except (StickiesError, OSError) as error:
            cause = error.__cause__ or error
            self.warnings.append(f"The roadmap was written, but the list of backups was not updated: {cause}")

    def _check(self, changes: ChangeSet) -> None:
        for change in changes:
            if self._target.contents(change.path) != change.before:
                raise _saved_just_now(change.path)
            if change.after is None and self._target.file(change.path).is_symlink():
                raise StickiesError(f"{change.path} is a link, so nothing was changed.", "Do this by hand.")

    def _swap(self, changes: ChangeSet, modes: dict[str, int]) -> None:
        """New files come first and removals last, so that a file that is renamed is never missing."""
        for path, before, after in sorted(changes, key=lambda it: (it.before is not None, it.after is None)):
            file = self._target.file(path)
            if after is None:
                remove_file(file, expect=before)
                self._remove_empty_folders(path)
            elif before is None:
                make_folder(file.parent)
                create_file(file, after, mode=modes.get(path))
            else:
                replace_file(file, after, expect=before)

    def _way_back(self, files: tuple[SavedFile, ...]) -> ChangeSet:
        return tuple(FileChange(it.path, self._target.contents(it.path), self.backups.bytes_before(it)) for it in files)

    def _modes_of_copies(self, backup: Backup) -> dict[str, int]:
        copies = {file.path: self.backups.folder / file.copy for file in backup.files if file.copy}
        return {path: _mode(copy) for path, copy in copies.items() if copy.is_file()}

    def _remove_empty_folders(self, path: str) -> None:
        """As in git, a folder is there only for its files. The plan's own folder stays."""
        for folder in Path(path).parents:
            if Path(self._target.roadmap).is_relative_to(folder):
                return
            try:
                Path(self._target.root, folder).rmdir()
            except FileNotFoundError:
                continue
            except OSError:
                return


@contextmanager
def writing(target: Target) -> Iterator[Journal]:
    """Hold our lock and the tool's, with no earlier write left unfinished."""
    backups = Backups(target.root)
    backups.prepare()
    with locked(backups.folder / "lock"), target.tool_lock.held():
        journal = Journal(target, backups)
        journal.settle()
        yield journal


def recover(target: Target) -> None:
    """Wait for a write that is under way, or settle one that was cut short."""
    try:
        with writing(target):
            pass
    except (StickiesError, OSError) as error:
        if not unfinished_write(target.root):
            raise
        cause = error.cause if isinstance(error, StickiesError) else error
        raise StickiesError(
            f"A change to several files was cut short, and they could not be put back. {cause}",
            f"Put that right and run this again, or delete {FOLDER}/{UNFINISHED} to keep the files as they are.",
        ) from error


def _saved_just_now(path: str) -> Conflict:
    return Conflict(f"{path} was saved by another program just now, so it was left alone.", "Try again.")


def _modes_of_renamed(target: Target, changes: ChangeSet) -> dict[str, int]:
    """A new file with the bytes or the name of one that is removed gets its mode."""
    modes: dict[object, int] = {}
    for change in (change for change in changes if change.after is None):
        modes |= dict.fromkeys((change.before, change.path.rpartition("/")[2]), _mode(target.file(change.path)))
    new = (
        (it.path, modes.get(it.after) or modes.get(it.path.rpartition("/")[2])) for it in changes if it.before is None
    )
    return {path: mode for path, mode in new if mode}


def _mode(file: Path) -> int:
    return stat.S_IMODE(file.stat().st_mode)
