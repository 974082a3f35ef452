"""Notes with their phases, and projects in brief: what a page and its API route both tell."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence

from flowboard.errors import StickiesError
from renderers.html.notes import ListedNote, ProjectSummary, unknown_phases
from renderers.project_briefs import own_needs
from renderers.projects import Brief
from stickies.dashboard.project_state import NoWorkstream, ProjectState
from stickies.services.notes.notebook import Notebook
from stickies.services.notes.renumbering import followed
from stickies.services.projects.opening import open_root
from stickies.services.projects.overview import overview
from sticky_links.links import Links, link_notes


def listed_notes(
    state: ProjectState,
    book: Notebook,
    *,
    everywhere: bool = False,
    closed: bool = False,
    triggered: bool = False,
) -> list[ListedNote]:
    """The notes to list, with their phases. With `closed`, the dismissed and expired notes alone, the latest first."""
    waiting = book.triggered(everywhere=everywhere, closed=closed) if triggered else []
    notes = [*book.read(everywhere=everywhere, closed=closed), *waiting]
    if closed:
        notes = [note for note in notes if note.state(book.now) != "active"]
        notes.sort(key=lambda note: note.updated_at, reverse=True)
    board = state.board_if_any()
    own = {note.id: note for note in notes if book.owns(note)}
    links = link_notes(board, followed(state.root, list(own.values()))) if board else Links()
    return [
        ListedNote(note, links, "", unknown_phases(board, note, links.phases(note.id)))
        if note.id in own
        else ListedNote(note, links, os.path.basename(note.project_path or ""))
        for note in notes
    ]


def summaries(states: Sequence[ProjectState]) -> list[ProjectSummary]:
    """Projects for the page of all projects, as and in the order that `stickies projects` lists them."""
    by_root = {state.root: state for state in states}
    return [_summary(by_root[brief.root], brief) for brief in overview(by_root).briefs]


def summary(state: ProjectState) -> ProjectSummary:
    """The same for one."""
    return summaries([state])[0]


def _summary(state: ProjectState, brief: Brief) -> ProjectSummary:
    book, unchosen = state.notebook(), _unchosen(state)
    first, *others = boards = open_root(state.root, book.now)
    needs = own_needs([each.view for each in boards])
    counts = Counter(view for view, need in needs if not need.note)
    streams = boards if unchosen else others
    return ProjectSummary(
        brief=brief,
        notes=book.read(include_global=False),
        now=book.now,
        view=first.view if first.project and not (first.trouble or unchosen) else None,
        trouble=brief.trouble or unchosen,
        needs_you=[need for view, need in needs if need.note or (view is first.view and not unchosen)],
        workstreams=[(each.workstream, None if each.trouble else counts[each.view]) for each in streams],
        is_gone=not os.path.isdir(state.root),
    )


def _unchosen(state: ProjectState) -> str | None:
    """That no workstream is active, if that is so."""
    try:
        state.project()
    except (StickiesError, OSError) as error:
        return error.cause if isinstance(error, NoWorkstream) else None
    return None
