"""The notes that are committed to the known projects. The store does not hold them, so each checkout is asked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from stickies.services.notes.notebook import Notebook
from stickies.services.notes.reader import NoteReader
from stickies.services.projects.known import known_roots
from sticky_links.portable.note import Note
from sticky_links.scope import find_scope


def committed_elsewhere(book: NoteReader, roots: Iterable[str], *, closed: bool = False) -> dict[str, list[Note]]:
    """By project, those that a book lacks. A note that several checkouts share is the first one's."""
    seen, found = {note.id for note in book.committed(closed=True)}, {}
    for root in roots:
        other = NoteReader(find_scope(root), book.now)
        if other.committed(closed=closed):
            notes = other.read(include_global=False, closed=closed)
            found[root] = [note for note in notes if note.committed and note.id not in seen]
            seen.update(note.id for note in found[root])
    return found


def dismiss_anywhere(book: Notebook, ids: Sequence[str], reason: str | None) -> list[Note]:
    """Close those of these notes that are open, whichever project has them, or none if one is unknown."""
    owners: dict[str, Notebook] = {}
    for root, notes in committed_elsewhere(book, known_roots(), closed=True).items():
        owners |= dict.fromkeys((note.id for note in notes), Notebook(root, now=book.now))
    wanted: dict[Notebook, list[str]] = {}
    for note_id in ids:
        owner = owners.get(note_id, book)
        if owner.find(note_id).status != "dismissed":
            wanted.setdefault(owner, []).append(note_id)
    closed = [note for owner, own in wanted.items() for note in owner.dismiss_all(own, reason)]
    book.problems += [problem for owner in wanted if owner is not book for problem in owner.problems]
    return closed
