"""How a layout's commands begin on the host that this project is worked on with."""

from __future__ import annotations

import os

from stickies import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from stickies.services.project.project import Project

_USUAL, _CODEX, _COLON = "/gsd-", "$gsd-", "/gsd:"


# The file that a tool installs in a project, and how its commands then begin. The first that is there counts.
_INSTALLED = {
    "speckit": (
        (".claude/commands/speckit.plan.md", "/speckit."),
        (".claude/skills/speckit-plan", "/speckit-"),
        (".agents/skills/speckit-plan", "$speckit-"),
    ),
    "openspec": (
        (".claude/commands/opsx", "/opsx:"),
        (".cursor/commands/opsx-apply.md", "/opsx-"),
        (".github/prompts/opsx-apply.prompt.md", "/opsx-"),
    ),
}


def command_prefix(project: Project, host: str | None = None) -> str | None:
    """How the project's commands begin on a `host` such as `codex`, else on this one. None is the usual way."""
    if not project.has_tasks:
        return _gsd_prefix(project, host)
    return next((prefix for sign, prefix in _INSTALLED.get(project.layout.NAME, ()) if _has(project.root, sign)), None)


def _gsd_prefix(project: Project, host: str | None) -> str:
    """The setting, else the host that is named or runs us, else GSD's runtime, else what is installed."""
    if chosen := settings.COMMAND_PREFIX.text():
        return chosen
    in_claude = bool(settings.CLAUDECODE.text())
    runtime = "claude" if in_claude else "codex" if settings.CODEX_THREAD_ID.text() else settings.GSD_RUNTIME.text()
    if (runtime := (host or runtime or _configured_runtime(project)).lower()).startswith("codex"):
        return _CODEX
    for claude in (os.path.join(project.root, ".claude"), settings.CLAUDE_CONFIG_DIR.path() or "~/.claude"):
        if _has(claude, "skills/gsd-help", "commands/gsd-help.md"):
            return _USUAL
        if _has(claude, "commands/gsd") and runtime in ("", "claude"):
            return _COLON
    codex = (os.path.join(project.root, ".codex"), settings.CODEX_HOME.path() or "~/.codex")
    return _CODEX if not runtime and any(_has(folder, "skills/gsd-help") for folder in codex) else _USUAL


def _has(folder: str, *names: str) -> bool:
    return any(os.path.exists(os.path.join(os.path.expanduser(folder), name)) for name in names)


def _configured_runtime(project: Project) -> str:
    path = os.path.join(project.root, ".planning", "config.json")
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            data = file.read(64 * 1024)
        if b"runtime" not in data.replace(b"\0", b""):
            return ""
        import json

        return str(json.loads(data).get("runtime") or "")
    except (OSError, ValueError, AttributeError, RecursionError):
        return ""
