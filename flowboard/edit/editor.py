"""What a layout supplies so that its plan can be changed. An editor is pure: it proposes, and never writes."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet
from flowboard.edit.operations import Move, Operation, Repair, Tick
from flowboard.errors import MoveRefused
from flowboard.model import Board, Column, Phase, no_such_column


class Occasion(NamedTuple):
    """What an edit may need besides the files: the day, and how the layout's commands begin on this host."""

    today: date
    prefix: str | None = None


class Editor:
    """Edits one state of the files, which read as `board`. A layout overrides the operations that it offers.

    Each gives the ways to make its change, best first. The first that reads back as expected is written.
    """

    def __init__(self, board: Board) -> None:
        self.board = board

    def resolved(self, operation: Operation) -> Operation:
        """The operation with ids in place of what a person typed."""
        if isinstance(operation, Move):
            if operation.group is None:
                return replace(operation, card=self.board.phase(operation.card).id)
            group, column = self.find_group(operation.group)
            card = self.board.phase(operation.card)
            return Move(card.id, column or card.column, group)
        if isinstance(operation, Tick):
            task, title = self.find_task(operation.task)
            return replace(operation, task=task, title=title)
        return operation

    def prepare(self, operation: Operation) -> Iterable[ChangeSet]:
        """The ways to carry out a resolved operation. With none, there is nothing to change."""
        match operation:
            case Move():
                card = self.board.phase(operation.card)
                if objection := self.objection(card, operation.column):
                    raise MoveRefused(objection)
                if operation.group is not None:
                    return self.move_to_group(card, operation.group, operation.column)
                return self.move(card, operation.column)
            case Tick():
                return self.tick(operation.task, operation.done)
            case Repair():
                return self.repair()

    def objection(self, card: Phase, column: Column) -> str | None:
        """Why a card may not go to a column, with what would make the move legal."""
        return None

    def warnings(self, operation: Operation, after: Board) -> list[str]:
        """What the person should know once the board has become `after`."""
        return []

    def move(self, card: Phase, column: Column) -> Iterable[ChangeSet]:
        return []

    def find_group(self, typed: str) -> tuple[str, Column | None]:
        """The name of the group that a person means, and the column that it gives its cards, if it is a status."""
        raise no_such_column(typed, [])

    def move_to_group(self, card: Phase, group: str, column: Column) -> Iterable[ChangeSet]:
        return []

    def find_task(self, typed: str) -> tuple[str, str]:
        """The id and the title of the task that a person means."""
        raise MoveRefused(f"The {self.board.traits.nouns.plan}s of {self.board.roadmap} cannot be ticked.")

    def tick(self, task: str, done: bool) -> Iterable[ChangeSet]:
        return []

    def repair(self) -> Iterable[ChangeSet]:
        """Nothing, where no other file proves which of two marks is right."""
        return []
