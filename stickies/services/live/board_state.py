"""A project's board as a running server holds it between two changes."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from flowboard.edit.standing import Standing
from flowboard.errors import StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.model import Column
from stickies.services import editing
from stickies.services.project.lifetime import load_life
from stickies.services.project.project import Project, load_board

RECENT_MOVES = 5


class BoardState:
    """A board, the same with its archived phases, and the moves that it would refuse."""

    def __init__(self, project: Project, files: DiskFiles) -> None:
        self.project = project
        self.board, self.whole = load_life(project, files)
        if self.board.has_roadmap and not self.board.revision:  # It names no phase, and the reader says why.
            self.board = load_board(project, files)

    @cached_property
    def objections(self) -> dict[str, dict[Column, str]]:
        return editing.objections(self.project) if self.board.has_roadmap else {}

    def recent_moves(self) -> list[Standing]:
        """The latest writes to this roadmap, by anyone, newest first. Those that are gone hide none that stands."""
        try:
            every = (it for it in editing.backups(self.project) if it.state != "pending")
            latest = list(islice(every, RECENT_MOVES))
            states = {it.state for it in latest}
            if "gone" in states and "applied" not in states:
                latest += islice((it for it in every if it.state == "applied"), 1)
            return latest
        except (StickiesError, OSError):  # A move says what is wrong with the backups.
            return []
