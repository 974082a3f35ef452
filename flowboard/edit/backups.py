"""The copies of the roadmap in `.flow/roadmap-backups/`, one for each operation, with a record beside each."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from flowboard.errors import StickiesError
from flowboard.files.disk import is_inside
from flowboard.files.safe_write import make_folder, replace_file
from flowboard.layouts.gsd.board.reader import revision_of

FOLDER = ".flow/roadmap-backups"
FORMAT = 1
KEPT = 100

State = Literal["pending", "applied", "undone"]


@dataclass(frozen=True)
class Operation:
    """One write to a roadmap, between two revisions. It stays `pending` if its process died on the way."""

    number: int
    at: str
    roadmap: str
    summary: str
    before: str
    after: str
    state: State

    @property
    def backup(self) -> str:
        """The copy from before, relative to the project."""
        return f"{FOLDER}/{self.number:06}-ROADMAP.md"


class RoadmapBackups:
    def __init__(self, root: Path) -> None:
        self._root, self.folder = root, root / FOLDER
        if not is_inside(str(self.folder), str(root)):
            raise StickiesError(f"{FOLDER} leads out of the project, so nothing was changed.", "Remove the link.")

    def prepare(self) -> None:
        """Create the folder, ignored by git from inside."""
        make_folder(self.folder)
        if not (self.folder / ".gitignore").exists():
            self._write(self.folder / ".gitignore", b"*\n")

    def operations(self) -> list[Operation]:
        """Newest first. A record that is damaged, or from a later release, is passed over; its copy is still there."""
        found = map(self._read, self._numbers())
        return [operation for operation in found if operation]

    def begin(self, roadmap: str, summary: str, before: bytes, after: bytes, now: datetime) -> Operation:
        """Keep `before` as the next operation's backup."""
        number = max(self._numbers(), default=0) + 1
        at = now.isoformat(timespec="seconds")
        operation = Operation(number, at, roadmap, summary, revision_of(before), revision_of(after), "pending")
        self._write(self._root / operation.backup, before, (self._root / roadmap).stat().st_mode & 0o666 | 0o200)
        return self.record(operation, "pending")

    def record(self, operation: Operation, state: State) -> Operation:
        operation = replace(operation, state=state)
        record = json.dumps({"version": FORMAT, **asdict(operation)}, indent=2) + "\n"
        self._write(self._record(operation.number), record.encode())
        return operation

    def bytes_before(self, operation: Operation) -> bytes:
        path = self._root / operation.backup
        data = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
        if revision_of(data) != operation.before:
            raise StickiesError(
                f"{operation.backup} is missing or altered, so nothing was undone.", "Edit it back by hand."
            )
        return data

    def discard(self, number: int) -> None:
        self._record(number).unlink(missing_ok=True)
        (self.folder / f"{number:06}-ROADMAP.md").unlink(missing_ok=True)

    def prune(self) -> None:
        """Keep the newest `KEPT` operations. Files that we did not write are left alone."""
        for number in self._numbers()[KEPT:]:
            self.discard(number)

    def _numbers(self) -> list[int]:
        names = [path.name for path in self.folder.iterdir()] if self.folder.is_dir() else []
        found = (re.fullmatch(r"([0-9]{6,9})(?:\.json|-ROADMAP\.md)", name) for name in names)
        return sorted({int(name[1]) for name in found if name}, reverse=True)

    def _record(self, number: int) -> Path:
        return self.folder / f"{number:06}.json"

    def _write(self, path: Path, data: bytes, mode: int | None = None) -> None:
        if path.is_symlink():
            raise StickiesError(f"{path} is a link, so nothing was changed.", "Remove it.")
        replace_file(path, data, mode=mode)

    def _read(self, number: int) -> Operation | None:
        try:
            record = json.loads(self._record(number).read_bytes())
            texts = [record[name] for name in ("at", "roadmap", "summary", "before", "after", "state")]
        except (OSError, ValueError, KeyError, TypeError):
            return None
        is_ours = record.get("version") == FORMAT and all(isinstance(text, str) for text in texts)
        return Operation(number, *texts) if is_ours else None
