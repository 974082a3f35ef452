"""A disposable cache outside the project. Damaged or unwritable, it makes things slower and never wrong."""

import marshal
import os
import sys
import time
from binascii import crc32

from stickies import settings
from stickies.version import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

UNUSED_DAYS = 30
_SHARED_SLOTS = 256
_PACKAGES = ("flowboard", "renderers", "sticky_links", "stickies")
_code_stamp: "list[object]" = []


def recall(slot: str, key: object) -> object:
    """What `keep` put in a slot under an equal key, else None. Keys and values are plain data that marshal takes."""
    try:
        with open(_path(slot), "rb") as file:
            is_own = sys.platform == "win32" or os.fstat(file.fileno()).st_uid == os.getuid()
            checksum, data = file.read(4), file.read()
        if not is_own or checksum != crc32(data).to_bytes(4):
            return None
        identity, value = marshal.loads(data)
    except (OSError, ValueError, EOFError, TypeError):
        return None
    return value if identity == (_code(), slot, key) else None


def keep(slot: str, key: object, value: object) -> None:
    """Put a value in a slot, in place of the one before."""
    path = _path(slot)
    draft = f"{path}.{os.urandom(4).hex()}"
    data = marshal.dumps(((_code(), slot, key), value))  # type: ignore[arg-type]
    try:
        if not os.path.exists(path):
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
            _prune(os.path.dirname(path))
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(crc32(data).to_bytes(4) + data)
        os.replace(draft, path)
    except OSError:
        return  # A draft left behind is pruned like any unused entry.


def answer(slot: str, key: object, compute: "Callable[[], Any]", *, may_keep: bool = True) -> "Any":
    """What `compute` gave for this key, computed afresh where the slot holds something else."""
    value = recall(slot, key)
    if value is None:
        value = compute()
        if may_keep:
            keep(slot, key, value)
    return value


class Steps:
    """A memo for one project's slow steps. Their answers may be any values, and each step has one slot."""

    def __init__(self, root: str, *, may_keep: bool = True) -> None:
        self._root, self._may_keep = root, may_keep

    def __call__(self, step: str, given: object, compute: "Callable[[], Any]") -> "Any":
        import pickle

        slot = f"step {self._root} {step}"
        if isinstance(kept := recall(slot, given), bytes):
            return pickle.loads(kept)
        value = compute()
        if self._may_keep:
            keep(slot, given, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        return value


def shared_answer(step: str, given: object, compute: "Callable[[], Any]") -> "Any":
    """A memo for steps whose answers are plain data, which all projects share. It has a fixed number of slots."""
    return answer(f"shared {crc32(ascii((step, given)).encode()) % _SHARED_SLOTS}", (step, given), compute)


def _path(slot: str) -> str:
    return os.path.join(settings.cache_folder(), f"{crc32(slot.encode('utf-8', 'replace')):08x}.stickies-cache")


def _code() -> object:
    """The release and the age of its files: an install from git can change the code and keep the version."""
    if not _code_stamp:
        top = os.path.dirname(os.path.dirname(__file__))
        try:
            ages = sum(_ages(os.path.join(top, package)) for package in _PACKAGES)
        except OSError:  # The code is being replaced, so nothing that is kept may be trusted.
            ages = time.time_ns()
        _code_stamp.append((VERSION, sys.hexversion, ages))
    return _code_stamp[0]


def _ages(folder: str) -> int:
    """The sum of the times and sizes of every file below a folder, compiled ones aside."""
    total = 0
    for entry in os.scandir(folder):
        if not entry.is_dir():
            total += entry.stat().st_mtime_ns + entry.stat().st_size
        elif entry.name != "__pycache__":
            total += _ages(entry.path)
    return total


def _prune(folder: str) -> None:
    oldest = time.time() - UNUSED_DAYS * 86400
    for entry in list(os.scandir(folder)):
        if ".stickies-cache" in entry.name and entry.stat().st_mtime < oldest:
            os.unlink(entry.path)
