"""The cards and the tasks of two boards, each with its earlier self."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flowboard.identity.matching import Renames, matches
from flowboard.identity.sketches import Sketch, plan_number, sketch_of, task_item
from flowboard.model import Board, Phase, Plan


class Pair(NamedTuple):
    """A card in the columns as it was and as it is. Where one is None, the card `is_parked` there or is absent."""

    old: Phase | None
    new: Phase | None
    is_sure: bool = True
    is_parked: bool = False


def pairs(before: Board, after: Board, renames: Renames = ()) -> list[Pair]:
    """Each card of `after` with its earlier self, if it had one, and then the cards that have left the columns."""
    found = matches(sketch_of(before), sketch_of(after), renames)
    earlier = found.sure | found.guessed
    later = {old: new for new, old in earlier.items()}
    olds = dict(enumerate(before.phases))
    paired = []
    for at, new in enumerate(after.phases):
        old = olds.pop(earlier.get(at, -1), None)
        paired.append(Pair(old, new, is_sure=at not in found.guessed, is_parked=not old and at in earlier))
    return [*paired, *(Pair(old, None, is_parked=at in later) for at, old in olds.items())]


def task_pairs(old: Phase, new: Phase, renames: Renames = ()) -> Iterator[tuple[Plan, Plan, bool]]:
    """The tasks that a card had and still has, each as it was and as it is, and whether that is sure."""
    if not new.traits.plans_are_boxes:
        by_number = {plan_number(old, plan): plan for plan in sorted(old.plans, key=lambda plan: plan.done)}
        for plan in new.plans:
            if was := by_number.get(plan_number(new, plan)):
                yield was, plan, True
        return
    before, after = (Sketch(tuple(map(task_item, card.plans))) for card in (old, new))
    found = matches(before, after, renames)
    for at, was_at in (found.sure | found.guessed).items():
        yield old.plans[was_at], new.plans[at], at in found.sure
