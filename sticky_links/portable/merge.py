"""Which version of a note wins, whatever the order in which versions meet."""

from __future__ import annotations

from datetime import datetime, timedelta

from .note import Note
from .rules import LIFETIME_DAYS, OVERDUE_FOR
from .times import believed, shifted

_FINALITY = {"stale": 1, "dismissed": 2}


def winner(one: Note, other: Note, now: datetime | None = None) -> Note:
    """The version that a person changed last. In a tie a dismissal wins, and then the fields decide.

    A change that is stamped far in the future counts as the note's first.
    """
    return one if one == other else max(one, other, key=lambda note: _rank(note, now))


def _rank(note: Note, now: datetime | None) -> tuple[str, int, str, str]:
    touched = max(believed(note.created_at, now), believed(_last_touched(note), now))
    return touched, _FINALITY.get(note.status, 0), note.updated_at, ascii(note)


def _last_touched(note: Note) -> str:
    """When a person last changed the note. The Node program also restamps one when it expires."""
    if note.status != "stale":
        return note.updated_at
    days = LIFETIME_DAYS.get(note.category)
    if not days or not note.expires_at or (note.due_at and note.expires_at == shifted(note.due_at, OVERDUE_FOR)):
        return note.created_at
    return shifted(note.expires_at, timedelta(days=-days))
