"""sticky-note-mcp's `sticky_notes.jsonl`, which is read and never written.

That program's default folders are read only when they are named, so that a cloned repository cannot plant notes.
"""

import json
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


def is_legacy_file(data: bytes, name: str) -> bool:
    """Whether a file is sticky-note-mcp's: by its name, or else by its keys, which an export does not have."""
    if name.lower().endswith(".jsonl"):
        return True
    start = data[:20_000].decode(json.detect_encoding(data), "replace")
    return '"context_regex"' in start and '"message"' in start and '"triggered_notes"' not in start


def parse(data: bytes, name: str) -> LegacyNotes:
    """Read the file's notes, and name the lines that are skipped. Where an id was used again, its last line counts."""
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
