"""Atomic file replacement and the lock that keeps two processes from writing at once."""

from __future__ import annotations

import glob
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flowboard.errors import StickiesError

LOCK_SECONDS = 30.0
_IN_USE = (5, 32, 33)  # The codes with which Windows refuses to move or replace an open file.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


class Conflict(StickiesError):
    """The file is no longer what the caller read, so nothing was written."""


def replace_file(path: Path, data: bytes, *, expect: bytes | None = None, mode: int | None = None) -> None:
    """Give `path` these bytes, whole or not at all, keeping its mode and writing through a symlink.

    With `expect`, the file must still hold exactly those bytes at the last moment before the swap.
    """
    _put(path, data, mode, lambda target: expect is None or target.read_bytes() == expect)


def create_file(path: Path, data: bytes, *, mode: int | None = None) -> None:
    """Write a new file, whole or not at all. It must still be absent at the last moment."""
    _put(path, data, mode, lambda target: not target.exists())


def remove_file(path: Path, *, expect: bytes | None) -> None:
    """Remove a file that still holds exactly these bytes."""
    try:
        if path.read_bytes() != expect:
            raise _saved_meanwhile(path)
        when_free(path.unlink)
    except OSError as error:
        raise StickiesError(
            f"Cannot remove {path}: {error.strerror or error}. Nothing was changed.",
            "Check that its folder may be written to.",
        ) from error


def remove_drafts(path: Path) -> None:
    """Clear away what a process that was killed had begun to write in place of this file."""
    target = Path(os.path.realpath(path))
    for draft in target.parent.glob(f".{glob.escape(target.name[:100])}.{'[0-9a-f]' * 8}.tmp"):
        draft.unlink(missing_ok=True)


def _saved_meanwhile(path: Path) -> Conflict:
    return Conflict(f"{path} was saved by another program just now, so it was left alone.", "Try again.")


def _put(path: Path, data: bytes, mode: int | None, is_as_expected: Callable[[Path], bool]) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")

    def swap() -> None:
        if not is_as_expected(target):
            raise _saved_meanwhile(path)
        os.replace(draft, target)

    try:
        _write_draft(draft, data, target, mode)
        when_free(swap)
    except OSError as error:
        raise StickiesError(
            f"Cannot write {path}: {error.strerror or error}. Nothing was changed.",
            "Check that the folder exists, may be written to and has free space.",
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def when_free(move: Callable[[], object]) -> None:
    """Move or replace a file. Windows refuses while a reader or a virus scanner has it open, so try for two seconds."""
    for pause in _PAUSES:
        try:
            move()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    move()


def write_if_changed(path: Path, data: bytes, *, mode: int | None = None) -> bool:
    """Replace the file unless it already holds these bytes. Returns whether it was written."""
    with suppress(OSError):
        if path.read_bytes() == data:
            return False
    replace_file(path, data, mode=mode)
    return True


def make_folder(path: Path, *, private: bool = False) -> None:
    """Create a folder and its parents. A private one is for its owner alone."""
    try:
        path.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
    except OSError as error:
        raise StickiesError(
            f"Cannot create {path}: {error.strerror or error}. Nothing was changed.",
            "Check that the folder above it may be written to.",
        ) from error


@contextmanager
def locked(lock_file: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Hold an operating-system lock, which a killed process releases by itself."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock.acquire(timeout=seconds, poll_interval=0.02)
    except Timeout:
        raise StickiesError(f"Another stickies has held {lock_file} for {seconds:g} s.", "Try again shortly.") from None
    except OSError as error:
        raise StickiesError(
            f"Cannot lock {lock_file}: {error.strerror or error}. Nothing was changed.",
            "Check that its folder may be written to.",
        ) from error
    try:
        yield
    finally:
        lock.release()


def _write_draft(draft: Path, data: bytes, target: Path, mode: int | None) -> None:
    old = target.stat() if target.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError("it is not an ordinary file")
    if old and not old.st_mode & 0o222:
        raise StickiesError(f"{target} is marked read-only. Nothing was changed.", "Make it writable and try again.")
    if mode is None and old:
        mode = stat.S_IMODE(old.st_mode)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o666 if mode is None else 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if old and hasattr(os, "chown"):
        with suppress(PermissionError):  # Only root may give a file away.
            os.chown(draft, old.st_uid, old.st_gid)
    if mode is not None:
        draft.chmod(mode)
