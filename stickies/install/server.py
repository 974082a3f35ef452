"""The MCP server's entry in a host's settings, in each host's own shape."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from flowboard.errors import StickiesError
from stickies import settings
from stickies.install import jsonc, programs, toml, writeback
from stickies.install.jsonc import Settings, member, with_member
from stickies.install.parts import Part, Request, WiredPart

NAME = "stickies"


def server_part(
    path: Path,
    section: str = "mcpServers",
    *,
    fields: Mapping[str, Any] | None = None,
    env: Mapping[str, str] | None = None,
    env_key: str = "env",
    command_is_list: bool = False,
) -> Part:
    """The entry under `section`. `fields` and `env` are defaults: whatever the user has set there stays."""
    name, syntax = str(path), toml if path.suffix == ".toml" else jsonc

    def add(old: Settings, request: Request) -> Settings:
        servers = member(old, section, name)
        entry = member(servers, NAME, name)
        if entry and not _program(entry):
            raise StickiesError(
                f'{name} already has a server called "{NAME}" that does not run {programs.SERVER}.',
                "Remove or rename it there, and try again.",
            )
        command = [request.programs.server] if command_is_list else request.programs.server
        tools = {settings.MCP_TOOLS.name: request.tools} if request.tools else {}
        variables = {**(env or {}), **member(entry, env_key, name), **tools, **writeback.variables(request.writeback)}
        entry = with_member({**(fields or {}), **entry, "command": command}, env_key, variables)
        return {**old, section: {**servers, NAME: entry}}

    def remove(old: Settings) -> Settings:
        servers = member(old, section, name)
        return with_member(old, section, {key: it for key, it in servers.items() if key != NAME or not _program(it)})

    def entries(data: bytes) -> list[WiredPart]:
        entry = member(syntax.read(data, name), section, name).get(NAME, {})
        if not (program := _program(entry)):
            return []
        variables = member(entry, env_key, name)
        server = WiredPart("server", str(variables.get(settings.MCP_TOOLS.name, "")), program)
        return [server, *writeback.entries(variables)]

    def advice(data: bytes, request: Request) -> Iterator[str]:
        groups = next((entry.detail for entry in entries(data) if entry.kind == "server"), "")
        if request.writeback and groups and "board" not in groups.lower():
            yield f"Its tool groups are {groups}, so it has no board tools. Add `board` with --tools."
        if not (wanted := (env or {}).get(settings.DB.name)):
            return
        entry = member(member(syntax.read(data, name), section, name), NAME, name)
        if (kept := member(entry, env_key, name)[settings.DB.name]) != wanted:
            yield f"Its {settings.DB.name} stays {kept}, and yours is {wanted}. To share your notes, change it there."

    return Part(
        path,
        wire=lambda data, request: syntax.edited(data, lambda old: add(old, request), name),
        unwire=lambda data: syntax.edited(data, remove, name),
        entries=entries,
        advice=advice,
    )


def _program(entry: Any) -> str | None:
    """The path of `stickies-mcp`, if that is what the entry starts."""
    command = entry.get("command") if isinstance(entry, dict) else None
    program = command[0] if command and isinstance(command, list) else command
    return program if isinstance(program, str) and programs.is_named(program, programs.SERVER) else None
