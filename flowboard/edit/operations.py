"""The writes that can be asked for. Each says what its card must become, and nothing of how a file says that."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from flowboard.edit.editor import Editor, Ways
from flowboard.edit.outcomes import Card, Miss, Outcome, cards_of, needs_of, place_of, read_back, tasks_of
from flowboard.errors import MoveRefused
from flowboard.model import COLUMN_NAMES, Board, Column, Phase, column_named


class Operation:
    """A frozen value that says what a person wants. No card may change but those that it is about."""

    # As `Traits.operations` has it.
    name: ClassVar[str]

    def resolved(self, editor: Editor) -> Operation:
        """The operation with ids in place of what a person typed. It refuses what no layout could allow."""
        return self

    def cards_named(self) -> list[str]:
        """The cards that it names, as they were typed, its own first."""
        names = [*(getattr(self, field, None) for field in ("card", "before", "after")), *getattr(self, "needs", ())]
        return [name for name in names if name]

    def subject(self, board: Board) -> Card | None:
        """The card that it is about, if that is there already."""
        return None

    def ways(self, editor: Editor) -> Ways:
        """The editor's ways to carry it out."""
        raise NotImplementedError

    def is_met(self, outcome: Outcome) -> bool:
        """Whether its card has become what was asked."""
        raise NotImplementedError

    def read_back(self, before: Board, after: Board) -> Outcome | Miss:
        """What a change came to, if it was what was asked."""
        return read_back(before, after, self.subject(before), self.is_met)

    def following(self, outcome: Outcome) -> list[Operation]:
        """What is then done to its card, as part of the same write."""
        return []

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        raise NotImplementedError

    def warnings(self, outcome: Outcome) -> list[str]:
        """What the person should know, in any layout."""
        return []

    def doing(self, board: Board) -> str:
        """It, as the start of a sentence: "Moving card Kiln"."""
        raise NotImplementedError

    def failure(self, board: Board) -> str:
        """Why it is refused, where no way made its card what was asked."""
        return f"{self.doing(board)} would not read back, so nothing was changed."

    def by_hand(self, board: Board) -> str:
        """Where a person would make the change by hand."""
        card = self.subject(board)
        return f"{card.file if isinstance(card, Phase) else board.roadmap}:{card.line}" if card else board.roadmap


@dataclass(frozen=True)
class Move(Operation):
    """Put a card in a column, or in one of the author's groups. The editor fills in the column that a group gives."""

    name: ClassVar[str] = "move"
    card: str
    column: Column
    group: str | None = None
    as_typed: str = field(default="", compare=False)

    @classmethod
    def typed(cls, card: str, place: str) -> Move:
        """The move to a column or a group, as a person names it."""
        column = column_named(place)
        return cls(card, column, as_typed=place) if column else cls(card, "todo", place)

    def resolved(self, editor: Editor) -> Self:
        typed = self.as_typed if self.as_typed in editor.board.groups else self.group  # A group may be called TODO.
        group, place = (None, self.column) if typed is None else editor.find_group(typed)
        card = editor.board.phase(self.card)
        if place == "parked":
            raise MoveRefused(f"What lies in “{group}” is parked.", f"Use `stickies card park {card.id}`.")
        return replace(self, card=card.id, column=place or card.column, group=group)

    def subject(self, board: Board) -> Phase:
        return board.phase(self.card)

    def ways(self, editor: Editor) -> Ways:
        card = self.subject(editor.board)
        if objection := editor.objection(card, self.column):
            raise MoveRefused(objection)
        if self.group is not None:
            return editor.move_to_group(card, self.group, self.column)
        return editor.move(card, self.column)

    def is_met(self, outcome: Outcome) -> bool:
        now = outcome.now
        if not isinstance(now, Phase) or not keeps(outcome, "title", "tasks", "needs"):
            return False
        if self.group is None:
            return now.column == self.column
        # Finished tasks say more than a heading does.
        return now.group == self.group and (now.column == self.column or now.plans_done > 0)

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        card = self.subject(outcome.before)
        if self.group is None:
            return way(card, self.column)
        start = f"{card.group or COLUMN_NAMES[card.column]} → " if is_change else "already in "
        return f"{card.label}: {start}{self.group}"

    def warnings(self, outcome: Outcome) -> list[str]:
        now = outcome.now
        if isinstance(now, Phase) and now.column != self.column:
            return [f"It is in {COLUMN_NAMES[now.column]} all the same. {now.verdict.reason}."]
        return []

    def doing(self, board: Board) -> str:
        return f"Moving {called(board, self.subject(board))}"

    def failure(self, board: Board) -> str:
        noun = board.traits.nouns.phase
        card = f"{noun.capitalize()} {self.subject(board).label}"
        if self.group is not None:
            return f"{card} would not read back as a {noun} of “{self.group}”."
        return (
            f"{card} has nowhere to write a mark that puts it in {COLUMN_NAMES[self.column]} and changes nothing else. "
            "It needs a heading, a box or a Status cell."
        )


