"""GSD's own `.lock` file: wait for it, and hold it so that GSD waits for us."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from flowboard.edit.target import ToolLock
from flowboard.errors import StickiesError

WAIT_SECONDS = 10.0
ABANDONED_SECONDS = 60.0
_FRESH_SECONDS = 2.0


class GsdLock(ToolLock):
    """The lock that GSD's tools take before they write to a planning folder."""

    def __init__(self, planning: str) -> None:
        self._file = Path(planning, ".lock")

    def wait(self) -> None:
        _wait(self._file, time.monotonic() + WAIT_SECONDS)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold GSD's lock. The caller holds our own, so a `.lock` that names us was left by a dead process."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not _create(self._file):
            _wait(self._file, deadline)
            if _is_abandoned(self._file):
                self._file.unlink(missing_ok=True)
        try:
            yield
        finally:
            with suppress(OSError):  # One left behind names us, and is cleared by the next write.
                self._file.unlink()


def _wait(lock: Path, deadline: float) -> None:
    while time.monotonic() <= deadline:
        if not os.path.lexists(lock) or _is_abandoned(lock):
            return
        time.sleep(0.05)
    raise StickiesError(
        f"GSD holds {lock}, so nothing was changed.",
        "Try again when it has finished, or delete that file if no GSD command is running.",
    )


def _create(lock: Path) -> bool:
    holder = {"pid": os.getpid(), "acquired": datetime.now(UTC).isoformat(), "owner": "stickies"}
    try:
        with open(lock, "x", encoding="utf-8") as file:
            json.dump(holder, file)
    except FileExistsError:
        return False
    except OSError as error:
        with suppress(OSError):
            lock.unlink()
        raise StickiesError(
            f"Cannot create {lock}: {error.strerror}. Nothing was changed.",
            "Check that the folder may be written to and has free space.",
        ) from error
    return True


def _is_abandoned(lock: Path) -> bool:
    try:
        age = time.time() - lock.lstat().st_mtime
        if sys.platform == "win32" and age < _FRESH_SECONDS:  # Its holder could not delete it while it is being read.
            return False
        holder = json.loads(lock.read_bytes()) if lock.is_file() and not lock.is_symlink() else None
    except OSError:
        return False
    except ValueError:
        holder = None
    if isinstance(holder, dict) and holder.get("owner") == "stickies":
        return True
    pid = holder.get("pid") if isinstance(holder, dict) else None
    if sys.platform == "win32" or not isinstance(pid, int) or not 0 < pid < 2**31:
        return age > ABANDONED_SECONDS
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
