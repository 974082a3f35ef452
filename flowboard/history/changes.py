"""What differs between two boards of one project."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from flowboard.history.releases import newly_shipped
from flowboard.history.work import Work
from flowboard.identity.boards import Pair, pairs
from flowboard.identity.matching import Renames
from flowboard.ids import plain_id
from flowboard.model import Board, Column, Phase, Plan

Departure = Literal["removed", "parked", "archived"]
Kind = Literal["moved", "added", "renamed", "blocked", "unblocked", "needs_you", "plans", "replanned"] | Departure


@dataclass(frozen=True)
class Change:
    """One thing that happened to a phase. `phase` is as it is now, or as it last was if it has left the board.

    `was` belongs to a move, `plans` (those just finished) to `plans`, and `formerly` (the old label) to `renamed`.
    `gained` counts the plans just finished, also where the files do not name them. A card that was `added` with work
    that was finished before `is_old_work`, and one that is only guessed to be `renamed` is not `is_sure`.
    """

    kind: Kind
    phase: Phase
    was: Column | None = None
    plans: tuple[Plan, ...] = ()
    formerly: str | None = None
    gained: int = 0
    is_old_work: bool = False
    is_sure: bool = True


def changes(before: Board, after: Board, renames: Renames = ()) -> list[Change]:
    """What happened to each phase. A finished one that left with its milestone is `archived`, not `removed`.

    Between two lifetime boards this takes in the work that began, finished and was archived in between.
    """
    just_shipped = {milestone.id for milestone in newly_shipped(before, after)}
    found: list[Change] = []
    paired = pairs(before, after, renames)
    work = Work(paired, renames)
    for pair in paired:
        old, new = pair.old, pair.new
        if old and new:
            found += _changes_of(old, new, work, is_sure=pair.is_sure)
            has_left_the_roadmap = old.file == before.roadmap and new.file not in ("", after.roadmap)
            if new.shipped and has_left_the_roadmap:
                found.append(Change("archived", new))
        elif new:
            found += _arrival(new, work, shipped_long_ago=new.shipped and new.milestone not in just_shipped)
        elif old:
            found.append(Change(departure(pair, just_shipped), old))
    return found


def _arrival(new: Phase, work: Work, *, shipped_long_ago: bool) -> Iterator[Change]:
    """The news in a phase that has appeared. Of work that shipped long ago, only plans with a summary are news."""
    plans = tuple(plan for plan in work.finished(new) if plan.summary or not shipped_long_ago)
    if plans or not shipped_long_ago:
        yield Change("added", new, is_old_work=work.is_old(new))
    is_counted_by_name = shipped_long_ago or new.traits.plans_are_boxes
    gained = len(plans) if is_counted_by_name else new.plans_done
    if gained:
        yield Change("plans", new, plans=plans, gained=gained)


def departure(pair: Pair, shipped: Collection[str]) -> Departure:
    """Why a phase has left the columns. `shipped` are the milestones that shipped meanwhile."""
    old = pair.old
    assert old
    if pair.is_parked:
        return "parked"
    went_with_it = old.milestone in shipped or (shipped and not old.milestone and old.column == "doing")
    was_finished = old.column == "done" or 0 < old.plans_total == old.plans_done
    return "archived" if was_finished or went_with_it else "removed"


def _changes_of(old: Phase, new: Phase, work: Work, *, is_sure: bool) -> Iterator[Change]:
    if _is_renamed(old, new):
        yield Change("renamed", new, formerly=old.label, is_sure=is_sure)
    if old.column != new.column:
        yield Change("moved", new, old.column)
    if old.blocked != new.blocked and new.column != "done":
        yield Change("blocked" if new.blocked else "unblocked", new)
    if new.needs_you and new.needs_you != old.needs_you:
        yield Change("needs_you", new)
    if change := _plans_change(old, new, work):
        yield change


def _is_renamed(old: Phase, new: Phase) -> bool:
    if new.shipped or new.unlisted or old.unlisted:
        return False
    goes_by_its_name = (old.is_named and new.is_named) or (new.traits.plans_are_boxes and _has_its_folder(old, new))
    is_renumbered = _number(old) != _number(new) and not goes_by_its_name
    return is_renumbered or _title(old) != _title(new)


def _plans_change(old: Phase, new: Phase, work: Work) -> Change | None:
    """The plans that were finished or, with none, that an open phase's count of plans changed."""
    has_only_a_count = sum(plan.done for plan in old.plans) < old.plans_done
    finished = () if has_only_a_count else work.finished(new)
    if old.shipped:  # Its plans may only have come to light. A summary that was missing is news.
        finished = tuple(plan for plan in finished if plan.summary and old.documents)
        gained = len(finished)
    elif new.traits.plans_are_boxes:
        gained = len(finished)
    else:
        gained = len(finished) or new.plans_done - old.plans_done
    if gained > 0:
        return Change("plans", new, plans=finished, gained=gained)
    if new.column != "done" and (old.plans_done, old.plans_total) != (new.plans_done, new.plans_total):
        return Change("replanned", new)
    return None


def _has_its_folder(old: Phase, new: Phase) -> bool:
    """Whether a feature has stayed in its folder or in the archive. Its id changes when a namesake arrives."""
    return bool(old.documents) and (old.file == new.file or new.completed is not None)


def _number(phase: Phase) -> str:
    return plain_id(phase.id)


def _title(phase: Phase) -> str:
    return phase.title.casefold()