@dataclass(frozen=True)
class Tick(Operation):
    """Set the mark of a task, or of a card that is its own task. The editor fills in its `title`."""

    name: ClassVar[str] = "tick"
    task: str
    done: bool = True
    title: str = ""

    def resolved(self, editor: Editor) -> Self:
        task, title = editor.find_task(self.task)
        return replace(self, task=task, title=title)

    def subject(self, board: Board) -> Card:
        return card_of_task(board, self.task)

    def ways(self, editor: Editor) -> Ways:
        return editor.tick(self.task, self.done)

    def is_met(self, outcome: Outcome) -> bool:
        return are_set(outcome, {self.task}, self.done)

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        is_card = "/" not in self.task
        subject = self.title if is_card else f"{self.task} {self.title}"
        state = "ticked" if self.done else "open"
        said = f"{subject}: {state}" if is_change else f"{subject}: already {state}"
        was, now = outcome.was, outcome.now
        if is_card and isinstance(was, Phase) and isinstance(now, Phase) and was.column != now.column:
            return f"{said}, and now in {COLUMN_NAMES[now.column]}"
        return said + consequence(outcome)

    def doing(self, board: Board) -> str:
        return f"Setting the box of “{self.title}”"


@dataclass(frozen=True)
class Repair(Operation):
    """Bring every mark that lags behind in line with what the files prove."""

    name: ClassVar[str] = "repair"

    def ways(self, editor: Editor) -> Ways:
        return editor.repair()

    def is_met(self, outcome: Outcome) -> bool:
        return outcome.now is None

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        count = sum(problem.fixable for problem in outcome.before.problems)
        return f"{count} stale mark{'' if count == 1 else 's'} repaired"

    def doing(self, board: Board) -> str:
        return "Repairing the stale marks"


def check_offered(operation: Operation, editor: Editor) -> None:
    """Refuse an operation that the layout does not have."""
    if operation.name not in editor.board.traits.operations:
        raise editor.instead_of(operation.name)


def keeps(outcome: Outcome, *aspects: str) -> bool:
    """Whether the card is still there, with the same `title`, `place`, `tasks` or `needs`."""
    was, now = outcome.was, outcome.now
    if not (was and now):
        return False
    same = {
        "title": was.title == now.title,
        "place": place_of(was) == place_of(now),
        "tasks": tasks_of(was) == tasks_of(now),
        "needs": {outcome.ids.get(name, name) for name in needs_of(was)} == set(needs_of(now)),
    }
    return all(same[aspect] for aspect in aspects)


def are_set(outcome: Outcome, tasks: Set[str], done: bool) -> bool:
    """Whether these tasks of one card are now `done`, or now open, and its others are as they were."""
    was, now = outcome.was, outcome.now
    if not keeps(outcome, "title"):
        return False
    if not (isinstance(was, Phase) and isinstance(now, Phase)):  # A tick may bring a parked card back.
        return True
    if was.id in tasks and not ((now.column == "done") == done and keeps(outcome, "needs")):
        return False
    # A task that is set aside is counted only while it is ticked, and an optional one never is.
    own = {plan.id: plan.done for plan in now.plans if plan.id in tasks}
    kept = {*own, *(task.id for task in now.uncounted if not (done or task.holds))}
    is_lost = any(plan.id in tasks and plan.id not in kept for plan in was.plans)
    is_set = not is_lost and set(own.values()) <= {done}
    changing = {*tasks, *(whole for task in was.uncounted if task.id in tasks for whole in task.part_of)}
    return is_set and tasks_of(without_task(was, *changing)) == tasks_of(without_task(now, *changing))


def card_of_task(board: Board, task: str) -> Card:
    """The card of a task's id, parked or not."""
    return next(card for card in cards_of(board) if card.id == task.partition("/")[0])


def without_task(card: Phase, *tasks: str) -> Phase:
    return replace(card, plans=tuple(plan for plan in card.plans if plan.id not in tasks))


def called(board: Board, card: Card) -> str:
    """`phase 2 Glaze`."""
    return f"{board.traits.nouns.phase} {card.label}"


def way(card: Phase, column: Column) -> str:
    """`2 Glaze: To-Do → Doing`."""
    start = "already in " if card.column == column else f"{COLUMN_NAMES[card.column]} → "
    return f"{card.label}: {start}{COLUMN_NAMES[column]}"


def consequence(outcome: Outcome) -> str:
    """`, and 2 Glaze: To-Do → Doing`, where a change to a task has moved its card."""
    was, now = outcome.was, outcome.now
    if isinstance(was, Phase) and isinstance(now, Phase) and was.column != now.column:
        return f", and {way(was, now.column)}"
    return ""
