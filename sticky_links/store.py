"""The queries on the tables of notes. Expiry is a filter here, so no read writes."""

from __future__ import annotations

import json
import sqlite3
from datetime import datetime, timedelta

from sticky_links import schema
from sticky_links.portable import rules
from sticky_links.portable.committed import wording
from sticky_links.portable.note import FIELDS, Note, optional_text
from sticky_links.portable.times import EPOCH, restamp, stamp
from sticky_links.scope import Scope
from sticky_links.triggers.note import Triggered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

DUE_SOON = timedelta(hours=24)

_FIRST = "ORDER BY importance, created_at DESC, id DESC"
_TRIGGERED_FIELDS = (*FIELDS, "context_regex")

# The Node program kept a typed due date's own time zone, so due dates cannot be compared as text.
_DUE_BEFORE = "(due_at IS NOT NULL AND julianday(due_at) < julianday(?))"


class Counts:
    """Open notes by importance, and how many are overdue or else due within a day."""

    def __init__(self, p1: int = 0, p2: int = 0, p3: int = 0, overdue: int = 0, due_soon: int = 0) -> None:
        self.p1, self.p2, self.p3, self.overdue, self.due_soon = p1, p2, p3, overdue, due_soon

    @property
    def total(self) -> int:
        return self.p1 + self.p2 + self.p3


