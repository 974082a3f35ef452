"""The walk back from HEAD that dates the phases in Doing."""

from __future__ import annotations

import math
import time
from datetime import datetime

from flowboard.git.repository import Commit
from flowboard.history.boards import PlanRepository, past_boards
from flowboard.history.identity import pairs
from flowboard.model import Board

SECONDS_TO_LIST = 2.0

# By a commit and what came after it: the id at that commit of each phase that was in Doing in both.
# None where the commit cannot be read. It is plain data, for the caller to keep between runs.
Steps = dict[tuple[str, str], dict[str, str] | None]


def walk_back(
    repository: PlanRepository, board: Board, steps: Steps, seconds: float | None
) -> tuple[dict[str, datetime], bool]:
    """Follow each phase back to the commit that put it in Doing, and say whether there was time for all."""
    following = {phase.id: phase.id for phase in board.column("doing")}
    present = ascii([(phase.id, phase.title) for phase in board.column("doing")])
    since: dict[str, datetime] = {}
    with past_boards(repository, lean=True) as boards:
        if not boards.has_plan(repository.commit(repository.head)):  # Spares a search of every commit.
            raise repository.no_roadmap("HEAD")
        commits = repository.commits() if seconds is None else repository.commits(seconds=SECONDS_TO_LIST)
        deadline, is_late = math.inf, False
        newer: Commit | None = None
        for commit in reversed(commits):
            step = (commit.id, newer.id if newer else present)
            is_late = bool(following) and step not in steps and time.monotonic() > deadline
            if is_late or not following:
                break
            if step not in steps:
                after, before = boards.at(newer) if newer else board, boards.or_reason(commit)
                steps[step] = None if isinstance(before, str) else _in_doing_in_both(before, after)
                if seconds is not None:  # The clock starts after the first read, which also loads the parser.
                    deadline = min(deadline, time.monotonic() + seconds)
            if (earlier := steps[step]) is not None:
                following = {name: earlier[later] for name, later in following.items() if later in earlier}
                since |= dict.fromkeys(following, commit.when)
                newer = commit
    known = {present, *(commit.id for commit in commits)}
    for step in [step for step in steps if not known.issuperset(step)]:
        del steps[step]
    unknown = following if repository.shallow or is_late else {}
    return {name: when for name, when in since.items() if name not in unknown}, not is_late


def _in_doing_in_both(before: Board, after: Board) -> dict[str, str]:
    return {new.id: old.id for old, new in pairs(before, after) if old and new and old.column == new.column == "doing"}
