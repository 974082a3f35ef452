"""What has become of each operation. The files tell that, since git and editors change them behind its record."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from flowboard.edit.backups import Backup, Backups, SavedFile, revision_or_none
from flowboard.edit.merge import without_change
from flowboard.edit.target import Target
from flowboard.errors import StickiesError

State = Literal["applied", "gone", "overwritten", "undone", "pending"]
REMARKS: dict[State, str] = {
    "gone": "gone from the files",
    "overwritten": "edited since",
    "undone": "undone",
    "pending": "interrupted",
}

# An open page asks about the same few operations each time that it is drawn.
_without_change = lru_cache(maxsize=16)(without_change)


class Standing(NamedTuple):
    """An operation that is `applied` can be undone, after the later ones.

    One is `gone` where the files are without it, as when git has discarded it or it was made on another branch. It is
    `overwritten` where they have been edited in its own lines.
    """

    backup: Backup
    state: State

    @property
    def remark(self) -> str:
        return REMARKS.get(self.state, "")


def standings(target: Target) -> Iterator[Standing]:
    """The plan's operations, newest first, each judged by the files as they would be with the later ones undone."""
    backups = Backups(target.root)
    own, files = backups.of(target.roadmap), _Rewound(target, backups)
    for at, backup in enumerate(own):
        yield Standing(backup, files.step_back(backup, own[at + 1 :]))


def without_operation(backups: Backups, file: SavedFile, now: bytes | None) -> bytes | None:
    """What an edited file would hold without the operation, or None where that cannot be told."""
    return _merged(backups.bytes_before(file), backups.bytes_after(file), now)


class _Rewound:
    """The plan's files, in memory, as one operation after another is taken back."""

    def __init__(self, target: Target, backups: Backups) -> None:
        self._target, self._backups = target, backups
        self._contents: dict[str, bytes | None] = {}

    def step_back(self, backup: Backup, earlier: Sequence[Backup]) -> State:
        """Take an operation back if that can be done, and say how it stood."""
        if backup.state == "undone":
            return "undone"
        try:
            edited = [file for file in backup.files if revision_or_none(self._now(file)) != file.after]
            if backup.state == "pending" and edited:
                return "pending"
            merged = {file.path: without_operation(self._backups, file, self._now(file)) for file in edited}
            if None not in merged.values():
                self._contents |= {file.path: self._backups.bytes_before(file) for file in backup.files} | merged
                return "applied"
            # Git leaves a new file behind when it discards the changes to those that it tracks.
            telling = [file for file in backup.files if file.before] or backup.files
            return "gone" if all(file in edited and self._lacks(file, earlier) for file in telling) else "overwritten"
        except (StickiesError, OSError):  # An undo says what is wrong with the file or its copy.
            return "overwritten"

    def _now(self, file: SavedFile) -> bytes | None:
        if file.path not in self._contents:
            self._contents[file.path] = self._target.contents(file.path)
        return self._contents[file.path]

    def _lacks(self, file: SavedFile, earlier: Sequence[Backup]) -> bool:
        """Whether the file is as it was at some time before the change, or the change could be made to it afresh."""
        now = self._now(file)
        former = (it.before for backup in earlier for it in backup.files if it.path == file.path)
        if revision_or_none(now) in (file.before, *former):
            return True
        return _merged(self._backups.bytes_after(file), self._backups.bytes_before(file), now) is not None


def _merged(wanted: bytes | None, unwanted: bytes | None, now: bytes | None) -> bytes | None:
    if wanted is None or unwanted is None or now is None:
        return None
    merged = _without_change(wanted, unwanted, now)
    return None if merged == now else merged
