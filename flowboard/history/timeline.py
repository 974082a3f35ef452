"""Successive lifetime boards added up into a history, in which finished work stays counted, and counts once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import groupby

from flowboard.git.repository import Commit
from flowboard.history.accounts import Account
from flowboard.history.changes import departure
from flowboard.history.identity import matches, newly_shipped, pairs, shipped_ids
from flowboard.history.model import NO_ROADMAP, Gap, History, PhaseDates, Point, Seen, Shipping, Week
from flowboard.ids import milestone_id, order, plain_id
from flowboard.model import Board, Milestone, Phase
from flowboard.text import alike


class Ledger:
    """Give it each commit's board in turn, or the reason why there is none. It can be pickled and continued."""

    def __init__(self) -> None:
        self.steps = 0
        self._board: Board | None = None
        self._listed: dict[str, Account] = {}
        self._left: list[Account] = []
        self._read: dict[int, None] = {}
        self._reasons: dict[int, str] = {}
        self._shipped: dict[str, tuple[Milestone, int | None]] = {}

    def add(self, board: Board | str) -> None:
        if isinstance(board, str):
            self._reasons[self.steps] = board
        else:
            if board is not self._board:
                self._follow_phases(board)
                self._follow_milestones(board)
            self._board, self._read[self.steps] = board, None
        self.steps += 1

    @property
    def milestones(self) -> list[Milestone]:
        """Every milestone that has shipped, and then the open ones."""
        listed = self._board.milestones if self._board else ()
        return [*(milestone for milestone, _ in self._shipped.values()), *(m for m in listed if not m.shipped)]

    def history(self, commits: Sequence[Commit], *, shallow: bool, milestone: str | None = None) -> History | None:
        """The history of the commits that were added, or None if none of them had a board.

        For a `milestone` it holds only that one's phases, and the commits from their first to their last change.
        """
        if not self._board:
            return None

        def seen(step: int) -> Seen:
            return Seen(commits[step].when, step - 1 in self._read)

        def is_wanted(name: str | None) -> bool:
            return milestone is None or milestone_id(name or "") == milestone_id(milestone)

        accounts = [account for account in (*self._left, *self._listed.values()) if is_wanted(account.phase.milestone)]
        shipped = [(m, step) for m, step in self._shipped.values() if is_wanted(m.id)]
        steps = list(self._read)
        if milestone is not None:
            changed = [step for account in accounts for step in account.counts] + [s for _, s in shipped if s]
            steps = [step for step in steps if min(changed) <= step <= max(changed)] if changed else steps[-1:]
        points = _points(accounts, steps, commits)
        counted = sorted((account for account in accounts if account.is_counted), key=self._place)
        gaps = [gap for gap in self._gaps(commits, steps) if milestone is None or 0 < gap.after < len(steps)]
        return History(
            title=self._board.title,
            nouns=self._board.traits.nouns,
            points=points,
            gaps=tuple(gaps),
            phases=tuple(self._dates(account, seen) for account in counted),
            milestones=tuple(
                Shipping(m.id, m.name, seen(step), m.shipped_on) for m, step in shipped if step is not None
            ),
            earlier=tuple(m for m, step in shipped if step is None),
            weeks=_weeks(accounts, steps, commits),
            shallow=shallow,
            remembered=sum(account.remembered for account in counted),
        )

    def _place(self, account: Account) -> tuple[object, ...]:
        phase, names = account.phase, list(self._shipped)
        if not (phase.shipped or account.has_left):
            return (len(names),)
        name = milestone_id(phase.milestone or "")
        return names.index(name) if name in names else -1, name, order(plain_id(phase.id))

    def _dates(self, account: Account, seen: Callable[[int], Seen]) -> PhaseDates:
        phase = account.phase
        started, finished = (None if step is None else seen(step) for step in (account.started, account.finished))
        shipping = self._shipped.get(milestone_id(phase.milestone or ""))
        if shipping and account.finished is not None and account.finished > (last := shipping[1] or min(self._read)):
            # The files told of it late, or doubted it for a while. It was finished when its milestone shipped.
            first = account.first_finished
            finished = seen(first) if first is not None and first <= last else seen(last)._replace(exact=False)
            started = started if started and started.when <= finished.when else None
        if shipping and finished and (stated := _stated_end(shipping[0], finished, started or seen(min(self._read)))):
            finished = stated
        column, archived = "done" if finished else phase.column, phase.shipped or account.has_left
        return PhaseDates(
            phase.id, phase.title, phase.milestone, column, archived, started, finished, account.done, account.total
        )

    def _follow_phases(self, board: Board) -> None:
        before = self._board or replace(board, phases=())
        paired = pairs(before, board)
        listed = {new.id: self._listed[old.id] for old, new in paired if old and new}
        arrived = [new for old, new in paired if new and not old]
        has_shipped = bool(newly_shipped(before, board))
        listed |= self._returning(arrived, board)
        for phase in board.phases:
            account = listed.get(phase.id) or listed.setdefault(phase.id, Account(phase, self.steps))
            if phase is not account.phase or not account.counts or account.has_left:
                was_shipped = account.phase.shipped if account.counts else phase.shipped and not has_shipped
                account.update(phase, self.steps, is_news=self._board is not None and not was_shipped)
        for old in (old for old, new in paired if old and not new):
            self._leave(self._listed[old.id], listed, before, board)
        self._listed = {phase.id: listed[phase.id] for phase in board.phases}

    def _returning(self, arrived: list[Phase], board: Board) -> dict[str, Account]:
        """The accounts of phases that had left the files, so that they are not counted twice."""
        left = self._left[::-1]
        found = matches([account.phase for account in left], arrived, shipped_ids(board))
        back = {arrived[at].id: left[was] for at, was in found.items() if left[was].may_return_as(arrived[at])}
        self._left = [account for account in self._left if account not in back.values()]
        return back

    def _leave(self, account: Account, listed: dict[str, Account], before: Board, board: Board) -> None:
        """A phase has left the files. If it was there twice for a time, as while it is copied, one account goes on."""
        old = account.phase
        younger = [p for p in board.phases if listed[p.id].opened > account.opened and alike(p.title, old.title)]
        for twin in (younger[at] for at in matches([old], younger, shipped_ids(board))):
            if plain_id(twin.id) == plain_id(old.id) and twin.column == old.column == "done":
                account.update(twin, self.steps, is_news=False)
                listed[twin.id] = account
                return
        has_passed_on = bool(old.documents) and old.folder in (phase.folder for phase in board.phases)
        is_work = account.done > 0 or not any(other.total for other in listed.values())
        account.leave(
            self.steps, is_finished=is_work and not has_passed_on and departure(old, before, board) == "archived"
        )
        self._left.append(account)

    def _follow_milestones(self, board: Board) -> None:
        for milestone in board.milestones:
            name = milestone_id(milestone.id)
            if milestone.shipped:
                step = self._shipped[name][1] if name in self._shipped else self.steps if self._board else None
                self._shipped[name] = milestone, step
            else:
                self._shipped.pop(name, None)

    def _gaps(self, commits: Sequence[Commit], read: list[int]) -> list[Gap]:
        """The commits before the first roadmap are no gap, unless they hold one that cannot be read."""
        gaps = []
        for is_gap, run in groupby(range(self.steps), self._reasons.__contains__):
            steps = list(run)
            if is_gap and steps[0] == 0:
                steps = [step for step in steps if self._reasons[step] != NO_ROADMAP]
            if is_gap and steps:
                first, until = commits[steps[0]], commits[steps[-1] + 1].when if steps[-1] + 1 < self.steps else None
                after = sum(step < steps[0] for step in read)
                gaps.append(Gap(first.id, first.when, until, len(steps), self._reasons[steps[0]], after))
        return gaps


