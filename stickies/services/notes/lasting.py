"""Which blockers are on work that is still open, and so outlast their week."""

from __future__ import annotations

from collections.abc import Sequence

from flowboard.errors import NoRoadmap, StickiesError
from stickies.services.notes.renumbering import followed
from stickies.services.project.lifetime import whole_board
from stickies.services.project.project import find_project
from sticky_links.links import Links, link_notes
from sticky_links.mentions import ids_named, task_mentions
from sticky_links.portable.note import Note


def on_open_work(folder: str, notes: Sequence[Note]) -> list[Note]:
    """Those that link to an unfinished card or task of the board at a folder.

    While the board cannot be read, any that seems to name one counts: a broken file must hide no blocker.
    """
    try:
        links = link_notes(whole_board(find_project(folder)), followed(folder, list(notes)))
    except NoRoadmap:
        return []
    except (StickiesError, OSError):
        return [note for note in notes if ids_named(note) or task_mentions(note)]
    return [note for note in notes if _is_on_open_work(note, links)]


def _is_on_open_work(note: Note, links: Links) -> bool:
    has_open_card = any(card.column != "done" for card in links.phases(note.id))
    return has_open_card or any(not task.done for task in links.tasks(note.id))
