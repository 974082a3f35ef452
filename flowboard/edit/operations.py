"""The writes that can be asked for. Each says what the board must become, and nothing of how a file says that."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from flowboard.edit.expectations import Expectation, name_of
from flowboard.errors import MoveRefused
from flowboard.model import COLUMN_NAMES, Board, Column, Phase, column_named
from flowboard.text import first_few


@dataclass(frozen=True)
class Move:
    """Put a card in a column, or in one of the author's groups. The editor fills in the column that a group gives."""

    name: ClassVar[str] = "move"
    card: str
    column: Column
    group: str | None = None

    @classmethod
    def typed(cls, card: str, place: str) -> Move:
        """The move to a column or a group, as a person names it."""
        column = column_named(place)
        return cls(card, column) if column else cls(card, "todo", place)

    def expected(self, board: Board) -> Expectation:
        moved = _in_column(board.phase(self.card), self.column)
        if self.group is None:
            return Expectation(_with(board, moved))
        follower = moved.id if moved.plans_done else None  # Finished tasks say more than a heading does.
        return Expectation(_with(board, moved), follower, grouped=(moved.title, self.group))

    def summary(self, before: Board, after: Board, *, is_change: bool) -> str:
        card = before.phase(self.card)
        if self.group is None:
            return _way(card, self.column)
        start = f"{card.group or COLUMN_NAMES[card.column]} → " if is_change else "already in "
        return f"{card.label}: {start}{self.group}"

    def refusal(self, board: Board, unmet: list[str]) -> MoveRefused:
        card, noun = board.phase(self.card), board.traits.nouns.phase
        by_hand = f"{card.file}:{card.line} by hand."
        if name_of(card) not in unmet:
            others = first_few(unmet, 20)
            return MoveRefused(f"Moving {noun} {card.label} would also change {noun} {others}.", f"Edit {by_hand}")
        if self.group is not None:
            message = f"{noun.capitalize()} {card.label} would not read back as a {noun} of “{self.group}”."
            return MoveRefused(message, f"Move {by_hand}")
        return MoveRefused(
            f"{noun.capitalize()} {card.label} has nowhere to write a mark that puts it in "
            f"{COLUMN_NAMES[self.column]} and changes nothing else.",
            f"Give it a heading, a box or a Status cell, or edit {by_hand}",
        )


@dataclass(frozen=True)
class Tick:
    """Set the box of a task, or of a card that is itself a box. The editor fills in its `title`."""

    name: ClassVar[str] = "tick"
    task: str
    done: bool = True
    title: str = ""

    def expected(self, board: Board) -> Expectation:
        card = self._card_on(board)
        if card is None:  # It is parked, and may come back.
            return Expectation(board, follower=self._card_id)
        if card.id == self.task and self.done:
            return Expectation(_with(board, _in_column(card, "done")))
        plans = tuple(replace(plan, done=self.done) if plan.id == self.task else plan for plan in card.plans)
        # A task that is set aside is counted only while it is ticked, and an optional one never is.
        must_count = self.done and any(plan.id == self.task for plan in plans)
        excused = None if must_count else (self.task, self.done)
        return Expectation(_with(board, replace(card, plans=plans)), follower=card.id, excused=excused)

    def summary(self, before: Board, after: Board, *, is_change: bool) -> str:
        is_card = self.task == self._card_id
        subject = self.title if is_card else f"{self.task} {self.title}"
        state = "ticked" if self.done else "open"
        said = f"{subject}: {state}" if is_change else f"{subject}: already {state}"
        was, now = self._card_on(before), self._card_on(after)
        if not was or not now or was.column == now.column:
            return said
        return f"{said}, and now in {COLUMN_NAMES[now.column]}" if is_card else f"{said}, and {_way(was, now.column)}"

    def refusal(self, board: Board, unmet: list[str]) -> MoveRefused:
        card = self._card_on(board)
        return MoveRefused(
            f"Setting the box of “{self.title}” would not read back.",
            f"Edit {card.file if card else board.roadmap} by hand.",
        )

    @property
    def _card_id(self) -> str:
        return self.task.partition("/")[0]

    def _card_on(self, board: Board) -> Phase | None:
        return next((card for card in board.phases if card.id == self._card_id), None)


@dataclass(frozen=True)
class Repair:
    """Bring every mark that lags behind in line with what the files prove."""

    name: ClassVar[str] = "repair"

    def expected(self, board: Board) -> Expectation:
        return Expectation(board)

    def summary(self, before: Board, after: Board, *, is_change: bool) -> str:
        count = sum(problem.fixable for problem in before.problems)
        return f"{count} stale mark{'' if count == 1 else 's'} repaired"

    def refusal(self, board: Board, unmet: list[str]) -> MoveRefused:
        return MoveRefused(
            f"Repairing the stale marks would change a column, a title or a plan of {first_few(unmet, 20)}.",
            "Correct them by hand.",
        )


Operation = Move | Tick | Repair


def _in_column(card: Phase, column: Column) -> Phase:
    return replace(card, verdict=replace(card.verdict, column=column))


def _with(board: Board, changed: Phase) -> Board:
    return replace(board, phases=tuple(changed if card.id == changed.id else card for card in board.phases))


def _way(card: Phase, column: Column) -> str:
    """`2 Glaze: To-Do → Doing`."""
    start = "already in " if card.column == column else f"{COLUMN_NAMES[card.column]} → "
    return f"{card.label}: {start}{COLUMN_NAMES[column]}"
