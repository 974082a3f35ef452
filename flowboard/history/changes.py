"""What differs between two boards of one project."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from flowboard.history.identity import newly_shipped, pairs
from flowboard.ids import plain_id
from flowboard.model import Board, Column, Phase, Plan
from flowboard.text import alike

Departure = Literal["removed", "parked", "archived"]
Kind = Literal["moved", "added", "renamed", "blocked", "unblocked", "needs_you", "plans", "replanned"] | Departure


@dataclass(frozen=True)
class Change:
    """One thing that happened to a phase. `phase` is as it is now, or as it last was if it has left the board.

    `was` belongs to a move, `plans` (those just finished) to `plans`, and `formerly` (the old label) to `renamed`.
    `gained` counts the plans just finished, also where the files do not name them.
    """

    kind: Kind
    phase: Phase
    was: Column | None = None
    plans: tuple[Plan, ...] = ()
    formerly: str | None = None
    gained: int = 0


def changes(before: Board, after: Board) -> list[Change]:
    """What happened to each phase. A finished one that left with its milestone is `archived`, not `removed`.

    Between two lifetime boards this takes in the work that began, finished and was archived in between.
    """
    just_shipped = {milestone.id for milestone in newly_shipped(before, after)}
    found: list[Change] = []
    for old, new in pairs(before, after):
        if old and new:
            found += _changes_of(old, new)
            has_left_the_roadmap = old.file == before.roadmap and new.file not in ("", after.roadmap)
            if new.shipped and has_left_the_roadmap:
                found.append(Change("archived", new))
        elif new:
            found += _arrival(new, is_old_work=new.shipped and new.milestone not in just_shipped)
        elif old:
            found.append(Change(departure(old, before, after), old))
    return found


def _arrival(new: Phase, *, is_old_work: bool) -> Iterator[Change]:
    """The news in a phase that has appeared. Of work that shipped long ago, only plans with a summary are news."""
    plans = tuple(plan for plan in new.plans if plan.done and (plan.summary or not is_old_work))
    if plans or not is_old_work:
        yield Change("added", new)
    gained = len(plans) if is_old_work else new.plans_done
    if gained:
        yield Change("plans", new, plans=plans, gained=gained)


def departure(old: Phase, before: Board, after: Board) -> Departure:
    """Why a phase of `before` is not on `after`."""
    if any(parked.id == old.id and alike(parked.title, old.title) for parked in after.parked):
        return "parked"
    shipped = [milestone.id for milestone in newly_shipped(before, after)]
    went_with_it = old.milestone in shipped or (shipped and not old.milestone and old.column == "doing")
    was_finished = old.column == "done" or 0 < old.plans_total == old.plans_done
    return "archived" if was_finished or went_with_it else "removed"


def _changes_of(old: Phase, new: Phase) -> Iterator[Change]:
    if _is_renamed(old, new):
        yield Change("renamed", new, formerly=old.label)
    if old.column != new.column:
        yield Change("moved", new, old.column)
    if old.blocked != new.blocked and new.column != "done":
        yield Change("blocked" if new.blocked else "unblocked", new)
    if new.needs_you and new.needs_you != old.needs_you:
        yield Change("needs_you", new)
    if change := _plans_change(old, new):
        yield change


def _is_renamed(old: Phase, new: Phase) -> bool:
    if new.shipped or new.unlisted or old.unlisted:
        return False
    is_renumbered = _number(old) != _number(new) and not (old.is_named and new.is_named)
    return is_renumbered or _title(old) != _title(new)


def _plans_change(old: Phase, new: Phase) -> Change | None:
    """The plans that were finished or, with none, that an open phase's count of plans changed."""
    finished = _finished(old, new)
    if old.shipped:  # Its plans may only have come to light. A summary that was missing is news.
        finished = tuple(plan for plan in finished if plan.summary and old.documents)
        gained = len(finished)
    else:
        gained = len(finished) or new.plans_done - old.plans_done
    if gained > 0:
        return Change("plans", new, plans=finished, gained=gained)
    if new.column != "done" and (old.plans_done, old.plans_total) != (new.plans_done, new.plans_total):
        return Change("replanned", new)
    return None


def _finished(old: Phase, new: Phase) -> tuple[Plan, ...]:
    """The plans that are newly done. Where `old` has only a count of finished plans, none can be named."""
    was_done = {_plan_number(old, plan) for plan in old.plans if plan.done}
    if len(was_done) < old.plans_done:
        return ()
    return tuple(plan for plan in new.plans if plan.done and _plan_number(new, plan) not in was_done)


def _plan_number(phase: Phase, plan: Plan) -> str:
    """A plan's id without its phase's number, so that it stays the same when the phase is renumbered."""
    if phase.traits.plans_are_boxes:
        return plan.id.rpartition("/")[2]
    return plan.id.split("-", 1 if phase.unlisted else _number(phase).count("-") + 1)[-1]


def _number(phase: Phase) -> str:
    return plain_id(phase.id)


def _title(phase: Phase) -> str:
    return phase.title.casefold()
