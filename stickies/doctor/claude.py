"""Checks of what only Claude Code has: the plugin and the statusline."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from flowboard.errors import StickiesError
from stickies import settings
from stickies.dashboard import pidfile
from stickies.doctor.finding import Finding, bad, ok, warn
from stickies.install import claude, jsonc
from stickies.install.wiring import Survey
from stickies.version import VERSION

_INIT = "`stickies init --claude`"


def has_plugin(root: str) -> bool:
    """Whether Claude Code has our plugin for this project."""
    try:
        return claude.PLUGIN in _enabled(root)
    except (StickiesError, OSError):  # The plugin's own check says which file cannot be read.
        return False


def plugin(survey: Survey, root: str) -> Iterator[Finding]:
    """Check Claude Code's plugin."""
    enabled = _enabled(root)
    for name in enabled:
        if name != claude.PLUGIN:
            yield warn(
                f"The plugin {name} is enabled. It may be the Node program's.", "If so, disable it with /plugin."
            )
    if claude.PLUGIN not in enabled:
        if not enabled:
            yield ok(f"Not enabled. {_INIT} does the same job.")
        return
    yield _installed_copy(root)
    for path, entry, _ in survey.wired:
        if entry.kind == "server":
            fix = f"Run {_INIT}" if enabled[claude.PLUGIN].parent == claude.folder() else "Disable it with /plugin"
            yield warn(f"The plugin and {path} both start the server, so every tool is listed twice.", f"{fix}.")


def _installed_copy(root: str) -> Finding:
    """Check the copy of the plugin that Claude Code runs, which an upgrade of the package leaves behind."""
    registry = claude.folder() / "plugins" / "installed_plugins.json"
    listed = jsonc.member(_read(registry), "plugins", str(registry)).get(claude.PLUGIN)
    copies = [it for it in (listed if isinstance(listed, list) else [listed]) if isinstance(it, dict)]
    copy = next((it for it in copies if os.path.realpath(str(it.get("projectPath") or root)) == root), None)
    if copy is None or not os.path.isdir(str(copy.get("installPath"))):
        return bad("The plugin is enabled, but its files are missing.", f"Run /plugin install {claude.PLUGIN}.")
    if copy.get("version") != VERSION:
        detail = f"The plugin is version {copy.get('version')}, and this program is {VERSION}."
        return warn(detail, "Update the older one: the plugin with /plugin, the program with pipx or uv.")
    return ok(f"Version {VERSION} is enabled.")


def hooks(survey: Survey, root: str) -> Iterator[Finding]:
    """Check that Claude Code runs hooks at all: wired ones look fine even while it is told to run none."""
    if not survey.wired and not has_plugin(root):
        return
    said = [(file, off) for file in _settings_files(root) if (off := _read(file).get("disableAllHooks")) is not None]
    for file, off in said[-1:]:
        if off:
            yield warn(f"{file} sets disableAllHooks, so Claude Code runs no hook.", "Take that setting out.")


def statusline(survey: Survey, root: str) -> Iterator[Finding]:
    """Check Claude Code's statusline."""
    lines = [(file, line) for file in _settings_files(root) if isinstance(line := _read(file).get("statusLine"), dict)]
    if not lines:
        if survey.wired or has_plugin(root):
            yield warn("Claude Code has no statusline.", f"Run {_INIT}.")
        else:
            yield ok(f"Not set up. {_INIT} adds it.")
        return
    file, command = lines[-1][0], str(lines[-1][1].get("command"))
    replace = f"Delete statusLine there, and run {_INIT}."
    if not re.search(r"""\bstickies(\.exe)?['"]?\s+status\b""", command):
        if re.search(r"stickies.*\.[cm]?js\b", command, re.IGNORECASE):
            yield warn(f"The statusline in {file} runs the Node program's script.", replace)
        else:
            yield ok(f"{file} has a statusline of your own. To add the board, pass its input to `stickies status`.")
    elif re.search(r"plugins[\\/]+cache[\\/]", command):
        yield warn(f"The statusline in {file} is pinned to a plugin's copy, which goes with its next update.", replace)
    elif "--project" in command and file.parent == claude.folder():
        yield warn(f"The statusline in {file} is pinned to one project.", "Take --project out of its command.")
    else:
        yield ok(f"Wired in {file}. {_link(command)}")


def _link(command: str) -> str:
    if "--no-link" in command:
        return "Its link is turned off."
    if not settings.FORCE_HYPERLINK.on(default=not settings.TMUX.text()):
        return f"It is no link in this terminal, unless you set {settings.FORCE_HYPERLINK.name}=1."
    return "It links to the dashboard" + ("." if pidfile.running() else " once that runs.")


def _enabled(root: str) -> dict[str, Path]:
    """The Stickies plugins that are on in this project, and the file that has the last word on each."""
    enabled: dict[str, Path] = {}
    for file in _settings_files(root):
        for name, is_on in jsonc.member(_read(file), "enabledPlugins", str(file)).items():
            enabled.pop(name, None)
            if is_on and name.startswith("stickies@"):
                enabled[name] = file
    return enabled


def _settings_files(root: str) -> list[Path]:
    """Claude Code's settings files for a project. A later one overrides an earlier one."""
    return [claude.folder() / "settings.json", *(Path(root, ".claude", f"settings{it}.json") for it in ("", ".local"))]


def _read(file: Path) -> dict[str, Any]:
    return jsonc.read(file.read_bytes(), str(file)) if file.is_file() else {}
