"""Which work was finished between two boards, and which was finished before and has only moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flowboard.identity.boards import Pair, task_pairs
from flowboard.identity.matching import Renames, matches, of_titles
from flowboard.identity.sketches import Item, Sketch, card_item, task_item
from flowboard.model import Phase, Plan


class _Loose(NamedTuple):
    """A task that only one board has under its card or, with no `task`, a card that only one board has."""

    card: Phase
    task: Plan | None = None

    @property
    def item(self) -> Item:
        item = task_item(self.task) if self.task else card_item(self.card)
        return Item(item.id, item.title, item.name, item.column, body=item.body)


class Work:
    """A task may pass to another card or become one, and a card may become a task. None of that finishes anything.

    By a card's id, `brought` counts the finished tasks that came to it in that way, and `taken` those that left it.
    """

    def __init__(self, paired: Sequence[Pair], renames: Renames = ()) -> None:
        self.brought: Counter[str] = Counter()
        self.taken: Counter[str] = Counter()
        self._was_done: set[int] = set()  # The later board's cards and tasks, by `id()`.
        self._passed_on: set[str] = set()
        self._left: list[_Loose] = []
        self._came: list[_Loose] = []
        renames = of_titles(renames)
        for pair in paired:
            self._follow_card(pair, renames)
        if self._left and self._came:
            self._follow_loose(renames)

    def finished(self, new: Phase) -> tuple[Plan, ...]:
        """The tasks of a card of the later board that are newly done."""
        return tuple(task for task in new.plans if task.done and id(task) not in self._was_done)

    def is_old(self, arrived: Phase) -> bool:
        """Whether a card that has appeared is made of work that was finished before."""
        has_only_old_work = 0 < self.brought[arrived.id] == arrived.plans_total
        return has_only_old_work or id(arrived) in self._was_done

    def has_passed_on(self, departed: Phase) -> bool:
        """Whether all the finished work of a card that has left now stands elsewhere."""
        return departed.id in self._passed_on or 0 < self.taken[departed.id] == departed.plans_done

    def _follow_card(self, pair: Pair, renames: Renames) -> None:
        old, new = pair.old, pair.new
        if pair.is_parked:  # A parked card's tasks are not read, so no mark of theirs is seen to change.
            self._was_done.update(map(id, new.plans if new else ()))
            return
        kept = list(_kept_tasks(old, new, renames)) if old and new else []
        self._was_done.update(id(task) for was, task in kept if was.done)
        paired = {id(task) for both in kept for task in both}
        for card, other, loose in ((old, new, self._left), (new, old, self._came)):
            if card and card.traits.plans_are_boxes:
                loose += [_Loose(card, task) for task in card.plans if id(task) not in paired]
                loose += [] if other else [_Loose(card)]

    def _follow_loose(self, renames: Renames) -> None:
        before, after = (Sketch(tuple(each.item for each in side)) for side in (self._left, self._came))
        for new_at, old_at in matches(before, after, renames, is_ordered=False).sure.items():
            old, new = self._left[old_at], self._came[new_at]
            if not (old.task or new.task) or {before.items[old_at].column, after.items[new_at].column} != {"done"}:
                continue
            self._was_done.add(id(new.task or new.card))
            if new.task:
                self.brought[new.card.id] += 1
            if old.task:
                self.taken[old.card.id] += 1
            else:
                self._passed_on.add(old.card.id)


def _kept_tasks(old: Phase, new: Phase, renames: Renames) -> Iterator[tuple[Plan, Plan]]:
    if _marks(old) == _marks(new):
        return zip(old.plans, new.plans, strict=True)
    return ((was, task) for was, task, _ in task_pairs(old, new, renames))


def _marks(card: Phase) -> list[tuple[str, str, bool]]:
    return [(task.id, task.title, task.done) for task in card.plans]
