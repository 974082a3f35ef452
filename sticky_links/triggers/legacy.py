"""sticky-note-mcp's `sticky_notes.jsonl`, which is read and never written."""

from __future__ import annotations

from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import split_lines, sure_text
from sticky_links.portable.errors import Refused
from sticky_links.triggers.note import Triggered

FILE = "sticky_notes.jsonl"
MAX_BYTES = 32 * 1024 * 1024


class LegacyNotes(NamedTuple):
    notes: list[Triggered]
    skipped: list[str]


def is_one(data: bytes, name: str) -> bool:
    """By its name, or else by its keys, which an export does not have."""
    if name.lower().endswith(".jsonl"):
        return True
    start = data[:20_000].replace(b"\0", b"")
    return b'"context_regex"' in start and b'"message"' in start and b'"triggered_notes"' not in start


def parse(data: bytes, name: str) -> LegacyNotes:
    """Where an id was used again, its last line counts."""
    from sticky_links.triggers.checks import from_line  # It loads the regex package.

    if len(data) > MAX_BYTES:
        raise StickiesError(f"{name} is larger than {MAX_BYTES >> 20} MB.", "Check that it is the right file.")
    notes, skipped = {}, []
    for number, line in enumerate(split_lines(sure_text(data, name)), 1):
        try:
            if line.strip():
                note = from_line(line.lstrip("\ufeff"))
                notes[note.id] = note
        except Refused as reason:
            skipped.append(f"Skipped line {number} of {name}: {reason}")
    return LegacyNotes(list(notes.values()), skipped)
