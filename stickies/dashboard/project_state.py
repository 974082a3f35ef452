"""One project as the dashboard holds it: read once for each change, however many pages ask."""

from __future__ import annotations

import os
import threading
from functools import cached_property
from pathlib import Path

from flowboard.edit.backups import Operation, RoadmapBackups
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.model import Board, Column
from renderers.view import View
from stickies.services import editing
from stickies.services.notes.notebook import Notebook
from stickies.services.project.lifetime import load_life
from stickies.services.project.project import PLANNING, Project, find_project, load_board
from stickies.services.views import live_view

RECENT_MOVES = 5


class NoWorkstream(StickiesError):
    """The project has several boards, and nothing says which one is meant."""


class Reading:
    """A board, the same with its archived phases, and the moves that it would refuse."""

    def __init__(self, project: Project, files: DiskFiles) -> None:
        self.project = project
        self.board, self.whole = load_life(project, files)
        if self.board.has_roadmap and not self.board.revision:  # It names no phase, and the reader says why.
            self.board = load_board(project, files)

    @cached_property
    def objections(self) -> dict[str, dict[Column, str]]:
        return editing.objections(self.project) if self.board.has_roadmap else {}

    def recent_moves(self) -> list[Operation]:
        """The latest writes to this roadmap, newest first, whoever made them."""
        try:
            operations = RoadmapBackups(Path(self.project.root)).operations()
        except (StickiesError, OSError):  # A move says what is wrong with the backups.
            return []
        own = (it for it in operations if f"{it.roadmap}/".startswith(f"{self.board.roadmap}/"))
        return [it for it in own if it.state != "pending"][:RECENT_MOVES]


class ProjectState:
    def __init__(self, root: str, workstream: str | None) -> None:
        self.root, self.workstream = root, workstream
        self.name = os.path.basename(root) or root
        self._lock = threading.Lock()
        self._last: tuple[object, Reading] | None = None

    def project(self) -> Project:
        """Raises NoRoadmap for a project that has only notes: a board further up must not stand in for its own."""
        try:
            found = find_project(self.root, self.workstream)
        except StickiesError as error:
            if isinstance(error, NoRoadmap) or self.workstream or not (names := workstreams(self.root)):
                raise
            raise NoWorkstream("No workstream is active.", f"Choose one of: {', '.join(names)}.") from error
        if found.root != self.root:
            raise NoRoadmap(f"{self.root} has no roadmap.")
        return found

    def reading(self) -> Reading:
        project = self.project()
        with self._lock:
            files = project.files()
            key = (project.source, files.fingerprint())
            if not self._last or self._last[0] != key:
                self._last = (key if files.settled() else None, Reading(project, files))
            return self._last[1]

    def board_if_any(self) -> Board | None:
        """The lifetime board, for pages that work without one. The board's own page says what is wrong with it."""
        try:
            return self.reading().whole
        except (StickiesError, OSError):
            return None

    def notebook(self) -> Notebook:
        return Notebook(self.root, origin="dashboard")

    def view(self) -> View:
        reading = self.reading()
        return live_view(reading.project, reading.board, self.notebook())

    def view_if_any(self) -> View | None:
        return self.view() if self.board_if_any() else None


def workstreams(root: str) -> list[str]:
    """The names of a project's workstreams."""
    return sorted(path.name for path in Path(root, PLANNING, "workstreams").glob("*") if path.is_dir())
