"""How a conversation's last turn ended. Hooks ask on every turn, so this parses only a few lines and loads little."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_TURN_BYTES = 16 * 1024 * 1024
_END_BYTES = 1024 * 1024


def codex_replies(file: str) -> list[str]:
    """What the agent said in a rollout's last turn, oldest first."""
    data = _tail(file, _TURN_BYTES)
    # Inside a JSON string these quotes would be escaped, so this is the event itself.
    turn = data[max(0, data.rfind(b'"task_started"')) :]
    items = [record.get("payload") for record in _newest_first(turn, b'"assistant"')]
    said = [item.get("content") for item in items if isinstance(item, dict) and item.get("role") == "assistant"]
    parts = [part for content in reversed(said) if isinstance(content, list) for part in content]
    return [part["text"] for part in parts if isinstance(part, dict) and isinstance(part.get("text"), str)]


def claude_rate_limit(file: str) -> str | None:
    """When a transcript's last turn failed on a rate limit, or None if it did not."""
    for record in _newest_first(_tail(file, _END_BYTES), b'"assistant"'):
        if record.get("type") == "assistant" and not record.get("isSidechain"):
            return str(record.get("timestamp", "")) if record.get("error") == "rate_limit" else None
    return None


def codex_rate_limit(file: str) -> str | None:
    """When a rollout's last turn failed on a rate or usage limit, or None if it did not."""
    for record in _newest_first(_tail(file, _END_BYTES), b'"task_'):
        match record.get("payload"):
            case {"type": "task_complete", "error": {"codex_error_info": cause}} if _is_limit(cause):
                return str(record.get("timestamp", ""))
            case {"type": "task_complete" | "task_started"}:
                return None
    return None


def _is_limit(cause: object) -> bool:
    """Whether an error's cause is a limit. A cause is a name, or `{name: {"http_status_code": 429}}`."""
    if isinstance(cause, dict):
        return any(isinstance(it, dict) and it.get("http_status_code") == 429 for it in cause.values())
    return cause in ("usage_limit_exceeded", "rate_limit_exceeded")


def _tail(file: str, size: int) -> bytes:
    """The last `size` bytes of a file. A session that is not recorded has no file, and so no bytes."""
    if not os.path.isfile(file):
        return b""
    with open(file, "rb") as stream:
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - size))
        return stream.read(size)


def _newest_first(data: bytes, word: bytes) -> Iterator[dict[str, Any]]:
    for line in reversed(data.split(b"\n")):
        try:
            record = json.loads(line.decode("utf-8", "replace")) if word in line else None
        except (ValueError, RecursionError):  # The first line may be cut, and the last half written.
            continue
        if isinstance(record, dict):
            yield record
