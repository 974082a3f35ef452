"""A board joined with its project's notes, showing as much of them as the surface may."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from flowboard.layouts.registry import first_location
from stickies import cache, settings
from stickies.services.notes.reader import NoteReader
from stickies.services.project.project import Project
from sticky_links.apple.names import CATEGORY

if TYPE_CHECKING:
    from collections.abc import Sequence

    from flowboard.items import OpenItem
    from flowboard.model import Activity, Board
    from renderers.inbox import Present
    from renderers.view import View
    from sticky_links.links import Links
    from sticky_links.portable.note import Note

# `committed` is the default for files: only repo-mode notes, which are as public as the repository already.
Showing = Literal["none", "committed", "counts", "text"]


def shown_notes(book: NoteReader, showing: Showing, project: Project | None = None) -> list[Note]:
    """The notes that a surface may tell of. The links that they have lost go to `book.problems`."""
    if showing == "none":
        return []
    if showing == "committed":
        return _followed(book, book.committed(), project)
    notes = _followed(book, book.read(include_global=False), project)
    if not settings.APPLE_LINKS.on():
        return notes
    from stickies.services.notes.apple import card_notes

    return notes + card_notes(book)


def _followed(book: NoteReader, notes: list[Note], project: Project | None) -> list[Note]:
    if not notes:
        return notes
    from stickies.services.notes.renumbering import followed_with_warnings

    return followed_with_warnings(book, notes, project)


def view_with(
    board: Board,
    notes: list[Note],
    showing: Showing = "text",
    activity: Activity | None = None,
    present: Present | None = None,
) -> View:
    """The view of a board, with these notes linked to its phases."""
    from flowboard.agenda import NOTHING_KNOWN
    from renderers.view import View

    activity = activity or NOTHING_KNOWN
    if not notes:
        return View(board, activity=activity, present=present, memo=cache.shared_answer)
    from sticky_links.links import link_notes

    links = link_notes(board, (note for note in notes if note.category != CATEGORY))
    by_phase = dict(links.by_phase)
    if apple_notes := [note for note in notes if note.category == CATEGORY]:
        from sticky_links.apple.cards import quotes_by_phase

        for phase_id, quotes in quotes_by_phase(board, apple_notes).items():
            by_phase[phase_id] = (*by_phase.get(phase_id, ()), *quotes)
    linked = {note.id for found in by_phase.values() for note in found}
    unlinked = [note for note in notes if note.id not in linked]
    return View(
        board,
        by_phase,
        () if showing == "counts" else None,
        unlinked=unlinked,
        task_notes=_by_task(board, notes, links),
        activity=activity,
        present=present,
        memo=cache.shared_answer,
    )


def _by_task(board: Board, notes: list[Note], links: Links) -> dict[str, list[Note]]:
    """The notes of each task, and those about a whole card, which may be its own task.

    Where a shipped plan has the id of a later one, its notes are only its phase's.
    """
    if not (links.tasks_by_note or links.subjects):
        return {}
    owners = {task.id: task for card in sorted(board.phases, key=lambda card: not card.shipped) for task in card.plans}
    found: dict[str, list[Note]] = {}
    for note in notes:
        tasks = [task.id for task in links.tasks(note.id) if owners[task.id] is task]
        for name in (*tasks, *links.subjects.get(note.id, ())):
            found.setdefault(name, []).append(note)
    return found


def view_of(board: Board, book: NoteReader, showing: Showing = "text") -> View:
    """The view for one surface. A store that cannot be read leaves a message in `book.problems`, and no notes."""
    return view_with(board, shown_notes(book, showing), showing)


def live_view(
    project: Project, board: Board, book: NoteReader, showing: Showing = "text", host: str | None = None
) -> View:
    """The view for a surface that is not committed, which also knows of the latest work and of the `host`."""
    from stickies.services.project.activity import activity_of

    notes, activity = shown_notes(book, showing, project), activity_of(project, host=host)
    return view_with(board, notes, showing, activity, present_of(project.root, board, book))


def present_of(root: str, board: Board, book: NoteReader) -> Present:
    """What a private surface knows besides the project's own notes."""
    from renderers.inbox import Past, Present

    def pasts(items: Sequence[OpenItem]) -> dict[str, Past]:
        from stickies.services.project.pasts import pasts_of

        return pasts_of(root, board, items)

    return Present(book.now, NoteReader(None, book.now).read(), pasts, book.unread)


def view_without_plan(root: str, book: NoteReader) -> View:
    """The live view of a folder that has no plan: a board with no cards, and the notes."""
    from flowboard.model import Activity
    from stickies.services.project.snoozes import snoozes_of

    project = Project(root, first_location())
    board = project.layout.board_without_plan(project.location, project.title())
    notes = book.read(include_global=False)
    return view_with(board, notes, "text", Activity(snoozes=snoozes_of(root)), present_of(root, board, book))


def notes_key(notes: list[Note]) -> list[object]:
    """All that a view can show of these notes, as plain data on which to cache what is made of it."""
    return [(it.id, it.category, it.importance, it.content, it.tags, it.pins, it.meanings) for it in notes]
