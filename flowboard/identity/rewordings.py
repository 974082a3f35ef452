"""Recognising a card or a task whose title has changed, and guessing at finished ones where nothing is sure."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from enum import IntEnum

from flowboard.identity.pairing import Pairing, Place, grouped, is_not_reopened
from flowboard.identity.sketches import Item
from flowboard.identity.titles import is_within, name_of, says_the_same, share_kept, shares_a_term, terms
from flowboard.text import likeness

# A word or a place that more items share points to none of them, and trying them all would be slow.
_MOST_SHARING = 20
# A shorter sentence, such as "write tests", may stand under any card.
_TELLING_WORDS = 3


class _Proof(IntEnum):
    """What shows two items to be the same, weakest first."""

    NONE = 0
    MOST_OF_THE_TITLE = 1
    THE_TITLE_OVER_ANOTHER_BODY = 2
    THE_BODY = 3
    THE_TITLE = 4
    THE_BODY_AND_A_WORD = 5


def pair_reworded(pairing: Pairing, *, is_ordered: bool) -> set[Item]:
    """Pair the items that are each other's only best match. Returns those that had several, and so stay unpaired."""
    old_uses = Counter(sentence for item in pairing.olds for sentence in item.body)
    new_uses = Counter(sentence for item in pairing.news for sentence in item.body)
    telling = {sentence for sentence, uses in old_uses.items() if uses == new_uses[sentence] == 1}
    proofs = {}
    for old, new, is_in_place in _candidates(pairing):
        if proof := _proof(pairing.olds[old], pairing.news[new], telling, is_in_place=is_in_place and is_ordered):
            proofs[old, new] = proof
    contested: set[Item] = set()
    for level in sorted(set(proofs.values()), reverse=True):
        left = [(old, new) for old, new in proofs if old in pairing.old_left and new in pairing.new_left]
        found = [pair for pair in left if proofs[pair] == level]
        old_rivals, new_rivals = Counter(old for old, _ in found), Counter(new for _, new in found)
        for old, new in found:
            both = (pairing.olds[old], pairing.news[new])
            if old_rivals[old] == new_rivals[new] == 1 and contested.isdisjoint(both):
                pairing.pair(old, new)
            else:
                contested.update(both)
    return contested


def guess_finished(pairing: Pairing) -> None:
    """Take finished work that has a like title, or lies in the place of finished work, for the same work."""
    near = [(old, new) for old, new, _ in _candidates(pairing) if pairing.news[new].column == "done"]
    scores = {(old, new): _likeness(pairing.olds[old], pairing.news[new]) for old, new in near}
    just_finished = set()
    for old, new in sorted(scores, key=scores.__getitem__, reverse=True):
        if scores[old, new] >= 0.5 and old in pairing.old_left and new not in just_finished:
            if pairing.olds[old].column != "done":
                just_finished.add(new)
            elif not _are_numbered_apart(pairing.olds[old], pairing.news[new]):
                pairing.pair(old, new)
    for side in (0, 1):
        old_places, new_places = pairing.places()
        olds = grouped((old_places[at][side], at) for at, old in pairing.old_left.items() if old.column == "done")
        done = (at for at, new in pairing.new_left.items() if new.column == "done" and at not in just_finished)
        for place, news in grouped((new_places[at][side], at) for at in done).items():
            for old, new in zip(olds.get(place, ()), news, strict=False):
                if not _are_numbered_apart(pairing.olds[old], pairing.news[new]):
                    pairing.pair(old, new)


def are_at_odds(old: Item, new: Item) -> bool:
    """Whether both have something written under them, and it is about different things."""
    if not (old.body and new.body) or not set(old.body).isdisjoint(new.body):
        return False
    return likeness(" ".join(old.body), " ".join(new.body)) <= 0.5


def _candidates(pairing: Pairing) -> Iterator[tuple[int, int, bool]]:
    """The old and new items that share a word, a sentence, a number or a place, and whether it is a place."""
    old_places, new_places = pairing.places()
    index = grouped((clue, at) for at, new in pairing.new_left.items() for clue in _clues(new, new_places, at))
    for at, old in pairing.old_left.items():
        sharing = (index.get(clue, ()) for clue in _clues(old, old_places, at))
        for new in sorted({new for found in sharing if len(found) <= _MOST_SHARING for new in found}):
            yield at, new, any(one == other for one, other in zip(old_places[at], new_places[new], strict=True))


def _clues(item: Item, places: Mapping[int, Place], at: int) -> set[Hashable]:
    number = [("number", item.number)] if item.number else []
    return {item.name, *terms(item.name), *item.body, *number, *enumerate(places[at])}


def _proof(old: Item, new: Item, telling: set[str], *, is_in_place: bool) -> _Proof:
    is_alike = shares_a_term(old.name, new.name)
    has_its_body = _has_its_body(old, new, telling, is_alike=is_alike)
    if not is_not_reopened(old, new) and not (has_its_body and is_in_place):
        return _Proof.NONE
    if (has_its_body and is_alike) or _runs_on(old, new) or _runs_on(new, old):
        return _Proof.THE_BODY_AND_A_WORD
    if old.name == new.name or says_the_same(old.name, new.name):
        return _Proof.THE_TITLE_OVER_ANOTHER_BODY if are_at_odds(old, new) else _Proof.THE_TITLE
    if has_its_body:
        return _Proof.THE_BODY
    if old.number and old.number == new.number and is_alike:
        return _Proof.MOST_OF_THE_TITLE
    kept = share_kept(old.name, new.name)
    is_enough = kept > 0.5 or (kept >= 0.25 and is_in_place and old.group == new.group)
    is_enough = is_enough or _has_a_remark(old, new) or _has_a_remark(new, old)
    return _Proof.MOST_OF_THE_TITLE if is_enough and not are_at_odds(old, new) else _Proof.NONE


def _runs_on(short: Item, long: Item) -> bool:
    """Whether a title has taken in the start of its description, as it does while a namesake is on the board."""
    said = long.name.rpartition(" ")[0] if long.title.endswith("…") else long.name
    return said.startswith(f"{short.name} ") and " ".join((short.name, *short.body[:3])).startswith(said)


def _has_its_body(old: Item, new: Item, telling: set[str], *, is_alike: bool) -> bool:
    """Whether most of what is written under each stands under the other, and under no third.

    Under much the same title, one may have grown or shrunk. Otherwise that is work which has passed to another card.
    """
    shared = telling.intersection(old.body, new.body)
    fewer, more = sorted((len(old.body), len(new.body)))
    if len(shared) * 2 <= (fewer if is_within(old.name, new.name) else more):
        return False
    return len(shared) > 1 or is_alike or len(min(shared).split()) >= _TELLING_WORDS


def _has_a_remark(short: Item, long: Item) -> bool:
    """Whether a title is another with a remark after it, in brackets or after a dash."""
    head = re.split(r" (?:[(\[—–]|--? )", long.title, maxsplit=1)[0]
    return head != long.title and name_of(head) == short.name and len(terms(short.name)) > 1


def _likeness(old: Item, new: Item) -> float:
    return likeness(old.name, new.name) if shares_a_term(old.name, new.name) else 0


def _are_numbered_apart(old: Item, new: Item) -> bool:
    """Whether they are two releases or two folders, each with work of its own."""
    has_other_number = bool(old.number and new.number) and old.number != new.number
    return (has_other_number or old.folder != new.folder) and (are_at_odds(old, new) or not (old.title and new.title))
