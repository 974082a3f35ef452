"""Which milestones there are, in what order, and which one is current."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from flowboard.errors import StickiesError
from flowboard.ids import Order, milestone_id, order
from flowboard.layouts.gsd.roadmap.milestone_names import after_caption, as_name
from flowboard.layouts.gsd.roadmap.records import EARLIER, MilestoneLine, ParsedRoadmap
from flowboard.model import Milestone

MOST_MILESTONES = 1000

_Range = tuple[Order, Order]


class MilestoneList:
    """What the roadmap and STATE.md say about milestones. One line that says shipped is enough.

    `by_id` holds them oldest first, and `ranges` the phase numbers that each is said to span. `under_way` is the id of
    the one that is said to be active, with or without phases, and `current` is that or else the first unshipped one.
    """

    def __init__(self, roadmap: ParsedRoadmap, stated: Milestone | None) -> None:
        self._lines: dict[str, list[MilestoneLine]] = defaultdict(list)
        for line in roadmap.milestones:
            self._lines[line.id].append(line)
        self._ids = _milestone_ids(self._lines, roadmap)
        self._spellings = {milestone_id(name): name for name in self._ids}
        self._shipped = {line.id for line in roadmap.milestones if line.state == "done"}
        self.ranges = _phase_ranges(self._lines)

        stated = self._adopt(stated)
        milestones = {name: self._milestone(name, stated) for name in self._ids}
        if stated:
            milestones[stated.id] = self._milestone(stated.id, stated)
        self.by_id = {name: milestones[name] for name in self._oldest_first(milestones, roadmap)}

        unshipped = [name for name in self.by_id if not self.is_shipped(name)]
        self.under_way = self._active_among(unshipped, stated)
        self.current = self.under_way or next(iter(unshipped), None)

    @property
    def latest_shipped(self) -> str | None:
        """The id of the milestone that shipped last, which need not have the highest version."""
        return next((name for name in reversed(self.by_id) if self.is_shipped(name)), None)

    def known_as(self, written: str) -> str | None:
        """The id here of a milestone as STATE.md, a folder's name or a person spells it."""
        return written if written in self._ids else self._spellings.get(milestone_id(written))

    def is_shipped(self, name: str | None) -> bool:
        """Whether any line says that a milestone has shipped."""
        return name in self._shipped

    def shipped_line(self, name: str) -> int:
        """The number of the first line that says that a milestone has shipped."""
        return next(line.line for line in self._lines[name] if line.state == "done")

    def said_closed(self, name: str) -> bool | None:
        """Whether the roadmap says that a milestone has been archived, or that it has not. None if it says neither."""
        return max((line.closed for line in self._lines[name] if line.closed is not None), default=None)

    def has_shipped_number(self, number: str) -> bool:
        """Whether a shipped milestone's range of phases holds this number."""
        key = order(number)
        return any(low <= key <= high for low, high in self._shipped_ranges)

    def spanning(self, number: str) -> list[str]:
        """The ids of the milestones whose ranges of phases hold this number."""
        key = order(number)
        return [name for name, ranges in self.ranges.items() if any(low <= key <= high for low, high in ranges)]

    def drop_earlier(self) -> None:
        """Stop listing the stand-in for "Completed milestones", unless nothing else has shipped."""
        if self._shipped != {EARLIER}:
            self.by_id.pop(EARLIER, None)

    @cached_property
    def _shipped_ranges(self) -> list[_Range]:
        return [ends for name, ranges in self.ranges.items() if self.is_shipped(name) for ends in ranges]

    def _adopt(self, stated: Milestone | None) -> Milestone | None:
        """Take in the milestone that STATE.md names, under the roadmap's spelling. A stale one is ignored."""
        if not stated or self._is_stale(stated.id):
            return None
        name = self.known_as(stated.id) or stated.id
        self._spellings.setdefault(milestone_id(name), name)
        return replace(stated, id=name)

    def _is_stale(self, stated: str) -> bool:
        """Whether STATE.md names a milestone that the roadmap has left behind and no longer lists."""
        shipped = [order(name) for name in self._shipped if _is_version(name)]
        return not self.known_as(stated) and bool(shipped) and order(stated) < min(shipped)

    def _active_among(self, unshipped: list[str], stated: Milestone | None) -> str | None:
        """The milestone under way. STATE.md's wins, unless the roadmap lacks it and has another in progress."""
        in_progress = [name for name in unshipped if any(line.state == "doing" for line in self._lines[name])]
        if stated and stated.id in unshipped and (self._lines[stated.id] or not in_progress):
            return stated.id
        return next(iter(in_progress), None)

    def _milestone(self, name: str, stated: Milestone | None) -> Milestone:
        lines = self._lines[name]
        default_name = "milestones" if name == EARLIER else ""
        if stated and stated.id == name:
            default_name = as_name(after_caption(stated.name, is_listed=True))
        return Milestone(
            id=name,
            name=next((line.name for line in lines if line.name), default_name),
            shipped=self.is_shipped(name),
            shipped_on=next((line.date for line in lines if line.date), None),
        )

    def _oldest_first(self, milestones: dict[str, Milestone], roadmap: ParsedRoadmap) -> list[str]:
        """The shipped ones and then the rest: by date, then by phase numbers, and only then by version or position."""
        ids = [name for name in milestones if name != EARLIER]
        versions = {name: order(milestone_id(name)) for name in ids if _is_version(name)}
        dates = {name: date for name in ids if (date := milestones[name].shipped_on)}
        ids = _rearranged(ids, versions)
        ids = _rearranged(ids, self._number_spans(ids, roadmap))
        ids = _rearranged(ids, dates)
        if EARLIER in milestones:
            ids.insert(0, EARLIER)
        return sorted(ids, key=lambda name: not self.is_shipped(name))

    def _number_spans(self, ids: list[str], roadmap: ParsedRoadmap) -> dict[str, _Range]:
        """Each milestone's lowest and highest phase number. Empty where they overlap, as numbering starts again."""
        numbers = {name: [end for ends in ranges for end in ends] for name, ranges in self.ranges.items()}
        for mention in roadmap.mentions:
            if mention.milestone and mention.milestone not in self.ranges and mention.number.isdecimal():
                numbers.setdefault(mention.milestone, []).append(order(mention.number))
        spans = {name: (min(numbers[name]), max(numbers[name])) for name in ids if name in numbers}
        are_apart = all(high < next_low for (_, high), (next_low, _) in pairwise(sorted(spans.values())))
        return spans if are_apart else {}


