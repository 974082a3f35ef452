"""Recognising cards and tasks that go by their words: by title, by what is written under them, and last by place.

With nothing else to go by, "Offline maps" is "Offline vector maps", but "Export to CSV" is not "Export to PDF". Two
equally good matches are none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from flowboard.identity.pairing import Pairing, Test, always, is_not_reopened
from flowboard.identity.rewordings import are_at_odds, pair_reworded
from flowboard.identity.sketches import Item


def pair_worded(pairing: Pairing, *, is_ordered: bool) -> None:
    """Pair what is surely the same. Items that were gathered from here and there are not `is_ordered`."""
    pairing.alone_with(lambda item: item.body and (item.name, item.body), _may_be_renumbered)
    pairing.alone_with(lambda item: item.number and (item.name, item.number))
    _pair_folders(pairing)
    _pair_namesakes(pairing, _has_kept_its_body)
    pairing.alone_with(lambda item: item.folder)
    if pairing.is_over:
        return
    contested = pair_reworded(pairing, is_ordered=is_ordered)
    _pair_namesakes(pairing, _is_not_new_work)
    if is_ordered:
        _pair_by_number(pairing, contested)


def guess_twins(pairing: Pairing) -> None:
    """Pair the namesakes that nothing tells apart. Which is which is not known, but none has come or gone."""
    pairing.first_that_fits(lambda item: (item.name, item.column, item.group), _may_be_its_twin)
    pairing.first_that_fits(lambda item: (item.name, item.column), _may_be_its_twin)
    pairing.first_that_fits(lambda item: item.name, _may_be_its_twin)


def _may_be_its_twin(old: Item, new: Item) -> bool:
    return _may_be_renumbered(old, new) and not are_at_odds(old, new)


def _pair_folders(pairing: Pairing) -> None:
    """A feature keeps to its folder, unless it has been put away finished and a namesake has taken the folder."""
    used = {old.folder for old in pairing.olds}
    if not any(used):
        return
    pairing.alone_with(lambda item: (item.name, item.folder), lambda old, new: not set(old.body).isdisjoint(new.body))
    put_away = {at: new.name for at, new in pairing.new_left.items() if new.column == "done" and new.folder not in used}
    finished = {new.folder for new in pairing.news if new.column == "done"}
    waiting = {at: old.name for at, old in pairing.old_left.items() if old.folder not in finished}
    pairing.by_keys(waiting, put_away, always, or_as_many=False)
    pairing.alone_with(lambda item: (item.name, item.folder))


def _pair_namesakes(pairing: Pairing, holds: Test) -> None:
    """Pair equal titles. Where several have one, their groups, columns and neighbours may tell them apart."""
    pairing.alone_with(lambda item: item.name, holds)
    pairing.alone_with(lambda item: (item.name, item.group, item.column), holds, or_as_many=True)
    pairing.alone_with(lambda item: (item.name, item.group), holds, or_as_many=True)
    for step in (-1, 1):
        if not pairing.is_over:
            old_keys = _neighbours(pairing.olds, pairing.old_left, step)
            new_keys = _neighbours(pairing.news, pairing.new_left, step)
            pairing.by_keys(old_keys, new_keys, holds, or_as_many=False)
    pairing.alone_with(lambda item: (item.name, item.column), holds)
    pairing.alone_with(lambda item: item.name, holds)


def _neighbours(items: Sequence[Item], left: Mapping[int, Item], step: int) -> dict[int, Hashable]:
    """Each item's name with that of the one before or after. That says nothing of two namesakes side by side."""
    names = dict(enumerate(item.name for item in items))
    apart = (at for at in left if names[at] not in (names.get(at - 1), names.get(at + 1)))
    return {at: (names[at], items[at].group, names.get(at + step)) for at in apart}


def _pair_by_number(pairing: Pairing, contested: set[Item]) -> None:
    """A new title on an old number is the same card, if it lies in the same place and nothing speaks against it."""
    old_places, new_places = pairing.places()
    uses = Counter(item.number for item in pairing.old_left.values())
    olds = {item.number: at for at, item in pairing.old_left.items() if item.number and uses[item.number] == 1}
    for place, new in list(pairing.new_left.items()):
        if (at := olds.get(new.number)) is None:
            continue
        old = pairing.olds[at]
        is_in_place = any(one == other for one, other in zip(old_places[at], new_places[place], strict=True))
        is_vouched_for = not old.folder or not set(old.body).isdisjoint(new.body)
        is_doubted = old in contested or new in contested or are_at_odds(old, new)
        if is_in_place and is_vouched_for and not is_doubted and is_not_reopened(old, new):
            pairing.pair(at, place)


def _may_be_renumbered(old: Item, new: Item) -> bool:
    """Open work under another number or in another folder is not finished work that had its title."""
    is_elsewhere = (old.number and new.number and old.number != new.number) or old.folder != new.folder
    return not is_elsewhere or is_not_reopened(old, new)


def _has_kept_its_body(old: Item, new: Item) -> bool:
    has_kept_it = not old.body or not set(old.body).isdisjoint(new.body)
    return has_kept_it and _may_be_renumbered(old, new)


def _is_not_new_work(old: Item, new: Item) -> bool:
    return _may_be_renumbered(old, new) and (is_not_reopened(old, new) or not are_at_odds(old, new))
