"""What a layout supplies so that its plan can be changed. An editor is pure: it proposes, and never writes."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet
from flowboard.edit.outcomes import Card, Outcome
from flowboard.errors import MoveRefused
from flowboard.items import Action, OpenItem
from flowboard.model import Board, Column, ParkedPhase, Phase, Place, no_such_column

Ways = Iterable[ChangeSet]


class Occasion(NamedTuple):
    """What an edit may need besides the files: the time, and how the layout's commands are typed, as in `Activity`."""

    now: datetime
    prefix: str | None = None
    commands: tuple[tuple[str, str], ...] = ()

    @property
    def today(self) -> date:
        return self.now.date()


class NewCard(NamedTuple):
    """A card to write, directly `after` another or in a `group`.

    It may be written as To-Do whatever its `place`, unless that is parked: it is then moved.
    """

    title: str
    description: str = ""
    after: Phase | None = None
    place: Place = "todo"
    group: str | None = None


class Editor:
    """Edits one state of the files, which read as `board`. A layout overrides the operations that it offers.

    Each gives the ways to make its change, best first. The first that reads back as asked is written, and with none
    there is nothing to change. Titles and reasons are one line of plain text, and never Markdown.
    """

    def __init__(self, board: Board) -> None:
        self.board = board

    def instead_of(self, operation: str) -> MoveRefused:
        """Why an operation of this name is not on offer, and what does its job."""
        return MoveRefused(f"That change cannot be made in {self.board.roadmap} from the board.", "Edit it by hand.")

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        """What the person should know after an operation of this name."""
        return []

    # Columns and marks.

    def objection(self, card: Phase, column: Column) -> str | None:
        """Why a card may not go to a column, with what would make the move legal."""
        return None

    def move(self, card: Phase, column: Column) -> Ways:
        return []

    def find_group(self, typed: str) -> tuple[str, Place | None]:
        """The name of the group that a person means, and the place that it gives its cards, if it is a status."""
        raise no_such_column(typed, [])

    def move_to_group(self, card: Phase, group: str, column: Column) -> Ways:
        return []

    def repair(self) -> Ways:
        """Nothing, where no other file proves which of two marks is right."""
        return []

    # Cards.

    def add(self, new: NewCard) -> Ways:
        return []

    def rename(self, card: Card, title: str) -> Ways:
        """Other cards must still need it, even where they name it by its title."""
        return []

    def set_needs(self, card: Phase, added: Sequence[Phase], dropped: Sequence[str]) -> Ways:
        """`dropped` are among its `depends_on`, and may be of no card. Its other needs stay."""
        return []

    def park(self, card: Phase, reason: str, *, cancelled: bool) -> Ways:
        return []

    def unpark(self, card: ParkedPhase) -> Ways:
        return []

    def order(self, card: Phase, other: Phase, *, before: bool) -> Ways:
        return []

    def remove(self, card: Card) -> Ways:
        return []

    # Tasks, by their ids.

    def find_task(self, typed: str) -> tuple[str, str]:
        """The id and the title of the task that a person means."""
        raise MoveRefused(f"The {self.board.traits.nouns.plan}s of {self.board.roadmap} cannot be ticked.")

    def tick(self, task: str, done: bool) -> Ways:
        return []

    def task_title(self, typed: str) -> str:
        """The title that the board shows for a task with these words, where some of them are the tool's own tags."""
        return typed

    def add_task(self, card: Phase, title: str) -> Ways:
        return []

    def rename_task(self, task: str, title: str) -> Ways:
        return []

    def remove_task(self, task: str) -> Ways:
        return []

    # What waits for a person.

    def settle(self, items: Sequence[OpenItem], action: Action, message: str) -> Ways:
        """Each of the items has this among its `actions`."""
        return []
