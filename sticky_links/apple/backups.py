"""Private copies of packages, one for each operation, with a manifest beside each.

An operation's folder has `package/` and `manifest.json`, with `version` and the fields of `Operation`. To restore one
by hand, quit Stickies and copy the files of `package/` into the note's `.rtfd`.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime, timedelta
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.files.safe_write import make_folder, replace_file
from sticky_links.apple.errors import AppleError
from sticky_links.apple.packages import TEXT_FILE, AppleNote, version_of
from sticky_links.portable.times import stamp

FORMAT = 1
KEPT_DAYS = 30
KEPT_PER_NOTE = 100
_ID = re.compile(r"[0-9a-f]{16}")


@dataclass(frozen=True)
class Operation:
    """The manifest of one backup. `operation` is `update`, `append` or `backup`. It holds no text, so no secret."""

    operation_id: str
    note_id: str
    operation: str
    created_at: str
    before_version: str
    after_version: str
    undone_at: str | None = None


class AppleBackups:
    """The folder of backups, in which each operation has a folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def package(self, operation: Operation) -> Path:
        return self.folder / operation.operation_id / "package"

    def begin(self, note: AppleNote, kind: str, after: bytes, now: datetime) -> Operation:
        """Copy the package. The manifest comes last, so an operation that has one has a whole copy."""
        operation = Operation(os.urandom(8).hex(), note.id, kind, stamp(now), note.version, version_of(after))
        copy = self.package(operation)
        make_folder(copy.parent, private=True)
        try:
            shutil.copytree(note.package, copy, symlinks=True)
            for path in (copy, *copy.rglob("*")):
                if not path.is_symlink():
                    path.chmod(0o700 if path.is_dir() else 0o600)
        except OSError as error:
            self.discard(operation.operation_id)
            raise StickiesError(
                f"Cannot back up {note.package} to {self.folder}, so nothing was changed.",
                f"Check the permissions and the free space. ({error})",
            ) from error
        replace_file(copy / TEXT_FILE, note.data)  # Flushed to the disk, and the very bytes that were read.
        self.record(operation)
        return operation

    def record(self, operation: Operation) -> None:
        manifest = json.dumps({"version": FORMAT, **asdict(operation)}, indent=2) + "\n"
        replace_file(self.folder / operation.operation_id / "manifest.json", manifest.encode(), mode=0o600)

    def find(self, typed: str) -> Operation:
        name = typed.strip().lower()
        operation = self._read(name) if _ID.fullmatch(name) else None
        if operation is None:
            raise AppleError(
                "not_found",
                f"There is no operation {typed!r:.60} in {self.folder}.",
                f"Give the id that the update or append returned. Backups are kept for {KEPT_DAYS} days.",
            )
        return operation

    def bytes_before(self, operation: Operation) -> bytes:
        file = self.package(operation) / TEXT_FILE
        data = file.read_bytes() if file.is_file() else b""
        if version_of(data) != operation.before_version:
            raise AppleError(
                "unreadable", f"{file} is missing or altered, so nothing was undone.", "Edit the note back."
            )
        return data

    def discard(self, operation_id: str) -> None:
        shutil.rmtree(self.folder / operation_id, ignore_errors=True)  # What stays is tried again at the next prune.

    def prune(self, now: datetime, spared: Operation) -> None:
        """Drop what is too old or too many, of every note. Folders that we did not name are left alone."""
        oldest = now - timedelta(days=KEPT_DAYS)
        by_note: dict[str, list[Operation]] = {}
        for path in self.folder.iterdir():
            if not _ID.fullmatch(path.name):
                continue
            operation = self._read(path.name)
            made = operation.created_at if operation else stamp(datetime.fromtimestamp(path.lstat().st_mtime, UTC))
            if made < stamp(oldest):
                self.discard(path.name)
            elif operation:
                by_note.setdefault(operation.note_id, []).append(operation)
        for operations in by_note.values():
            operations.sort(key=lambda operation: (operation == spared, operation.created_at))
            for operation in operations[:-KEPT_PER_NOTE]:
                self.discard(operation.operation_id)

    def _read(self, name: str) -> Operation | None:
        """None for a manifest that is missing, damaged or from a later release."""
        try:
            manifest = json.loads((self.folder / name / "manifest.json").read_bytes())
            *texts, undone_at = (manifest[field.name] for field in fields(Operation))
        except (OSError, ValueError, KeyError, TypeError):
            return None
        is_ours = manifest.get("version") == FORMAT and all(isinstance(t, str) for t in texts) and texts[0] == name
        return Operation(*[*texts, undone_at]) if is_ours else None
