"""One task list: its tasks, where each stands, and what each says that it needs."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from flowboard.checklists.marks import Marks
from flowboard.checklists.task_texts import TAGS, lines_under, whole_line
from flowboard.checklists.tasks import box_state, named_tasks, work_under
from flowboard.checklists.units import STEP, unit_of
from flowboard.layouts.features.task_faults import Faults, faults_in, needs_absent
from flowboard.layouts.features.task_groups import Standing, standings
from flowboard.layouts.features.task_parents import Parents
from flowboard.layouts.features.task_trees import BOX_LINE, nest_by_number, number_in, task_tree
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.body import ParseProblem
from flowboard.markdown.tree import Box, Node, Tree
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.text import words
from flowboard.words.states import State

_NUMBERED_HEADING = verbose(r"\W{0,6} (?: T\d{2,4}[a-z]? | Task[ ]\d[\d.]* ) \b  # ### T003 [P]: Title")
_NUMBERED_BOX = verbose(r"\W{0,4} T\d{2,4}")
_NEEDS = verbose(r"\b (?:depends(?:[ ]on)?|blocked[ ]by) :? [ ]+ (?P<list>[^()_;]{1,200})", re.IGNORECASE)
_TASK_NAME = verbose(
    r"(?<![\w.]) (?P<first> T\d+[a-z]? | \d+(?:\.\d+)* ) (?: [ ]?[-–][ ]? (?P<last> T\d+ | \d+\.\d+ ) )? (?![\w])"
)
_REQUIREMENTS = verbose(r"\W* Requirements: (?P<list>.*)", re.IGNORECASE)
_NOWHERE = Standing(0, "", None, None)


class ListedTask(NamedTuple):
    """A task with the names of the tasks that it needs, the requirements that it cites, and the rest of its text.

    `holders` are the boxes above it that are no tasks, and are done when all theirs are. It is `part_of` the tasks
    with these names.
    """

    task: Task
    file: str
    standing: Standing
    needs: tuple[str, ...]
    requirements: tuple[str, ...]
    description: str
    holders: tuple[Box, ...]
    part_of: tuple[str, ...] = ()


class TaskList(NamedTuple):
    """What a task list says, the faults in its Markdown, and those among its tasks. `parents` only hold tasks."""

    tasks: list[ListedTask]
    parents: list[ListedTask]
    problems: list[ParseProblem]
    faults: Faults


@lru_cache(maxsize=2048)  # A history, a watch and an edit read the same lists again and again.
def read_task_list(text: str, path: str, tool: Tool) -> TaskList:
    """What the task list at a path in the project says."""
    tree = task_tree(text, path, tool)
    if tool.nests_by_number:
        nest_by_number(tree)
    marks = Marks(tree, dict.fromkeys(tool.open_boxes, "todo"))
    work = _every_box(tree, marks) if tool.counts_every_box else _work(tree, marks)
    if tool.leaves_parents_open:
        work = _with_parents_done(work)
    named = [task._replace(title=TAGS.sub("", task.title)) for task in named_tasks(work, marks)]
    tasks = dict(zip((node for node, _ in work), named, strict=True))
    places = {task.name: place for place, task in enumerate(named)}
    parents = Parents(tree, marks, tasks, [] if tool.counts_every_box else _numbered_headings(tree))
    listed, faults = [], faults_in(tree, marks, tasks, tool, path)
    for (node, task), standing in zip(tasks.items(), standings(tree, marks, list(tasks), list(places)), strict=True):
        needs = tuple(name for name in _needs(node, places) if name != task.name)
        said = (whole_line(node, task.title, marks.of(node)), lines_under(node, tree), *parents.words_for(node))
        part_of = tuple(tasks[above].name for above in node.above() if above in tasks)
        description, holders = "\n".join(filter(None, said)), _holders(node, tasks)
        if task.state == "blocked" and _only_comes_after(node, marks, places):
            task = task._replace(state="todo")
        listed.append(ListedTask(task, path, standing, needs, _requirements(node), description, holders, part_of))
        if task.counts and task.state != "done" and (absent := _absent(node, places, parents)):
            faults.problems.append(needs_absent(task, absent, path))
    held = [ListedTask(it, path, _NOWHERE, (), (), "", _holders(node, tasks)) for node, it in parents.tasks.items()]
    return TaskList(listed, held, tree.problems, faults)


def _holders(node: Node, tasks: Collection[Node]) -> tuple[Box, ...]:
    return tuple(above.box for above in node.above() if above.box and above not in tasks)


def _numbered_headings(tree: Tree) -> list[Node]:
    return [node for node in tree.nodes if node.kind == "heading" and _NUMBERED_HEADING.match(node.content)]


def _every_box(tree: Tree, marks: Marks) -> list[tuple[Node, State]]:
    """Each line with a box, which is open unless that holds an x."""
    work: list[tuple[Node, State]] = []
    for node in tree.nodes:
        if node.box and BOX_LINE.match(node.text):
            state = box_state(node, marks)
            is_open = state == "parked" or node.box.sign.strip() not in ("", "x", "X")
            work.append((node, "todo" if is_open else state))
    return work


def _with_parents_done(work: list[tuple[Node, State]]) -> list[tuple[Node, State]]:
    """A task whose subtasks are all optional is done once they all are."""
    holding = {above for node, _ in work for above in node.above()}
    unfinished = {above for node, state in work if state != "done" and node not in holding for above in node.above()}
    return [(node, "done" if node in holding and node not in unfinished else state) for node, state in work]


def _work(tree: Tree, marks: Marks) -> list[tuple[Node, State]]:
    """The nodes that are tasks, each with its state: numbered headings and numbered boxes, else any boxes."""
    headings = _numbered_headings(tree)
    work = _listed(tree, marks, ())
    numbered = {node for node, _ in work if _is_numbered(node)}
    if headings and not numbered:
        in_phases = [(node, state) for node, state in _listed(tree, marks, {*headings}) if _is_in_phase(node)]
        return _by_headings(headings, in_phases, marks)
    # A heading is no task where a box has its number or lies under it.
    taken = {None, *(number_in(node.content) for node in numbered if headings)}
    headings = [it for it in headings if _is_numbered(it) and number_in(it.content) not in taken]
    headings = [it for it in headings if numbered.isdisjoint(it.below())]
    work = _listed(tree, marks, {*headings}) if headings else work
    if len(numbered) * 2 > len(work):
        return _by_headings(headings, _with_checks_parked(work), marks)
    return _by_headings(headings, [(node, state) for node, state in work if node.box] or work, marks)


def _listed(tree: Tree, marks: Marks, others: Collection[Node]) -> list[tuple[Node, State]]:
    """The work that lies under none of the `others`. The tools count an open box whatever is written beside it."""
    work = work_under(tree.root, marks, others)
    return [(node, "todo" if node.box and state == "parked" else state) for node, state in work]


def _is_numbered(node: Node) -> bool:
    return bool(_NUMBERED_BOX.match(node.content))


def _by_headings(headings: list[Node], boxes: list[tuple[Node, State]], marks: Marks) -> list[tuple[Node, State]]:
    """The tasks that are headings, in their order among the `boxes` that lie under none of them."""
    others = set(headings)
    found = [task for heading in headings for task in _of_heading(heading, marks, others)]
    return sorted(found + boxes, key=lambda task: task[0].line)


def _with_checks_parked(work: list[tuple[Node, State]]) -> list[tuple[Node, State]]:
    """Set aside the boxes in sections with no numbered task, since they only check the plan. A phase's are work."""
    with_tasks = {_section(node) for node, _ in work if any(map(_is_numbered, (node, *node.above())))}
    with_tasks |= {section for node, _ in work if (section := _section(node)) and _is_a_phase(section)}
    return [(node, state if _section(node) in with_tasks else "parked") for node, state in work]


