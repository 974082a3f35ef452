"""Claude Code: the server, the hooks and the statusline, or the statusline alone beside the plugin."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from flowboard.errors import StickiesError
from stickies import settings
from stickies.install import jsonc, writeback
from stickies.install.claude_hooks import Hook
from stickies.install.hook_set import HookSet
from stickies.install.jsonc import Settings, member, with_member
from stickies.install.parts import MARKETPLACE_PLUGIN, Part, Request, WiredPart
from stickies.install.programs import cli_words, quoted
from stickies.install.server import server_part

PLUGIN = "stickies@stickies-flowboard"

# Each command is what follows `stickies`. The longer timeouts leave room for auto-sync.
HOOKS = (
    Hook("SessionStart", "hook session-start", timeout=60),
    Hook("UserPromptSubmit", "hook prompt"),
    Hook("PostToolUse", "log-commit", matcher="Bash|PowerShell", released_matcher="Bash"),
    Hook("PreCompact", "checkpoint pre_compact"),
    Hook("Stop", "hook stop", timeout=30),
    Hook("StopFailure", "hook stop-failure", timeout=30, matcher="rate_limit"),
    Hook("SessionEnd", "hook session-end"),
)


def folder() -> Path:
    """Claude Code's own folder."""
    return Path(settings.CLAUDE_CONFIG_DIR.path() or Path.home() / ".claude")


def parts() -> list[Part]:
    """What `init` wires into Claude Code."""
    path = folder() / "settings.json"
    name, has_plugin = str(path), False
    with suppress(OSError, StickiesError):  # The file's own part reports why it cannot be read.
        has_plugin = PLUGIN in _plugins(jsonc.read(path.read_bytes(), name), name)
    servers = Path(settings.CLAUDE_CONFIG_DIR.path() or Path.home()) / ".claude.json"
    server = server_part(servers, fields={"type": "stdio"})
    had_writes = _had_writes(server) if has_plugin else None

    def wire(data: bytes, request: Request) -> bytes:
        writes = had_writes if request.writeback is None else request.writeback
        return jsonc.edited(data, lambda old: _with_writes(_wired(old, request.programs.cli, name), writes, name), name)

    return [
        server.only_if(not has_plugin),
        Part(
            path,
            wire=wire,
            unwire=lambda data: jsonc.edited(data, lambda old: _unwired(old, name), name),
            entries=lambda data: list(_entries(jsonc.read(data, name), name)),
            advice=lambda data, request: _advice(jsonc.read(data, name), request, name),
        ),
    ]


def _had_writes(server: Part) -> bool | None:
    """The choice that was made for the server whose place the plugin takes."""
    with suppress(OSError, StickiesError):  # The file's own part reports why it cannot be read.
        return writeback.state(server.entries(server.path.read_bytes()))
    return None


def _with_writes(current: Settings, is_on: bool | None, name: str) -> Settings:
    """The plugin's server has no entry here, and gets the variables of the whole session."""
    if is_on is None or PLUGIN not in _plugins(current, name):
        return current
    return with_member(current, "env", member(current, "env", name) | writeback.variables(is_on))


def _wired(old: Settings, cli: str, name: str) -> Settings:
    hooks = HookSet(HOOKS, name)
    new = hooks.unwired(old) if PLUGIN in _plugins(old, name) else hooks.wired(old, cli)
    words = _statusline(old)
    if not words and old.get("statusLine"):
        return new
    line = old["statusLine"] if words else {"type": "command"}
    # PowerShell reads a path in a POSIX shell's quotes as text, and runs nothing.
    if words[:1] != [cli] or line["command"].startswith(shlex.quote(cli)):
        flags = re.split(r"\sstatus(?=\s|$)", line.get("command", ""))[-1]
        line = {**line, "command": f"{quoted(cli)} status{flags}"}
    return {**new, "statusLine": line}


def _unwired(old: Settings, name: str) -> Settings:
    new = HookSet(HOOKS, name).unwired(old)
    if PLUGIN in _plugins(old, name):  # Without it, the variable is the user's own.
        others = {key: value for key, value in member(old, "env", name).items() if key != writeback.NAME}
        new = with_member(new, "env", others)
    return {key: value for key, value in new.items() if key != "statusLine" or not _statusline(old)}


def _entries(current: Settings, name: str) -> Iterator[WiredPart]:
    yield from HookSet(HOOKS, name).entries(current)
    if words := _statusline(current):
        yield WiredPart("statusline", program=words[0])
    if PLUGIN in _plugins(current, name):
        yield from writeback.entries(member(current, "env", name))
    yield from (WiredPart(MARKETPLACE_PLUGIN, plugin) for plugin in _plugins(current, name))


def _advice(current: Settings, request: Request, name: str) -> Iterator[str]:
    if not _statusline(current):
        status = f"{quoted(request.programs.cli)} status"
        yield f"Your statusline was kept. To add the board to it, pass its input to: {status}"
    for plugin in _plugins(current, name):
        if plugin != PLUGIN:
            yield f"The plugin {plugin} is enabled too. If it is the Node program, disable it with /plugin."
            continue
        yield "The Stickies plugin already brings the server and the hooks, so they are not wired twice."
        if request.tools:
            yield f"To choose its tools, set {settings.MCP_TOOLS.name}={request.tools} where Claude Code starts."


def _statusline(current: Settings) -> list[str]:
    """The words of the statusline's command, if it is `stickies status` with nothing more than flags."""
    line = current.get("statusLine")
    words = cli_words(str(line.get("command"))) if isinstance(line, dict) else []
    return words if words[1:2] == ["status"] else []


def _plugins(current: Settings, name: str) -> list[str]:
    return [key for key, on in member(current, "enabledPlugins", name).items() if on and key.startswith("stickies@")]
