"""Repo-mode's `.stickies/notes.json`: its records, and how two branches' copies merge.

It has `version`, which the Node program leaves out, and `notes`. Each has `id`, `content`, `category`, `importance`,
`tags`, `created` and `dismissed`. A closed one adds `dismissed_at`, and a duplicate `collapsed`. There is no place for
a reason, an expiry or a due date.
"""

from __future__ import annotations

import json

from . import rules
from .errors import Refused
from .note import Note, check_id
from .paths import FOLDER, STORE
from .times import EPOCH, believed, restamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

MIRROR = f"{FOLDER}/NOTES.md"
VERSION = 1
MAX_BYTES = 16 * 1024 * 1024

# The dismiss reason of a note that was closed only because another says the same.
COLLAPSED = "duplicate"


class Contents:
    """A file's good notes, and each record that is not one with the reason why."""

    def __init__(self, notes: list[Note], faulty: list[tuple[object, str]], other_keys: dict[str, Any]) -> None:
        self.notes, self.faulty, self.other_keys = notes, faulty, other_keys
        # By id and cleaned text, the text as the file has it: saving one note must not rewrite another.
        self.written: dict[tuple[str, str], str] = {}


def parse(data: bytes, name: str = STORE) -> Contents:
    """Read the file. An empty or broken one is refused, so that it is never taken for "no notes" and overwritten."""
    if len(data) > MAX_BYTES:
        raise Refused(f"{name} is larger than {MAX_BYTES >> 20} MB.", "Remove old dismissed notes from it.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name} is not valid JSON ({error}).", "Repair it, or restore it with git.") from None
    if not isinstance(document, dict) or not isinstance(document.get("notes"), list):
        raise Refused(f'{name} has no "notes" list.', "Repair it, or restore it with git.")
    if document.pop("version", VERSION) != VERSION:
        raise Refused(f"{name} is from a newer Stickies.", "Upgrade, then run `stickies init-repo` again.")
    contents = Contents([], [], document)
    for position, record in enumerate(document.pop("notes"), 1):
        try:
            note = _note(record)
            contents.notes.append(note)
            contents.written[note.id, note.content] = record["content"]
        except Refused as error:
            contents.faulty.append((record, f"Skipped note {position} of {name}: {error}"))
    return contents


def serialise(contents: Contents) -> bytes:
    """The file's bytes. Faulty records stay in it for a person to repair."""
    notes = (
        note.replace(content=contents.written.get((note.id, note.content), note.content)) for note in contents.notes
    )
    records = [*map(_record, notes), *(record for record, _ in contents.faulty)]
    text = json.dumps({"version": VERSION, **contents.other_keys, "notes": records}, indent=2, ensure_ascii=False)
    return f"{text}\n".encode("utf-8", "backslashreplace")


def duplicate_key(note: Note) -> tuple[str, str]:
    """What two notes have in common if they count as one: their category and their wording."""
    return note.category, wording(note.content)


def wording(content: str) -> str:
    """A note's text without its letter case and spacing."""
    return " ".join(content.lower().split())


def merge(base: Iterable[Note], incoming: Iterable[Note]) -> list[Note]:
    """The union by id. The base's wording wins, a dismissal always wins, and no two open notes say the same."""
    by_id: dict[str, Note] = {}
    for note in (*base, *incoming):
        kept = by_id.setdefault(note.id, note)
        if _finality(note) > _finality(kept):
            by_id[note.id] = _dismissed(kept, note.updated_at, note.dismiss_reason)
    dismissed_at = _last_dismissals(by_id.values())
    merged: list[Note] = []
    seen: set[tuple[str, str]] = set()
    for note in sorted(by_id.values(), key=lambda note: note.created_at):
        key = duplicate_key(note)
        if note.status == "dismissed":
            merged.append(note)
        elif note.created_at < dismissed_at.get(key, ""):
            merged.append(_dismissed(note, dismissed_at[key], None))
        else:
            merged.append(_dismissed(note, note.created_at, COLLAPSED) if key in seen else note)
            seen.add(key)
    return merged


def _last_dismissals(notes: Iterable[Note]) -> dict[tuple[str, str], str]:
    """When a person last dismissed each wording."""
    moments: dict[tuple[str, str], str] = {}
    for note in notes:
        if note.status == "dismissed" and note.dismiss_reason != COLLAPSED:
            key = duplicate_key(note)
            moments[key] = max(believed(note.updated_at), moments.get(key, ""))
    return moments


def _finality(note: Note) -> int:
    """How firmly a note is closed: not at all, as a duplicate, or by a person."""
    if note.status != "dismissed":
        return 0
    return 1 if note.dismiss_reason == COLLAPSED else 2


def _dismissed(note: Note, when: str, reason: str | None) -> Note:
    return note.replace(status="dismissed", updated_at=when, dismiss_reason=reason)


def _note(record: object) -> Note:
    if not isinstance(record, dict):
        raise Refused("It is not a JSON object.")
    note = Note(
        id=check_id(record.get("id")),
        content=rules.check_content(record.get("content")),
        category=rules.check_category(record.get("category")),
        importance=rules.check_importance(record.get("importance") or "P2"),
        tags=rules.clip_tags(record.get("tags")),
        created_at=restamp(record.get("created")) or EPOCH,
        source="auto",
        committed=True,
    )
    if not _is_true(record.get("dismissed")):
        return note
    reason = COLLAPSED if _is_true(record.get("collapsed")) else None
    return _dismissed(note, restamp(record.get("dismissed_at")) or note.created_at, reason)


def _is_true(value: object) -> bool:
    """Whether a flag is set. The file is edited by hand, where "false" in quotes must not count as true."""
    return str(value).strip().lower() in ("true", "1", "yes")


def _record(note: Note) -> dict[str, Any]:
    record = {name: note.record()[name] for name in ("id", "content", "category", "importance", "tags")}
    record.update(created=note.created_at, dismissed=note.status == "dismissed")
    if note.status == "dismissed":
        record["dismissed_at"] = note.updated_at
        if note.dismiss_reason == COLLAPSED:
            record["collapsed"] = True
    return record
