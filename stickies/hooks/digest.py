"""What a session starts with: the notes, where the board stands and the saved progress."""

from __future__ import annotations

from flowboard.errors import NoRoadmap, StickiesError
from stickies.hooks.handoff import digest_lines
from stickies.hooks.host_input import host_session
from stickies.hooks.repo_hooks import shows_committed_notes
from stickies.services.blockers import blockers_key, blockers_of, view_with_blockers
from stickies.services.notes.notebook import Notebook
from stickies.services.project.activity import activity_key
from stickies.services.project.host import HostSession
from stickies.services.project.project import Project, find_project
from sticky_links.portable.committed import duplicate_key
from sticky_links.portable.digest import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from flowboard.files.disk import DiskFiles
    from stickies.hooks.host_input import Event
    from stickies.hooks.reply import Reply
    from sticky_links.portable.note import Note

    Sections = list[tuple[str, list[str]]]


def session_digest(event: Event, folder: str, reply: Reply) -> str:
    """The text that a session starts with. A part that fails is left out, and `reply` says why."""
    book = Notebook(folder)
    found = {
        "Board": reply.attempt("read the board", lambda: board_lines(folder, host_session(event), blockers_of(book))),
        "Saved progress": reply.attempt("read the saved progress", lambda: digest_lines(folder)),
    }
    sections = [(title, lines) for title, lines in found.items() if lines]
    text = _without_committed(book, sections) if shows_committed_notes(event, folder) else book.digest(sections)
    reply.problems += dict.fromkeys(book.problems)
    return text


def _without_committed(book: Notebook, sections: Sections) -> str:
    """The digest without the committed notes, which repo-mode shows. It still tells which of them are overdue."""
    committed = {duplicate_key(note): note.id for note in book.committed()}
    notes = book.read()
    late = [
        f"- id {committed[duplicate_key(note)]}, due {note.due_at}"
        for note in notes
        if note.overdue(book.now) and duplicate_key(note) in committed
    ]
    others = [note for note in notes if duplicate_key(note) not in committed]
    if late:
        sections = [("Overdue among the committed notes", late), *sections]
    return digest(others, book.now, sections=sections)


def board_lines(folder: str, session: HostSession | None = None, blockers: Sequence[Note] = ()) -> list[str]:
    """Where the board stands, cached: nothing without a roadmap, and the reason for one that cannot be read."""

    def lookup() -> list[str]:
        project = find_project(folder, session=session)
        files = project.files()
        activity = activity_key(project, files, session[0] if session else None)
        lines: list[str] = project.remember(
            "digest",
            files,
            lambda: _or_reason(lambda: _read_board(project, files, activity, blockers)),
            activity,
            blockers_key(blockers),
            project.title(),
        )
        return lines

    return _or_reason(lookup)


def _or_reason(lines: Callable[[], list[str]]) -> list[str]:
    try:
        return lines()
    except NoRoadmap:
        return []
    except StickiesError as error:
        from renderers.text import plain

        return [plain(f"The board cannot be read. {error}")]


def _read_board(project: Project, files: DiskFiles, activity: dict[str, Any], blockers: Sequence[Note]) -> list[str]:
    from flowboard.model import Activity
    from renderers.agent.board import board_digest
    from stickies.services.project.lifetime import board_even_between_milestones

    board = board_even_between_milestones(project, files)
    return board_digest(view_with_blockers(project.root, board, blockers, Activity(**activity)))
