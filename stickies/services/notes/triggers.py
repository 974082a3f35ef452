"""Which triggered notes a conversation has earned, and showing each to it once."""

from __future__ import annotations

from collections.abc import Sequence

from stickies import settings
from stickies.services.notes.notebook import Notebook
from sticky_links import database
from sticky_links.triggers import surfaced
from sticky_links.triggers.matching import Hit
from sticky_links.triggers.note import Triggered


def unshown(notes: Sequence[Triggered], conversation: str) -> list[Triggered]:
    """The notes that this conversation has not been shown yet."""
    with database.reading(settings.store_file()) as db:
        shown = surfaced.shown(db, conversation)
    return [note for note in notes if note.id not in shown]


def claim(book: Notebook, conversation: str, hits: Sequence[Hit]) -> list[Hit]:
    """The hits that nobody else has shown to this conversation meanwhile. From now on they count as shown."""
    if not hits:
        return []
    with database.writing(settings.store_file(), book.problems.append) as db:
        return [hit for hit in hits if surfaced.claim(db, conversation, hit.note.id)]


def phases(book: Notebook, hits: Sequence[Hit]) -> dict[str, list[str]]:
    """By note id, the phases that it links to and where each stands now: `6 Offline charts (Doing)`."""
    own = [hit.note for hit in hits if book.owns(hit.note)]
    if not own or not book.scope:
        return {}
    from stickies.services.project.optional_board import NO_LINKS, board_or_none

    board = board_or_none(book.scope.folder, book.problems.append, NO_LINKS)
    if board is None:
        return {}
    from flowboard.model import COLUMN_NAMES
    from renderers.wording.cards import label
    from stickies.services.notes.renumbering import followed
    from sticky_links.links import link_notes

    linked = link_notes(board, followed(book.scope.folder, [*own])).by_note
    return {key: [f"{label(it, 60)} ({COLUMN_NAMES[it.column]})" for it in found[:5]] for key, found in linked.items()}
