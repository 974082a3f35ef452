"""The report to Discord at the end of an agent's session."""

from __future__ import annotations

import time

from renderers.discord.notes import place_name, session_report
from stickies import settings
from stickies.services.publish.discord.censor import Censor
from stickies.services.publish.discord.posts import send_briefly
from sticky_links.portable.committed import COLLAPSED
from sticky_links.portable.times import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime

    from stickies.services.notes.reader import NoteReader
    from sticky_links.portable.note import Note

# Claude Code gives all the hooks at the end of a session 1.5 seconds together.
REPORT_SECONDS = 1.0


def report(book: NoteReader, session_id: str | None, since: datetime | None) -> None:
    """Post the notes that were added and dismissed in a session, if any were and event posts are on.

    `since` is when the session began. Without it, only notes that carry its id count. Failures go to `book.problems`.
    """
    if not settings.NOTIFY_EVENTS.on():
        return
    deadline = time.monotonic() + REPORT_SECONDS
    added, dismissed = _of_session(book, session_id, since)
    if not (added or dismissed):
        return
    root = book.scope.root if book.scope else None
    censor = Censor(root)
    payload = session_report(censor.notes(added), censor.notes(dismissed), place_name(root))
    book.problems += send_briefly(payload, deadline)


def _of_session(book: NoteReader, session_id: str | None, since: datetime | None) -> tuple[list[Note], list[Note]]:
    """The notes that were added in the session, and those that were dismissed in it."""
    start = stamp(since) if since else None
    added, dismissed = [], []
    for note in book.read(closed=True):
        if note.committed and note.dismiss_reason == COLLAPSED:
            continue
        is_added = _was_added(note, session_id, start)
        if is_added:
            added.append(note)
        if note.status == "dismissed" and (is_added or _is_since(note.updated_at, start)):
            dismissed.append(note)
    return added, dismissed


def _was_added(note: Note, session_id: str | None, start: str | None) -> bool:
    """Whether the session added the note. A resumed one keeps its id, and notes from commands and MCP carry none."""
    if note.session_id and session_id:
        return note.session_id == session_id and (start is None or _is_since(note.created_at, start))
    return _is_since(note.created_at, start)


def _is_since(stamped: str, start: str | None) -> bool:
    return start is not None and stamped >= start
