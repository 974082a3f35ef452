"""The walk back from HEAD that dates the phases in Doing."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from datetime import datetime

from flowboard.git.repository import Commit
from flowboard.history.boards import PastBoards, PlanRepository, past_boards
from flowboard.identity.boards import pairs
from flowboard.model import Board

SECONDS_TO_LIST = 2.0

# By a commit and what came after it: the id at that commit of each phase that was in Doing in both.
# None where the commit cannot be read. It is plain data, for the caller to keep between runs.
Steps = dict[tuple[str, str], dict[str, str] | None]


def walk_back(
    repository: PlanRepository, board: Board, steps: Steps, seconds: float | None
) -> tuple[dict[str, datetime], bool]:
    """Follow each phase back to the commit that put it in Doing, and say whether there was time for all."""
    with past_boards(repository, lean=True) as boards:
        if not boards.has_plan(repository.commit(repository.head)):  # Spares a search of every commit.
            raise repository.no_roadmap("HEAD")
        commits = repository.commits() if seconds is None else repository.commits(seconds=SECONDS_TO_LIST)
        walk = _WalkBack(boards, board, steps, seconds)
        is_in_time = walk.follow(commits)
    _forget_other_steps(steps, {walk.present, *(commit.id for commit in commits)})
    # Where the walk was cut short, a phase that is still being followed may be older than it seems.
    undated = walk.following if repository.shallow or not is_in_time else {}
    return {name: when for name, when in walk.since.items() if name not in undated}, is_in_time


class _WalkBack:
    """Follows the phases in Doing from the working tree into the past, for as long as each stays in Doing.

    `following` leads from a phase's id now to its id at the commit reached, and `since` to that commit's time.
    `present` stands for the working tree in the keys of `steps`.
    """

    def __init__(self, boards: PastBoards, board: Board, steps: Steps, seconds: float | None) -> None:
        self._boards = boards
        self._board = board
        self._steps = steps
        self._seconds = seconds
        self._deadline = math.inf
        self.present = ascii([(phase.id, phase.title) for phase in board.column("doing")])
        self.following = {phase.id: phase.id for phase in board.column("doing")}
        self.since: dict[str, datetime] = {}

    def follow(self, commits: Sequence[Commit]) -> bool:
        """Go through the commits from the newest, and say whether there was time to finish."""
        newer: Commit | None = None
        for commit in reversed(commits):
            if not self.following:
                break
            step = (commit.id, newer.id if newer else self.present)
            if step not in self._steps:
                if time.monotonic() > self._deadline:
                    return False
                self._steps[step] = self._read_step(commit, newer)
            earlier = self._steps[step]
            if earlier is not None:
                self.following = {name: earlier[later] for name, later in self.following.items() if later in earlier}
                self.since |= dict.fromkeys(self.following, commit.when)
                newer = commit
        return True

    def _read_step(self, commit: Commit, newer: Commit | None) -> dict[str, str] | None:
        after = self._boards.at(newer) if newer else self._board
        before = self._boards.or_reason(commit)
        earlier_ids = None if isinstance(before, str) else _in_doing_in_both(before, after)
        if self._seconds is not None:  # The clock starts after the first read, which also loads the parser.
            self._deadline = min(self._deadline, time.monotonic() + self._seconds)
        return earlier_ids


def _forget_other_steps(steps: Steps, known: set[str]) -> None:
    for step in list(steps):
        if not known.issuperset(step):
            del steps[step]


def _in_doing_in_both(before: Board, after: Board) -> dict[str, str]:
    both = ((pair.old, pair.new) for pair in pairs(before, after))
    return {new.id: old.id for old, new in both if old and new and old.column == new.column == "doing"}
