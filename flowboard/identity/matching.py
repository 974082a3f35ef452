"""The one function that decides which card or task of a later board is which of an earlier one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from flowboard.identity.by_numbers import pair_numbered
from flowboard.identity.by_words import guess_twins, pair_worded
from flowboard.identity.pairing import Pairing, grouped
from flowboard.identity.rewordings import guess_finished
from flowboard.identity.sketches import Sketch
from flowboard.identity.titles import name_of

# Titles that are known to have been changed, each with its new one, oldest first. Where the two boards lie on
# either side of the edit, a card that was removed may stand here with "" as its new title, and one that was added with
# "" as its old.
Renames = tuple[tuple[str, str], ...]


class Matches(NamedTuple):
    """For a position among the later items, that of the same item among the earlier ones.

    What is only `guessed` keeps work from counting twice, and must carry nothing over.
    """

    sure: dict[int, int]
    guessed: dict[int, int]


def matches(
    before: Sketch,
    after: Sketch,
    renames: Renames = (),
    *,
    known: Mapping[int, int] | None = None,
    is_ordered: bool = True,
) -> Matches:
    """Pair the items of two sketches, beginning with those that are `known`. Each is in one pair at most.

    Places count for nothing among items that were gathered from here and there, and so are not `is_ordered`.
    """
    if before == after and not known:
        return Matches({at: at for at in range(len(after.items))}, {})
    pairing = Pairing(before.items, after.items)
    for new, old in (known or {}).items():
        pairing.pair(old, new)
    _set_apart(pairing, renames)
    renames = of_titles(renames)
    _pair_renamed(pairing, renames)
    is_numbered = before.is_numbered and after.is_numbered
    if is_numbered:
        pair_numbered(pairing, after.shipped, has_shipped=after.has_shipped_since(before))
    else:
        pair_worded(pairing, is_ordered=is_ordered)
    _pair_renamed(pairing, renames)
    _pair_renamed(pairing, [(new, old) for old, new in reversed(renames)])  # Git may have taken one back.
    sure = dict(pairing.earlier)
    if is_ordered and not (is_numbered or pairing.is_over):
        guess_twins(pairing)
        guess_finished(pairing)
    return Matches(sure, {new: old for new, old in pairing.earlier.items() if new not in sure})


def of_titles(renames: Renames) -> Renames:
    """Without the cards that were removed or added."""
    return tuple((old, new) for old, new in renames if old and new)


def _set_apart(pairing: Pairing, renames: Renames) -> None:
    """Leave unpaired what was removed or added, unless the boards show that the edit was taken back."""
    removed = {name_of(old) for old, new in renames if not new}
    added = {name_of(new) for old, new in renames if not old}
    if not (removed or added):
        return
    olds, news = (Counter(item.name for item in items) for items in (pairing.olds, pairing.news))
    chains = {name: later for name, later in _later_names(of_titles(renames)).items() if name in olds}
    given = added.union(*chains.values())
    for at, old in list(pairing.old_left.items()):
        if old.name in removed and olds[old.name] == 1 and (old.name not in news or old.name in given):
            del pairing.old_left[at]
    for at, new in list(pairing.new_left.items()):
        is_free = new.name not in olds or new.name in removed or new.name in chains
        if new.name in added and news[new.name] == 1 and is_free:
            del pairing.new_left[at]


def _pair_renamed(pairing: Pairing, renames: Iterable[tuple[str, str]]) -> None:
    """Pair an item with the one that has a title which it was given, unless another had that title already."""
    chains = _later_names(renames)
    if not chains or pairing.is_over:
        return
    uses = Counter(old.name for old in pairing.old_left.values())
    news = grouped((new.name, at) for at, new in pairing.new_left.items() if new.name not in uses)
    for at, old in list(pairing.old_left.items()):
        found = [new for name in chains.get(old.name, ()) for new in news.get(name, ())]
        if len(found) == uses[old.name] == 1:
            pairing.pair(at, found[0])


def _later_names(renames: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """For each name, those that its item went on to have."""
    later: dict[str, set[str]] = {}
    for old, new in reversed(list(renames)):
        later[name_of(old)] = {name_of(new), *later.get(name_of(new), ()), *later.get(name_of(old), ())}
    return later
