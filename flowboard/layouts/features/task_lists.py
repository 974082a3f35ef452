"""A feature's tasks.md: its tasks, the group of each, and what each says that it needs."""

import json
import re
from functools import lru_cache
from typing import NamedTuple

from flowboard.checklists.marks import Marks
from flowboard.checklists.tasks import named_tasks, work_under
from flowboard.checklists.units import STEP, unit_of
from flowboard.markdown.body import ParseProblem
from flowboard.markdown.tree import Node, Tree, read_tree
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.text import words
from flowboard.words.states import State

_NUMBERED_HEADING = verbose(r"\W{0,6} (?: T\d{2,4}[a-z]? | Task[ ]\d[\d.]* ) \b  # ### T003 [P]: Title")
_NUMBERED_BOX = verbose(r"\W{0,4} T\d{2,4}")
TAGS = verbose(r"^(?: (?: \[(?:P|US\d{1,2})\] | \(P\) ) :? [ ]* )+  # [P] [US2]")
_NEEDS = verbose(r"\b (?:depends(?:[ ]on)?|blocked[ ]by) :? [ ]+ (?P<list>[^()_;]{1,200})", re.IGNORECASE)
_TASK_NAME = verbose(
    r"(?<![\w.]) (?P<first> T\d+[a-z]? | \d+(?:\.\d+)* ) (?: [ ]?[-–][ ]? (?P<last> T\d+ | \d+\.\d+ ) )? (?![\w])"
)
_REQUIREMENTS = verbose(r"\W* Requirements: (?P<list>.*)", re.IGNORECASE)
_WAVES = verbose(r"""\{ \s* "waves" \s* :""")


class ListedTask(NamedTuple):
    """A task with its wave, the names of the tasks that it needs, and the requirements that it cites."""

    task: Task
    wave: int | None
    needs: tuple[str, ...]
    requirements: tuple[str, ...]


class TaskList(NamedTuple):
    """What a tasks.md says, and the faults in its Markdown."""

    tasks: list[ListedTask]
    problems: list[ParseProblem]


@lru_cache(maxsize=2048)  # A history, a watch and an edit read the same lists again and again.
def read_task_list(text: str, path: str) -> TaskList:
    """What a tasks.md says. `path` is for error messages."""
    tree = read_tree(text, path)
    marks = Marks(tree)
    work = _work(tree, marks)
    tasks = [task._replace(title=TAGS.sub("", task.title)) for task in named_tasks(work, marks)]
    places = {task.name: place for place, task in enumerate(tasks)}
    waves = _waves(text, tasks, [node for node, _ in work])
    listed = []
    for task, wave, (node, _) in zip(tasks, waves, work, strict=True):
        needs = tuple(name for name in _needs(node, places) if name != task.name)
        listed.append(ListedTask(task, wave, needs, _requirements(node)))
    return TaskList(listed, tree.problems)


def _waves(text: str, tasks: list[Task], nodes: list[Node]) -> list[int | None]:
    """Each task's wave: as the file declares them, or else by its group where there are several."""
    if declared := _declared_waves(text):
        return [declared.get(task.name) for task in tasks]
    groups = [_group(node) for node in nodes]
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups), 1)}
    return [numbers[group] if len(numbers) > 1 else None for group in groups]


def _work(tree: Tree, marks: Marks) -> list[tuple[Node, State]]:
    """The nodes that are tasks, each with its state: numbered headings, else numbered boxes, else any boxes."""
    work: list[tuple[Node, State]] = []
    for node, state in work_under(tree.root, marks):
        # The tools count an open box whatever is written beside it.
        work.append((node, "todo" if node.box and state == "parked" else state))
    numbered = sum(_is_numbered(node) for node, _ in work)
    headings = [node for node in tree.nodes if node.kind == "heading" and _NUMBERED_HEADING.match(node.content)]
    if headings and not numbered:
        return _by_headings(headings, tree, marks)
    if numbered * 2 > len(work):
        return _with_checks_parked(work)
    boxes = [(node, state) for node, state in work if node.box]
    return boxes or work


