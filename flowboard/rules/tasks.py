"""A task: how it is shown, what it says about its card, and which one a person means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from flowboard import graph
from flowboard.errors import StickiesError
from flowboard.files.encoding import Span
from flowboard.model import Board, Column, Evidence, EvidenceKind, Phase, Plan, Problem
from flowboard.text import first_few
from flowboard.words.states import State

MOST_NAMED = 8


class Task(NamedTuple):
    """A piece of a card's work. `name` tells it from the card's other tasks, and an `optional` one is not counted.

    An `implied` one has no mark of its own.
    """

    name: str
    title: str
    state: State
    line: int
    box: Span | None = None
    optional: bool = False
    implied: bool = False

    @property
    def counts(self) -> bool:
        return self.state != "parked" and not self.optional

    def plan(self, card: str, file: str) -> Plan:
        """The task as the board shows it."""
        return Plan(
            id=f"{card}/{self.name}",
            title=self.title,
            done=self.state == "done",
            blocked=self.state == "blocked",
            file=file,
            line=self.line,
            implied=self.implied,
            started=self.state == "doing",
        )

    def evidence(self, card: str, file: str) -> Evidence:
        """What the task says about its card."""
        kind, says = self._standing()
        return Evidence(file=file, line=self.line, says=f"Task {card}/{self.name} {says}: {self.title}", kind=kind)

    def _standing(self) -> tuple[EvidenceKind, str]:
        if self.optional:
            return "dropped plan", "is optional, and not counted"
        if self.state == "parked":
            return "dropped plan", "is set aside, and not counted"
        if self.state == "done":
            return "finished plan", "is ticked" if self.box else "is marked done"
        return "open plan", {"doing": "is in progress", "blocked": "is blocked"}.get(self.state, "is open")


class HoldsTasks(StickiesError):
    """What was named only holds the `tasks` that are listed. It lies in the `card` with that id, or is a card."""

    def __init__(self, typed: str, tasks: str, card: str | None) -> None:
        super().__init__(f"{typed!r} is done when its own tasks are.", f"Tick those: {tasks}.")
        self.tasks, self.card = tasks, card


def by_tasks(tasks: Sequence[Task]) -> tuple[Column, str]:
    """The column that tasks give, and why."""
    counted = [task for task in tasks if task.counts]
    done = sum(task.state == "done" for task in counted)
    if done and done == len(counted):
        return "done", "All its tasks are done"
    if done:
        return "doing", f"{done} of its {len(counted)} tasks {'is' if done == 1 else 'are'} done"
    if any(task.state == "doing" for task in counted):
        return "doing", "One of its tasks is in progress"
    return "todo", "None of its tasks is done" if counted else "It has no tasks"


def with_needs(card: str, plans: Iterable[Plan], needs: Mapping[str, Sequence[str]]) -> tuple[Plan, ...]:
    """A card's tasks with those that each depends on and waits for. `needs` goes by their names within the card."""
    by_id = {plan.id: plan for plan in plans}
    for name, wanted in needs.items():
        if plan := by_id.get(f"{card}/{name}"):
            needed = tuple(dict.fromkeys(f"{card}/{other}" for other in wanted if f"{card}/{other}" in by_id))
            waiting = () if plan.done else tuple(other for other in needed if not by_id[other].done)
            by_id[plan.id] = replace(plan, depends_on=needed, waiting_on=waiting)
    return tuple(by_id.values())


def cycle_problems(card: Phase) -> Iterator[Problem]:
    """An error for each group of a card's tasks that need one another."""
    if not any(plan.depends_on for plan in card.plans):
        return
    lines = {plan.id: plan.line or 1 for plan in card.plans}
    for group in graph.cycles({plan.id: plan.depends_on for plan in card.plans}):
        yield Problem(
            file=card.file,
            line=lines[group[0]],
            message=f"These tasks depend on one another: {first_few(group, 20)}",
            severity="error",
            fix="Remove one dependency.",
            phase=card.id,
        )


def find_task(board: Board, tasks: Mapping[str, Sequence[Task]], typed: str) -> tuple[str, Task]:
    """The card and the task that a person means by `2/T014`, or by `T014` if only one card has such a task."""
    card, _, name = typed.strip().casefold().rpartition("/")
    cards = [known for known in tasks if card in ("", known.casefold())] or [board.phase(card).id]
    among = [(known, task) for known in cards for task in tasks[known]]
    found = [(known, task) for known, task in among if task.name.casefold() == name and typed.strip("/ ")]
    if len(found) == 1:
        return found[0]
    if found:  # Which card is current changes with a tick, so a repeated call would tick another card's task.
        found.sort(key=lambda pair: pair[1].state == "done")
        raise StickiesError(f"{len(found)} tasks are called {typed!r}.", f"Choose one of: {_listed(found)}.")
    of_a_parent = [(known, task) for known, task in among if task.name.casefold().startswith(f"{name}.")]
    of_a_card = [(known, task) for known, task in among if not card and known.casefold() == name]
    if parts := of_a_parent or of_a_card:
        raise HoldsTasks(typed, _listed(parts), parts[0][0] if of_a_parent else None)
    raise StickiesError(f"There is no task {typed!r}.", "`stickies why CARD` lists a card's tasks with their ids.")


def _listed(found: list[tuple[str, Task]]) -> str:
    return first_few([f"{card}/{task.name}" for card, task in found], MOST_NAMED)
