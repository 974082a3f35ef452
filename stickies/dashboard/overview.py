"""Notes with their phases, and projects in brief: what a page and its API route both tell."""

from __future__ import annotations

import os

from flowboard.errors import NoRoadmap, StickiesError
from renderers.html.notes import ListedNote, ProjectSummary, unknown_phases
from stickies.dashboard.project_state import NoWorkstream, ProjectState
from stickies.services.notes.notebook import Notebook
from stickies.services.notes.renumbering import followed
from stickies.services.project.activity import activity_of, waiting_in
from stickies.services.project.project import workstreams_in
from stickies.services.views import view_with
from sticky_links.links import Links, link_notes


def listed_notes(
    state: ProjectState,
    book: Notebook,
    *,
    query: str = "",
    everywhere: bool = False,
    closed: bool = False,
    triggered: bool = False,
) -> list[ListedNote]:
    """The notes to list, with their phases. With `closed`, the dismissed and expired notes alone, the latest first."""
    notes = book.search(query, everywhere=everywhere, closed=closed, triggered=triggered)
    if closed:
        notes = [note for note in notes if note.state(book.now) != "active"]
        notes.sort(key=lambda note: note.updated_at, reverse=True)
    board = state.board_if_any()
    links = link_notes(board, followed(state.root, list(filter(book.owns, notes)))) if board else Links()
    return [
        ListedNote(note, links, "", unknown_phases(board, note, links.phases(note.id)))
        if book.owns(note)
        else ListedNote(note, links, os.path.basename(note.project_path or ""))
        for note in notes
    ]


def summary(state: ProjectState) -> ProjectSummary:
    """A project in brief, for the page of all projects."""
    book = state.notebook()
    found = ProjectSummary(state.root, state.name, book.read(include_global=False), book.now)
    try:
        loaded = state.board_state()
        view = view_with(loaded.board, followed(state.root, found.notes), activity=activity_of(loaded.project))
        return found._replace(view=view, workstreams=view.activity.workstreams)
    except NoRoadmap:
        return found
    except NoWorkstream as error:
        return found._replace(trouble=error.cause, workstreams=waiting_in(workstreams_in(state.root)))
    except (StickiesError, OSError) as error:
        return found._replace(trouble=str(error))
