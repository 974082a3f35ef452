"""What the controls that change the plan need: where a card stands, and what it could come to need."""

from collections.abc import Sequence
from typing import NamedTuple

from flowboard.model import COLUMN_NAMES, Board, Phase
from renderers.wording.groups import Group, grouped

HOW_TO_EDIT = (
    "Changing the plan from here is off. "
    "To turn it on, restart with `stickies dashboard --writeback`, or set `STICKIES_BOARD_WRITEBACK=1`."
)


class Standing(NamedTuple):
    """A card's place among those of its column or group, such as 2 of 5 in Next, and the cards beside it."""

    number: int
    total: int
    within: str
    above: Phase | None
    below: Phase | None


def standing(board: Board, phase: Phase) -> Standing:
    """Where an unfinished card is drawn."""
    groups = grouped(board, board.column(phase.column))
    name, members = next(group for group in groups if any(card.id == phase.id for card in group.phases))
    at = [card.id for card in members].index(phase.id)
    padded = [None, *members, None]
    return Standing(at + 1, len(members), name or COLUMN_NAMES[phase.column], padded[at], padded[at + 2])


def todo_groups(board: Board, phases: Sequence[Phase]) -> list[Group]:
    """To-Do's cards by group, with the empty groups too, since a card may be put in one."""
    if not board.groups[1:]:
        return grouped(board, phases)
    members: dict[str | None, list[Phase]] = {name: [] for name in (None, *board.groups)}
    for phase in phases:
        members.setdefault(phase.group, []).append(phase)
    return [Group(name, own) for name, own in members.items() if name or own]


def possible_needs(board: Board, phase: Phase) -> dict[str, list[Phase]]:
    """The other cards that this one does not need yet, under the names of their columns."""
    taken = {phase.id, *phase.depends_on}
    columns = {name: [card for card in board.column(name) if card.id not in taken] for name in COLUMN_NAMES.values()}
    return {name: cards for name, cards in columns.items() if cards}
