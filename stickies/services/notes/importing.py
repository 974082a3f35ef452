"""Bringing notes into the store: from an exported file, or from Apple Stickies."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.notes.notebook import Notebook
from sticky_links import database, export_format
from sticky_links.apple.packages import AppleNote
from sticky_links.portable import rules
from sticky_links.portable.errors import Refused
from sticky_links.portable.note import Note
from sticky_links.triggers import legacy

IMPORT_TAG = "apple-stickies"


def copy_apple_note(
    book: Notebook, note: AppleNote, lines: slice | None, *, category: str, importance: str, tags: Iterable[str]
) -> tuple[Note, bool]:
    """Copy a note, or some of its lines. Returns the stored note and whether it is new. Text is never cut to fit."""
    every_line = note.content.split("\n")
    try:
        content = rules.check_content(" ".join(" ".join(every_line[lines or slice(None)]).split()))
    except Refused as error:
        fix = "Write a sticky with `stickies add` instead."
        if len(every_line) > 1:
            fix = f"Choose among its lines, 1-{len(every_line)}, with --lines."
        raise StickiesError(error.cause, fix) from error
    for stored in book.read(include_global=book.scope is None):
        if stored.content == content and IMPORT_TAG in stored.tags:
            return stored, False
    return book.add(content, category=category, importance=importance, tags=[IMPORT_TAG, *tags]), True


def merge_file(data: bytes, name: str, warn: Callable[[str], None]) -> export_format.Tally:
    """Merge an export, or sticky-note-mcp's file, into the store, and count what became of its records."""
    tally = export_format.Tally()
    if legacy.is_legacy_file(data, name):
        notes, tally.skipped = legacy.parse(data, name)
        document = {"triggered_notes": [note.record() for note in notes]}
    else:
        document = export_format.parse(data, name)
    with database.writing(settings.store_file(), warn) as db:
        export_format.merge(db, document, tally)
    return tally
