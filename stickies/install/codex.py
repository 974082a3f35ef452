"""Codex: the server, the hooks, and instructions that stand in for them until the user has trusted them.

The server is not marked `required`, so that Codex still starts if Stickies has gone.
"""

from __future__ import annotations

import os
import re
from pathlib import Path

from flowboard.files.encoding import decode
from flowboard.files.marked_block import Block
from stickies import settings
from stickies.install import jsonc, toml
from stickies.install.claude_hooks import Hook
from stickies.install.hook_set import HookSet
from stickies.install.parts import Part, Request, WiredPart, packaged
from stickies.install.server import server_part

BLOCK = Block("<!-- stickies:agents-start -->", "<!-- stickies:agents-end -->")

# Codex cuts a hook's context at 2,500 tokens of four bytes. Our 10,000 characters may take three bytes each.
_ROOM = (("additionalContextLimit", 7500),)
HOOKS = (
    Hook("SessionStart", "hook session-start", timeout=60, fields=_ROOM),
    Hook("UserPromptSubmit", "hook prompt", fields=_ROOM),
    Hook("PostToolUse", "log-commit", matcher="Bash"),
    Hook("PreCompact", "checkpoint pre_compact"),
    Hook("Stop", "hook stop", timeout=30),
    Hook("SessionEnd", "hook session-end", timeout=3),  # Codex warns of a longer one.
)
_TRUST = "Codex skips hooks until you trust them. Start it, type /hooks and review these."
_APPROVAL = "Codex ticks tasks unasked. It asks before board_move and board_edit, and `codex exec` refuses those two."

# Codex gives servers one second, and then starts the turn without their tools. Marking ours as `required` would make
# it wait too, but Codex would then refuse to start whenever Stickies had been moved or removed.
_WAIT_KEY = "mcp_optional_startup_grace_ms"
_WAIT_MARK = "# Added by `stickies init`"
_WAIT_LINE = re.compile(rf"^{_WAIT_KEY} *=.*{_WAIT_MARK}.*\n?", re.MULTILINE)

# Codex hides all but a few variables from a server unless they are named.
_FORWARDED = (
    settings.DB,
    settings.HOME,
    settings.CACHE,
    settings.ORIGIN,
    settings.MCP_TOOLS,
    settings.BOARD_WRITEBACK,
    settings.DISCORD_WEBHOOK,
    settings.NOTIFY_EVENTS,
    settings.APPLE_DIR,
    settings.APPLE_LINKS,
    settings.STICKY_NOTES_DIR,
    settings.SESSION_HISTORY_DIR,
    settings.GSD_PROJECT,
    settings.GSD_WORKSTREAM,
    settings.CODEX_HOME,
)


def folder() -> Path:
    """Codex's own folder."""
    return Path(settings.CODEX_HOME.path() or Path.home() / ".codex")


def parts() -> list[Part]:
    """What `init` wires into Codex."""
    override = folder() / "AGENTS.override.md"
    # Codex reads only the override where that has text.
    is_overridden = os.path.isfile(override) and override.stat().st_size > 0
    server = server_part(
        folder() / "config.toml",
        "mcp_servers",
        fields={"env_vars": [variable.name for variable in _FORWARDED]},
        env={settings.AGENT_FRAMEWORK.name: "codex"},
    )
    return [
        _awaited(server),
        _hooks(folder() / "hooks.json"),
        _instructions(folder() / "AGENTS.md").only_if(not is_overridden),
        _instructions(override).only_if(is_overridden),
    ]


def _awaited(server: Part) -> Part:
    """The server, with a longer wait for it unless the user has chosen one. A comment marks the line as ours."""
    name = str(server.path)

    def wire(data: bytes, request: Request) -> bytes:
        data = server.wire(data, request)
        if _WAIT_KEY in toml.read(data, name):
            return data
        source = decode(data, name)
        newline = "\r\n" if "\r\n" in source.text else "\n"
        # Editors look for a `#:schema` line at the very top.
        at = source.text.find("\n") + 1 if source.text.startswith("#:") else 0
        return source.encode(f"{source.text[:at]}{_WAIT_KEY} = 10000  {_WAIT_MARK}{newline}{source.text[at:]}")

    def unwire(data: bytes) -> bytes | None:
        source = decode(data, name)
        text, found = _WAIT_LINE.subn("", source.text)
        return server.unwire(source.encode(text) if found else data)

    def advice(data: bytes, request: Request) -> list[str]:
        return [*server.advice(data, request), *([_APPROVAL] if request.writeback else [])]

    return server._replace(wire=wire, unwire=unwire, advice=advice)


def _hooks(path: Path) -> Part:
    name = str(path)
    hooks = HookSet(HOOKS, name)
    return Part(
        path,
        wire=lambda data, request: jsonc.edited(data, lambda old: hooks.wired(old, request.programs.cli), name),
        unwire=lambda data: jsonc.edited(data, hooks.unwired, name),
        entries=lambda data: list(hooks.entries(jsonc.read(data, name))),
        advice=lambda data, request: [_TRUST],
    )


def _instructions(path: Path) -> Part:
    name = str(path)
    return Part(
        path,
        wire=lambda data, request: BLOCK.put(data, packaged("codex.md"), name),
        unwire=lambda data: BLOCK.remove(data, name),
        entries=lambda data: [] if BLOCK.read(data, name) is None else [WiredPart("instructions")],
    )
