"""The read-back: which card of the new board is which, and whether any but the one that was meant has changed."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from flowboard.ids import is_made_from
from flowboard.model import Board, ParkedPhase, Phase, Place

Card = Phase | ParkedPhase
_MOST_TWINS = 20
_REMARK = re.compile(r" [(—–]")


class Outcome(NamedTuple):
    """A board before a write and after it. The card that the write is about `was` one, and is `now` one.

    `ids` leads from each card's id to the one that it now has, or to None where it was removed.
    """

    before: Board
    after: Board
    was: Card | None
    now: Card | None
    ids: dict[str, str | None]


class Miss(NamedTuple):
    """Why a board is not the one that was asked for: `others` changed or, with none, its own card is not right."""

    others: tuple[str, ...] = ()


def cards_of(board: Board) -> list[Card]:
    """Those in the columns, and then those that are parked."""
    return [*board.phases, *board.parked]


def place_of(card: Card) -> Place:
    return card.column if isinstance(card, Phase) else "parked"


def tasks_of(card: Card) -> list[tuple[str, bool]]:
    """The title of each task that has a mark, and whether it is done. A remark may name a card that is renamed."""
    plans = card.plans if isinstance(card, Phase) else ()
    return [(_REMARK.split(plan.title)[0], plan.done) for plan in plans if not plan.implied]


def needs_of(card: Card) -> tuple[str, ...]:
    return card.depends_on if isinstance(card, Phase) else ()


def name_of(card: Card) -> str:
    """A card's id, or its title where the id is made of that: such ids change places when their cards do."""
    return card.title if is_made_from(card.id.partition("-")[0], card.title) else card.id


def read_back(before: Board, after: Board, was: Card | None, is_met: Callable[[Outcome], bool]) -> Outcome | Miss:
    """Every card but `was` must keep its order, number, title, column, tasks and needs. One more may have come."""
    olds, news = [card for card in cards_of(before) if card is not was], cards_of(after)
    miss = None
    for at in _positions(olds, news, was, cards_of(before)):
        now = None if at is None else news[at]
        pairs = list(zip(olds, (card for card in news if card is not now), strict=True))
        ids: dict[str, str | None] = {old.id: new.id for old, new in pairs}
        if was:
            ids[was.id] = now.id if now else None
        outcome = Outcome(before, after, was, now, ids)
        unlinked = tuple(name_of(old) for old, new in pairs if not _keeps_its_needs(old, new, outcome))
        if not unlinked and is_met(outcome):
            return outcome
        miss = miss or Miss(unlinked)
    return miss or Miss(_changed(olds, news, was))


def read_back_in_place(before: Board, after: Board, own: Container[str]) -> Outcome | None:
    """The same for a write about several cards, where each card must keep its id. The caller looks at its `own`."""
    olds, news = cards_of(before), cards_of(after)
    if [card.id for card in olds] != [card.id for card in news]:
        return None
    outcome = Outcome(before, after, None, None, {card.id: card.id for card in olds})
    others = ((old, new) for old, new in zip(olds, news, strict=True) if old.id not in own)
    return outcome if all(_stands_alike(*pair) and _keeps_its_needs(*pair, outcome) for pair in others) else None


def about_each(outcome: Outcome, cards: Iterable[str]) -> dict[str, Outcome]:
    """An outcome as that of each of these cards, by the id that it had."""
    olds, news = ({card.id: card for card in cards_of(board)} for board in (outcome.before, outcome.after))
    return {card: outcome._replace(was=olds[card], now=news.get(outcome.ids[card] or "")) for card in cards}


def _positions(olds: list[Card], news: list[Card], was: Card | None, all_olds: list[Card]) -> Sequence[int | None]:
    """Where the one card may be that the `olds` do not account for. There are several only among twins."""
    ahead = _alike_at_first(olds, news)
    if len(news) == len(olds):
        return [None] if ahead == len(olds) else []
    if len(news) != len(olds) + 1:
        return []
    behind = _alike_at_first(olds[::-1], news[::-1])
    home = all_olds.index(was) if was else -1

    def likeliest_first(at: int) -> tuple[bool, bool, int]:
        return bool(was and was.description != news[at].description), at != home, -at

    return sorted(range(len(olds) - behind, ahead + 1), key=likeliest_first)[:_MOST_TWINS]


def _alike_at_first(olds: list[Card], news: list[Card]) -> int:
    return sum(takewhile(bool, map(_stands_alike, olds, news)))


def _stands_alike(old: Card, new: Card) -> bool:
    if (place_of(old), tasks_of(old)) != (place_of(new), tasks_of(new)):
        return False
    if old.title == new.title:
        return name_of(old) == name_of(new) or old.id.rpartition("/")[2] == new.id.rpartition("/")[2]
    return _says_more(old, new) or _says_more(new, old)


def _says_more(longer: Card, shorter: Card) -> bool:
    """Whether a title has only taken in its description, as it does while a namesake is on the board."""
    rest = longer.title.removeprefix(shorter.title).strip(" :.—–-…()")
    return longer.title.startswith(shorter.title) and bool(rest) and rest[:10] in shorter.description


def _keeps_its_needs(old: Card, new: Card, outcome: Outcome) -> bool:
    """It may come to need the write's own card, as "all previous" does, and cease to once that is in no column."""
    wanted = {outcome.ids.get(name, name) for name in needs_of(old)}
    gained, lost = set(needs_of(new)) - wanted, wanted - set(needs_of(new))
    own = {outcome.now.id if outcome.now else None}
    if gained and gained <= own and isinstance(outcome.was, ParkedPhase):
        return len(lost) <= 1  # While that card was merged into another, it needed that one instead.
    return gained <= own and (not lost or (lost <= own and not isinstance(outcome.now, Phase)))


def _changed(olds: list[Card], news: list[Card], was: Card | None) -> tuple[str, ...]:
    """The names of the cards that differ, wherever they stand."""
    standings = {_standing(card) for card in news}
    changed = [name_of(card) for card in olds if _standing(card) not in standings]
    return tuple(changed or _arrived(olds, news, was))


def _arrived(olds: list[Card], news: list[Card], was: Card | None) -> Iterator[str]:
    titles = {card.title for card in (*olds, was) if card}
    arrived = [name_of(card) for card in news if card.title not in titles]
    yield from arrived if len(arrived) > 1 else ()


def _standing(card: Card) -> tuple[object, ...]:
    return name_of(card), card.title, place_of(card), *tasks_of(card)
