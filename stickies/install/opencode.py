"""OpenCode: the server, and a plugin that runs the hooks."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from stickies import settings
from stickies.install import jsonc
from stickies.install.parts import Part, Request, WiredPart, packaged
from stickies.install.server import server_part

_MARK = "Written by `stickies init`"
_CLI = re.compile(r'^const STICKIES = ("(?:[^"\\]|\\.)*")', re.MULTILINE)


def folder() -> Path:
    """OpenCode's own folder, which is under `~/.config` on macOS and Windows too."""
    return Path(settings.XDG_CONFIG_HOME.path() or Path.home() / ".config") / "opencode"


def parts() -> list[Part]:
    """What `init` wires into OpenCode."""
    plain, commented = folder() / "opencode.json", folder() / "opencode.jsonc"
    chosen = commented if os.path.exists(commented) else plain
    shape = {"type": "local", "enabled": True}
    servers = [
        server_part(path, "mcp", fields=shape, env_key="environment", command_is_list=True).only_if(path == chosen)
        for path in (plain, commented)
    ]
    return [*servers, _plugin(folder() / "plugins" / "stickies.js")]


def _plugin(path: Path) -> Part:
    name = str(path)

    def is_ours(data: bytes) -> bool:
        return _MARK in decode(data, name).text.partition("\n")[0]

    def wire(data: bytes, request: Request) -> bytes:
        if data.strip() and not is_ours(data):
            raise StickiesError(f"{name} is some other plugin.", "Rename it and try again.")
        return _CLI.sub(
            lambda _: f"const STICKIES = {json.dumps(request.programs.cli)}", packaged("opencode.js")
        ).encode()

    def entries(data: bytes) -> list[WiredPart]:
        if not is_ours(data):
            return []
        found = _CLI.search(decode(data, name).readable())
        program = jsonc.read(f'{{"path": {found[1]}}}'.encode(), name)["path"] if found else None
        return [WiredPart("plugin", program=program)]

    return Part(path, wire, unwire=lambda data: None if is_ours(data) else data, entries=entries)
