"""A project's past, from git. Each call has a git process of its own, so threads may call at once."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from flowboard.errors import StickiesError
from flowboard.git.dates import EXAMPLES, parse_moment
from flowboard.git.repository import Commit, last_before
from flowboard.history import periods
from flowboard.history.boards import PastBoards, PlanRepository, past_boards
from flowboard.history.changes import Change, changes
from flowboard.history.model import History
from flowboard.history.time_in_doing import walk_back
from flowboard.history.timeline import Ledger
from flowboard.model import Board, Life
from flowboard.selection import milestone_named
from stickies import cache
from stickies.services.history.renames import Turnover, renames_in
from stickies.services.project.commits import repository_of
from stickies.services.project.project import Project

Progress = Callable[[int, int], None]

SECONDS_FOR_NOTES = 2.0
_MOST_KEPT = 50


def moment_of(typed: str, now: datetime) -> datetime:
    """The moment that `--since` means."""
    if not (moment := parse_moment(typed, now)):
        raise StickiesError(f"--since {typed[:80]!r} is not a date.", f"Write one like {EXAMPLES}.")
    return moment


def history(
    project: Project,
    progress: Progress | None = None,
    end: str | None = None,
    *,
    since: datetime | None = None,
    milestone: str | None = None,
) -> History:
    """The committed past, up to HEAD or the ref `end`. `progress` gets the commits read and the commits to read."""
    repository = repository_of(project)
    commits = repository.commits(None if end is None else repository.resolve(end, datetime.now(UTC)).id)
    renames = renames_in(project)
    slot, key = _slot("history" if end is None else "earlier history", project), (repository.places, renames)
    names = [commit.id for commit in commits]
    kept: Any = cache.recall(slot, key)
    ledger: Ledger = pickle.loads(kept[1]) if kept and kept[0] == names[: len(kept[0])] else Ledger(renames)
    if unread := commits[ledger.steps :]:
        turnover = Turnover(project)
        with past_boards(repository, lean=True) as boards:
            for count, commit in enumerate(unread, 1):
                previous = commits[max(0, ledger.steps - 1)]
                ledger.add(boards.or_reason(commit), turnover.between(previous.when, commit.when))
                if progress:
                    progress(count, len(unread))
        cache.keep(slot, key, (names, pickle.dumps(ledger, pickle.HIGHEST_PROTOCOL)))
    if found := ledger.history(commits, shallow=repository.shallow, milestone=milestone):
        title = found.title or project.title()
        if milestone is not None:
            title += f" · {milestone_named(ledger.milestones, milestone).label}"
        found = replace(found, title=title)
        return periods.since(found, since) if since else found
    with past_boards(repository) as boards:
        if not any(map(boards.has_plan, commits)):
            raise repository.no_roadmap("any commit")
        reason = boards.or_reason(commits[-1])
    raise StickiesError(
        f"No commit has a readable roadmap. In {commits[-1].label}: {reason}.", "Commit one that reads."
    )


class KeptBoards:
    """The commits that changed a plan, and their lifetime boards. `read` holds those that were asked for, pickled."""

    def __init__(self, repository: PlanRepository, boards: PastBoards, kept: dict[str, bytes]) -> None:
        self._repository, self._boards, self._kept = repository, boards, kept
        self.commits = repository.commits(seconds=SECONDS_FOR_NOTES)
        self.read: dict[str, bytes] = {}
        self.board = functools.cache(self._board)
        self._known_to = functools.cache(self._commits_up_to)

    def since(self, head: str, moment: datetime) -> list[Commit]:
        """The commits that have come since `head` was checked out or, where that is not among today's, since then.

        Those that were pulled may bear an earlier date.
        """
        known = self._known_to(head)
        if known and known == [commit.id for commit in self.commits[: len(known)]]:
            return self.commits[len(known) :]
        return [commit for commit in self.commits if commit.when > moment]

    def _commits_up_to(self, head: str) -> list[str]:
        if head == self._repository.head:
            return [commit.id for commit in self.commits]
        with suppress(StickiesError):
            if head.isalnum():
                return [commit.id for commit in self._repository.commits(head, seconds=SECONDS_FOR_NOTES)]
        return []

    def _board(self, commit: Commit) -> Board | None:
        """None where the commit has no board, or git does not have its files."""
        try:
            self.read[commit.id] = self._kept.get(commit.id) or pickle.dumps(self._boards.or_reason(commit))
        except StickiesError:
            return None
        found = pickle.loads(self.read[commit.id])
        return found if isinstance(found, Board) else None


@contextmanager
def kept_boards(project: Project) -> Iterator[KeptBoards]:
    """Each board that is read is kept, so a later call reads only the commits that it has not met."""
    repository = repository_of(project)
    slot = _slot("boards then", project)
    kept: Any = cache.recall(slot, repository.places) or {}
    with past_boards(repository, lean=True) as boards:
        found = KeptBoards(repository, boards, kept)
        yield found
    if found.read.keys() - kept.keys():
        cache.keep(slot, repository.places, dict(list((kept | found.read).items())[-_MOST_KEPT:]))


def changes_since(project: Project, board: Board, moment: datetime) -> list[Change]:
    """What changed between the last commit before a moment and `board`."""
    commit, life = board_before(repository_of(project), moment.astimezone())
    return changes(life.board, board, renames_in(project) + Turnover(project).between(commit.when, None))


def doing_since(project: Project, board: Board, seconds: float | None = None) -> dict[str, datetime]:
    """When each phase in Doing last came there. A phase is left out where git does not show that.

    After `seconds` the phases found so far are returned, and the next call reads on from there.
    """
    doing = board.column("doing")
    if not doing:
        return {}
    repository = repository_of(project)
    slot = _slot("doing since", project)
    key = (repository.head, repository.shallow, [(phase.id, phase.title) for phase in doing])
    dates: Any = cache.recall(slot, key)
    if dates is None:
        steps: Any = cache.recall(_slot("doing", project), repository.places) or {}
        found, is_complete = walk_back(repository, board, steps, seconds)
        cache.keep(_slot("doing", project), repository.places, steps)
        dates = {name: when.isoformat() for name, when in found.items()}
        if is_complete:
            cache.keep(slot, key, dates)
    return {name: datetime.fromisoformat(when) for name, when in dates.items()}


def _slot(kind: str, project: Project) -> str:
    return f"{kind} {project.root} {project.source}"


def board_before(repository: PlanRepository, moment: datetime) -> tuple[Commit, Life]:
    """The board as committed at a moment or, if the roadmap is younger than that, as it was first committed."""
    commits = repository.commits()
    commit = last_before(commits, moment)
    if not commit and repository.shallow:
        raise repository.too_early(commits[0], moment)
    with past_boards(repository) as boards:
        first = None if repository.shallow else next(filter(boards.has_plan, commits), None)
        if first and first.when > moment:
            commit = first
        commit = commit or commits[-1]
        # Where the plan could not be read just then, the last one that could is what was known.
        earlier = reversed(commits[: commits.index(commit) + 1])
        commit = next((older for older in earlier if not isinstance(boards.or_reason(older), str)), commit)
        return commit, boards.life_at(commit)
