"""Successive lifetime boards added up into a history, in which finished work stays counted, and counts once.

A plan counts in the week whose commit first shows it done, and a merged branch is one step. Nothing is forecast: dates
cannot be told from past speed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import groupby

from flowboard.git.repository import Commit
from flowboard.history.accounts import Account, Counts
from flowboard.history.changes import departure
from flowboard.history.model import NO_ROADMAP, Gap, History, PhaseDates, Point, Seen, Shipping, Week
from flowboard.history.releases import newly_shipped
from flowboard.history.work import Work
from flowboard.identity.boards import pairs
from flowboard.identity.matching import Renames, matches
from flowboard.identity.sketches import Sketch, card_item
from flowboard.ids import milestone_id, order, plain_id
from flowboard.model import Board, Milestone, Phase
from flowboard.rules.measure import is_measured_in_cards
from flowboard.text import alike


class Ledger:
    """Adds up a project's history from each commit's board in turn. It can be pickled and continued."""

    def __init__(self, renames: Renames = ()) -> None:
        self.steps = 0
        self._renames = renames
        self._board: Board | None = None
        self._listed: dict[str, Account] = {}  # Of the phases on the latest board, by id.
        self._left: list[Account] = []  # Of those that have left the files.
        self._read: dict[int, None] = {}  # The steps that had a board, in order.
        self._reasons: dict[int, str] = {}  # Why each other step had none.
        self._shipped: dict[str, tuple[Milestone, int | None]] = {}  # With its step, or None if before the first.

    def add(self, board: Board | str, turnover: Renames = ()) -> None:
        """Take in the next commit: its lifetime board, or the reason why it has none.

        `turnover` are the cards that are known to have been removed or added since the commit before.
        """
        if isinstance(board, str):
            self._reasons[self.steps] = board
        else:
            if board is not self._board:
                self._follow_phases(board, turnover)
                self._follow_milestones(board)
            self._board = board
            self._read[self.steps] = None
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
            return Seen(commits[step].when, exact=step - 1 in self._read)

        accounts = [*self._left, *self._listed.values()]
        shipped = list(self._shipped.values())
        steps = list(self._read)
        if milestone is None:
            gaps = self._gaps(commits, steps)
        else:
            wanted = milestone_id(milestone)
            accounts = [account for account in accounts if milestone_id(account.phase.milestone or "") == wanted]
            shipped = [self._shipped[wanted]] if wanted in self._shipped else []
            steps = _steps_of_changes(steps, accounts, [step for _, step in shipped if step])
            gaps = [gap for gap in self._gaps(commits, steps) if 0 < gap.after < len(steps)]
        counted = sorted((account for account in accounts if account.is_counted), key=self._sort_key)
        shippings = [Shipping(it.id, it.name, seen(step), it.shipped_on) for it, step in shipped if step is not None]
        return History(
            title=self._board.title,
            nouns=self._board.traits.nouns,
            points=_points(accounts, steps, commits),
            gaps=tuple(gaps),
            phases=tuple(self._dates(account, seen) for account in counted),
            milestones=tuple(shippings),
            earlier=tuple(it for it, step in shipped if step is None),
            weeks=_weeks(accounts, steps, commits),
            shallow=shallow,
            remembered=sum(account.remembered for account in counted),
            is_measured_in_cards=is_measured_in_cards(self._board.traits, (account.total for account in counted)),
            may_have_more_work=self._board.may_have_more_work,
        )

    def _sort_key(self, account: Account) -> tuple[object, ...]:
        """Archived phases by milestone and number, and then the open ones as the board has them."""
        phase = account.phase
        names = list(self._shipped)
        if not (phase.shipped or account.has_left):
            return (len(names),)
        name = milestone_id(phase.milestone or "")
        rank = names.index(name) if name in names else -1
        return rank, name, order(plain_id(phase.id))

    def _dates(self, account: Account, seen: Callable[[int], Seen]) -> PhaseDates:
        phase = account.phase
        started, finished = self._start_and_finish(account, seen)
        return PhaseDates(
            id=phase.id,
            title=phase.title,
            milestone=phase.milestone,
            column="done" if finished else phase.column,
            archived=phase.shipped or account.has_left,
            started=started,
            finished=finished,
            plans_done=account.done,
            plans_total=account.total,
        )

    def _start_and_finish(self, account: Account, seen: Callable[[int], Seen]) -> tuple[Seen | None, Seen | None]:
        """When a phase began and ended. It ended no later than its milestone shipped."""
        started = None if account.started is None else seen(account.started)
        if account.finished is None:
            return started, None
        finished = seen(account.finished)
        shipping = self._shipped.get(milestone_id(account.phase.milestone or ""))
        if not shipping:
            return started, finished
        milestone, shipped_at = shipping
        first_step = next(iter(self._read))
        latest = shipped_at or first_step
        if account.finished > latest:  # The files told of it late, or doubted it for a while.
            first = account.first_finished
            finished = seen(first) if first is not None and first <= latest else seen(latest)._replace(exact=False)
            if started and started.when > finished.when:
                started = None
        stated = _stated_end(milestone, finished, earliest=started or seen(first_step))
        return started, stated or finished

    def _follow_phases(self, board: Board, turnover: Renames) -> None:
        before = self._board or replace(board, phases=(), parked=())
        paired = pairs(before, board, self._renames + turnover)
        work = Work(paired, self._renames)
        for name, count in work.taken.items():
            self._listed[name].hand_over(count)
        listed = {pair.new.id: self._listed[pair.old.id] for pair in paired if pair.old and pair.new}
        arrived = [pair.new for pair in paired if pair.new and not pair.old]
        shipped = {milestone.id for milestone in newly_shipped(before, board)}
        listed |= self._returning(arrived, board)
        for phase in board.phases:
            is_old_work = phase.id not in listed and work.is_old(phase)
            if phase.id not in listed:
                listed[phase.id] = Account(phase, self.steps)
            listed[phase.id].most_done += work.brought[phase.id]
            self._update(listed[phase.id], phase, has_shipped=bool(shipped), is_old_work=is_old_work)
        folders = {phase.folder for phase in board.phases if phase.folder}
        needs_plans = board.traits.expects_plans and any(account.total for account in listed.values())
        for pair in paired:
            if not pair.old or pair.new or self._goes_to_a_copy(self._listed[pair.old.id], listed, board):
                continue
            old, account = pair.old, self._listed[pair.old.id]
            has_passed_on = work.has_passed_on(old) or (bool(old.documents) and old.folder in folders)
            is_work = account.done > 0 or not needs_plans
            is_archived = departure(pair, shipped) == "archived"
            account.leave(self.steps, is_finished=is_work and is_archived and not has_passed_on)
            self._left.append(account)
        self._listed = {phase.id: listed[phase.id] for phase in board.phases}

    def _update(self, account: Account, phase: Phase, *, has_shipped: bool, is_old_work: bool) -> None:
        """Bring an account up to date. Plans on the first board, or of work that had shipped, were not done now."""
        is_new = not account.counts
        if phase is account.phase and not is_new and not account.has_left:
            return
        was_shipped = (phase.shipped and not has_shipped) if is_new else account.phase.shipped
        account.update(phase, self.steps, is_news=self._board is not None and not (was_shipped or is_old_work))

    def _returning(self, arrived: list[Phase], board: Board) -> dict[str, Account]:
        """The accounts of phases that had left the files, so that they are not counted twice."""
        if not arrived:
            return {}
        left = self._left[::-1]
        found = self._among([account.phase for account in left], arrived, board)
        back = {arrived[at].id: left[was] for at, was in found.items() if left[was].may_return_as(arrived[at])}
        returned = set(back.values())
        self._left = [account for account in self._left if account not in returned]
        return back

    def _goes_to_a_copy(self, account: Account, listed: dict[str, Account], board: Board) -> bool:
        """Hand the account of a finished phase that has left the files to a copy of it, if an archive has one."""
        old = account.phase
        if old.column != "done" or not board.traits.has_milestones:
            return False
        younger = [p for p in board.phases if listed[p.id].opened > account.opened and alike(p.title, old.title)]
        for twin in (younger[at] for at in self._among([old], younger, board)):
            if plain_id(twin.id) == plain_id(old.id) and twin.column == "done":
                account.update(twin, self.steps, is_news=False)
                listed[twin.id] = account
                return True
        return False

    def _among(self, olds: list[Phase], news: list[Phase], board: Board) -> dict[int, int]:
        """For each position in `news`, which are phases of `board`, that of the same phase in `olds`."""
        shipped = tuple(milestone.id for milestone in board.milestones if milestone.shipped)
        is_numbered = not board.traits.has_word_ids
        before, after = (Sketch(tuple(map(card_item, phases)), is_numbered, shipped) for phases in (olds, news))
        return matches(before, after, self._renames, is_ordered=False).sure

    def _follow_milestones(self, board: Board) -> None:
        for milestone in board.milestones:
            name = milestone_id(milestone.id)
            if not milestone.shipped:
                self._shipped.pop(name, None)
            elif name in self._shipped:
                _, step = self._shipped[name]
                self._shipped[name] = milestone, step
            else:
                self._shipped[name] = milestone, self.steps if self._board else None

    def _gaps(self, commits: Sequence[Commit], read: list[int]) -> list[Gap]:
        """The runs of commits with no board. Those before the first roadmap count only if theirs cannot be read."""
        gaps = []
        for is_gap, run in groupby(range(self.steps), self._reasons.__contains__):
            steps = list(run)
            if is_gap and steps[0] == 0:
                steps = [step for step in steps if self._reasons[step] != NO_ROADMAP]
            if is_gap and steps:
                first = commits[steps[0]]
                following = steps[-1] + 1
                until = commits[following].when if following < self.steps else None
                after = sum(step < steps[0] for step in read)
                gaps.append(Gap(first.id, first.when, until, len(steps), self._reasons[steps[0]], after))
        return gaps


def _steps_of_changes(steps: list[int], accounts: list[Account], shipped_at: list[int]) -> list[int]:
    """The steps from the first change of these accounts to their last change or shipping, or else the latest step."""
    changed = [step for account in accounts for step in account.counts] + shipped_at
    if not changed:
        return steps[-1:]
    first, last = min(changed), max(changed)
    return [step for step in steps if first <= step <= last]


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
    """The totals after each step, added up from how each account's counts moved."""
    moves = {step: [0, 0, 0, 0] for step in steps}
    shares = dict.fromkeys(steps, 0.0)
    for account in accounts:
        was = (0, 0, 0, 0)
        for step, counts in account.counts.items():
            moves[step] = [move + now - then for move, now, then in zip(moves[step], counts, was, strict=True)]
            shares[step] += _share(counts) - _share(was)
            was = counts
    points, totals, shares_done = [], [0, 0, 0, 0], 0.0
    for step, move in moves.items():
        totals = [total + change for total, change in zip(totals, move, strict=True)]
        shares_done += shares[step]
        point = Point(commits[step].id, commits[step].when, *totals)
        points.append(point._replace(shares_done=abs(round(shares_done, 4))))
    return tuple(points)


def _share(counts: Counts) -> float:
    """How much of one phase is done, as in a board's progress."""
    plans_done, plans, is_finished, _ = counts
    if is_finished:
        return 1
    return min(1, plans_done / plans) if plans else 0


def _weeks(accounts: list[Account], steps: list[int], commits: Sequence[Commit]) -> tuple[Week, ...]:
    plans: Counter[date] = Counter(dict.fromkeys((monday_of(commits[step].when) for step in steps), 0))
    phases: Counter[date] = Counter()
    for account in accounts:
        for step, gained in account.gains.items():
            plans[monday_of(commits[step].when)] += gained
        if account.is_finish_news and account.first_finished is not None:
            phases[monday_of(commits[account.first_finished].when)] += 1
    first = min(plans)
    mondays = (first + timedelta(days) for days in range(0, (max(plans) - first).days + 1, 7))
    return tuple(Week(monday, plans[monday], phases[monday]) for monday in mondays)


def monday_of(when: datetime) -> date:
    """The day on which a moment's week began."""
    return when.date() - timedelta(when.weekday())
