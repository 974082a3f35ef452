"""The store's tables. They only ever gain things, so the Node program and older releases can still use the file."""

from __future__ import annotations

import sqlite3

_NOTES = """CREATE TABLE IF NOT EXISTS stickies (
    id TEXT PRIMARY KEY, content TEXT NOT NULL, category TEXT NOT NULL, importance TEXT NOT NULL, project_path TEXT,
    tags TEXT NOT NULL DEFAULT '[]', created_at TEXT NOT NULL, updated_at TEXT NOT NULL, expires_at TEXT,
    source TEXT NOT NULL DEFAULT 'auto', status TEXT NOT NULL DEFAULT 'active', dismiss_reason TEXT)"""

# Early releases of the Node program lack these.
LATER_COLUMNS = ("project_key", "origin", "session_id", "due_at")

# Append only. A store's `user_version` is the number of these that it has had.
ADDITIONS = (
    # It covers the statusline's counts, which then never touch the notes' text.
    """CREATE INDEX IF NOT EXISTS idx_stickies_open
       ON stickies(status, importance, created_at DESC, project_key, project_path, expires_at, due_at)""",
    # Apart from the other notes, so that the Node program never puts one in a digest.
    """CREATE TABLE IF NOT EXISTS triggered_notes (
       id TEXT PRIMARY KEY, content TEXT NOT NULL, category TEXT NOT NULL, importance TEXT NOT NULL, project_path TEXT,
       project_key TEXT, tags TEXT NOT NULL, created_at TEXT NOT NULL, updated_at TEXT NOT NULL, expires_at TEXT,
       source TEXT, origin TEXT, session_id TEXT, due_at TEXT, status TEXT NOT NULL, dismiss_reason TEXT,
       context_regex TEXT NOT NULL)""",
    """CREATE TABLE IF NOT EXISTS surfaced (
       conversation TEXT NOT NULL, note_id TEXT NOT NULL, PRIMARY KEY (conversation, note_id))""",
    """CREATE TABLE IF NOT EXISTS handoff (
       kind TEXT NOT NULL, project_key TEXT NOT NULL, name TEXT NOT NULL, project_path TEXT NOT NULL,
       updated_at TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, project_key, name))""",
    """CREATE TABLE IF NOT EXISTS anchors (
       note_id TEXT NOT NULL, name TEXT NOT NULL, root TEXT NOT NULL, pin TEXT NOT NULL, roadmap TEXT NOT NULL,
       head TEXT NOT NULL, at TEXT NOT NULL, sketch TEXT NOT NULL, card TEXT NOT NULL, fate TEXT NOT NULL,
       operation INTEGER NOT NULL, PRIMARY KEY (note_id, name, root))""",
    "CREATE TABLE IF NOT EXISTS sketches (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
)


def columns(db: sqlite3.Connection, table: str) -> set[str]:
    """The table's columns: none if the store does not have the table yet."""
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))}


def upgrade(db: sqlite3.Connection) -> None:
    """Add whatever the store lacks."""
    db.execute(_NOTES)
    present = columns(db, "stickies")
    for column in LATER_COLUMNS:
        if column not in present:
            db.execute(f"ALTER TABLE stickies ADD COLUMN {column} TEXT")
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version < len(ADDITIONS):
        for statement in ADDITIONS[version:]:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(ADDITIONS)}")
