"""What the picture and the badge tell a stranger. They draw on the board alone, and so on no note."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flowboard.model import COLUMN_NAMES, Board, Column, Phase
from renderers.homes import without_homes
from renderers.public import PublicView
from renderers.text import counted, fit, plain
from renderers.view import View
from renderers.wording import descriptions
from renderers.wording.cards import LONGEST_TITLE, is_marked_blocked, plan_label
from renderers.wording.groups import LONGEST_NAME, grouped
from renderers.wording.left_out import guess_line

# No column has room for more.
_MOST_CARDS, _MOST_TASKS = 40, 4


class Card(NamedTuple):
    """`tasks` are the first open ones. `remark` is what it waits for. A card that merely comes later is not blocked."""

    title: str
    description: str = ""
    tasks: Sequence[str] = ()
    group: str = ""
    done: int = 0
    total: int = 0
    tally: str = ""
    remark: str = ""
    is_blocked: bool = False


class Pile(NamedTuple):
    """A column's cards, with those first that are shown where not all can be. `size` counts them all."""

    column: Column
    cards: Sequence[Card]
    size: int

    @property
    def name(self) -> str:
        return COLUMN_NAMES[self.column]


class Content:
    def __init__(self, board: Board) -> None:
        self.view = PublicView(View(board))
        self._board = self.view.board
        self.title = _shown(self.view.title, 2 * LONGEST_TITLE)
        self.name = _shown(board.title or board.roadmap)
        self.milestone = _shown(board.milestone.label) if board.milestone else ""
        self.standing = without_homes(self.view.standing)
        self.guess = (guess_line(board) or "").removesuffix(".")
        self.piles = [self._pile(column) for column in COLUMN_NAMES if board.column(column)] or self._shipped()

    @property
    def footnote(self) -> str:
        """What else there is to know: that it is a guess, and what is not in the columns."""
        lifetime, parked = self._board.lifetime, self._board.parked
        facts = [self.guess]
        if lifetime and lifetime.milestones:
            facts.append(f"{counted(lifetime.milestones, 'milestone')} shipped so far")
        if parked:
            facts.append(f"{len(parked)} parked")
        return " · ".join(filter(None, facts))

    @property
    def summary(self) -> str:
        """The whole, for those who cannot see it."""
        columns = ", ".join(f"{pile.size} in {pile.name}" for pile in self.piles)
        return f"{self.standing}: {columns}." if self.view.phases else self.standing

    def _pile(self, column: Column) -> Pile:
        phases = self._board.column(column)
        if column == "done":
            ordered = [("", phase) for phase in self.view.latest_first(phases)]
        else:
            ordered = [(name or "", phase) for name, members in grouped(self._board, phases) for phase in members]
        return Pile(column, [self._card(phase, group) for group, phase in ordered[:_MOST_CARDS]], len(phases))

    def _shipped(self) -> list[Pile]:
        """What there is to show between milestones: those that have shipped."""
        shipped = [milestone for milestone in reversed(self._board.milestones) if milestone.shipped]
        cards = [Card(_shown(milestone.label)) for milestone in shipped[:_MOST_CARDS]]
        return [Pile("done", cards, len(shipped))] if shipped else []

    def _card(self, phase: Phase, group: str) -> Card:
        description = descriptions.opening(descriptions.below_title(phase.title, descriptions.of_card(phase)))
        card = Card(_shown(phase.label), without_homes(description), group=_shown(group, LONGEST_NAME))
        if phase.column == "done":
            return card
        total = phase.plans_total
        tasks = self.view.at_hand(phase, _MOST_TASKS) if phase.traits.plans_are_boxes else []
        return card._replace(
            tasks=[_shown(plan_label(task, LONGEST_TITLE)) for task in tasks],
            done=phase.plans_done,
            total=total,
            tally=f"{phase.plans_done}/{counted(total, self.view.nouns.plan)}" if total else "",
            remark=_shown(self._remark(phase)),
            is_blocked=is_marked_blocked(phase),
        )

    def _remark(self, phase: Phase) -> str:
        if is_marked_blocked(phase):
            return "blocked"
        return self.view.waiting(phase, width=LONGEST_NAME) if phase.blocked else phase.needs_you or ""


def _shown(text: str, width: int = LONGEST_TITLE) -> str:
    return without_homes(fit(plain(text), width))
