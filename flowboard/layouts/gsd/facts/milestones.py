"""Which milestones there are, which one is current, and which one each phase lies in."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from flowboard.errors import StickiesError
from flowboard.ids import Order, milestone_id, order
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.roadmap.records import EARLIER, MilestoneLine, ParsedRoadmap
from flowboard.model import Milestone

MOST_MILESTONES = 1000


class Milestones:
    """What the roadmap and STATE.md say about milestones. One line that says shipped is enough.

    `by_id` holds them oldest first. `under_way` is the id of the one that is said to be active, with or without phases,
    and `current` is that or else the first that has not shipped.
    """

    def __init__(self, roadmap: ParsedRoadmap, stated: Milestone | None) -> None:
        self._lines: dict[str, list[MilestoneLine]] = defaultdict(list)
        for line in roadmap.milestones:
            self._lines[line.id].append(line)
        held = [mention.milestone for mention in roadmap.mentions if mention.milestone]
        holding = {*held, *(mention.after for mention in roadmap.mentions)}
        named = [name for name, lines in self._lines.items() if name in holding or not all(x.tentative for x in lines)]
        self._ids = ids = list(dict.fromkeys([*named, *held]))
        self._spellings = {milestone_id(name): name for name in ids}
        if len(ids) > MOST_MILESTONES:
            raise StickiesError(f"ROADMAP.md names over {MOST_MILESTONES:,} milestones.", "Archive the oldest ones.")
        self._shipped = {name for name, lines in self._lines.items() if any(line.state == "done" for line in lines)}
        if stated and self._is_stale(stated.id):
            stated = None
        elif stated:
            stated = replace(stated, id=self.known_as(stated.id) or stated.id)
            self._spellings.setdefault(milestone_id(stated.id), stated.id)
        self._ranges: dict[str, list[tuple[Order, Order]]] = {}
        for name, lines in self._lines.items():
            # Where one line ships a part of a milestone and another lists the rest, only that part has shipped.
            spanning = [line for line in lines if line.ranges and line.state == "done"] or lines
            if ranges := [(order(low), order(high)) for line in spanning for low, high in line.ranges]:
                self._ranges[name] = ranges
        milestones = {name: self._milestone(name, stated) for name in [*ids, *([stated.id] if stated else [])]}
        self.by_id = {name: milestones[name] for name in self._oldest_first(milestones, roadmap)}
        unshipped = [name for name in self.by_id if not self.is_shipped(name)]
        under_way = [name for name in unshipped if any(line.state == "doing" for line in self._lines[name])]
        if stated and stated.id in unshipped and (self._lines[stated.id] or not under_way):
            under_way.insert(0, stated.id)
        self.under_way = next(iter(under_way), None)
        self.current = next(iter(under_way + unshipped), None)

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
        """The first line that says so."""
        return next(line.line for line in self._lines[name] if line.state == "done")

    def has_shipped_number(self, number: str) -> bool:
        """Whether a shipped milestone's range of phases holds this number."""
        key = order(number)
        return any(low <= key <= high for low, high in self._shipped_ranges)

    @cached_property
    def _shipped_ranges(self) -> list[tuple[Order, Order]]:
        return [ends for name, ranges in self._ranges.items() if self.is_shipped(name) for ends in ranges]

    def place(self, entries: list[PhaseMentions]) -> list[PhaseMentions]:
        """Give each phase its milestone and its id, and return them in order."""
        for entry in entries:
            if self._was_added_after_shipping(entry):
                entry.milestone = None
        self._place_by_range(entries)
        self._name_the_earlier(entries)
        self._place_the_rest(sorted(entries, key=lambda entry: order(entry.number)))
        rank = {name: index for index, name in enumerate(self.by_id)}
        reused = self._give_ids(entries, rank)
        if not any(entry.number[0].isdecimal() for entry in entries):
            return sorted(entries, key=lambda entry: entry.mentions[0].line)
        return sorted(
            entries,
            key=lambda entry: (
                not self.is_shipped(entry.milestone),
                rank.get(entry.milestone or "", len(rank)) if reused or self.is_shipped(entry.milestone) else 0,
                order(entry.number),
            ),
        )

    def _is_stale(self, stated: str) -> bool:
        """Whether STATE.md names a milestone that the roadmap has left behind and no longer lists."""
        shipped = [order(name) for name in self._shipped if _is_version(name)]
        return not self.known_as(stated) and bool(shipped) and order(stated) < min(shipped)

    def _oldest_first(self, milestones: dict[str, Milestone], roadmap: ParsedRoadmap) -> list[str]:
        """The shipped ones and then the rest: by date, then by phase numbers, and only then by version or position."""
        numbers = {name: [end for ends in ranges for end in ends] for name, ranges in self._ranges.items()}
        for mention in roadmap.mentions:
            if mention.milestone and mention.milestone not in self._ranges and mention.number.isdecimal():
                numbers.setdefault(mention.milestone, []).append(order(mention.number))
        ids = [name for name in milestones if name != EARLIER]
        ids = _rearranged(ids, {name: order(milestone_id(name)) for name in ids if _is_version(name)})
        spans = {name: (min(numbers[name]), max(numbers[name])) for name in ids if name in numbers}
        # Where numbering starts again, the numbers tell nothing.
        if all(one[1] < other[0] for one, other in pairwise(sorted(spans.values()))):
            ids = _rearranged(ids, spans)
        ids = _rearranged(ids, {name: date for name in ids if (date := milestones[name].shipped_on)})
        return sorted([EARLIER, *ids] if EARLIER in milestones else ids, key=lambda name: not self.is_shipped(name))

    def _name_the_earlier(self, entries: list[PhaseMentions]) -> None:
        """Give the phases under "Completed milestones" their own milestones, where the roadmap tells which."""
        taken = {(entry.milestone, entry.number) for entry in entries}
        for entry in (entry for entry in entries if entry.milestone == EARLIER):
            names = [*(mention.milestone for mention in entry.mentions), *self._spanning(entry.number)]
            free = (name for name in names if self.is_shipped(name) and (name, entry.number) not in taken)
            entry.milestone = next(free, EARLIER)
        if self._shipped != {EARLIER} and not any(entry.milestone == EARLIER for entry in entries):
            self.by_id.pop(EARLIER, None)

    def _milestone(self, name: str, stated: Milestone | None) -> Milestone:
        lines = self._lines[name]
        fallback = stated.name if stated and stated.id == name else "milestones" if name == EARLIER else ""
        return Milestone(
            id=name,
            name=next((line.name for line in lines if line.name), fallback),
            shipped=self.is_shipped(name),
            shipped_on=next((line.date for line in lines if line.date), None),
        )

    def _spanning(self, number: str) -> list[str]:
        key = order(number)
        return [name for name, ranges in self._ranges.items() if any(low <= key <= high for low, high in ranges)]

    def _was_added_after_shipping(self, entry: PhaseMentions) -> bool:
        """GSD appends a new phase at the end of the file, which may be below a shipped milestone's heading."""
        if not self.is_shipped(entry.milestone) or entry.says_done:
            return False
        if ranges := self._ranges.get(entry.milestone or ""):
            return order(entry.number)[:1] > max(high for _, high in ranges)[:1]
        return entry.main.is_new

    def _place_by_range(self, entries: list[PhaseMentions]) -> None:
        taken = {(entry.milestone, entry.number) for entry in entries}
        placed = {entry.milestone for entry in entries}
        rank = {name: index for index, name in enumerate(self.by_id)}
        guesses: dict[PhaseMentions, str] = {}
        for entry in (entry for entry in entries if entry.milestone is None):
            free = [name for name in self._spanning(entry.number) if (name, entry.number) not in taken]
            after = next((mention.after for mention in entry.mentions if mention.after), None)
            if free:
                guesses[entry] = max(free, key=lambda name: (name == after, name == self.current, rank.get(name, -1)))
            elif after and not (
                self.is_shipped(after) and (after in placed or after in self._ranges or entry.main.is_new)
            ):
                guesses[entry] = after
        current_is_empty = self.under_way is not None and self.current not in {
            *placed,
            *guesses.values(),
            *self._ranges,
        }
        in_shipped = [entry for entry, name in guesses.items() if self.is_shipped(name) and name in self._ranges]
        # Open phases in a shipped range, while the milestone under way has none: its numbering starts again.
        restarted = current_is_empty and sum(entry.says_done for entry in in_shipped) < len(in_shipped)
        # So it does where none is finished and they stop short of the range's end.
        if in_shipped and not any(entry.says_done or not entry.marks for entry in in_shipped):
            last = max(high for entry in in_shipped for _, high in self._ranges[guesses[entry]])
            restarted |= max(order(entry.number) for entry in entries) < last
        for entry, name in guesses.items():
            entry.milestone = self.current if restarted and self.is_shipped(name) else name

    def _place_the_rest(self, in_order: list[PhaseMentions]) -> None:
        first_of_current = next((entry for entry in in_order if entry.milestone == self.current), None)
        before: PhaseMentions | None = None
        for entry in in_order:
            if (entry.milestone is None and before and before.milestone and not self.is_shipped(before.milestone)) or (
                entry.milestone is None and before and entry.says_done and entry.number.startswith(before.number + ".")
            ):
                entry.milestone = before.milestone
            elif entry.milestone is None:
                is_earlier_work = first_of_current and order(entry.number) < order(first_of_current.number)
                entry.milestone = None if is_earlier_work else self.current
            before = entry

    def _give_ids(self, entries: list[PhaseMentions], rank: dict[str, int]) -> bool:
        """The current phase keeps a reused number and the others become `v1.0/7`. Returns whether any is reused."""
        by_number: dict[str, list[PhaseMentions]] = defaultdict(list)
        for entry in entries:
            entry.id = entry.number
            by_number[entry.number].append(entry)
        for sharing in (sharing for sharing in by_number.values() if len(sharing) > 1):
            unshipped = [entry for entry in sharing if not self.is_shipped(entry.milestone)]
            latest = max(sharing, key=lambda entry: rank.get(entry.milestone or "", -1))
            holder = min(unshipped, key=lambda entry: entry.milestone != self.current, default=latest)
            for entry in sharing:
                if entry is not holder:
                    entry.id = f"{entry.milestone or 'unplaced'}/{entry.number}"
            holder.rivals += [entry.main for entry in unshipped if entry is not holder and not entry.says_done]
        return len(by_number) < len(entries)


def _is_version(name: str) -> bool:
    return name[:1] in ("v", "m") and name[1:2].isdecimal()


def _rearranged(ids: list[str], keys: dict[str, Any]) -> list[str]:
    """Sort the ids that have a key among their own places. The others stay where they are."""
    in_order = iter(sorted((name for name in ids if name in keys), key=lambda name: keys[name]))
    return [next(in_order) if name in keys else name for name in ids]
