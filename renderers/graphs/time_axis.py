"""A chart's time axis, on which long stretches when nothing changed take little room."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")  # In every locale.
SHORTEST_BREAK = timedelta(days=21)
MOST_BREAKS = 3

_DAY = timedelta(days=1)
_BREAK_SHARE = 0.05
_LABEL_SHARE = 0.21


class TimeAxis:
    """An axis from the first of some moments to the last. `breaks` are the stretches that are drawn short."""

    def __init__(self, moments: Iterable[datetime]) -> None:
        times = sorted(set(moments))
        self.start, self.end = times[0], times[-1]
        longest = sorted(pairwise(times), key=lambda ends: ends[0] - ends[1])[:MOST_BREAKS]
        # A pause is a break only where it would crowd out the rest.
        breaks = [(a, b) for a, b in longest if b - a >= max(SHORTEST_BREAK, (self.end - self.start) / 4)]
        busy = self.end - self.start - sum((b - a for a, b in breaks), timedelta())
        self.breaks = sorted(breaks) if busy >= _DAY else []
        self._knots = [self.start, *(end for ends in self.breaks for end in ends), self.end]
        self._shares = [0.0]
        for index, (a, b) in enumerate(pairwise(self._knots)):
            share = (b - a) / busy * (1 - _BREAK_SHARE * len(breaks)) if self.breaks else 1
            self._shares.append(self._shares[-1] + (_BREAK_SHARE if index % 2 else share))

    def share(self, when: datetime) -> float:
        """How far along the axis a moment lies, from 0 to 1."""
        if self.start == self.end:
            return 0.5
        if not self.start < when < self.end:
            return float(when >= self.end)
        at = bisect_right(self._knots, when) - 1
        part = (when - self._knots[at]) / (self._knots[at + 1] - self._knots[at])
        return self._shares[at] + part * (self._shares[at + 1] - self._shares[at])

    def ticks(self) -> list[tuple[datetime, str]]:
        """At most five marks: on the first of a month, at midnight or, within two days, at both ends."""
        start, end = self.start, self.end
        if end - start < 2 * _DAY:
            return [(when, f"{when.day} {MONTHS[when.month - 1]} {when:%H:%M}") for when in sorted({start, end})]
        days = self._midnights()
        firsts = [day for day in days if day.day == 1]
        if len(firsts) >= 3 and not self.breaks:
            every = math.ceil(len(firsts) / 4)
            return [(day, f"{MONTHS[day.month - 1]} {day.year}") for day in firsts[::every]]
        year = "" if end - start < 300 * _DAY else " %y"
        return [(day, f"{day.day} {MONTHS[day.month - 1]}{day.strftime(year)}") for day in self._spaced(days)]

    def _midnights(self) -> list[datetime]:
        first = self.start.replace(hour=0, minute=0, second=0)
        days = (first + ahead * _DAY for ahead in range((self.end - first).days + 1))
        return [day for day in days if day >= self.start]

    def _spaced(self, days: list[datetime]) -> list[datetime]:
        """The days that lie outside the breaks, and far enough apart for their labels."""
        marks: list[datetime] = []
        for day in days:
            if any(start < day < end for start, end in self.breaks):
                continue
            if not marks or self.share(day) - self.share(marks[-1]) > _LABEL_SHARE:
                marks.append(day)
        return marks
