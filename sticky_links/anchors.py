"""The store's record of the card that each link last meant, with a sketch of its board as it then was."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from sticky_links import schema

if TYPE_CHECKING:
    from flowboard.identity.sketches import Sketch

# The card was gone after one of our own edits. Such an edit then gave its title to some other card.
REMOVED, REPLACED = "removed", "replaced"

_SKETCH_VERSION = 1


class Anchor(NamedTuple):
    """In the checkout at `root`, a note's `name` meant the `card`, or task, with that id in the `sketch` with that key.

    It holds while the note has this `pin` for the name. `head` is the commit that was checked out `at` that time.
    Where the card has a `fate`, `operation` is the number of the edit that removed it, if one did.
    """

    note_id: str
    name: str
    root: str
    pin: str
    roadmap: str
    head: str
    at: str
    sketch: str
    card: str
    fate: str = ""
    operation: int = 0


def of_notes(db: sqlite3.Connection, note_ids: Iterable[str]) -> list[Anchor]:
    """The anchors of these notes, the newest first."""
    if not schema.columns(db, "anchors"):
        return []
    query = f"SELECT {', '.join(Anchor._fields)} FROM anchors WHERE note_id IN (SELECT value FROM json_each(?))"
    return [Anchor(*row) for row in db.execute(f"{query} ORDER BY at DESC", (json.dumps(list(note_ids)),))]


def save(db: sqlite3.Connection, anchors: Iterable[Anchor]) -> None:
    """Store anchors, and let go of the sketches that none needs any more."""
    marks = ", ".join("?" * len(Anchor._fields))
    db.executemany(f"INSERT OR REPLACE INTO anchors ({', '.join(Anchor._fields)}) VALUES ({marks})", anchors)
    db.execute("DELETE FROM sketches WHERE key NOT IN (SELECT sketch FROM anchors)")


def forget(db: sqlite3.Connection, note_id: str, names: Iterable[str]) -> None:
    """Remove the anchors of some of a note's names, in every checkout."""
    db.executemany("DELETE FROM anchors WHERE note_id = ? AND name = ?", ((note_id, name) for name in names))


def repin(db: sqlite3.Connection, note_id: str, name: str, pin: str) -> None:
    """Let a name's anchors hold for its new pin, which means the same card."""
    db.execute("UPDATE anchors SET pin = ? WHERE note_id = ? AND name = ?", (pin, note_id, name))


def keep_sketch(db: sqlite3.Connection, sketch: Sketch) -> str:
    """Store a sketch, once however often it is given, and return its key."""
    from hashlib import sha256

    record = [_SKETCH_VERSION, sketch.items, sketch.is_numbered, sketch.shipped]
    text = json.dumps([*record, sketch.cards.items] if sketch.cards else record, separators=(",", ":")).encode()
    key = sha256(text).hexdigest()[:32]
    db.execute("INSERT OR IGNORE INTO sketches (key, value) VALUES (?, ?)", (key, zlib.compress(text, 1)))
    return key


def sketch_under(db: sqlite3.Connection, key: str) -> Sketch | None:
    """None for one that is missing, damaged, or from a later release."""
    from flowboard.identity.sketches import Item, Sketch

    def items(rows: list[list[object]]) -> tuple[Item, ...]:
        return tuple(item._replace(body=tuple(item.body)) for item in map(Item._make, rows))

    row = db.execute("SELECT value FROM sketches WHERE key = ?", (key,)).fetchone()
    try:
        version, rows, is_numbered, shipped, *of_cards = json.loads(zlib.decompress(row[0]))
        own, *cards = (Sketch(items(each), is_numbered, tuple(shipped)) for each in (rows, *of_cards))
    except (TypeError, ValueError, zlib.error):
        return None
    return own._replace(cards=next(iter(cards), None)) if version == _SKETCH_VERSION else None