def _milestone_ids(lines_by_id: dict[str, list[MilestoneLine]], roadmap: ParsedRoadmap) -> list[str]:
    """The roadmap's milestones. A tentative one, such as `v2 Ideas`, counts only if phases lie in or after it."""
    of_phases = [mention.milestone for mention in roadmap.mentions if mention.milestone]
    with_phases = {*of_phases, *(mention.after for mention in roadmap.mentions)}
    listed = []
    for name, lines in lines_by_id.items():
        if name in with_phases or not all(line.tentative for line in lines):
            listed.append(name)
    ids = list(dict.fromkeys(listed + of_phases))
    if len(ids) > MOST_MILESTONES:
        raise StickiesError(f"ROADMAP.md names over {MOST_MILESTONES:,} milestones.", "Archive the oldest ones.")
    return ids


def _phase_ranges(lines_by_id: dict[str, list[MilestoneLine]]) -> dict[str, list[_Range]]:
    by_id = {}
    for name, lines in lines_by_id.items():
        # Where one line ships a part of a milestone and another lists the rest, only that part has shipped.
        shipping = [line for line in lines if line.ranges and line.state == "done"]
        ranges = [(order(low), order(high)) for line in shipping or lines for low, high in line.ranges]
        if ranges:
            by_id[name] = ranges
    return by_id


def _is_version(name: str) -> bool:
    return name[:1] in ("v", "m") and name[1:2].isdecimal()


def _rearranged(ids: list[str], keys: dict[str, Any]) -> list[str]:
    """Sort the ids that have a key among their own places. The others stay where they are."""
    in_order = iter(sorted((name for name in ids if name in keys), key=lambda name: keys[name]))
    return [next(in_order) if name in keys else name for name in ids]
