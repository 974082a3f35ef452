"""What a task list says that its tasks do not show: signs that are not understood, and boxes that are not counted."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from flowboard.checklists.marks import Marks
from flowboard.checklists.task_texts import TAGS
from flowboard.checklists.tasks import box_state
from flowboard.layouts.features.task_trees import number_in
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.tree import Node, Tree
from flowboard.model import LeftOut, Problem
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.text import first_few, shortened, words

_LONG_SIGN = verbose(r"\[ [^\[\]]{1,16} \] (?![(\[:]) \s*  # [WIP]")
_AS_A_BOX = "Begin it with `- [ ]`, or with `- [x]` if it is done."
_HOLDS_DONE = "it only holds tasks, which are done though its own box is open"


class Faults(NamedTuple):
    """What is wrong in one task list."""

    problems: list[Problem]
    left_out: list[LeftOut]


def faults_in(tree: Tree, marks: Marks, tasks: dict[Node, Task], tool: Tool, path: str) -> Faults:
    """The faults among the lines of the list at `path`, of which these are the `tasks`."""
    faults = Faults([*_odd_boxes(tree, marks, tasks, tool, path), *_repeated_numbers(tasks, path)], [])
    lists = {node.parent for node in tasks if node.parent and not node.parent.box}
    for node in tree.nodes:
        if node in tasks or node in marks.legend.nodes:
            continue
        why = _why_not_counted(node, marks, tasks, tool) if node.box else _why_no_box(node, lists)
        if not why:
            continue
        part = _left_out(node, path, *why)
        only_lags = part.reason == _HOLDS_DONE and tool.leaves_parents_open
        faults.problems.append(replace(not_counted(part), stale=only_lags))
        faults.left_out.extend([] if only_lags else [part])
    return faults


def not_counted(part: LeftOut) -> Problem:
    """The warning about something that is left out."""
    message = f"“{part.title}” is not counted, since {part.reason}"
    return Problem(file=part.file, line=part.line, message=message, fix=part.fix)


def needs_absent(task: Task, names: list[str], path: str) -> Problem:
    """The warning about a dependency on a task that the list does not have."""
    message = f"Task {task.name} depends on {first_few(names, 8)}, which is not in this list"
    return Problem(file=path, line=task.line, message=message, fix="Correct the number, or drop the dependency.")


def _why_not_counted(node: Node, marks: Marks, tasks: dict[Node, Task], tool: Tool) -> tuple[str, str] | None:
    """Why a box is open and is no task, and what to do about it."""
    assert node.box
    if box_state(node, marks) in ("done", "parked") or node.box.optional:
        return None
    inner = [tasks[below] for below in node.below() if below in tasks and tasks[below].counts]
    if inner and all(task.state == "done" for task in inner):
        return _HOLDS_DONE, "Tick its box if nothing else is left of it, or else add a task for the rest."
    return ("its tool sees no box here", _AS_A_BOX) if tool.counts_every_box and not inner else None


def _why_no_box(node: Node, lists: Collection[Node]) -> tuple[str, str] | None:
    """The same for an item with something such as `[WIP]`, where it is numbered or in one of the `lists` of tasks."""
    if node.kind != "item" or TAGS.match(node.content) or not (found := _LONG_SIGN.match(node.content)):
        return None
    is_meant_as_a_task = node.parent in lists or number_in(node.content[found.end() :])
    return ("its box holds more than one sign", _AS_A_BOX) if is_meant_as_a_task else None


def _left_out(node: Node, path: str, reason: str, fix: str) -> LeftOut:
    title = shortened(words(node.content), 60)
    return LeftOut(file=path, line=node.line, end_line=node.line, title=title, reason=reason, may_be_open=True, fix=fix)


def _odd_boxes(tree: Tree, marks: Marks, tasks: dict[Node, Task], tool: Tool, path: str) -> Iterator[Problem]:
    """The boxes that are counted in a way that their author may not expect."""
    for node, task in tasks.items():
        if not node.box:
            continue
        box = f"[{node.box.sign.strip()}]"
        is_known = box in ("[]", "[x]", "[X]", *tool.known_boxes) or box in marks.defined
        if task.state != "done" and not is_known:
            message = f"The box {box} of task {task.name} is not understood, and counts as open"
            yield Problem(file=path, line=node.line, message=message, fix=_AS_A_BOX)
        elif task.state == "done" != box_state(node, marks):
            message = f"Task {task.name} is done, since all its subtasks are, but its own box is open"
            yield Problem(file=path, line=node.line, message=message, fix="Tick its box.", stale=True)
        elif node.line in tree.code and task.state != "done":
            message = f"Task {task.name} is written as code, but its tool counts it"
            yield Problem(file=path, line=node.line, message=message, fix="If it is an example, take its box away.")


def _repeated_numbers(tasks: dict[Node, Task], path: str) -> Iterator[Problem]:
    """One problem for all the numbers that several tasks have."""
    uses: Counter[str] = Counter()
    later = []
    for node, task in tasks.items():
        if task.state != "parked" and (number := number_in(node.content)):
            uses[number] += 1
            later += [task] * (uses[number] > 1)
    if later:
        numbers = first_few([number for number, count in uses.items() if count > 1], 8)
        names = first_few([task.name for task in later], 8)
        message = f"More than one task has the number {numbers}, so the later ones are called {names}"
        yield Problem(file=path, line=later[0].line, message=message, fix="Give each task a number of its own.")
