"""A board cut down to what its cards and tasks can be recognised by."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from flowboard.identity.titles import name_of, sentences
from flowboard.ids import milestone_id, plain_id, task_key
from flowboard.model import Board, Link, ParkedPhase, Phase, Plan

PARKED = "parked"


class Item(NamedTuple):
    """A card or a task. `name` is its title without case or punctuation, and `number` one that its author gave it.

    `body` is what is written under it, sentence by sentence, with its tasks and links.
    """

    id: str
    title: str
    name: str
    column: str
    number: str = ""
    group: str = ""
    body: tuple[str, ...] = ()
    folder: str = ""
    milestone: str | None = None
    shipped: bool = False
    plans_done: int = 0
    plans_total: int = 0
    has_documents: bool = False


class Sketch(NamedTuple):
    """Items in their order, and the milestones that have shipped. Where ids are not made of words, it `is_numbered`.

    Where the items are the tasks of a whole board, it has the sketch of their `cards`.
    """

    items: tuple[Item, ...]
    is_numbered: bool = False
    shipped: tuple[str, ...] = ()
    cards: Sketch | None = None

    def has_shipped_since(self, before: Sketch) -> bool:
        """Whether a milestone shipped between an earlier sketch and this one."""
        return bool(set(map(milestone_id, self.shipped)) - set(map(milestone_id, before.shipped)))


def sketch_of(board: Board) -> Sketch:
    """The board's cards, and then its parked ones."""
    is_numbered = not board.traits.has_word_ids
    parked = (_parked_item(card, is_numbered) for card in board.parked)
    shipped = tuple(milestone.id for milestone in board.milestones if milestone.shipped)
    return Sketch((*map(card_item, board.phases), *parked), is_numbered, shipped)


def sketch_of_tasks(board: Board) -> Sketch:
    """The tasks of all its cards, each with its `task_key` for an id."""
    cards = sketch_of(board)
    return cards._replace(items=tuple(_keyed(card, task) for card in board.phases for task in card.plans), cards=cards)


def plan_number(phase: Phase, plan: Plan) -> str:
    """A plan's id without its phase's number, so that it stays the same when the phase is renumbered."""
    return plan.id.split("-", 1 if phase.unlisted else plain_id(phase.id).count("-") + 1)[-1]


def card_item(card: Phase) -> Item:
    """A card in the columns."""
    number = _own_number(card) if card.traits.has_word_ids else plain_id(card.id)
    return Item(
        id=card.id,
        title=card.title,
        name=name_of(card.title) or number,
        column=card.column,
        number=number,
        group=card.group or "",
        body=_card_body(card) if card.traits.has_word_ids else (),
        folder=card.folder,
        milestone=card.milestone,
        shipped=card.shipped,
        plans_done=card.plans_done,
        plans_total=card.plans_total,
        has_documents=bool(card.documents),
    )


def task_item(task: Plan) -> Item:
    """A task. Its number is only its place in a list, so that counts for nothing unless it has no title."""
    return Item(
        id=task.id,
        title=task.title,
        name=name_of(task.title) or task.id.rpartition("/")[2],
        column="done" if task.done else "todo",
        group=task.group or "",
        body=_body([task.description], ()),
    )


def _keyed(card: Phase, task: Plan) -> Item:
    number = "" if card.traits.plans_are_boxes else plan_number(card, task)
    return task_item(task)._replace(id=task_key(card.id, task.id), number=number)


def _parked_item(card: ParkedPhase, is_numbered: bool) -> Item:
    number = plain_id(card.id) if is_numbered else _own_number(card)
    body = () if is_numbered else _body([card.description], card.links)
    return Item(card.id, card.title, name_of(card.title) or number, PARKED, number, body=body)


def _own_number(card: Phase | ParkedPhase) -> str:
    looks_like_one = card.id.isupper() or any(map(str.isdigit, card.id))
    return card.id if looks_like_one and card.label != card.title else ""


def _card_body(card: Phase) -> tuple[str, ...]:
    return _body([card.description, card.goal, *(task.title for task in card.plans)], card.links)


def _body(texts: Iterable[str], links: Iterable[Link]) -> tuple[str, ...]:
    said = [sentence for text in texts if text for sentence in sentences(text)]
    return tuple(dict.fromkeys([*said, *(name_of(link.url) for link in links)]))
