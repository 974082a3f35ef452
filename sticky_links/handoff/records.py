"""The handoff table. Progress, memories, checkpoints and events are all named JSON values, merged by one rule.

The export's `handoff` list has the same records. By kind:

- `progress`: `saved` and `inferred` have `task` and `next_step`, and the first its three lists. `note` has `text`.
- `checkpoint`: a random name, with `reason`, `branch` and `changed_files`.
- `memory`: its key, with the text. A forgotten one keeps its key, so that it does not come back by sync.
- `event`: a random name or a commit's hash, with `event` and `details`.
"""

from __future__ import annotations

import json
import sqlite3
from datetime import datetime, timedelta

from sticky_links import schema
from sticky_links.free_text import cleaned_value
from sticky_links.portable import rules
from sticky_links.portable.errors import Refused
from sticky_links.portable.redaction import MARK
from sticky_links.portable.times import MOST_AHEAD, believed, restamp, shifted, stamp
from sticky_links.scope import Scope
from sticky_links.store import Selection

TYPE_CHECKING = False  # The session's first hook loads this module.
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

FIELDS = ("kind", "project_key", "name", "project_path", "updated_at", "value")
MAX_NAME = 128
MAX_BYTES = 30_000
# Of these kinds a project keeps only its newest.
KEPT = {"event": 1000, "checkpoint": 10}


class Record:
    """A named JSON value of a project.

    `kind`, `project_key` and `name` identify it. A `value` of None marks one that was forgotten.
    """

    def __init__(self, kind: str, project_key: str, name: str, project_path: str, updated_at: str, value: Any) -> None:
        self.kind, self.project_key, self.name = kind, project_key, name
        self.project_path, self.updated_at, self.value = project_path, updated_at, value

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.kind, self.project_key, self.name

    @property
    def rank(self) -> tuple[str, bool, str, str]:
        """Of two versions the higher wins: the later, in a tie the forgotten, and then the text decides."""
        return believed(self.updated_at), self.value is None, _json(self.value), self.project_path

    def exported(self) -> dict[str, Any]:
        return dict(vars(self))


def checked(found: object) -> Record:
    """The record in a JSON object, redacted. A kind that only a later release knows is kept like any other."""
    if not isinstance(found, dict):
        raise Refused("It is not a JSON object.")
    updated, key = restamp(found.get("updated_at")), found.get("project_key")
    if updated is None:
        raise Refused("Its updated_at is not a timestamp such as 2027-01-24T04:27:03.824Z.")
    if not (isinstance(key, str) and key and key.isprintable()):
        raise Refused("Its project_key is not a line of text.")
    if "value" not in found:
        raise Refused("It has no value.")
    value = cleaned_value(found["value"])
    if (size := len(_json(value).replace(MARK, "*").encode())) > MAX_BYTES:
        raise Refused(f"That is {size:,} bytes as JSON and the limit is {MAX_BYTES:,}.", "Shorten it.")
    kind, name = check_name(found.get("kind"), "kind"), check_name(found.get("name"), "name")
    return Record(kind, key, name, rules.check_path(found.get("project_path")), updated, value)


def check_name(typed: object, what: str) -> str:
    """A key or an event's name as it is stored, or a refusal."""
    name = rules.scrub(typed) if isinstance(typed, str) else ""
    if not name or len(name) > MAX_NAME:
        raise Refused(f"The {what} must be 1 to {MAX_NAME} characters long, and is {len(name)}.", "Choose another.")
    return name


def current(db: sqlite3.Connection, scope: Scope, kind: str, name: str | None = None) -> list[Record]:
    """A project's records, newest first and forgotten ones left out."""
    latest = {record.name: record for record in sorted(_versions(db, scope, kind, name), key=lambda r: r.rank)}
    kept = (record for record in latest.values() if record.value is not None)
    return sorted(kept, key=lambda record: (record.updated_at, record.name), reverse=True)


def put(db: sqlite3.Connection, scope: Scope, kind: str, name: str, value: Any, now: datetime) -> Record:
    """Store a value. Even on a slow clock it is stamped later than the others of its kind, and than the progress.

    A project that gained or changed its `origin` has versions under its earlier keys, which are replaced as well.
    """
    own = Selection().within(scope)
    query = f"SELECT max(updated_at) FROM handoff WHERE {own.sql} AND kind IN (?, 'progress') AND updated_at <= ?"
    last = restamp(db.execute(query, (*own.values, kind, stamp(now + MOST_AHEAD))).fetchone()[0])
    updated = max(stamp(now), shifted(last, timedelta(milliseconds=1)) if last else "")
    places = {old.project_key: old.project_path for old in _versions(db, scope, kind, name)} | {scope.key: scope.root}
    versions = [checked(vars(Record(kind, key, name, path, updated, value))) for key, path in places.items()]
    _save(db, versions)
    return versions[-1]


def everything(db: sqlite3.Connection) -> list[Record]:
    """Every project's records, in a fixed order."""
    return sorted(_select(db, "1", ()), key=lambda record: (*record.identity[:2], record.updated_at, record.name))


def merge(db: sqlite3.Connection, records: Iterable[Record]) -> tuple[int, int]:
    """Keep the higher version of each record. Returns how many the store gained, and how many changed."""
    before = {record.identity: record for record in everything(db)}
    best = {record.identity: record for record in sorted(records, key=lambda record: record.rank)}
    newer = {key: record for key, record in best.items() if key not in before or record.rank > before[key].rank}
    _save(db, newer.values())
    kept = [record.identity for record in everything(db) if record.identity in newer] if newer else []
    changed = sum(key in before for key in kept)
    return len(kept) - changed, changed


def _save(db: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Insert or update the records, and drop the oldest events and checkpoints of their projects."""
    rows = [(*r.identity, r.project_path, r.updated_at, _json(r.value)) for r in records]
    updates = ", ".join(f"{name} = excluded.{name}" for name in FIELDS[3:])
    insert = f"INSERT INTO handoff ({', '.join(FIELDS)}) VALUES (?, ?, ?, ?, ?, ?)"
    db.executemany(f"{insert} ON CONFLICT(kind, project_key, name) DO UPDATE SET {updates}", rows)
    ranked = "SELECT rowid FROM handoff WHERE kind = ? AND project_key = ? ORDER BY updated_at DESC, name DESC"
    capped = {(kind, key, KEPT[kind]) for kind, key, *_ in rows if kind in KEPT}
    db.executemany(f"DELETE FROM handoff WHERE rowid IN ({ranked} LIMIT -1 OFFSET ?)", capped)


def _versions(db: sqlite3.Connection, scope: Scope, kind: str, name: str | None) -> list[Record]:
    own = Selection().within(scope)
    return _select(db, f"{own.sql} AND kind = ? AND name = coalesce(?, name)", (*own.values, kind, name))


def _select(db: sqlite3.Connection, where: str, values: tuple[str | None, ...]) -> list[Record]:
    if not schema.columns(db, "handoff"):
        return []
    rows = db.execute(f"SELECT {', '.join(FIELDS)} FROM handoff WHERE {where} AND json_valid(value)", values)
    return [Record(kind, key, name, path, at, json.loads(value)) for kind, key, name, path, at, value in rows]


def _json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except ValueError:
        raise Refused("The value holds a number that JSON cannot write, such as NaN.", "Write it as text.") from None
