"""The JSON that an agent's host sends on standard input. The statusline loads this, so it imports next to nothing."""

from __future__ import annotations

import io
import json
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    Event = dict[str, Any]

MOST_BYTES = 32 * 1024 * 1024
_CHUNK_BYTES = 1024 * 1024


def read_host_json(wait_seconds: float) -> dict[str, Any]:
    """The JSON object on standard input, or an empty one if no whole object of at most 32 MB comes in time.

    A terminal is not read, and a pipe need not be closed: this returns as soon as the object is complete.
    """
    try:
        if sys.stdin is None or sys.stdin.isatty():
            return {}
        return _read(sys.stdin.fileno(), time.monotonic() + wait_seconds)
    except OSError:  # Input that is held in memory has no descriptor, and cannot keep anyone waiting.
        return _in_memory()
    except ValueError:  # It is closed.
        return {}


def is_codex(event: Mapping[str, Any]) -> bool:
    """Whether Codex sent the event. It uses Claude Code's fields, but its history is a rollout, or else null."""
    file = event.get("transcript_path", "")
    return "turn_id" in event or file is None or os.path.basename(str(file)).startswith("rollout-")


def host_session(event: Mapping[str, Any]) -> tuple[str, str] | None:
    """The host that sent an event, and its id for the session."""
    name = event.get("session_id")
    if not isinstance(name, str) or not name:
        return None
    return "codex" if is_codex(event) else "claude", name


def _read(descriptor: int, deadline: float) -> dict[str, Any]:
    data = bytearray()
    while _is_ready(descriptor, deadline - time.monotonic()) and (chunk := os.read(descriptor, _CHUNK_BYTES)):
        data += chunk
        if len(data) > MOST_BYTES:
            return {}
        may_be_whole = data[-64:].rstrip(b" \t\r\n\0").endswith(b"}") and not _is_ready(descriptor, 0)
        if may_be_whole and (found := _parsed(data)) is not None:
            return found
    return _parsed(data) or {}


def _in_memory() -> dict[str, Any]:
    buffer = getattr(sys.stdin, "buffer", None)
    data = buffer.read(MOST_BYTES + 1) if isinstance(buffer, io.BytesIO) else b""
    return (_parsed(data) or {}) if len(data) <= MOST_BYTES else {}


def _parsed(data: bytes | bytearray) -> dict[str, Any] | None:
    """The JSON object in the bytes, or None. PowerShell pipes UTF-16, or UTF-8 with a byte order mark."""
    try:
        found = json.loads(data.decode(json.detect_encoding(data), "replace"), strict=False)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _is_ready(descriptor: int, seconds: float) -> bool:
    """Whether a read would return at once, after waiting at most this long for that."""
    if sys.platform == "win32":  # Its select takes only sockets.
        import _winapi
        import msvcrt

        deadline = time.monotonic() + seconds
        try:
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0]:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(0.005)
        except OSError:  # A file, or a pipe that has been closed: neither blocks.
            return True
        return True
    import select

    return bool(select.select([descriptor], [], [], max(0.0, seconds))[0])
