"""The tasks under a card: its leaf boxes or, where it has none, its marked items, rows and sub-headings."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from flowboard.checklists.marks import Marks
from flowboard.checklists.names import ids_for
from flowboard.checklists.roles import is_criterion, is_furniture
from flowboard.checklists.titles import title_of
from flowboard.checklists.units import unit_of
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.words.states import State

_NUMBER = verbose(
    r"""(?:Task[ ])? \[? (?P<number> [A-Z]{1,4}-?\d{1,4}(?:\.\d{1,3})?[a-z]?    # T014b
    | \d{1,3} (?:\.\d{1,3}){1,3} [a-z]? | \d{1,3}(?=[.):]) )                    # 2.1, 3.
    \]? [.):*]* (?:[ ]+[—–-])? (?:[ ]+|$)"""
)
_FIELD = verbose(r"\W{0,4} \*\* [^*]{1,30} (?: :\*\* | \*\*: )  # **Goal:**")


def work_under(card: Node, marks: Marks, others: Collection[Node] = ()) -> list[tuple[Node, State]]:
    """The nodes that are a card's tasks, each with its state. What lies under the `others` is theirs."""
    return list(_boxes(card, marks, others)) or list(_marked(card, card, marks, others, "unknown"))


def named_tasks(work: list[tuple[Node, State]], marks: Marks) -> list[Task]:
    """Tasks by their own numbers where they have any, and otherwise by their first words."""
    titles = [title_of(node, marks.of(node), whole=True) for node, _ in work]
    numbers = [_NUMBER.match(title + ".") or _NUMBER.match(title) for title in titles]
    titles = [title[found.end() :] if found else title for title, found in zip(titles, numbers, strict=True)]
    names = ids_for(titles, [found["number"] if found else None for found in numbers])
    tasks = []
    for name, title, (node, state) in zip(names, titles, work, strict=True):
        box = node.box.span if node.box else None
        tasks.append(Task(name, title, state, node.line, box, _is_optional(node), implied=not marks.of(node)))
    return tasks


def _is_optional(node: Node) -> bool:
    return any(above.box and above.box.optional for above in (node, *node.above()))


def _boxes(parent: Node, marks: Marks, others: Collection[Node]) -> Iterator[tuple[Node, State]]:
    children = [node for node in parent.children if node not in others and node not in marks.legend.nodes]
    among_boxes = any(node.box for node in children)
    for node in children:
        if inner := list(_boxes(node, marks, others)):
            if node.box and all(_is_optional(leaf) for leaf, _ in inner) and not _is_optional(node):
                yield node, _box_state(node, marks)
            yield from inner
        elif node.box:
            yield node, _box_state(node, marks)
        elif among_boxes and node.kind == "item" and not parent.box and _opens_with_mark(node, marks):
            yield node, marks.state(node)


def _opens_with_mark(node: Node, marks: Marks) -> bool:
    return any(mark.icon and mark.icon.start == node.start and mark.place == "title" for mark in marks.of(node))


def _box_state(node: Node, marks: Marks) -> State:
    """The box is the truth about being done. A remark can only say that an open task has begun, or is dropped."""
    assert node.box
    ticked = marks.legend.of_box(node.box.sign)
    if ticked == "done":
        return ticked
    remarks = (mark.state for mark in marks.of(node) if not mark.soft and mark.state in ("doing", "blocked", "parked"))
    return next(remarks, ticked)


def _marked(
    parent: Node, card: Node, marks: Marks, others: Collection[Node], inherited: State
) -> Iterator[tuple[Node, State]]:
    status_lines = {mark.line for mark in marks.of(parent)}
    children = [
        node
        for node in parent.children
        if node.kind != "text" and node not in others and not is_furniture(node, marks) and not is_criterion(node, card)
    ]
    sections = {node: mark.state for node in children if (mark := marks.of_section(node))}
    are_sorted = not {"done", "doing"}.isdisjoint(sections.values())
    marked_kinds = {
        n.kind for n in children if n.line not in status_lines and marks.state(n) not in ("unknown", "parked")
    }
    for node in children:
        if node in sections:
            yield from _marked(node, card, marks, others, sections[node] if are_sorted else "unknown")
            continue
        if node.line in status_lines:
            continue
        state = marks.state(node)
        inner = list(_marked(node, card, marks, others, "unknown" if node.kind == "item" else inherited))
        if inner and not (node.kind != "label" and state == "done"):
            yield from inner
        elif state != "unknown" and (node.kind != "label" or node.children):
            yield node, state
        elif node.kind in ("item", "row") and inherited != "unknown":
            yield node, inherited
        elif node.kind in marked_kinds and _is_like_its_siblings(node):
            yield node, "todo"


def _is_like_its_siblings(node: Node) -> bool:
    """Whether an unmarked line among marked ones is open work, and not a field or a heading such as "Notes"."""
    if node.kind in ("heading", "label"):
        return bool(unit_of(node) or re.match(r"\W*\d", node.content))
    return not re.match(r"(?i)\W*(?:goal|depends|status|note|target|owner)", node.content) or not _FIELD.match(
        node.content
    )
