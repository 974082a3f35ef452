"""What a board must be after a write, and how the board that was read back differs from that."""

from collections import Counter
from typing import NamedTuple

from flowboard.ids import is_made_from
from flowboard.model import Board, ParkedPhase, Phase


class _Standing(NamedTuple):
    """All that is compared of a card."""

    name: str
    title: str
    column: str
    plans: tuple[tuple[str, bool], ...] = ()


class Expectation(NamedTuple):
    """Every card must have the title, the column and the plans that it has on `board`.

    The card `follower` may change column, or be parked or not, since that follows from its tasks. `excused` is a plan's
    id and whether it is done: in that state it may be counted or not. `grouped` is a card's title and the group that a
    card of that title must be in.
    """

    board: Board
    follower: str | None = None
    excused: tuple[str, bool] | None = None
    grouped: tuple[str, str] | None = None

    def unmet_by(self, found: Board) -> list[str]:
        """The names of the cards that are not as they must be."""
        is_parked = any(card.id == self.follower for card in (*self.board.parked, *found.parked))
        wanted, real = (self._standings(board, self.follower if is_parked else None) for board in (self.board, found))
        unmet = {standing.name for standing in (wanted - real) + (real - wanted)}
        if self.grouped and self.grouped not in ((card.title, card.group) for card in found.phases):
            unmet |= {name_of(card) for card in self.board.phases if card.title == self.grouped[0]}
        return sorted(unmet)

    def _standings(self, board: Board, left_out: str | None) -> Counter[_Standing]:
        cards = [self._standing(card) for card in board.phases if card.id != left_out]
        parked = [_Standing(name_of(card), card.title, "parked") for card in board.parked if card.id != left_out]
        return Counter(cards + parked)

    def _standing(self, card: Phase) -> _Standing:
        plans = [plan for plan in card.plans if not plan.implied and (plan.id, plan.done) != self.excused]
        column = "" if card.id == self.follower else card.column
        return _Standing(name_of(card), card.title, column, tuple((plan.title, plan.done) for plan in plans))


def name_of(card: Phase | ParkedPhase) -> str:
    """A card's id, or its title where the id is made of that: such ids change places when their cards do."""
    return card.title if is_made_from(card.id.partition("-")[0], card.title) else card.id
