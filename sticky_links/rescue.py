"""Copying the rows that can still be read out of a damaged store."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import suppress

from sticky_links import schema

# No row is shorter, so a file's size limits how far its row numbers go.
_SHORTEST_ROW = 64


def rescue(damaged: sqlite3.Connection, size: int, fresh: sqlite3.Connection) -> int:
    """Fill a new store from a damaged one of `size` bytes. Returns how many notes it then holds."""
    if sys.version_info >= (3, 12):  # Apple's SQLite is defensive, and would ignore the pragma.
        damaged.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
    # Without this, SQLite reads nothing from a file that is shorter than its header says.
    damaged.execute("PRAGMA writable_schema = ON")
    for (table,) in fresh.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        names = []
        with suppress(sqlite3.DatabaseError):
            names = sorted(schema.columns(damaged, table) & schema.columns(fresh, table))
        if names:
            listed, marks = ", ".join(names), ", ".join("?" * len(names))
            rows = _readable(damaged, f"SELECT rowid, {listed} FROM {table}", size // _SHORTEST_ROW)
            fresh.executemany(f"INSERT OR IGNORE INTO {table} ({listed}) VALUES ({marks})", (row[1:] for row in rows))
    return int(fresh.execute("SELECT count(*) FROM stickies").fetchone()[0])


def _readable(damaged: sqlite3.Connection, select: str, most_rows: int) -> Iterator[tuple[object, ...]]:
    """The rows from each end up to the damage, and then those between damaged pages, asked for one by one."""
    seen = set()
    for direction in ("ASC", "DESC"):
        with suppress(sqlite3.DatabaseError):
            for row in damaged.execute(f"{select} ORDER BY rowid {direction}"):
                seen.add(row[0])
                yield row
            return
    for rowid in range(1, most_rows + 1):
        if rowid not in seen:
            with suppress(sqlite3.DatabaseError):
                yield from damaged.execute(f"{select} WHERE rowid = ?", (rowid,)).fetchall()
