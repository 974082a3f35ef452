"""Pure: a file and one of its tasks in, the bytes with that task's box set out, or a refusal."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from flowboard.checklists.tasks import Task
from flowboard.errors import StickiesError
from flowboard.files.encoding import Edit, Source
from flowboard.layouts.plain.reader import Reading, read_bytes
from flowboard.model import Board

MOST_NAMED = 8


def find_task(board: Board, tasks: Mapping[str, list[Task]], typed: str) -> tuple[str, Task]:
    """The card and the task that a person means by `2/T014`, or by `T014` if only one card has such a task."""
    card, _, name = typed.strip().casefold().rpartition("/")
    cards = [known for known in tasks if card in ("", known.casefold())] or [board.phase(card).id]
    found = [(known, task) for known in cards for task in tasks[known] if task.name.casefold() == name]
    if len(found) == 1:
        return found[0]
    if found:
        raise StickiesError(f"{len(found)} tasks are called {typed!r}.", f"Choose one of: {_listed(found)}.")
    parts = [(known, task) for known in cards for task in tasks[known] if task.name.casefold().startswith(f"{name}.")]
    parts = parts or [
        (known, task) for known in tasks if known.casefold() == name and not card for task in tasks[known]
    ]
    if parts:
        raise StickiesError(f"{typed!r} is done when its own tasks are.", f"Tick those: {_listed(parts)}.")
    raise StickiesError(f"There is no task {typed!r}.", "`stickies why CARD` lists a card's tasks with their ids.")


def with_box(source: Source, path: str, task: Task, done: bool, read_back: Callable[[bytes], list[Task]]) -> bytes:
    """The file with one box set. `read_back` gives all the tasks in a version of it, of which no other may change."""
    if not task.box:
        raise StickiesError(f"“{task.title}” has no box to set.", f"Change its mark at {path}:{task.line} by hand.")
    before = source.edited([])
    if (_sign(source, task) not in " ~/>!-") == done:
        return before
    is_upper = len(re.findall(r"\[X\\?\]", source.text)) > len(re.findall(r"\[x\\?\]", source.text))
    data = source.edited([Edit(task.box, ("X" if is_upper else "x") if done else " ")])
    old, new = ([(other.line, other.state) for other in read_back(version)] for version in (before, data))
    is_kept = [pair for pair in old if pair[0] != task.line] == [pair for pair in new if pair[0] != task.line]
    states = [state for line, state in new if line == task.line]
    if not (is_kept and states and all((state == "done") == done or state == "parked" for state in states)):
        raise StickiesError(
            f"Setting the box of “{task.title}” would not read back.", f"Edit {path}:{task.line} by hand."
        )
    return data


def tickable(reading: Reading) -> dict[str, list[Task]]:
    """Each card's tasks. A card that is itself a box, and has no boxes under it, is a task with an empty name."""
    found = {}
    for card, entry in reading.entries.items():
        node = entry.card.node
        found[card] = entry.tasks
        if node.box and not any(task.box for task in entry.tasks):
            found[card] = [Task("", entry.title, reading.marks.legend.of_box(node.box.sign), node.line, node.box.span)]
    return found


def ticked(reading: Reading, typed: str, done: bool) -> tuple[bytes, str, Task]:
    """A plain roadmap with a task's box set, and that task with its card."""
    tasks, path = tickable(reading), reading.board.roadmap
    own = [(card, task) for card in tasks if card.casefold() == typed.strip().casefold() for task in tasks[card]]
    card, task = own[0] if own and not own[0][1].name else find_task(reading.board, tasks, typed)

    def read_back(data: bytes) -> list[Task]:
        return [task for listed in tickable(read_bytes(data, reading.name, path)).values() for task in listed]

    return with_box(reading.source, path, task, done, read_back), card, task


def _sign(source: Source, task: Task) -> str:
    assert task.box
    return source.lines()[task.box.line - 1][task.box.start : task.box.end].strip() or " "


def _listed(found: list[tuple[str, Task]]) -> str:
    names = [f"{card}/{task.name}" for card, task in found[:MOST_NAMED]]
    return ", ".join(names) + (", …" if found[MOST_NAMED:] else "")
