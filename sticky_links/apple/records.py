"""Apple notes as the JSON of the command line and of the MCP tools."""

from __future__ import annotations

from typing_extensions import TypedDict  # Pydantic cannot read the one in typing before Python 3.12.

from sticky_links.apple.packages import AppleNote, SearchResult
from sticky_links.apple.writing import SavedNote
from sticky_links.portable.times import stamp


class NoteSummary(TypedDict):
    id: str
    title: str
    preview: str
    modified_at: str
    version: str


class Match(NoteSummary):
    score: int
    snippet: str


class WholeNote(NoteSummary):
    content: str
    redacted: bool
    app_running: bool | None
    source: str


class Receipt(TypedDict):
    id: str
    version: str
    operation_id: str


class ChangedNote(Receipt):
    content: str


def summary(note: AppleNote) -> NoteSummary:
    """A note as a list gives it."""
    modified_at = stamp(note.modified_at)
    return NoteSummary(
        id=note.id, title=note.title, preview=note.preview, modified_at=modified_at, version=note.version
    )


def match(hit: SearchResult) -> Match:
    """A note as a search gives it."""
    return {**summary(hit.note), "score": hit.score, "snippet": hit.snippet}


def whole(note: AppleNote, app_running: bool | None) -> WholeNote:
    """A note with all its text."""
    redacted = note.content != note.unredacted
    return {
        **summary(note),
        "content": note.content,
        "redacted": redacted,
        "app_running": app_running,
        "source": "file",
    }


def receipt(written: SavedNote) -> Receipt:
    """What a write or a backup did."""
    return Receipt(id=written.note.id, version=written.note.version, operation_id=written.operation_id)


def changed(written: SavedNote) -> ChangedNote:
    """A write's receipt, with the note's new text."""
    return {**receipt(written), "content": written.note.content}
