"""The backups in `.flow/roadmap-backups/`: for each operation a record, and copies of each file before and after.

Operation 7 is `000007.json`, with `version` and the fields of `Backup`, beside copies such as `000007-ROADMAP.md`. A
rename is two files. A record of version 2 has no `copy_after`, and one of version 1 has only its `roadmap`, with
`before` and `after` beside it. Both can be undone, but not past a later edit.
"""

import json
import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.edit.places import FOLDER
from flowboard.errors import StickiesError
from flowboard.files.contents import revision_of
from flowboard.files.disk import is_inside
from flowboard.files.safe_write import make_folder, replace_file

FORMAT = 3
KEPT = 100

BackupState = Literal["pending", "applied", "undone"]

_FILE_NAME = re.compile(r"([0-9]{6,9})(?:\.json|-[^/\\\0]+)")


class SavedFile(NamedTuple):
    """A file's revisions before and after, which are None where it is absent.

    `copy` names the copy from before. `copy_after` names one from after, which is kept of a file that was rewritten.
    """

    path: str
    before: str | None
    after: str | None
    copy: str | None
    copy_after: str | None = None


@dataclass(frozen=True)
class Backup:
    """One operation on a roadmap. It stays `pending` if it was cut short and its files were changed meanwhile."""

    number: int
    at: str
    roadmap: str
    summary: str
    state: BackupState
    files: tuple[SavedFile, ...]

    @property
    def copies(self) -> str:
        """The paths of the copies in the project, for a person."""
        return ", ".join(f"{FOLDER}/{file.copy}" for file in self.files if file.copy)

    def is_of(self, roadmap: str) -> bool:
        """Whether it changed the plan that has this main file or folder."""
        paths = (self.roadmap, *(file.path for file in self.files))
        return any(f"{path}/".lower().startswith(f"{roadmap}/".lower()) for path in paths)


