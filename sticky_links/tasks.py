"""Which task a note means by a name or by a pin, going by one board alone."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from flowboard.ids import canonical, task_key, typed_phase_id
from flowboard.model import Board, Phase, Plan
from flowboard.rules.tasks import Candidate, task_meant, why_uncounted
from sticky_links.mentions import TaskMention, is_bare_number, task_in_tag
from sticky_links.pins import Pin, checksum, mark, short_tag, slug


class CardTask(NamedTuple):
    """A task or a plan with its card. One that has no `task` stands for a task that the card has lost."""

    card: Phase
    task: Plan | None

    @property
    def key(self) -> str:
        return task_key(self.card.id, self.task.id if self.task else "")


class TaskNames:
    """Every name of a task on a board."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._cards = {card.id: card for card in board.phases}
        self._tasks = [CardTask(card, task) for card in board.phases for task in card.plans]
        self._by_key = {found.key: found for found in self._tasks if not found.key.endswith("/")}
        self._by_name: dict[str, list[CardTask]] = {}
        for found in self._tasks:
            self._by_name.setdefault(canonical(found.key.rpartition("/")[2]), []).append(found)

    def under(self, key: str) -> CardTask | None:
        """The task that has this key or, where there is none, its card."""
        card = self._cards.get(key.rpartition("/")[0])
        return self._by_key.get(key) or (CardTask(card, None) if card else None)

    def named(self, mention: TaskMention, cards: Collection[str]) -> CardTask | None:
        """The only task that a note means. Where it names `cards`, a name without a card is looked for in those."""
        if self._is_a_card(mention.written):
            return None
        card, _, name = mention.written.rpartition("/")
        found = self._by_name.get(canonical(name), [])
        if card:
            found = [it for it in found if _goes_by(it.card, card)]
        elif cards:
            found = [it for it in found if it.card.id in cards]
        elif is_bare_number(name):
            return None
        found = _unshipped(found) or self._by_cut_tag(mention)
        return found[0] if len(found) == 1 else None

    def typed(self, typed: str) -> CardTask:
        """The task that a person means. One that is not counted is refused, with the reason."""
        meant = task_meant(self._board, self._candidates, typed)
        card = self._cards[meant.card]
        if uncounted := next((task for task in card.uncounted if task.id == meant.id), None):
            raise why_uncounted(uncounted, card)
        return self._by_key[meant.id]

    def has(self, name: str, card: str | None = None) -> bool:
        """Whether any card, or the one with this id, has a task of this name, counted or not."""
        return any(card in (None, it.card) and canonical(it.name) == canonical(name) for it in self._candidates)

    @cached_property
    def _candidates(self) -> list[Candidate]:
        plans = [(card, key, bool(task and task.done)) for key, (card, task) in self._by_key.items()]
        others = [(card, task.id, False) for card in self._board.phases for task in card.uncounted]
        return [Candidate(card.id, key.rpartition("/")[2], done, card.shipped) for card, key, done in plans + others]

    def tag(self, found: CardTask) -> str:
        """The tag that links a note to a task."""
        name = found.key.rpartition("/")[2]
        is_enough = not self._board.traits.plans_are_boxes and len(self._by_name[canonical(name)]) == 1
        return short_tag(f"{self._board.traits.nouns.plan}-{name if is_enough else found.key}")

    def tags(self, found: CardTask) -> list[str]:
        """That tag, and the pin that follows it."""
        tag = self.tag(found)
        mention = task_in_tag(tag)
        return list(filter(None, [tag, task_pin(mention.name, found).tag if mention else None]))

    def pinned(self, pin: Pin) -> CardTask | None:
        """The task that has the pinned title, in a card that has its own. Failing that, the card alone."""
        cards = [card for card in self._board.phases if mark(card) == pin.after and not pin.is_gone]
        tasks = (
            CardTask(card, task) for card in cards for task in card.plans if checksum(slug(task.title)) == pin.mark
        )
        found = [it for it in tasks if task_pin(pin.id, it).tag == pin.tag]
        if len(found) == 1:
            return found[0]
        return CardTask(cards[0], None) if len(cards) == 1 else None

    def _is_a_card(self, name: str) -> bool:
        return name in self._cards or typed_phase_id(name) in self._cards

    def _by_cut_tag(self, mention: TaskMention) -> list[CardTask]:
        if not mention.may_be_cut:
            return []
        return [it for it in self._tasks if self.tag(it).endswith(f"-{mention.written}")]


def task_pin(name: str, found: CardTask) -> Pin:
    """The pin by which a name means a task. It has the checksums of the task's title and of its card's.

    A task that has a namesake, or no title, is pinned by its id too, for as long as its list stays as it is.
    """
    titles = [slug(task.title) for task in found.card.plans]
    own = slug(found.task.title) if found.task else ""
    place = "" if own and titles.count(own) == 1 else checksum(" ".join([found.key, *titles]))
    return Pin(name, place, checksum(own), mark(found.card), own)


def _goes_by(card: Phase, name: str) -> bool:
    """Whether a name is a card's id or its folder's."""
    return typed_phase_id(name) == typed_phase_id(card.id) or card.folder.casefold().endswith(f"/{name.casefold()}")


def _unshipped(found: Sequence[CardTask]) -> list[CardTask]:
    """An unshipped phase keeps a name that a shipped one had too."""
    return [it for it in found if not it.card.shipped] or list(found)
