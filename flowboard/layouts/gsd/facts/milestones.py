"""Which milestone each phase lies in, which id it gets where its number is reused, and the order of the phases."""

from __future__ import annotations

from collections import defaultdict

from flowboard.ids import Order, order
from flowboard.layouts.gsd.facts.milestone_list import MilestoneList
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.roadmap.records import EARLIER


class Milestones(MilestoneList):
    """A roadmap's milestones, with the rules that put each phase in one."""

    def place(self, entries: list[PhaseMentions]) -> list[PhaseMentions]:
        """Give each phase its milestone and its id, and return them in order."""
        for entry in entries:
            if _was_added_after_shipping(entry, self):
                entry.milestone = None
        _place_by_range(entries, self)
        _place_earlier_work(entries, self)
        _place_by_neighbour(entries, self)
        _give_ids(entries, self)
        return _in_order(entries, self)


def _was_added_after_shipping(entry: PhaseMentions, milestones: MilestoneList) -> bool:
    """Whether a phase lies below a shipped milestone's heading only because GSD appends at the end of the file."""
    if not milestones.is_shipped(entry.milestone) or entry.says_done:
        return False
    if ranges := milestones.ranges.get(entry.milestone or ""):
        highest = max(high for _, high in ranges)
        return order(entry.number)[:1] > highest[:1]
    return entry.main.is_new


def _place_by_range(entries: list[PhaseMentions], milestones: MilestoneList) -> None:
    """Put a phase that has no milestone in the one whose range holds its number, or whose heading it follows."""
    guesses = _guess_milestones(entries, milestones)
    restarts = _numbering_restarts(entries, guesses, milestones)
    for entry, name in guesses.items():
        entry.milestone = milestones.current if restarts and milestones.is_shipped(name) else name


def _guess_milestones(entries: list[PhaseMentions], milestones: MilestoneList) -> dict[PhaseMentions, str]:
    taken = {(entry.milestone, entry.number) for entry in entries}
    with_own_phases = {entry.milestone for entry in entries} | milestones.ranges.keys()
    rank = _ranks(milestones)
    guesses = {}
    for entry in entries:
        if entry.milestone is not None:
            continue
        after = next((mention.after for mention in entry.mentions if mention.after), None)
        free = [name for name in milestones.spanning(entry.number) if (name, entry.number) not in taken]
        if free:
            guesses[entry] = max(free, key=lambda name: (name == after, name == milestones.current, rank.get(name, -1)))
        elif after:
            is_closed_to_it = milestones.is_shipped(after) and (after in with_own_phases or entry.main.is_new)
            if not is_closed_to_it:
                guesses[entry] = after
    return guesses


def _numbering_restarts(
    entries: list[PhaseMentions], guesses: dict[PhaseMentions, str], milestones: MilestoneList
) -> bool:
    """Whether the phases whose numbers lie in a shipped range are new work that uses those numbers again."""
    in_shipped = [entry for entry, name in guesses.items() if milestones.is_shipped(name) and name in milestones.ranges]
    if all(entry.says_done for entry in in_shipped):
        return False
    # Some are open, while the milestone under way has no phase.
    with_phases = {entry.milestone for entry in entries}.union(guesses.values(), milestones.ranges)
    if milestones.under_way is not None and milestones.current not in with_phases:
        return True
    # All are marked as open, and they stop short of the range's end.
    if any(entry.says_done or not entry.marks for entry in in_shipped):
        return False
    range_end = max(high for entry in in_shipped for _, high in milestones.ranges[guesses[entry]])
    return max(order(entry.number) for entry in entries) < range_end


def _place_earlier_work(entries: list[PhaseMentions], milestones: MilestoneList) -> None:
    """Give the phases under "Completed milestones" their own milestones, where the roadmap tells which."""
    taken = {(entry.milestone, entry.number) for entry in entries}
    for entry in entries:
        if entry.milestone == EARLIER:
            names = [*(mention.milestone for mention in entry.mentions), *milestones.spanning(entry.number)]
            free = (name for name in names if milestones.is_shipped(name) and (name, entry.number) not in taken)
            entry.milestone = next(free, EARLIER)
    if not any(entry.milestone == EARLIER for entry in entries):
        milestones.drop_earlier()


def _place_by_neighbour(entries: list[PhaseMentions], milestones: MilestoneList) -> None:
    """Put each remaining phase with the one before it, or else in the current milestone unless that begins later."""
    by_number = sorted(entries, key=lambda entry: order(entry.number))
    first_of_current = next((entry for entry in by_number if entry.milestone == milestones.current), None)
    for before, entry in zip([None, *by_number], by_number, strict=False):
        if entry.milestone is not None:
            continue
        if before and _belongs_with(before, entry, milestones):
            entry.milestone = before.milestone
        elif not first_of_current or order(entry.number) >= order(first_of_current.number):
            entry.milestone = milestones.current


def _belongs_with(before: PhaseMentions, entry: PhaseMentions, milestones: MilestoneList) -> bool:
    """Whether a phase shares the milestone of the one before. A shipped one takes only a finished insertion."""
    if before.milestone and not milestones.is_shipped(before.milestone):
        return True
    return entry.says_done and entry.number.startswith(before.number + ".")


def _give_ids(entries: list[PhaseMentions], milestones: MilestoneList) -> None:
    """Make each phase's number its id. Of those that share a number, all but one get an id like `v1.0/7`."""
    by_number: dict[str, list[PhaseMentions]] = defaultdict(list)
    for entry in entries:
        entry.id = entry.number
        by_number[entry.number].append(entry)
    rank = _ranks(milestones)
    for sharing in by_number.values():
        if len(sharing) > 1:
            _tell_apart(sharing, milestones, rank)


def _tell_apart(sharing: list[PhaseMentions], milestones: MilestoneList, rank: dict[str, int]) -> None:
    """Leave a shared number to the current milestone's phase, else to an unshipped one, else to the latest."""
    unshipped = [entry for entry in sharing if not milestones.is_shipped(entry.milestone)]
    latest = max(sharing, key=lambda entry: rank.get(entry.milestone or "", -1))
    holder = min(unshipped, key=lambda entry: entry.milestone != milestones.current, default=latest)
    for entry in sharing:
        if entry is not holder:
            entry.id = f"{entry.milestone or 'unplaced'}/{entry.number}"
    holder.rivals += [entry.main for entry in unshipped if entry is not holder and not entry.says_done]


def _in_order(entries: list[PhaseMentions], milestones: MilestoneList) -> list[PhaseMentions]:
    """Shipped phases by milestone, then the open ones by number. Where no id is a number, the file's order holds."""
    if not any(entry.number[0].isdecimal() for entry in entries):
        return sorted(entries, key=lambda entry: entry.mentions[0].line)
    rank = _ranks(milestones)
    reuses_numbers = len({entry.number for entry in entries}) < len(entries)

    def position(entry: PhaseMentions) -> tuple[bool, int, Order]:
        is_shipped = milestones.is_shipped(entry.milestone)
        group = rank.get(entry.milestone or "", len(rank)) if is_shipped or reuses_numbers else 0
        return not is_shipped, group, order(entry.number)

    return sorted(entries, key=position)


def _ranks(milestones: MilestoneList) -> dict[str, int]:
    return {name: index for index, name in enumerate(milestones.by_id)}
