"""How GSD's commands begin on each agent host. The statusline loads this, so it imports little."""

from __future__ import annotations

import os

from flowboard.layouts.gsd.places import PLANNING
from flowboard.layouts.host import Host

USUAL_PREFIX = "/gsd-"
_CODEX = "$gsd-"
_COLON = "/gsd:"


def command_prefix(root: str, host: Host) -> str:
    """How commands begin: by the setting, else the host that asks, else GSD's runtime, else what is installed."""
    if host.prefix:
        return host.prefix
    runtime = (host.name or _configured_runtime(root)).lower()
    if runtime.startswith("codex"):
        return _CODEX
    for claude in (os.path.join(root, ".claude"), host.claude_folder):
        if _has(claude, "skills/gsd-help", "commands/gsd-help.md"):
            return USUAL_PREFIX
        if _has(claude, "commands/gsd") and runtime in ("", "claude"):
            return _COLON
    is_in_codex = any(_has(codex, "skills/gsd-help") for codex in (os.path.join(root, ".codex"), host.codex_folder))
    return _CODEX if is_in_codex and not runtime else USUAL_PREFIX


def _has(folder: str, *names: str) -> bool:
    return any(os.path.exists(os.path.join(os.path.expanduser(folder), name)) for name in names)


def _configured_runtime(root: str) -> str:
    import json

    path = os.path.join(root, PLANNING, "config.json")
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            return str(json.loads(file.read(64 * 1024)).get("runtime") or "")
    except (OSError, ValueError, AttributeError, RecursionError):
        return ""
