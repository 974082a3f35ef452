"""Finding notes by their words, or by the start of an id."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from .errors import Refused
from .note import Note

_CANDIDATES_SHOWN = 5


def folded(text: str) -> str:
    """The text without letter case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def matching(notes: Iterable[Note], query: str) -> list[Note]:
    """The notes that hold every word of the query in their text, tags or category."""
    words = folded(query).split()
    texts = ((note, folded(" ".join([note.content, note.category, *(f"#{t}" for t in note.tags)]))) for note in notes)
    return [note for note, text in texts if all(word in text for word in words)]


def by_id(notes: Iterable[Note], typed: str) -> Note:
    """The note with this id, or the only one whose id starts with it."""
    starting = [note for note in notes if typed and note.id.lower().startswith(typed.lower())]
    found = [note for note in starting if note.id == typed][:1] or starting
    if not found:
        raise Refused(f"No sticky has the id {typed!r:.60}.", "Copy it from the list of notes.")
    if len(found) > 1:
        listed = "".join(f"\n  {note.id}  {note.content:.50}" for note in found[:_CANDIDATES_SHOWN])
        raise Refused(f"{len(found)} ids start with {typed!r}.", f"Type more of the one you mean:{listed}")
    return found[0]
