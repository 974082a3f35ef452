"""The `apple` tool group: read and edit the notes of the Mac's Stickies app."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any, NotRequired, TypeVar, cast

from mcp.server.mcpserver import MCPServer
from pydantic import Field
from typing_extensions import TypedDict

from stickies.mcp.calls import ADDS, CHANGES, READS
from stickies.mcp.results import LIST_BYTES, failure, fitting, size, with_warnings
from stickies.services.notes import apple
from sticky_links.apple import app, records
from sticky_links.apple.errors import AppleError
from sticky_links.apple.records import Match, NoteSummary, Receipt

Item = TypeVar("Item")
Limit = Annotated[int, Field(ge=1, le=100)]
Version = Annotated[str, Field(description="The version that get_note gave.")]


class Listing(TypedDict):
    notes: list[NoteSummary]
    next_cursor: str | None
    warnings: NotRequired[list[str]]


class Matches(TypedDict):
    notes: list[Match]
    next_cursor: str | None
    warnings: NotRequired[list[str]]


class Whole(records.WholeNote):
    truncated: NotRequired[bool]


class Changed(records.ChangedNote):
    truncated: NotRequired[bool]


def register(server: MCPServer) -> None:
    """Add this group's tools to the server."""
    server.add_tool(_with_codes(list_notes), annotations=READS)
    server.add_tool(_with_codes(get_note), annotations=READS)
    server.add_tool(_with_codes(search_notes), annotations=READS)
    server.add_tool(_with_codes(update_note), annotations=CHANGES)
    server.add_tool(_with_codes(append_to_note), annotations=ADDS)
    server.add_tool(_with_codes(backup_note), annotations=ADDS)
    server.add_tool(_with_codes(undo), annotations=CHANGES)


def list_notes(limit: Limit = 20, cursor: str | None = None) -> Listing:
    """List Apple Stickies notes, newest first."""
    problems: list[str] = []
    notes, following = _page([records.summary(note) for note in apple.read_all(problems.append)], limit, cursor)
    return with_warnings(Listing(notes=notes, next_cursor=following), problems)


def get_note(id: str) -> Whole:
    """Read an Apple Stickies note and its version."""
    return cast(Whole, _fitted(records.whole(apple.find(id), app.is_running())))


def search_notes(query: str, limit: Limit = 20, cursor: str | None = None) -> Matches:
    """Find Apple Stickies notes that hold every word."""
    problems: list[str] = []
    notes, following = _page([records.match(hit) for hit in apple.search(query, problems.append)], limit, cursor)
    return with_warnings(Matches(notes=notes, next_cursor=following), problems)


def update_note(id: str, content: str, expected_version: Version) -> Changed:
    """Replace an Apple Stickies note's text. Send [REDACTED] lines back unchanged. The app must be closed."""
    if size(apple.find(id).content) > LIST_BYTES:
        raise AppleError(
            "unsupported",
            "This note is too long for get_note to show whole, so an update would lose its end.",
            "Use append_to_note, or `stickies apple update` in a terminal.",
        )
    return cast(Changed, _fitted(records.changed(apple.writer().update(id, content, expected_version))))


def append_to_note(id: str, content: str, expected_version: Version) -> Changed:
    """Add lines to an Apple Stickies note. The app must be closed."""
    return cast(Changed, _fitted(records.changed(apple.writer().append(id, content, expected_version))))


def backup_note(id: str) -> Receipt:
    """Back up an Apple Stickies note. Writes do this by themselves."""
    return records.receipt(apple.writer().backup(id))


def undo(operation_id: str) -> Receipt:
    """Take back an update_note or append_to_note."""
    return records.receipt(apple.writer().undo(operation_id))


def _with_codes(tool: Callable[..., object]) -> Callable[..., object]:
    @wraps(tool)
    def call(**arguments: Any) -> object:
        try:
            return tool(**arguments)
        except AppleError as error:
            return failure(str(error), code=error.code)

    return call


def _page(items: Sequence[Item], limit: int, cursor: str | None) -> tuple[list[Item], str | None]:
    if cursor and not (cursor.isdecimal() and len(cursor) < 10):
        raise AppleError(
            "invalid_input",
            "The cursor is not one that this tool gave.",
            "Pass the next_cursor of the last page, or leave it out.",
        )
    start = int(cursor or 0)
    page = fitting(items[start : start + limit])
    return page, str(start + len(page)) if start + len(page) < len(items) else None


def _fitted(record: records.WholeNote | records.ChangedNote) -> object:
    """The record, with as much of its content as a result has room for."""
    content = record["content"]
    if size(content) <= LIST_BYTES:
        return record
    too_long = bisect_right(range(LIST_BYTES), LIST_BYTES, key=lambda length: size(content[:length]))
    return {**record, "content": content[: too_long - 1], "truncated": True}
