"""Private copies of a host's file, and the receipt that lets `uninstall` give back its exact bytes.

Each file's folder has the copies as `TIME.bak`, its bytes from before `init` as `original`, and `receipt.json`. That
has `version`, `file`, `missing_folders`, and the SHA-256 of `original` and of the wired file once it is `unwired`.
Either is null where there is no such file.
"""

import json
import os
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from flowboard.files.safe_write import make_folder, replace_file

KEPT = 10
_VERSION = 1


class Original(NamedTuple):
    """How things were before `init`: the file's bytes, or None, and how many folders above it were missing."""

    data: bytes | None
    missing_folders: int


class SettingsBackups:
    """The backups of one file, in a folder of their own under `root`."""

    def __init__(self, root: Path, file: Path) -> None:
        self.file = file
        self.folder = root / f"{file.name.lstrip('.')}-{sha256(os.fsencode(file)).hexdigest()[:8]}"
        self._receipt, self._original = self.folder / "receipt.json", self.folder / "original"

    def keep(self, data: bytes, now: datetime) -> Path:
        """Save a copy, and drop the oldest beyond the last ten."""
        copy = self.folder / f"{now:%Y%m%dT%H%M%S.%f}.bak"
        self._write(copy, data)
        for old in sorted(set(self.folder.glob("*.bak")) - {copy})[: 1 - KEPT]:
            old.unlink(missing_ok=True)
        return copy

    def record(self, original: Original, unwired: bytes | None) -> None:
        """Note that the file can go back to `original` for as long as taking Stickies out of it leaves `unwired`."""
        self._write(self._original, original.data or b"")
        receipt = {
            "version": _VERSION,
            "file": str(self.file),
            "original": _digest(original.data),
            "unwired": _digest(unwired),
            "missing_folders": original.missing_folders,
        }
        self._write(self._receipt, json.dumps(receipt, indent=2).encode() + b"\n")

    def original(self, unwired: bytes | None) -> Original | None:
        """What was there before `init`, unless the rest of the file has changed since."""
        try:
            receipt = json.loads(self._receipt.read_bytes())
            data = self._original.read_bytes() if receipt["original"] else None
            expected = (_VERSION, _digest(data), _digest(unwired))
            if (receipt["version"], receipt["original"], receipt["unwired"]) != expected:
                return None
            return Original(data, int(receipt["missing_folders"]))
        except (OSError, ValueError, LookupError, TypeError):
            return None  # Without a sound receipt the entries are still removed, one by one.

    def _write(self, path: Path, data: bytes) -> None:
        # Hosts' settings hold tokens. `mkdir` gives its mode to the last folder only.
        for folder in (self.folder.parent.parent, self.folder.parent, self.folder):
            make_folder(folder, private=True)
        replace_file(path, data, mode=0o600)


def _digest(data: bytes | None) -> str | None:
    return None if data is None else sha256(data).hexdigest()
