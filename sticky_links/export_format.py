"""The document that export, import and sync pass between stores. The Node program reads and writes it too.

It has `meta` (`schema_version`, `generator`) and `stickies`, the notes by `created_at` and then `id`.
`triggered_notes` and `handoff` are written only when they have records. The Node program drops those two, so machines
of both kinds may each commit after the other though no note changed.

A record is skipped if its id, content, category, importance, project path or `updated_at` is bad. Lesser faults are
mended, and unknown fields dropped.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from flowboard.errors import StickiesError
from flowboard.files.encoding import sure_text
from flowboard.files.safe_write import make_folder, write_if_changed
from sticky_links import database, store
from sticky_links.handoff import records
from sticky_links.portable.errors import Refused
from sticky_links.portable.merge import winner
from sticky_links.portable.note import Note, read_record
from sticky_links.portable.rules import scrub
from sticky_links.portable.times import believed

SCHEMA_VERSION = 1
MAX_BYTES = 256 * 1024 * 1024

Document = dict[str, Any]
Item = TypeVar("Item")


@dataclass
class Tally:
    """What a merge did. `skipped` names each bad record and says what is wrong with it."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[str] = field(default_factory=list)

    def skip(self, key: str, position: int, record: object, reason: Exception) -> None:
        name = f" (id {scrub(str(record['id'])):.40})" if isinstance(record, dict) and "id" in record else ""
        self.skipped.append(f"Skipped record {position} of {key}{name}: {reason}")


class ExportedList(NamedTuple):
    """A top-level list of the document: how to get it out of a store, and how to merge one in.

    `export` may be given a store that lacks its table. `merge` must not depend on the order of documents.
    """

    export: Callable[[sqlite3.Connection], list[Any]]
    merge: Callable[[sqlite3.Connection, list[Any], Tally], None]


def load(file: Path) -> Document:
    """Read an exported file."""
    with file.open("rb") as stream:
        return parse(stream.read(MAX_BYTES + 1), str(file))


def parse(data: bytes, name: str) -> Document:
    """A document whose outline is sound. Its records are checked as they are merged."""
    if len(data) > MAX_BYTES:
        raise StickiesError(f"{name} is larger than {MAX_BYTES >> 20} MB.", "Check that it is the right file.")
    try:
        document = json.loads(sure_text(data, name))
    except (ValueError, RecursionError) as error:
        raise StickiesError(f"{name} is not valid JSON ({error}).", "Repair it, or choose another file.") from None
    if not isinstance(document, dict) or not isinstance(document.get("stickies"), list):
        raise StickiesError(f'{name} has no "stickies" list, so `stickies export` did not write it.', "Choose another.")
    meta = document.get("meta")
    version = meta.get("schema_version", SCHEMA_VERSION) if isinstance(meta, dict) else SCHEMA_VERSION
    if str(version).strip().removesuffix(".0") not in map(str, range(SCHEMA_VERSION + 1)):
        raise StickiesError(
            f"{name} has schema version {version!r:.20} and this release reads {SCHEMA_VERSION}.", "Upgrade Stickies."
        )
    return document


def serialise(document: Document) -> bytes:
    """A document as the bytes of its file."""
    return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def export(db: sqlite3.Connection, previous: Document | None = None) -> Document:
    """The whole store. Top-level keys of `previous` that this release does not know are carried over."""
    document: Document = {"meta": {"schema_version": SCHEMA_VERSION, "generator": "stickies"}, "stickies": []}
    document.update((key, found) for key, section in SECTIONS.items() if (found := section.export(db)))
    return document | dict(sorted(unknown_keys(previous or {}).items()))


def export_file(store_file: str, file: Path) -> Document:
    """Export to a file. One that is there already must be an export, so that a mistyped name destroys nothing."""
    if file.exists() and not file.is_file():
        raise StickiesError(f"{file} is not an ordinary file.", "Name one, or use `-f -` for standard output.")
    previous = load(file) if file.is_file() and file.stat().st_size else None
    with database.reading(store_file) as db:
        document = export(db, previous)
    make_folder(file.parent, private=True)
    write_if_changed(file, serialise(document), mode=None if file.exists() else 0o600)
    return document


