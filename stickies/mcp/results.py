"""How every tool's result leaves the server: compact, within the hosts' size cap, and with errors in plain words."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool
from pydantic import ValidationError

from flowboard.errors import StickiesError
from stickies.mcp import calls, roots

Item = TypeVar("Item")
Record = TypeVar("Record", bound=Mapping[str, object])

# Claude Code cuts a result at 25,000 tokens. JSON that is dense with ids and timestamps takes about two bytes a token.
MAX_BYTES = 48_000
LIST_BYTES = 40_000
_WARNING = 600


class Server(MCPServer):
    """The MCP server. A tool returns a TypedDict or raises StickiesError, which becomes `{ok: false, error}`."""

    async def list_tools(self) -> list[Tool]:
        return [_admitting_failure(_without_null_defaults(tool)) for tool in await super().list_tools()]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        asks = calls.needs_open_folders(arguments.get("project_path"))
        opened = await roots.open_folders(context) if context and asks else ()
        if isinstance(opened, InputRequiredResult):
            return opened
        calls.OPEN_FOLDERS.set(opened)
        client = context.session.client_params if context else None
        calls.HOST.set(client.client_info.name if client else None)
        try:
            result = await super().call_tool(name, arguments, context)
        except ToolError as error:
            if message := _explained(error.__cause__):
                return failure(message)
            raise
        if not isinstance(result, CallToolResult) or result.structured_content is None:
            return result
        if size(result.structured_content) > MAX_BYTES:
            return failure(f"{name} ran, but its result is over {MAX_BYTES:,} bytes. Ask for less at a time.")
        return result.model_copy(update={"content": [_text(result.structured_content)]})


def failure(message: str, **facts: object) -> CallToolResult:
    """A tool's result that reports an error."""
    record = {"ok": False, "error": message[: MAX_BYTES // 8], **facts}
    return CallToolResult(content=[_text(record)], structured_content=record, is_error=True)


def fitting(items: Iterable[Item], room: int = LIST_BYTES) -> list[Item]:
    """As many of the first items as fit in `room` bytes of JSON. The caller says so if some are left out."""
    kept = []
    for item in items:
        room -= size(item) + 1
        if room < 0:
            break
        kept.append(item)
    return kept


def with_warnings(result: Record, messages: Iterable[str]) -> Record:
    """The result, with a `warnings` key if there is anything that the user should hear of."""
    warnings = fitting((message[:_WARNING] for message in dict.fromkeys(messages)), 4 * _WARNING)
    return cast(Record, {**result, "warnings": warnings}) if warnings else result


def size(value: object) -> int:
    """How many bytes a value takes as compact JSON."""
    return len(_compact(value).encode("utf-8", "replace"))


def _without_null_defaults(tool: Tool) -> Tool:
    """The tool with a shorter schema. That a parameter may be left out is clear from `required`."""
    properties = {
        name: {key: value for key, value in schema.items() if (key, value) != ("default", None)}
        for name, schema in tool.input_schema["properties"].items()
    }
    return tool.model_copy(update={"input_schema": {**tool.input_schema, "properties": properties}})


def _admitting_failure(tool: Tool) -> Tool:
    """The tool with a schema that a failure meets too.

    Clients on version 1 of the TypeScript SDK check a failure against the schema, and hide it if it differs.
    """
    schema = dict(tool.output_schema or {})
    if "required" not in schema:
        return tool
    schema["anyOf"] = [{"required": schema.pop("required")}, {"required": ["error"]}]
    return tool.model_copy(update={"output_schema": schema})


def _explained(cause: BaseException | None) -> str | None:
    """What to tell the agent of a failure that it or the user can put right."""
    if isinstance(cause, StickiesError):
        return str(cause)
    if isinstance(cause, OSError):
        return f"{cause}. Check the path, its permissions and the free space."
    if isinstance(cause, ValidationError) and cause.title.endswith("Arguments"):
        # Pydantic's own wording quotes the values, which may hold a secret.
        return " ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in cause.errors())
    return None


def _text(value: object) -> TextContent:
    return TextContent(type="text", text=_compact(value))


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
