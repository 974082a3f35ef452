"""The boxes and numbered headings that only hold tasks, and what they say to those."""

from collections.abc import Collection, Iterator

from flowboard.checklists.marks import Marks
from flowboard.checklists.names import ids_for
from flowboard.checklists.task_texts import TAGS, lines_under, whole_line
from flowboard.checklists.tasks import box_state, named_tasks
from flowboard.layouts.features.task_trees import number_in
from flowboard.markdown.tree import Node, Tree
from flowboard.rules.tasks import Task
from flowboard.words.states import State


class Parents:
    """The parents in one list, each among `tasks` by its node."""

    def __init__(self, tree: Tree, marks: Marks, leaves: dict[Node, Task], headings: Collection[Node]) -> None:
        self._tree, self._marks, self._leaves = tree, marks, leaves
        names = {task.name for task in leaves.values()}
        numbered = {heading for heading in headings if number_in(heading.content) not in names}
        self._held: dict[Node, list[Task]] = {}
        for node, task in leaves.items():
            for above in reversed(list(node.above())):
                if above not in leaves and (above.box or above in numbered):
                    self._held.setdefault(above, []).extend([task] * task.counts)
        self.tasks = dict(zip(self._held, self._named(), strict=True))
        self._firsts = {node: min(held, key=_is_done) for node, held in self._held.items() if held}

    def words_for(self, leaf: Node) -> Iterator[str]:
        """What a task's parents say, the nearest first. Only its first open task gets all of a parent's lines."""
        task = self._leaves[leaf]
        for node in (above for above in leaf.above() if above in self._firsts):
            parent, is_first = self.tasks[node], self._firsts[node] is task
            whole = whole_line(node, parent.title, self._marks.of(node)) if is_first else ""
            if whole or not task.name.startswith(f"{parent.name}."):
                yield " ".join(filter(None, ("Part of:", number_in(node.content), whole or parent.title)))
            if is_first:
                yield lines_under(node, self._tree, filter(self._is_told, node.below()))

    def _is_told(self, node: Node) -> bool:
        """Whether it is a task, a parent, or a label such as "Acceptance:" with only tasks under it."""
        if node.kind == "label" and node.children:
            return all(child in self._leaves for child in node.children)
        return node in self._leaves or node in self._held

    def _named(self) -> Iterator[Task]:
        """No parent takes the name of a task that it or another holds."""
        found = named_tasks([(node, self._state(node)) for node in self._held], self._marks)
        given: list[str | None] = [task.name for task in (*self._leaves.values(), *found)]
        names = ids_for([""] * len(given), given)[len(self._leaves) :]
        for (node, held), task, name in zip(self._held.items(), found, names, strict=True):
            holds = tuple(leaf.name for leaf in held)
            yield task._replace(name=name, title=TAGS.sub("", task.title), state=self._state(node), holds=holds)

    def _state(self, node: Node) -> State:
        if node.box:
            return box_state(node, self._marks)
        return "done" if all(map(_is_done, self._held[node])) else "todo"


def _is_done(task: Task) -> bool:
    return task.state == "done"