def unknown_keys(document: Document) -> Document:
    """The parts of a document that this release does not know."""
    return {key: value for key, value in document.items() if key != "meta" and key not in SECTIONS}


def merge(db: sqlite3.Connection, document: Document, tally: Tally) -> None:
    """Merge a document into the store, and add what happened to the tally."""
    for key, section in SECTIONS.items():
        if isinstance(document.get(key), list):
            section.merge(db, document[key], tally)


class _NoteList(NamedTuple):
    """One kind of note in the document: its key, how a store gives the notes, and how a record is read."""

    key: str
    select: Callable[[sqlite3.Connection, store.Selection], Sequence[Note]]
    read: Callable[[object], Note]

    def export(self, db: sqlite3.Connection) -> list[Any]:
        notes = sorted(self._stored(db).values(), key=lambda note: (note.created_at, note.id))
        return [note.stored_record() for note in notes]

    def merge(self, db: sqlite3.Connection, found: list[Any], tally: Tally) -> None:
        notes = self._stored(db)
        changed: dict[str, Note] = {}
        for theirs in _sound(self.key, found, lambda record: self._unless_misdated(record, notes), tally):
            ours = notes.get(theirs.id)
            if ours and winner(ours, theirs) is ours:
                tally.unchanged += 1
                continue
            tally.added += ours is None
            tally.updated += ours is not None
            notes[theirs.id] = changed[theirs.id] = theirs
        store.save(db, changed.values())

    def _stored(self, db: sqlite3.Connection) -> dict[str, Note]:
        return {note.id: self._as_imported(note) for note in self.select(db, store.Selection())}

    def _as_imported(self, note: Note) -> Note:
        """The note as another machine will store it. Any difference would have the two commit in turn for ever."""
        try:
            return self.read(note.stored_record())
        except Refused:  # It is exported as it is, and whoever imports it is told.
            return note

    def _unless_misdated(self, record: object, stored: dict[str, Note]) -> Note:
        """The record's note. One that loses only because it is dated far in the future is refused, to say so."""
        theirs = self.read(record)
        ours = stored.get(theirs.id)
        is_misdated = believed(theirs.updated_at) != theirs.updated_at
        if is_misdated and ours and ours.updated_at < theirs.updated_at and winner(ours, theirs) is ours:
            raise Refused(f"It is dated {theirs.updated_at[:10]}, so the version here was kept.", "Check that clock.")
        return theirs


def _read_triggered(record: object) -> Note:
    from sticky_links.triggers.checks import from_record  # It loads the regex package, which most stores never need.

    return from_record(record)


def _export_handoff(db: sqlite3.Connection) -> list[Any]:
    return [record.exported() for record in records.everything(db)]


def _merge_handoff(db: sqlite3.Connection, found: list[Any], tally: Tally) -> None:
    theirs = list(_sound("handoff", found, records.checked, tally))
    added, updated = records.merge(db, theirs)
    tally.added += added
    tally.updated += updated
    tally.unchanged += len(theirs) - added - updated


def _sound(key: str, found: list[Any], read: Callable[[object], Item], tally: Tally) -> Iterator[Item]:
    """The records that can be read. Each of the others is named in the tally."""
    for position, record in enumerate(found, 1):
        try:
            yield read(record)
        except Refused as reason:
            tally.skip(key, position, record, reason)


SECTIONS: dict[str, ExportedList | _NoteList] = {
    "stickies": _NoteList("stickies", store.select, read_record),
    "triggered_notes": _NoteList("triggered_notes", store.select_triggered, _read_triggered),
    "handoff": ExportedList(_export_handoff, _merge_handoff),
}
# The Node program drops these whenever it rewrites the document.
OUR_KEYS = ("triggered_notes", "handoff")
