"""One phase through time: when it started and finished, and what it added to the totals."""

from __future__ import annotations

from dataclasses import dataclass, field

from flowboard.model import Phase
from flowboard.text import alike

# Plans done, plans, phases done and phases.
Counts = tuple[int, int, int, int]
_NOTHING: Counts = (0, 0, 0, 0)


@dataclass(eq=False)
class Account:
    """One phase's record over the commits. Every time in it is a step: a position among those commits.

    `counts` has an entry wherever they changed, and `gains` the number of plans that were done for the first time.
    `is_finish_news` says whether it was first finished at a step of this history, and not before.
    """

    phase: Phase
    opened: int
    done: int = 0
    total: int = 0
    most_done: int = 0
    started: int | None = None
    finished: int | None = None
    first_finished: int | None = None
    is_finish_news: bool = False
    has_left: bool = False
    counts: dict[int, Counts] = field(default_factory=dict)
    gains: dict[int, int] = field(default_factory=dict)

    @property
    def is_counted(self) -> bool:
        """Whether it adds to the totals, which it stops doing once it has left the files unfinished."""
        return self._latest != _NOTHING

    @property
    def remembered(self) -> int:
        """How many of its finished plans no planning file tells of any more."""
        return self.done if self.has_left else self.done - self.phase.plans_done

    def update(self, phase: Phase, step: int, *, is_news: bool) -> None:
        """Take in the phase as it is now. Plans that are newly done belong to this step only if it `is_news`."""
        self.phase = phase
        self.has_left = False
        # Shipping may keep a phase's line and drop its plans.
        if phase.column != "done" or phase.plans_total or not self.done:
            self.done, self.total = phase.plans_done, phase.plans_total
        if phase.column == "done":
            self.is_finish_news |= is_news and self.first_finished is None
            self._finish(step)
            if self.done < self.most_done:
                self._lower_past_counts()
        else:
            self._keep_open(step, has_begun=phase.column == "doing" or bool(phase.documents))
        if is_news and self.done > self.most_done:
            self.gains[step] = self.done - self.most_done
        self.most_done = max(self.most_done, self.done)
        self._count(step)

    def leave(self, step: int, *, is_finished: bool) -> None:
        """Note that the files no longer tell of the phase. Finished work stays counted."""
        self.has_left = True
        if is_finished:
            self._finish(step)
            self._count(step)
        else:
            self.counts[step] = _NOTHING

    def hand_over(self, count: int) -> None:
        """Note that some of its finished tasks now stand elsewhere, and count there."""
        self.done -= count
        self.total -= count
        self.most_done -= count

    def may_return_as(self, phase: Phase) -> bool:
        """Whether a new phase is this one come back. Its number alone says so only once it has shipped."""
        old = self.phase
        if self.is_counted and phase.column not in ("done", old.column) and (phase.milestone or "") != old.milestone:
            return False
        return alike(old.title, phase.title) or phase.shipped or bool(old.documents and phase.documents)

    @property
    def _latest(self) -> Counts:
        return next(reversed(self.counts.values()), _NOTHING)

    def _lower_past_counts(self) -> None:
        """Lower the earlier counts to what the finished phase has, since a higher one was wrong all along."""
        for step, (done, total, phases_done, phases) in self.counts.items():
            if done > self.done:
                self.counts[step] = (self.done, total - done + self.done, phases_done, phases)
        allowed = self.most_done = self.done
        for step, gained in self.gains.items():
            self.gains[step] = min(gained, allowed)
            allowed -= self.gains[step]

    def _keep_open(self, step: int, *, has_begun: bool) -> None:
        self.finished = None
        if not has_begun:
            self.started = None
        elif self.started is None:
            self.started = step

    def _finish(self, step: int) -> None:
        if self.finished is None:
            self.finished = step
        if self.first_finished is None:
            self.first_finished = step

    def _count(self, step: int) -> None:
        if (counts := (self.done, self.total, int(self.finished is not None), 1)) != self._latest:
            self.counts[step] = counts
