"""The API's answers to our own pages, which a person reads. Other clients get the words that commands print."""

from __future__ import annotations

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

from renderers.html.messages import PageWords
from stickies.dashboard.server_state import server_of


def is_for_a_person(request: Request) -> bool:
    """Whether it asks for a page, or a page has posted it. A browser names the origin of each post."""
    return not request.scope["path"].startswith("/api/") or "origin" in request.headers


def words_for(request: Request) -> PageWords:
    """The words of the page that a post came from."""
    server = server_of(request)
    try:
        board = server.project_state(request).board_if_any() if request.method == "POST" else None
    except HTTPException:
        board = None
    return PageWords(board, board.traits.operations if board and server.writeback else ())


def for_its_reader(request: Request, fields: dict[str, Any]) -> dict[str, Any]:
    """An answer whose summary and warnings are worded for whoever asked."""
    if not is_for_a_person(request) or not (fields.get("summary") or fields.get("warnings")):
        return fields
    say = words_for(request)
    worded = {
        "summary": say.summary(fields.get("summary", "")),
        "warnings": [say(it) for it in fields.get("warnings", ())],
    }
    return fields | {name: value for name, value in worded.items() if name in fields}
