"""A project's past as frozen values. Every moment is that of a commit."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from flowboard.model import Column, Milestone
from flowboard.traits import Nouns

NO_ROADMAP = "No roadmap is committed"


class Point(NamedTuple):
    """The totals after one commit, archived work included. In `shares_done` an open phase counts by its plans."""

    commit: str
    when: datetime
    plans_done: int
    plans_total: int
    phases_done: int
    phases_total: int
    shares_done: float = 0


class Gap(NamedTuple):
    """A run of commits with no readable roadmap, from `commit` on. `until` is None if it has not ended.

    `after` counts the points that come before it.
    """

    commit: str
    when: datetime
    until: datetime | None
    commits: int
    reason: str
    after: int


class Seen(NamedTuple):
    """When git first shows something. Where the commit before cannot be read, it may be older, and is not `exact`."""

    when: datetime
    exact: bool


class PhaseDates(NamedTuple):
    """When a phase began and finished. `started` is None for one that no commit shows begun and still open."""

    id: str
    title: str
    milestone: str | None
    column: Column
    archived: bool
    started: Seen | None
    finished: Seen | None
    plans_done: int = 0
    plans_total: int = 0


class Shipping(NamedTuple):
    """A milestone, and the commit that marked it as shipped. `shipped_on` is the date that the files state."""

    id: str
    name: str
    seen: Seen
    shipped_on: str | None = None


class Week(NamedTuple):
    """How many plans and phases were finished in one week."""

    monday: date
    plans: int
    phases: int = 0


@dataclass(frozen=True, kw_only=True)
class History:
    """A project's totals, phases and milestones over its commits, oldest first. There is at least one point.

    `earlier` are the milestones that had shipped by the first commit. `remembered` counts the finished plans among the
    totals that no planning file tells of any more. `may_have_more_work` is said of the latest board.
    """

    title: str
    nouns: Nouns
    points: tuple[Point, ...]
    gaps: tuple[Gap, ...] = ()
    phases: tuple[PhaseDates, ...] = ()
    milestones: tuple[Shipping, ...] = ()
    weeks: tuple[Week, ...] = ()
    shallow: bool = False
    earlier: tuple[Milestone, ...] = ()
    remembered: int = 0
    is_measured_in_cards: bool = False
    may_have_more_work: bool = False
