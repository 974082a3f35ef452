"""Which lines of REQUIREMENTS.md make one requirement, and whether it is of this milestone, an earlier or a later."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from flowboard.ids import milestone_id, order
from flowboard.layouts.gsd.documents.requirements import RequirementLine
from flowboard.layouts.gsd.facts.milestone_list import MilestoneList


class StatedRequirement(NamedTuple):
    """One requirement. One for `later` counts only if a phase names it, and a `dropped` one never.

    One that `is_new` was written for a milestone that has not shipped. `shipped_with` is the milestone of an old one.
    """

    id: str
    line: int
    text: str
    met: bool
    later: bool
    dropped: bool
    phases: tuple[str, ...]
    is_new: bool
    shipped_with: str | None


def stated_requirements(
    lines: Sequence[RequirementLine], title: str, milestones: MilestoneList
) -> list[StatedRequirement]:
    """Every requirement, in the order of first mention. `title` is the milestone in the file's title."""
    sections = _Sections(lines, title, milestones)
    by_id: dict[str, list[RequirementLine]] = defaultdict(list)
    for line in lines:
        by_id[line.id].append(line)
    return [_stated(named, sections) for named in by_id.values()]


class _Sections:
    """The milestones that the file's headings name. `at_hand` is the one that the work is in, if it has a heading."""

    def __init__(self, lines: Sequence[RequirementLine], title: str, milestones: MilestoneList) -> None:
        self._milestones = milestones
        entries = [line for line in lines if not line.under.later]
        defining = [line for line in entries if line.text or not line.is_row] or entries
        boxed = [line for line in entries if line.boxed]
        self._with_boxes = {line.under.milestone for line in boxed}
        self._boxed_families = {(line.under.line, _family(line)) for line in boxed}
        self._first = defining[0].under.milestone if defining else ""
        self.at_hand = self._at_hand(defining)
        is_begun_afresh = title and milestones.known_as(title) == milestones.current and "." not in self._first
        self._new = self._first if self.at_hand is None and milestones.current and is_begun_afresh else self.at_hand

    def _at_hand(self, entries: list[RequirementLine]) -> str | None:
        """The open milestone's heading. Where the roadmap has none open, the first with an open box."""
        names = [name for name in dict.fromkeys(line.under.milestone for line in entries) if name]
        # GSD's template keeps its ideas under "v2", without boxes, whichever milestone is open.
        names = [name for name in names if "." in name or name in self._with_boxes or name == self._first]
        if current := self._milestones.current:
            own = [name for name in names if self._milestones.known_as(name) == current]
            return max(own, key=len, default=None)
        unmet = (line.under.milestone for line in entries if line.boxed and not line.met)
        name = next((name for name in unmet if not self.shipped(name)), "")
        return name if "." in name else None

    def shipped(self, name: str) -> str | None:
        """The roadmap's id for a heading's milestone, if that has shipped."""
        known = self._milestones.known_as(name) if name else None
        return known if self._milestones.is_shipped(known) else None

    def is_new(self, line: RequirementLine) -> bool:
        return line.under.milestone == self._new and not line.under.later

    def is_later(self, line: RequirementLine) -> bool:
        """Whether it lies outside the work at hand: under another heading, or without a box where its like has one.

        An open box is work at hand under any heading that is not plainly for later.
        """
        name = line.under.milestone
        if line.under.later:
            return True
        if name not in ("", self._first, self.at_hand):
            return line.met or not line.boxed or self._is_to_come(name)
        if line.boxed or not self._with_boxes or (line.under.line, _family(line)) in self._boxed_families:
            return False
        return name != self.at_hand or name in self._with_boxes

    def _is_to_come(self, name: str) -> bool:
        """Whether a heading's milestone follows the open one. A patch of that, such as v1.1.1, is a part of it."""
        if known := self._milestones.known_as(name):
            return known != self._milestones.current and not self.shipped(name)
        present = self._milestones.current or self.at_hand or self._first
        if not present or ("." not in name and self._first == "v1"):  # GSD's template, whichever milestone is open.
            return True
        is_patch = "." in present and name.startswith(f"{present}.")
        return name[0] == present[0] and not is_patch and order(name) > order(present)

    def rank(self, line: RequirementLine) -> tuple[bool, ...]:
        """Of the lines with one id, the highest defines the requirement."""
        name = line.under.milestone
        is_at_hand = name == self.at_hand and bool(line.text) and not self.is_later(line)
        return is_at_hand, not line.is_row, line.boxed, not line.under.later, not self.shipped(name), bool(line.text)

    def is_earlier(self, line: RequirementLine, own: RequirementLine) -> bool:
        """Whether a line lies under the heading of a milestone before that of `own`."""
        name, own_name = line.under.milestone, own.under.milestone
        if not name or milestone_id(name) == milestone_id(own_name):
            return False
        return order(name) < order(own_name) if own_name else bool(self.shipped(name)) and not own.under.later


def _family(line: RequirementLine) -> str:
    return line.id.rpartition("-")[0]


def _stated(named: list[RequirementLine], sections: _Sections) -> StatedRequirement:
    """What the lines with one id say, less those about an earlier requirement that had it."""
    own = max(named, key=sections.rank)
    earlier = [line for line in named if sections.is_earlier(line, own) and not line.under.later]
    rows = [line for line in named if line.is_row and line not in earlier]
    if earlier and not any(line.is_row for line in earlier):
        # One table serves both. Its last row is this one's, unless that closes what is still open here.
        rows = [row for row in rows if own.met or not (row.met or row.dropped)][-1:]
    is_elsewhere = sections.at_hand not in (None, own.under.milestone)
    return StatedRequirement(
        id=own.id,
        line=own.line,
        text=own.text or next(filter(None, (row.text for row in rows)), ""),
        met=any(line.met for line in (own, *rows)),
        later=sections.is_later(own),
        dropped=any(line.dropped for line in (own, *rows)),
        phases=tuple(phase for row in rows for phase in row.phases),
        is_new=sections.is_new(own),
        shipped_with=sections.shipped(own.under.milestone) if is_elsewhere else None,
    )