def _of_heading(heading: Node, marks: Marks, others: set[Node]) -> list[tuple[Node, State]]:
    """A task that is a heading: its own mark if it has one, else its boxes."""
    state = marks.state(heading)
    boxes = [(node, state) for node, state in work_under(heading, marks, others) if node.box]
    if state != "unknown":
        return [(heading, state)]
    return boxes or [(heading, "todo")]


def _is_in_phase(node: Node) -> bool:
    return bool(node.box) and any(map(_is_a_phase, node.above()))


def _is_a_phase(node: Node) -> bool:
    return bool((unit := unit_of(node)) and unit.family == STEP)


def _section(node: Node) -> Node | None:
    return next((above for above in node.above() if above.kind == "heading"), None)


def _notes(node: Node) -> list[str]:
    return [below.content for below in (node, *node.children) if below is node or not below.box]


def _stated(node: Node) -> Iterator[tuple[str, str]]:
    """Each name that a task says it depends on, with the last of the range that it may begin."""
    for text in _notes(node):
        for stated in _NEEDS.finditer(text.replace("*", "")):
            yield from _TASK_NAME.findall(stated["list"])


def _needs(node: Node, places: dict[str, int]) -> list[str]:
    """The names of the tasks that a task says it depends on. `places` has each task's position by its name."""
    return list(dict.fromkeys(name for first, last in _stated(node) for name in _tasks_meant(first, last, places)))


def _only_comes_after(node: Node, marks: Marks, places: dict[str, int]) -> bool:
    """Whether all that calls a task blocked is a remark that names other tasks, as in `(blocked by T002)`."""
    if not node.box or marks.legend.of_box(node.box.sign) == "blocked":
        return False
    found = _NEEDS.finditer(node.content.replace("*", ""))
    lists = [stated["list"] for stated in found if stated[0].lower().startswith("blocked")]
    names = [word for text in lists for word in re.findall(r"\w+(?:\.\d+)*", text) if word != "and"]
    blocked = sum(mark.state == "blocked" for mark in marks.of(node))
    return blocked <= len(lists) and bool(names) and all(name in places for name in names)


def _absent(node: Node, places: dict[str, int], parents: Parents) -> list[str]:
    """The names such as T009 that it depends on and the list lacks. A bare number may be a version or a phase."""
    names = [first for first, _ in _stated(node) if first.startswith("T") and first not in places]
    return [name for name in names if all(name != parent.name for parent in parents.tasks.values())]


def _tasks_meant(first: str, last: str, places: dict[str, int]) -> list[str]:
    if first not in places:  # A parent task stands for its own tasks.
        return [name for name in places if name.startswith(f"{first}.")] or [first]
    if last in places:
        return list(places)[places[first] : places[last] + 1]
    return [first]


def _requirements(node: Node) -> tuple[str, ...]:
    cited = (found["list"] for text in _notes(node)[1:] if (found := _REQUIREMENTS.match(words(text))))
    return tuple(dict.fromkeys(re.findall(r"\d+(?:\.\d+)*", " ".join(cited))))
