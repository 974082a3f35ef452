"""Recognising the tasks of two whole boards: within each card, and then from one card to another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from flowboard.identity.matching import Renames, matches
from flowboard.identity.sketches import Item, Sketch


def later_items(before: Sketch, after: Sketch, renames: Renames = ()) -> dict[str, Item]:
    """By its earlier id, what each card or task has surely become."""
    if before.cards and after.cards:
        cards = later_items(before.cards, after.cards, renames)
        return later_tasks(before, after, {old: new.id for old, new in cards.items()}, renames)
    return {before.items[old].id: after.items[new] for new, old in matches(before, after, renames).sure.items()}


def later_tasks(
    before: Sketch, after: Sketch, cards: Mapping[str, str], renames: Renames = (), *, is_one_edit: bool = False
) -> dict[str, Item]:
    """The same for tasks, given the later id of each card. One edit that adds or removes none keeps their order."""
    olds, news = _by_card(before), _by_card(after)
    later: dict[str, Item] = {}
    for card, tasks in olds.items():
        now = news.get(cards.get(card, ""), [])
        if is_one_edit and len(tasks) == len(now):
            later |= {old.id: new for old, new in zip(tasks, now, strict=True)}
        else:
            one, other = (Sketch(tuple(items), before.is_numbered) for items in (tasks, now))
            later |= later_items(one, other, renames)
    lists = {old: new for old, new in cards.items() if old in olds and new in news}
    return later | _moved(before, after, lists, later)


def card_of(task: Item) -> str:
    """The id of the card that a task lies in."""
    return task.id.rpartition("/")[0]


def _by_card(sketch: Sketch) -> dict[str, list[Item]]:
    found: dict[str, list[Item]] = {}
    for task in sketch.items:
        found.setdefault(card_of(task), []).append(task)
    return found


def _moved(before: Sketch, after: Sketch, lists: Mapping[str, str], later: Mapping[str, Item]) -> dict[str, Item]:
    """The tasks that went, word for word, between two `lists` that both boards have. Lists often begin alike."""
    old_uses, new_uses = (Counter(task.name for task in sketch.items) for sketch in (before, after))
    taken, lasting = {task.id for task in later.values()}, set(lists.values())
    came = {task.name: task for task in after.items if task.id not in taken and card_of(task) in lasting}
    left = (task for task in before.items if task.id not in later and card_of(task) in lists and task.title)
    alone = (task for task in left if task.name in came and old_uses[task.name] == new_uses[task.name] == 1)
    return {task.id: came[task.name] for task in alone}
