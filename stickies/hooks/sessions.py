"""When each running session began, for its Discord report: a small file each, in the state folder.

`sessions/ID-CHECKSUM.started.json` has `version` and `started_at`, in ISO 8601.
"""

from __future__ import annotations

import json
import os
from binascii import crc32
from contextlib import suppress
from datetime import datetime, timedelta

from stickies import settings

VERSION = 1
ABANDONED_AFTER = timedelta(days=30)
_SUFFIX = ".started.json"


def begin(session_id: str, now: datetime) -> None:
    """Keep the first start: a session starts again after each compaction."""
    path = _path(session_id)
    if _started(path):
        return
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    _prune(os.path.dirname(path), now)
    draft = f"{path}.{os.urandom(4).hex()}"
    with open(draft, "x", encoding="utf-8") as file:
        json.dump({"version": VERSION, "started_at": now.isoformat()}, file)
    os.replace(draft, path)


def end(session_id: str) -> datetime | None:
    """When the session began, or None if its start was not seen. If it is resumed, it begins anew."""
    path = _path(session_id)
    started = _started(path)
    with suppress(FileNotFoundError):
        os.unlink(path)
    return started


def _started(path: str) -> datetime | None:
    try:
        with open(path, "rb") as file:
            return datetime.fromisoformat(json.loads(file.read(1000))["started_at"]).astimezone()
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _path(session_id: str) -> str:
    """A session's file. The id is the host's text, so only its letters and digits reach the name."""
    name = "".join(character for character in session_id if character.isascii() and character.isalnum())[:64]
    check = crc32(session_id.encode("utf-8", "replace"))
    return os.path.join(settings.state_folder(), "sessions", f"{name}-{check:08x}{_SUFFIX}")


def _prune(folder: str, now: datetime) -> None:
    """Remove the files of abandoned sessions: a host that is killed never ends its own."""
    for entry in list(os.scandir(folder)):
        with suppress(FileNotFoundError):  # Another session got there first.
            if _SUFFIX in entry.name and entry.stat().st_mtime < (now - ABANDONED_AFTER).timestamp():
                os.unlink(entry.path)
