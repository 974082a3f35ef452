"""One project as the dashboard holds it: read once for each change, however many pages ask."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.model import Board
from renderers.view import View
from stickies.services.inbox import Inbox, inbox_at
from stickies.services.live.board_state import BoardState
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import Project, find_project, workstreams_in
from stickies.services.projects.all_notes import WideNotebook
from stickies.services.views import live_view

# A page that is in sight is hardly ever further behind than this many changes.
EARLIER_BOARDS = 3


class NoWorkstream(StickiesError):
    """The project has several boards, and nothing says which one is meant."""


class ProjectState:
    """A project or one of its workstreams, with its board as it was last read."""

    def __init__(self, root: str, workstream: str | None) -> None:
        self.root, self.workstream = root, workstream
        self.name = os.path.basename(root) or root
        self._lock = threading.Lock()
        self._last: tuple[object, BoardState] | None = None
        self._boards: deque[Board] = deque(maxlen=EARLIER_BOARDS + 1)

    def project(self, find: Callable[..., Project] = find_project) -> Project:
        """The project. One that has only notes raises NoRoadmap: a board further up must not stand in for its own."""
        try:
            found = find(self.root, self.workstream)
        except StickiesError as error:
            if isinstance(error, NoRoadmap) or self.workstream or not (names := workstreams(self.root)):
                raise
            raise NoWorkstream("No workstream is active.", f"Choose one of: {', '.join(names)}.") from error
        if found.root != self.root:
            raise NoRoadmap(f"{self.root} has no roadmap.")
        return found

    def board_state(self) -> BoardState:
        project = self.project()
        with self._lock:
            files = project.files()
            key = (project.source, files.fingerprint())
            if not self._last or self._last[0] != key:
                self._last = (key if files.settled() else None, BoardState(project, files))
                if not self._boards or self._boards[-1].revision != self._last[1].board.revision:
                    self._boards.append(self._last[1].board)
            return self._last[1]

    def board_at(self, revision: str | None) -> Board | None:
        """The board that a page was drawn from, if that was lately."""
        with self._lock:
            return next((board for board in reversed(self._boards) if board.revision == revision), None)

    def board_if_any(self) -> Board | None:
        """The lifetime board, for pages that work without one. The board's own page says what is wrong with it."""
        try:
            return self.board_state().whole
        except (StickiesError, OSError):
            return None

    def notebook(self) -> Notebook:
        return WideNotebook(self.root, origin="dashboard")

    def inbox(self) -> Inbox:
        return inbox_at(self.root, self.project, self.notebook())

    def view(self) -> View:
        loaded = self.board_state()
        return live_view(loaded.project, loaded.board, self.notebook())

    def view_if_any(self) -> View | None:
        return self.view() if self.board_if_any() else None


def workstreams(root: str) -> list[str]:
    """The names of a project's workstreams."""
    return [stream.location.workstream for stream in workstreams_in(root)]
