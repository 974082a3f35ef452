"""A board joined with its project's notes, showing as much of them as the surface may."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Literal

from flowboard.errors import NoRoadmap
from stickies import settings
from stickies.services.notes.reader import NoteReader
from stickies.services.project.project import Project, load_board
from sticky_links.apple.names import CATEGORY

if TYPE_CHECKING:
    from flowboard.files.disk import DiskFiles
    from flowboard.model import Activity, Board
    from renderers.view import View
    from sticky_links.portable.note import Note

# `committed` is the default for files: only repo-mode notes, which are as public as the repository already.
Showing = Literal["none", "committed", "counts", "text"]

_SIGNS_OF_SHIPPING = ("milestones", "MILESTONES.md")


def shown_notes(book: NoteReader, showing: Showing) -> list[Note]:
    """The notes that a surface may tell of."""
    if showing == "none":
        return []
    if showing == "committed":
        return _followed(book, book.committed())
    notes = _followed(book, book.read(include_global=False))
    if not settings.APPLE_LINKS.on():
        return notes
    from stickies.services.notes.apple import card_notes

    return notes + card_notes(book)


def _followed(book: NoteReader, notes: list[Note]) -> list[Note]:
    if not (notes and book.scope):
        return notes
    from stickies.services.notes.renumbering import followed

    return followed(book.scope.folder, notes)


def view_with(board: Board, notes: list[Note], showing: Showing = "text", activity: Activity | None = None) -> View:
    """The view of a board, with these notes linked to its phases."""
    from flowboard.agenda import NOTHING_KNOWN
    from renderers.view import View

    activity = activity or NOTHING_KNOWN
    if not notes:
        return View(board, activity=activity)
    from sticky_links.links import link_notes

    by_phase = dict(link_notes(board, (note for note in notes if note.category != CATEGORY)).by_phase)
    if apple_notes := [note for note in notes if note.category == CATEGORY]:
        from sticky_links.apple.cards import quotes_by_phase

        for phase_id, quotes in quotes_by_phase(board, apple_notes).items():
            by_phase[phase_id] = (*by_phase.get(phase_id, ()), *quotes)
    linked = {note.id for found in by_phase.values() for note in found}
    unlinked = [note for note in notes if note.id not in linked]
    return View(board, by_phase, () if showing == "counts" else None, unlinked=unlinked, activity=activity)


def view_of(board: Board, book: NoteReader, showing: Showing = "text") -> View:
    """The view for one surface. A store that cannot be read leaves a message in `book.problems`, and no notes."""
    return view_with(board, shown_notes(book, showing), showing)


def live_view(project: Project, board: Board, book: NoteReader, showing: Showing = "text") -> View:
    """The view for a surface that is not committed, which also knows of the latest work and of the host."""
    from stickies.services.project.activity import activity_of

    return view_with(board, shown_notes(book, showing), showing, activity_of(project))


def board_even_between_milestones(project: Project, files: DiskFiles | None = None) -> Board:
    """The project's board or, where its roadmap has been archived and no new one written, one with no phases."""
    listing = files or project.files()
    try:
        return load_board(project, listing)
    except NoRoadmap:
        signs = (os.path.join(project.root, project.base, name) for name in _SIGNS_OF_SHIPPING)
        if project.has_tasks or not any(map(os.path.exists, signs)):
            raise
    from flowboard.layouts.gsd.board.reader import read_without_roadmap
    from stickies.services.project.lifetime import board_with_totals

    try:
        return board_with_totals(project, listing)
    except NoRoadmap:  # No archive names a milestone.
        return read_without_roadmap(listing, project.name)


def notes_key(notes: list[Note]) -> list[object]:
    """All that a view can show of these notes, as plain data on which to cache what is made of it."""
    return [(note.id, note.category, note.importance, note.content, note.tags, note.pins) for note in notes]
