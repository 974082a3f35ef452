"""A task: how it is shown, what it says about its card, and which one a person means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from flowboard import graph
from flowboard.errors import StickiesError
from flowboard.files.encoding import Span
from flowboard.ids import canonical
from flowboard.model import Board, Column, Evidence, EvidenceKind, Phase, Plan, Problem, Uncounted
from flowboard.text import first_few
from flowboard.words.states import State

MOST_NAMED = 8


class Task(NamedTuple):
    """A piece of a card's work. `name` tells it from the card's other tasks, and an `optional` one is not counted.

    An `implied` one has no mark of its own. A parent is not counted either, but `holds` the tasks with these names.
    """

    name: str
    title: str
    state: State
    line: int
    box: Span | None = None
    optional: bool = False
    implied: bool = False
    holds: tuple[str, ...] = ()

    @property
    def counts(self) -> bool:
        return self.state != "parked" and not (self.optional or self.holds)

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

    def uncounted(self, card: str, part_of: Sequence[str] = ()) -> Uncounted:
        """What the board knows of a task that does not count."""
        holds, wholes = (tuple(f"{card}/{name}" for name in names) for names in (self.holds, part_of))
        return Uncounted(f"{card}/{self.name}", self.title, holds, self.optional, wholes)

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


class Candidate(NamedTuple):
    """A task that a person may mean: its card's id, and its name there."""

    card: str
    name: str
    is_done: bool = False
    is_shipped: bool = False

    @property
    def id(self) -> str:
        return f"{self.card}/{self.name}"


class HoldsTasks(StickiesError):
    """What was named holds the `tasks` with these ids. It lies in the `card` with that id, or is a card."""

    def __init__(self, name: str, tasks: Sequence[str], card: str | None, noun: str = "task") -> None:
        cause = f"{name} holds other {noun}s, and is done when they are."
        super().__init__(cause, f"Name those: {first_few(tasks, MOST_NAMED)}.")
        self.tasks, self.card = tasks, card


def why_uncounted(task: Uncounted, card: Phase) -> StickiesError:
    """What to say of a task that was named where only one that counts will do."""
    name = f"{task.id} “{task.title}”"
    if task.holds:
        done = {plan.id for plan in card.plans if plan.done}
        return HoldsTasks(name, sorted(task.holds, key=done.__contains__), card.id)
    cause = f"{name} is {'optional' if task.is_optional else 'set aside'}, and is not counted."
    return StickiesError(cause, f"`stickies why {card.id}` lists the tasks that are.")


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
            others = (*plan.other_needs, *(other for other in wanted if f"{card}/{other}" not in by_id))
            by_id[plan.id] = replace(plan, depends_on=needed, waiting_on=waiting, other_needs=others)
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
    """The card and the task that a person means, among the tasks of each card."""
    known = {Candidate(card, task.name, task.state == "done"): task for card, own in tasks.items() for task in own}
    found = task_meant(board, list(known), typed)
    return found.card, known[found]


def task_meant(board: Board, known: Sequence[Candidate], typed: str) -> Candidate:
    """The task that a person means by `2/T014` or `2/t14`, or by `T014` if only one card has such a task."""
    card, _, name = typed.strip().rpartition("/")
    if card:
        owner = next((it.card for it in known if it.card.casefold() == card.casefold()), None) or board.phase(card).id
        known = [it for it in known if it.card == owner]
    found, nouns = _called(name, known) if typed.strip("/ ") else [], board.traits.nouns
    if len(found) == 1:
        return found[0]
    if found:  # Which card is current changes with a tick, so a repeated call would tick another card's task.
        choices = first_few(_open_first(found), MOST_NAMED)
        raise StickiesError(f"{len(found)} {nouns.plan}s are called {typed!r}.", f"Choose one of: {choices}.")
    of_a_parent = [it for it in known if it.name.casefold().startswith(f"{name.casefold()}.")]
    of_a_card = [it for it in known if not card and it.card.casefold() == name.casefold()]
    if parts := of_a_parent or of_a_card:
        raise HoldsTasks(repr(typed), _open_first(parts), parts[0].card if of_a_parent else None, nouns.plan)
    fix = f"`stickies why ID` lists a {nouns.phase}'s {nouns.plan}s with their ids."
    raise StickiesError(f"There is no {nouns.plan} {typed!r}.", fix)


def _called(name: str, known: Sequence[Candidate]) -> list[Candidate]:
    """Those with this name, padded or not. In one card the very spelling wins, and a shipped card yields to others."""
    wanted = canonical(name)
    found = [it for it in known if canonical(it.name) == wanted]
    exact = {it.card: it for it in found if it.name.casefold() == name.casefold()}
    found = [it for it in found if exact.get(it.card, it) is it]
    return [it for it in found if not it.is_shipped] or found


def _open_first(found: Sequence[Candidate]) -> list[str]:
    return [it.id for it in sorted(found, key=lambda it: it.is_done)]
