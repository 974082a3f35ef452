"""The one function that decides which card or task of a later board is which of an earlier one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from flowboard.identity.by_numbers import pair_numbered
from flowboard.identity.by_words import pair_worded
from flowboard.identity.pairing import Pairing, grouped
from flowboard.identity.rewordings import guess_finished
from flowboard.identity.sketches import Sketch
from flowboard.identity.titles import name_of

# Titles that are known to have been changed, each with its new one, oldest first.
Renames = tuple[tuple[str, str], ...]


class Matches(NamedTuple):
    """For a position among the later items, that of the same item among the earlier ones.

    What is only `guessed` keeps finished work from counting twice, and must carry nothing over.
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
        guess_finished(pairing)
    return Matches(sure, {new: old for new, old in pairing.earlier.items() if new not in sure})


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
