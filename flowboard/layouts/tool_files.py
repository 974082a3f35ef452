"""Looking at what a tool keeps beside the plan. What cannot be read says nothing. The statusline loads this."""

from __future__ import annotations

import os

from flowboard.layouts.lookalikes import opening

_LARGEST = 1024 * 1024


def entries(folder: str) -> list[str]:
    """The names in a folder, sorted."""
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def json_object(path: str) -> dict[str, object]:
    """The object in a file of settings."""
    if not (data := opening(path, _LARGEST)):
        return {}
    import json

    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
