"""Setting several boxes as one operation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import ClassVar

from flowboard.edit.changes import ChangeSet
from flowboard.edit.editor import Editor
from flowboard.edit.operations import Operation, Tick, consequence
from flowboard.edit.outcomes import Outcome, about_each
from flowboard.errors import MoveRefused, StickiesError
from flowboard.rules.tasks import HoldsTasks
from flowboard.text import first_few

MOST_TICKS = 500
_MOST_NAMED = 8


@dataclass(frozen=True)
class Ticks(Operation):
    """Tick tasks of any cards or, with `off`, empty their boxes.

    The editor fills in the ticks that are `due`, and the `parents` among the tasks, whose boxes follow those.
    """

    name: ClassVar[str] = "tick"
    tasks: tuple[str, ...]
    off: bool = False
    due: tuple[Tick, ...] = ()
    parents: tuple[str, ...] = ()

    def resolved(self, editor: Editor) -> Operation:
        if not 0 < len(self.tasks) <= MOST_TICKS:
            raise StickiesError(f"{len(self.tasks)} tasks were named.", f"Name from 1 to {MOST_TICKS} at a time.")
        if not self.tasks[1:]:
            return Tick(self.tasks[0], not self.off).resolved(editor)
        ticks: dict[str, tuple[str, Tick]] = {}
        for typed in dict.fromkeys(self.tasks):
            with naming(typed):
                tick = Tick(typed, not self.off).resolved(editor)
                ticks[tick.task] = typed, tick
        due, parents = [], []
        for typed, tick in ticks.values():
            with naming(typed):
                try:
                    due += [tick] * is_due(tick, editor)
                except HoldsTasks as parent:  # It is done with all of its tasks, and open with any.
                    if not (any if self.off else all)(task in ticks for task in parent.tasks):
                        raise
                    parents.append(tick.task)
        return replace(self, tasks=tuple(ticks), due=tuple(due), parents=tuple(parents))

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        state, due = "open" if self.off else "ticked", [*(tick.task for tick in self.due), *self.parents]
        moves = list(filter(None, map(consequence, self._outcomes(outcome))))
        more = f", and {len(moves) - _MOST_NAMED} more moved" if moves[_MOST_NAMED:] else ""
        said = [f"{_listed(due)}: {state}{''.join(moves[:_MOST_NAMED])}{more}"] if due else []
        if already := [task for task in self.tasks if task not in due]:
            said.append(f"{_listed(already)}: already {state}")
        return "; ".join(said)

    def warnings_of(self, editor: Editor, outcome: Outcome) -> list[str]:
        """The editor's warnings, each with the card that it is about."""
        outcomes = self._outcomes(outcome)
        return [f"{own.was.label}: {text}" for own in outcomes if own.was for text in editor.warnings(self.name, own)]

    def _outcomes(self, outcome: Outcome) -> Iterable[Outcome]:
        return about_each(outcome, by_card(self.due)).values()


def by_card(ticks: Iterable[Tick]) -> dict[str, list[Tick]]:
    """Resolved ticks by their cards' ids."""
    found: dict[str, list[Tick]] = {}
    for tick in ticks:
        found.setdefault(tick.task.partition("/")[0], []).append(tick)
    return found


def first_way(tick: Tick, editor: Editor) -> ChangeSet:
    """The editor's best way to set one box."""
    return next(iter(tick.ways(editor)), ())


def is_due(tick: Tick, editor: Editor) -> bool:
    """Whether the board does not show it yet, or it would set a box that the board does not count."""
    board, card = editor.board, tick.subject(editor.board)
    if not tick.is_met(Outcome(board, board, card, card, {})):
        return True
    return any(change.before != change.after for change in first_way(tick, editor))


@contextmanager
def naming(task: str) -> Iterator[None]:
    """Say which of several tasks a refusal is about."""
    try:
        yield
    except StickiesError as error:
        kind = MoveRefused if isinstance(error, MoveRefused) else StickiesError
        raise kind(f"No box was set, because of {task!r}. {error.cause}", error.fix) from error


def _listed(tasks: list[str]) -> str:
    total = f" ({len(tasks)} tasks)" if tasks[_MOST_NAMED:] else ""
    return first_few(tasks, _MOST_NAMED) + total
