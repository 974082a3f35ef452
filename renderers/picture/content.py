"""What the picture and the badge tell a stranger. They draw on the board alone, and so on no note."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flowboard.model import COLUMN_NAMES, Board, Column, Phase
from renderers.text import counted, fit, plain
from renderers.view import View
from renderers.wording import descriptions
from renderers.wording.cards import LONGEST_TITLE, label, plan_label
from renderers.wording.groups import LONGEST_NAME, grouped
from renderers.wording.left_out import guess_line
from renderers.wording.progress import MORE_MAY_BE_OPEN

# No column has room for more.
_MOST_CARDS, _MOST_TASKS = 40, 4


class Card(NamedTuple):
    """`tasks` are the first open ones. `remark` is what it waits for, and it `is_blocked` if that is no other card."""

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
        self._view = View(board)
        self._board, self._progress = board, self._view.progress
        self.title = self._view.title
        self.name = fit(plain(board.title), LONGEST_TITLE) or plain(board.roadmap)
        self.milestone = fit(plain(board.milestone.label), LONGEST_TITLE) if board.milestone else ""
        self.piles = [self._pile(column) for column in COLUMN_NAMES if board.column(column)] or self._shipped()

    @property
    def is_measured(self) -> bool:
        """Whether there is any progress to tell. Where no card has a status, 0% would be our invention."""
        return any(phase.has_status for phase in self._view.phases)

    @property
    def figure(self) -> str:
        """`62%`, or nothing where that is not known."""
        return f"{self._progress.percent}%" if self.is_measured and not self._progress.in_doubt else ""

    @property
    def guess(self) -> str:
        return (guess_line(self._board) or "").removesuffix(".")

    @property
    def share(self) -> float:
        """How full the bar is."""
        return self._progress.bar_percent / 100

    @property
    def standing(self) -> str:
        """`3 of 6 phases done`."""
        progress = self._progress
        cards = counted(progress.phases_total, self._view.nouns.phase)
        if self._view.why_empty:
            return self._view.why_empty
        if not self.is_measured:
            return f"{cards}, with no status recorded"
        done = f"{progress.phases_done} of {cards} done"
        return f"{done} · {MORE_MAY_BE_OPEN}" if self._board.may_have_more_work else done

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
        return f"{self.standing}: {columns}." if columns else self.standing

    def _pile(self, column: Column) -> Pile:
        phases = self._board.column(column)
        if column == "done":
            ordered = [("", phase) for phase in self._latest_first(phases)]
        else:
            ordered = [(name or "", phase) for name, members in grouped(self._board, phases) for phase in members]
        return Pile(column, [self._card(phase, group) for group, phase in ordered[:_MOST_CARDS]], len(phases))

    def _shipped(self) -> list[Pile]:
        """What there is to show between milestones: those that have shipped."""
        shipped = [milestone for milestone in reversed(self._board.milestones) if milestone.shipped]
        cards = [Card(fit(plain(milestone.label), LONGEST_TITLE)) for milestone in shipped[:_MOST_CARDS]]
        return [Pile("done", cards, len(shipped))] if shipped else []

    def _latest_first(self, finished: Sequence[Phase]) -> Sequence[Phase]:
        """By their numbers or else their dates. Where they have neither, the author's order stays."""
        if all(phase.shows_id for phase in finished):
            return self._view.in_order_of_work(finished)[::-1]
        return sorted(finished, key=lambda phase: phase.completed or "", reverse=True)

    def _card(self, phase: Phase, group: str) -> Card:
        total = phase.plans_total if phase.column != "done" else 0
        lists_tasks = total and self._board.traits.plans_are_boxes
        return Card(
            title=label(phase),
            description=descriptions.opening(descriptions.below_title(phase.title, phase.description or phase.goal)),
            tasks=[plan_label(plan, LONGEST_TITLE) for plan in self._view.at_hand(phase, _MOST_TASKS) if lists_tasks],
            group=fit(plain(group), LONGEST_NAME),
            done=phase.plans_done,
            total=total,
            tally=f"{phase.plans_done}/{counted(total, self._view.nouns.plan)}" if total else "",
            remark=self._remark(phase),
            is_blocked=phase.blocked and not (phase.waiting_on or phase.may_wait_on),
        )

    def _remark(self, phase: Phase) -> str:
        if phase.blocked:
            return self._view.waiting(phase, width=LONGEST_NAME)
        return "to be checked" if phase.column == "doing" and phase.stage in ("verify", "fix") else ""
