"""Whether the host runs repo-mode's hooks beside these, so that nothing is said twice."""

from __future__ import annotations

import json
import os
from datetime import UTC, datetime

from stickies.hooks.host_input import is_codex
from sticky_links.portable.paths import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from stickies.hooks.host_input import Event


def shows_committed_notes(event: Event, folder: str) -> bool:
    """Whether repo-mode's own hook shows this session the committed notes."""
    return _runs(event, folder, "SessionStart", "engine.py", "engine.mjs")


def already_reported(event: Event, folder: str, texts: list[str], unread: list[str]) -> list[str]:
    """What repo-mode's Stop hook tells the user of this turn. The Node program's engine tells nothing."""
    if not _runs(event, folder, "Stop", "engine.py"):
        return []
    from sticky_links.portable.directives import find_directives

    return [*unread, *find_directives(texts, datetime.now(UTC))[1]]


def _runs(event: Event, folder: str, host_event: str, *engines: str) -> bool:
    if "hook_event_name" not in event or is_codex(event):  # Only Claude Code runs those hooks.
        return False
    try:
        with open(os.path.join(folder, ".claude", "settings.json"), "rb") as file:
            wired = json.dumps(json.load(file)["hooks"][host_event])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):  # Then the host cannot run it either.
        return False
    return any(f"{FOLDER}/{name}" in wired and os.path.isfile(os.path.join(folder, FOLDER, name)) for name in engines)