class Backups:
    def __init__(self, root: str) -> None:
        self._root, self.folder = Path(root), Path(root, FOLDER)
        if not is_inside(str(self.folder), root):
            raise StickiesError(f"{FOLDER} leads out of the project, so nothing was changed.", "Remove the link.")

    def prepare(self) -> None:
        """Create the folder, ignored by git from inside."""
        make_folder(self.folder)
        if not (self.folder / ".gitignore").exists():
            self.write(".gitignore", b"*\n")

    def of(self, roadmap: str) -> list[Backup]:
        """Those of one plan, newest first."""
        found = map(self.numbered, self._numbers())
        return [backup for backup in found if backup and backup.is_of(roadmap)]

    def numbered(self, number: int) -> Backup | None:
        """None for a record that is damaged, or from a later release. Its copies are still there."""
        try:
            return _from_record(number, json.loads((self.folder / f"{number:06}.json").read_bytes()))
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return None

    def next_number(self) -> int:
        """The number of the next operation."""
        return max(self._numbers(), default=0) + 1

    def begin(self, number: int, roadmap: str, summary: str, changes: ChangeSet, now: datetime) -> Backup:
        """Keep the files as they are before the changes, and as they will be."""
        starts = [f"{number:06}-{place}-" for place, _ in enumerate(changes, 1)] if changes[1:] else [f"{number:06}-"]
        files = tuple(map(self._saved, changes, starts))
        return self.record(
            Backup(number, now.isoformat(timespec="seconds"), roadmap, summary, "pending", files), "pending"
        )

    def rebase(self, backup: Backup, changes: ChangeSet) -> Backup:
        """Record an operation as these changes to some of its files, which have been edited since.

        It can then be undone like any other. Its earlier copies stay, and the record is replaced last.
        """
        files = {file.path: file for file in backup.files}
        for place, change in enumerate(changes, 1):
            files[change.path] = self._saved(
                change, f"{backup.number:06}-{place}-{revision_of(change.after or b'')[:8]}-"
            )
        return self.record(replace(backup, files=tuple(files.values())), backup.state)

    def _saved(self, change: FileChange, start: str) -> SavedFile:
        """Write a file's copies, with its mode and with names that `start` so."""
        path, before, after = change
        file = SavedFile(path, revision_or_none(before), revision_or_none(after), None)
        if before is None:
            return file
        name, mode = path.rpartition("/")[2][-100:], (self._root / path).stat().st_mode & 0o777 | 0o200
        self.write(start + name, before, mode)
        if after is None:
            return file._replace(copy=start + name)
        self.write(f"{start}after-{name}", after, mode)
        return file._replace(copy=start + name, copy_after=f"{start}after-{name}")

    def record(self, backup: Backup, state: BackupState) -> Backup:
        """Store a backup's record, in a new state."""
        backup = replace(backup, state=state)
        record = {"version": FORMAT, **vars(backup), "files": [file._asdict() for file in backup.files]}
        self.write(f"{backup.number:06}.json", (json.dumps(record, indent=2) + "\n").encode())
        return backup

    def bytes_before(self, file: SavedFile) -> bytes | None:
        """What a file held, or None if it was absent."""
        if file.before is None:
            return None
        data = self._contents(file.copy)
        if revision_or_none(data) != file.before:
            raise StickiesError(
                f"{FOLDER}/{file.copy} is missing or altered, so nothing was undone.", "Edit it back by hand."
            )
        return data

    def bytes_after(self, file: SavedFile) -> bytes | None:
        """What the operation left in a file, or None if there is no true copy of that."""
        data = self._contents(file.copy_after)
        return data if revision_or_none(data) == file.after else None

    def _contents(self, name: str | None) -> bytes | None:
        copy = self.folder / str(name)
        return copy.read_bytes() if name and copy.is_file() and not copy.is_symlink() else None

    def discard(self, number: int) -> None:
        """Remove an operation's record, and then its copies."""
        for path in (self.folder / f"{number:06}.json", *self.folder.glob(f"{number:06}-*")):
            path.unlink(missing_ok=True)

    def remove_drafts(self) -> None:
        """Clear away what a process that was killed had begun to write here."""
        for draft in self.folder.glob(".*.tmp"):
            draft.unlink(missing_ok=True)

    def prune(self) -> None:
        """Keep the newest `KEPT` operations. Files with names that we do not give are left alone."""
        for number in self._numbers()[KEPT:]:
            self.discard(number)

    def write(self, name: str, data: bytes, mode: int | None = None) -> None:
        """Write one of the folder's files."""
        if (self.folder / name).is_symlink():
            raise StickiesError(f"{self.folder / name} is a link, so nothing was changed.", "Remove it.")
        replace_file(self.folder / name, data, mode=mode)

    def _numbers(self) -> list[int]:
        names = [path.name for path in self.folder.iterdir()] if self.folder.is_dir() else []
        return sorted({int(found[1]) for found in map(_FILE_NAME.fullmatch, names) if found}, reverse=True)


def revision_or_none(data: bytes | None) -> str | None:
    """The revision of a file's bytes, or None for a file that is absent."""
    return None if data is None else revision_of(data)


def _from_record(number: int, record: Any) -> Backup | None:
    if record["version"] == 1:  # It has one file, whose copy always has this name.
        files = [SavedFile(record["roadmap"], record["before"], record["after"], f"{number:06}-ROADMAP.md")]
    elif record["version"] == 2:  # It has no copies from after.
        files = [SavedFile(*(file[name] for name in SavedFile._fields[:-1])) for file in record["files"]]
    elif record["version"] == FORMAT:
        files = [SavedFile(*(file[name] for name in SavedFile._fields)) for file in record["files"]]
    else:
        return None
    texts = [record[name] for name in ("at", "roadmap", "summary", "state")]
    has_texts = all(isinstance(text, str) for text in (*texts, *(file.path for file in files)))
    has_own_copies = all(
        it is None or _FILE_NAME.fullmatch(it) for file in files for it in (file.copy, file.copy_after)
    )
    at, roadmap, summary, state = texts
    return Backup(number, at, roadmap, summary, state, tuple(files)) if files and has_texts and has_own_copies else None