def _is_numbered(node: Node) -> bool:
    return bool(_NUMBERED_BOX.match(node.content))


def _by_headings(headings: list[Node], tree: Tree, marks: Marks) -> list[tuple[Node, State]]:
    """The tasks that are headings, and the boxes that lie in a phase under none of them."""
    others = set(headings)
    found = [task for heading in headings for task in _of_heading(heading, marks, others)]
    in_phases = [(node, state) for node, state in work_under(tree.root, marks, others) if _is_in_phase(node)]
    return sorted(found + in_phases, key=lambda task: task[0].line)


def _with_checks_parked(work: list[tuple[Node, State]]) -> list[tuple[Node, State]]:
    """Set aside the boxes in sections with no numbered task, since they only check the plan."""
    with_tasks = {_section(node) for node, _ in work if any(map(_is_numbered, (node, *node.above())))}
    return [(node, state if _section(node) in with_tasks else "parked") for node, state in work]


def _of_heading(heading: Node, marks: Marks, others: set[Node]) -> list[tuple[Node, State]]:
    """A task that is a heading: its own mark if it has one, else its boxes."""
    state = marks.state(heading)
    boxes = [(node, state) for node, state in work_under(heading, marks, others) if node.box]
    if state != "unknown":
        return [(heading, state)]
    return boxes or [(heading, "todo")]


def _is_in_phase(node: Node) -> bool:
    return bool(node.box) and any((unit := unit_of(above)) and unit.family == STEP for above in node.above())


def _section(node: Node) -> Node | None:
    return next((above for above in node.above() if above.kind == "heading"), None)


def _group(node: Node) -> Node | None:
    """A task's phase heading or, in a list that is numbered like Kiro's, its top-level task."""
    chain = [*reversed(list(node.above())), node]
    top = next((above for above in chain if above.box), node)
    if re.match(r"\d+\.? ", top.content) and top.kind == "item":
        return top
    headings = [above for above in chain[:-1] if above.kind == "heading" and above.level > 1]
    return next((above for above in headings if re.search(r"\d", above.content)), headings[0] if headings else None)


def _notes(node: Node) -> list[str]:
    return [below.content for below in (node, *node.children) if below is node or not below.box]


def _needs(node: Node, places: dict[str, int]) -> list[str]:
    """The names of the tasks that a task says it depends on. `places` has each task's position by its name."""
    found = []
    for text in _notes(node):
        for stated in _NEEDS.finditer(text.replace("*", "")):
            for first, last in _TASK_NAME.findall(stated["list"]):
                found += _tasks_meant(first, last, places)
    return list(dict.fromkeys(found))


def _tasks_meant(first: str, last: str, places: dict[str, int]) -> list[str]:
    if first not in places:  # A parent task stands for its own tasks.
        return [name for name in places if name.startswith(f"{first}.")]
    if last in places:
        return list(places)[places[first] : places[last] + 1]
    return [first]


def _requirements(node: Node) -> tuple[str, ...]:
    cited = (found["list"] for text in _notes(node)[1:] if (found := _REQUIREMENTS.match(words(text))))
    return tuple(dict.fromkeys(re.findall(r"\d+(?:\.\d+)*", " ".join(cited))))


def _declared_waves(text: str) -> dict[str, int]:
    """The waves that Kiro writes as JSON, counted from 1. Anything else there leaves the groups as the waves."""
    if not (found := _WAVES.search(text)):
        return {}
    try:
        waves = json.JSONDecoder().raw_decode(text, found.start())[0]["waves"]
        return {str(name): number for number, wave in enumerate(waves, 1) for name in wave["tasks"]}
    except (ValueError, KeyError, TypeError, RecursionError):
        return {}
