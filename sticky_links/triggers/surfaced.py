"""Which triggered notes each conversation has been shown. It stays on this machine, as the conversations do."""

from __future__ import annotations

import sqlite3

from sticky_links import schema


def shown(db: sqlite3.Connection, conversation: str) -> set[str]:
    """The ids of the notes that a conversation has been shown."""
    if not schema.columns(db, "surfaced"):
        return set()
    return {note_id for (note_id,) in db.execute("SELECT note_id FROM surfaced WHERE conversation = ?", [conversation])}


def claim(db: sqlite3.Connection, conversation: str, note_id: str) -> bool:
    """Record that a note is being shown. False if a hook or a server got there first."""
    query = "INSERT OR IGNORE INTO surfaced (conversation, note_id) VALUES (?, ?)"
    return db.execute(query, (conversation, note_id)).rowcount == 1
