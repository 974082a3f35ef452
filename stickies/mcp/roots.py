"""Ask a client which folders it has open. MCP calls them roots."""

from __future__ import annotations

import os
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import anyio
from mcp.server.mcpserver import Context
from mcp.shared.exceptions import MCPError
from mcp.shared.message import ServerMessageMetadata
from mcp.types import InputRequiredResult, ListRootsRequest, ListRootsResult
from mcp_types.version import is_version_at_least
from pydantic import ValidationError

_WAIT_SECONDS = 5
_QUESTION = "roots"
# From this version on a server sends no requests: it returns its question, and the client repeats the call.
_ASKS_BY_RESULT = "2026-07-28"


async def open_folders(context: Context[Any, Any]) -> tuple[str, ...] | InputRequiredResult:
    """The client's folders on this machine, or the result that asks for them. It may open others between calls."""
    if not context.client_capabilities or context.client_capabilities.roots is None:
        return ()
    answer: object
    if not is_version_at_least(context.protocol_version or "", _ASKS_BY_RESULT):
        answer = await _requested(context)
    elif context.request_state is None:
        return InputRequiredResult(input_requests={_QUESTION: ListRootsRequest()}, request_state=_QUESTION)
    else:
        answer = (context.input_responses or {}).get(_QUESTION)
    roots = answer.roots if isinstance(answer, ListRootsResult) else []
    return tuple(dict.fromkeys(filter(os.path.isdir, (_path(str(root.uri)) for root in roots))))


async def _requested(context: Context[Any, Any]) -> object:
    related = ServerMessageMetadata(related_request_id=context.request_id)
    try:
        with anyio.fail_after(_WAIT_SECONDS):
            return await context.session.send_request(ListRootsRequest(), ListRootsResult, metadata=related)
    except (MCPError, ValidationError, TimeoutError):  # The agent is then asked for project_path.
        return None


def _path(uri: str) -> str:
    """VS Code writes a drive as `file:///c%3A/work`. A root on another machine is a share on Windows, else nothing."""
    parts = urlsplit(uri)
    path = url2pathname(parts.path.replace("%3A", ":").replace("%3a", ":"))
    if parts.netloc in ("", "localhost"):
        return os.path.normpath(path)
    return rf"\\{parts.netloc}{path}" if os.name == "nt" else ""