def _stated_end(milestone: Milestone, finished: Seen, earliest: Seen) -> Seen | None:
    """The day on which the files say that a milestone shipped, if its work was committed days later.

    One day is put down to time zones, and a date before the work began to a slip.
    """
    try:
        day = date.fromisoformat(milestone.shipped_on or "")
    except ValueError:
        return None
    late = finished.when.date() - day
    is_believable = late.days > 1 and earliest.when <= finished.when - late
    return Seen(finished.when - late, False) if is_believable else None


def _points(accounts: list[Account], steps: list[int], commits: Sequence[Commit]) -> tuple[Point, ...]:
    moves = {step: [0, 0, 0, 0] for step in steps}
    for account in accounts:
        was = (0, 0, 0, 0)
        for step, counts in account.counts.items():
            moves[step] = [move + now - then for move, now, then in zip(moves[step], counts, was, strict=True)]
            was = counts
    points, totals = [], [0, 0, 0, 0]
    for step, move in moves.items():
        totals = [total + change for total, change in zip(totals, move, strict=True)]
        points.append(Point(commits[step].id, commits[step].when, *totals))
    return tuple(points)


def _weeks(accounts: list[Account], steps: list[int], commits: Sequence[Commit]) -> tuple[Week, ...]:
    plans: Counter[date] = Counter(dict.fromkeys((monday_of(commits[step].when) for step in steps), 0))
    for account in accounts:
        for step, gained in account.gains.items():
            plans[monday_of(commits[step].when)] += gained
    first = min(plans)
    mondays = (first + timedelta(days) for days in range(0, (max(plans) - first).days + 1, 7))
    return tuple(Week(monday, plans[monday]) for monday in mondays)


def monday_of(when: datetime) -> date:
    """The day on which a moment's week began."""
    return when.date() - timedelta(when.weekday())