class Selection:
    """A filter on notes that each method narrows. It starts as every row."""

    def __init__(self, sql: str = "1", values: Sequence[str] = ()) -> None:
        self.sql, self.values = sql, tuple(values)

    def open_at(self, now: datetime, lasting: Sequence[str] = ()) -> Selection:
        """The SQL for `Note.state` being `active`. The notes with the `lasting` ids are open although they expired."""
        unexpired = "expires_at IS NULL OR expires_at > ? OR julianday(due_at) > julianday(?)"
        sql, values = f"status = 'active' AND ({unexpired})", [stamp(now), stamp(now - rules.OVERDUE_FOR)]
        if lasting:
            return self._and(f"{sql} OR id IN (SELECT value FROM json_each(?))", *values, json.dumps(lasting))
        return self._and(sql, *values)

    def lapsed_blockers(self, now: datetime) -> Selection:
        """The SQL for `Note.is_lapsed_blocker`."""
        lapsed = "status = 'stale' OR (status = 'active' AND expires_at <= ?)"
        return self._and(f"({lapsed}) AND category = 'blocker'", stamp(now))

    def within(self, scope: Scope | None, *, with_global: bool = False) -> Selection:
        """One project's notes, or with no scope the global ones."""
        if scope is None:
            return self._and("project_path IS NULL")
        own = f"project_key IN ({_marks(scope.keys)}) OR project_path IN ({_marks(scope.paths)})"
        return self._and(f"{own} OR project_path IS NULL" if with_global else own, *scope.keys, *scope.paths)

    def not_global(self) -> Selection:
        return self._and("project_path IS NOT NULL")

    def at_least(self, importance: str) -> Selection:
        return self if importance == rules.IMPORTANCES[-1] else self._and("importance <= ?", importance)

    def overdue_at(self, now: datetime) -> Selection:
        return self._and(_DUE_BEFORE, stamp(now))

    def saying(self, contents: Iterable[str]) -> Selection:
        return self._and("content IN (SELECT value FROM json_each(?))", json.dumps(list(contents), ensure_ascii=False))

    def worded_like(self, contents: Iterable[str]) -> Selection:
        """Those with one of these texts, whatever the letter case and spacing. Only `select` takes this."""
        wordings = json.dumps(list(map(wording, contents)), ensure_ascii=False)
        return self._and("wording(CAST(content AS BLOB)) IN (SELECT value FROM json_each(?))", wordings)

    def with_ids(self, ids: Iterable[str]) -> Selection:
        return self._and("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids), ensure_ascii=False))

    def id_starting(self, prefix: str) -> Selection:
        return self._and("lower(substr(id, 1, length(?))) = lower(?)", prefix, prefix)

    def _and(self, sql: str, *values: str) -> Selection:
        return Selection(f"{self.sql} AND ({sql})", (*self.values, *values))


def select(db: sqlite3.Connection, selection: Selection, limit: int | None = None) -> list[Note]:
    """The chosen notes, redacted: P1 first, then the newest."""
    # SQLite's own lower() knows only ASCII. Bytes are passed, since a stored text need not be valid UTF-8.
    db.create_function("wording", 1, lambda data: wording((data or b"").decode("utf-8", "replace")))
    query = f"SELECT * FROM {_notes(db)} WHERE {selection.sql} {_FIRST} LIMIT ?"
    return [_note(row) for row in db.execute(query, (*selection.values, -1 if limit is None else min(limit, 2**62)))]


def select_triggered(db: sqlite3.Connection, selection: Selection) -> list[Triggered]:
    """The chosen triggered notes, in the same order."""
    if not schema.columns(db, "triggered_notes"):
        return []
    query = f"SELECT {', '.join(_TRIGGERED_FIELDS)} FROM triggered_notes WHERE {selection.sql} {_FIRST}"
    rows = db.execute(query, selection.values)
    return [Triggered(context_regex=str(pattern), **vars(_note(row))) for *row, pattern in rows]


def select_either(db: sqlite3.Connection, selection: Selection) -> list[Note]:
    """The chosen notes, triggered or not."""
    return [*select(db, selection), *select_triggered(db, selection)]


def count(db: sqlite3.Connection, selection: Selection, now: datetime) -> Counts:
    """Exact counts, without reading any note's text."""
    query = f"SELECT importance, count(*), sum({_DUE_BEFORE}), sum({_DUE_BEFORE}) FROM {_notes(db)}"
    values = (stamp(now), stamp(now + DUE_SOON), *selection.values)
    rows = db.execute(f"{query} WHERE {selection.sql} GROUP BY importance", values).fetchall()
    totals = {row[0]: row[1] for row in rows}
    overdue, due = (sum(row[column] or 0 for row in rows) for column in (2, 3))
    return Counts(totals.pop("P1", 0), totals.pop("P2", 0), sum(totals.values()), overdue, due - overdue)


def save(db: sqlite3.Connection, notes: Iterable[Note]) -> None:
    """Insert the notes, or update those that are there. Columns that a later release added keep their values.

    So do text and tags that still read the same: what reading hides in them is not overwritten by another change.
    """
    db.create_function("content_as_read", 1, lambda data: rules.scrub((data or b"").decode("utf-8", "replace")))
    db.create_function("tags_as_read", 1, lambda data: _json(_tags((data or b"").decode("utf-8", "replace"))))
    ordinary, triggered = _upsert("stickies", FIELDS), _upsert("triggered_notes", _TRIGGERED_FIELDS)
    for note in notes:
        record = note.stored_record()
        values = tuple({**record, "tags": _json(record["tags"])}.values())
        db.execute(triggered if isinstance(note, Triggered) else ordinary, values)


def _upsert(table: str, fields: Sequence[str]) -> str:
    updates = ", ".join(f"{name} = {_new_value(name)}" for name in fields[1:])
    insert = f"INSERT INTO {table} ({', '.join(fields)}) VALUES ({_marks(fields)})"
    return f"{insert} ON CONFLICT(id) DO UPDATE SET {updates}"


def _new_value(column: str) -> str:
    new = f"excluded.{column}"
    if column not in ("content", "tags"):
        return new
    return f"CASE {column}_as_read(CAST({column} AS BLOB)) WHEN {new} THEN {column} ELSE {new} END"


def _notes(db: sqlite3.Connection) -> str:
    """The table with all sixteen columns, whichever of them this store has."""
    present = schema.columns(db, "stickies")
    listed = ", ".join(name if name in present else f"NULL AS {name}" for name in FIELDS)
    return f"(SELECT {listed} {'FROM stickies' if present else 'WHERE 0'})"


def _note(row: Sequence[Any]) -> Note:
    """Other programs write to the store too, so nothing in a row is taken to be clean."""
    texts = (value.decode("utf-8", "replace") if isinstance(value, bytes) else value for value in row)
    fields: dict[str, Any] = dict(zip(FIELDS, texts, strict=True))
    created = restamp(fields["created_at"]) or EPOCH
    fields.update(
        id=str(fields["id"]),
        content=rules.scrub(str(fields["content"])),
        tags=_tags(fields["tags"]),
        created_at=created,
        updated_at=restamp(fields["updated_at"]) or created,
        expires_at=restamp(fields["expires_at"]),
        due_at=restamp(fields["due_at"]),
        origin=fields["origin"] or "unknown",
        dismiss_reason=optional_text(fields["dismiss_reason"]),
    )
    return Note(**fields)


def _tags(stored: object) -> tuple[str, ...]:
    try:
        return () if stored == "[]" else rules.clip_tags(json.loads(str(stored)))
    except (ValueError, RecursionError):  # Unreadable tags are no reason to hide the note.
        return ()


def _json(tags: Sequence[str]) -> str:
    return json.dumps(tags, ensure_ascii=False, separators=(",", ":"))


def _marks(values: Sequence[str]) -> str:
    return ", ".join("?" * len(values))
