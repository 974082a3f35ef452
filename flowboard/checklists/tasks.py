"""The tasks under a card: its leaf boxes or, where it has none, its marked items, rows and sub-headings."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from flowboard.checklists.marks import Marks
from flowboard.checklists.names import ids_for
from flowboard.checklists.roles import is_criterion, is_legend_or_contents
from flowboard.checklists.titles import title_of
from flowboard.checklists.units import unit_of
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.words.states import State

_NUMBER = verbose(
    r"""(?:Task[ ])? \[? (?P<number> [A-Z]{1,4}-?\d{1,4}(?:\.\d{1,3})?[a-z]?    # T014b
    | \d{1,3}[a-z]? (?:\.\d{1,3}){1,3} [a-z]? | \d{1,3}(?=[.):]) | \d{1,3}[a-z](?=\.[ ]) )  # 2.1, 3., 5e.
    \]? [.):*]* (?:[ ]+[—–-])? (?:[ ]+|$)"""
)
_FIELD = verbose(r"\W{0,4} \*\* [^*]{1,30} (?: :\*\* | \*\*: )  # **Goal:**")


def work_under(card: Node, marks: Marks, others: Collection[Node] = ()) -> list[tuple[Node, State]]:
    """The nodes that are a card's tasks, each with its state. What lies under the `others` is theirs."""
    return list(_boxes(card, marks, others)) or list(_marked(card, card, marks, others, "unknown"))


def named_tasks(work: list[tuple[Node, State]], marks: Marks) -> list[Task]:
    """Tasks by their own numbers where they have any, and otherwise by their first words."""
    titles = [title_of(node, marks.of(node)) for node, _ in work]
    parts = list(map(number_and_words, titles))
    names = ids_for([title for _, title in parts], [number for number, _ in parts])
    tasks = []
    for name, (_, title), (node, state) in zip(names, parts, _with_starts_passed_down(work, marks), strict=True):
        box = node.box.span if node.box else None
        tasks.append(Task(name, title, state, node.line, box, _is_optional(node), implied=not marks.of(node)))
    return tasks


def number_and_words(title: str) -> tuple[str | None, str]:
    """A task's own number, if it has one, and what follows that."""
    found = _NUMBER.match(title + ".") or _NUMBER.match(title)
    return (found["number"], title[found.end() :]) if found else (None, title)


def _with_starts_passed_down(work: list[tuple[Node, State]], marks: Marks) -> list[tuple[Node, State]]:
    """A box in progress that only holds tasks gives that to the first open one, unless one of them has it already."""
    states = dict(work)
    under_way = {above for node, state in work if state == "doing" for above in node.above()}
    for node, state in work:
        if state != "todo" or _is_optional(node):
            continue
        holders = [above for above in node.above() if above.box and above not in states and above not in under_way]
        if any(box_state(holder, marks) == "doing" for holder in holders):
            states[node] = "doing"
            under_way.update(holders)
    return list(states.items())


def _is_optional(node: Node) -> bool:
    return any(above.box and above.box.optional for above in (node, *node.above()))


def _boxes(parent: Node, marks: Marks, others: Collection[Node]) -> Iterator[tuple[Node, State]]:
    """The innermost boxes under a node. A box with only optional ones inside is a task too."""
    children = [node for node in parent.children if node not in others and node not in marks.legend.nodes]
    among_boxes = any(node.box for node in children)
    for node in children:
        if inner := list(_boxes(node, marks, others)):
            if node.box and all(_is_optional(leaf) for leaf, _ in inner) and not _is_optional(node):
                yield node, box_state(node, marks)
            yield from inner
        elif node.box:
            yield node, box_state(node, marks)
        elif among_boxes and node.kind == "item" and not parent.box and _opens_with_mark(node, marks):
            yield node, marks.state(node)


def _opens_with_mark(node: Node, marks: Marks) -> bool:
    return any(mark.icon and mark.icon.start == node.start and mark.place == "title" for mark in marks.of(node))


def box_state(node: Node, marks: Marks) -> State:
    """A boxed task's state. Only the box can say done; a remark can say that it has begun, is blocked or dropped."""
    assert node.box
    ticked = marks.legend.of_box(node.box.sign)
    if ticked == "done":
        return ticked
    remarks = (mark.state for mark in marks.of(node) if not mark.soft and mark.state in ("doing", "blocked", "parked"))
    return next(remarks, ticked)


def _marked(
    parent: Node, card: Node, marks: Marks, others: Collection[Node], inherited: State
) -> Iterator[tuple[Node, State]]:
    """The tasks under a node that has no boxes. `inherited` is the status of the section that they lie in."""
    children = [node for node in parent.children if node not in others and _may_be_work(node, card, marks)]
    status_lines = {mark.line for mark in marks.of(parent)}
    sections = _section_states(children, marks)
    marked_kinds = _marked_kinds((node for node in children if node.line not in status_lines), marks)
    for node in children:
        if node in sections:
            yield from _marked(node, card, marks, others, sections[node])
        elif node.line not in status_lines:
            inner = list(_marked(node, card, marks, others, "unknown" if node.kind == "item" else inherited))
            is_done_as_a_whole = node.kind != "label" and marks.state(node) == "done"
            if inner and not is_done_as_a_whole:
                yield from inner
            elif state := _task_state(node, marks, inherited, among_marked=node.kind in marked_kinds):
                yield node, state


def _may_be_work(node: Node, card: Node, marks: Marks) -> bool:
    return node.kind != "text" and not is_legend_or_contents(node, marks) and not is_criterion(node, card)


def _section_states(nodes: list[Node], marks: Marks) -> dict[Node, State]:
    """What each heading such as "Planned" passes on to its items: nothing, unless one of them says done or doing."""
    states = {node: mark.state for node in nodes if (mark := marks.of_section(node))}
    if {"done", "doing"}.isdisjoint(states.values()):
        return dict.fromkeys(states, "unknown")
    return states


def _marked_kinds(nodes: Iterable[Node], marks: Marks) -> set[str]:
    return {node.kind for node in nodes if marks.state(node) not in ("unknown", "parked")}


def _task_state(node: Node, marks: Marks, inherited: State, *, among_marked: bool) -> State | None:
    """A line's own state, else its section's, else To-Do if its siblings are marked. None if it is no task."""
    own = marks.state(node)
    if own != "unknown" and (node.kind != "label" or node.children):
        return own
    if node.kind in ("item", "row") and inherited != "unknown":
        return inherited
    return "todo" if among_marked and _is_like_its_siblings(node) else None


def _is_like_its_siblings(node: Node) -> bool:
    """Whether an unmarked line among marked ones is open work, and not a field or a heading such as "Notes"."""
    if node.kind in ("heading", "label"):
        return bool(unit_of(node) or re.match(r"\W*\d", node.content))
    has_field_name = re.match(r"(?i)\W*(?:goal|depends|status|note|target|owner)", node.content)
    return not (has_field_name and _FIELD.match(node.content))
