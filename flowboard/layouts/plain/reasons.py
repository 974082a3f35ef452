"""Why some lines of a plain roadmap are on no card, and whether they may hold open work."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.roles import is_criterion, is_legend_or_contents
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.text import words
from flowboard.words.section_names import is_placeholder
from flowboard.words.section_statuses import heading_status
from flowboard.words.states import State

_OPEN: tuple[State, ...] = ("todo", "doing", "blocked")
_UNMARKED = "Nothing marks it as work"


class Reason(NamedTuple):
    """Why a part is left out."""

    text: str
    may_be_open: bool = False


def reason_for(nodes: list[Node], section: Node, status: State | None, has_cards: bool, sections: Sections) -> Reason:
    """The reason for a whole `section`, or for some nodes in one that `has_cards`: the first that holds."""
    inside = [node for top in nodes for node in (top, *top.below()) if not sections.comments.ignored_by(node)]
    kinds = [sections.kind(above) for above in (section, *section.above()) if sections.is_named(above)]
    prose = (node for node in inside if node not in sections.marks.legend.nodes)
    if not inside:
        return Reason("A comment says to ignore it")
    if status == "parked" or "parked" in kinds:
        return Reason("It is among ideas or non-goals")
    if any(_has_open_box(node, sections) for node in inside) or any(map(announces_work, prose)):
        return Reason("It has open work, but lies under no card", may_be_open=True)
    if is_legend_or_contents(nodes[0], sections.marks):
        return Reason("It is a legend or a table of contents")
    if "criteria" in kinds:
        return Reason("It says how work is judged or marked, not what to do")
    if "aside" in kinds and status is None:
        return Reason("It describes the project or its roadmap, not work to do")
    if states := {sections.marks.state(node) for node in inside if sections.is_entry(node)}:
        is_finished = status == "done" or states == {"done"}
        return Reason("It is finished, and lies under no card") if is_finished else Reason(_UNMARKED, may_be_open=True)
    if has_cards:
        return Reason("It is prose beside the cards")
    if status == "done" or kinds[:1] == ["doubtful"]:
        return Reason(_UNMARKED)
    return Reason(
        _UNMARKED,
        may_be_open=any(_says_something(node) for node in inside if node is not section) or kinds[:1] == ["topic"],
    )


def announces_work(node: Node) -> bool:
    """Whether a paragraph opens as "Still to do: the roof" does."""
    lead, colon, rest = words(node.content[:200]).partition(": ") if node.kind == "text" else ("", "", "")
    said = heading_status(lead, DIALECT) if colon and len(lead) < 40 else None
    return bool(said and said.state in _OPEN and not is_placeholder(rest))


def open_beside_tasks(card: Node, tasks: set[Node], is_marked_done: bool, sections: Sections) -> Iterator[Node]:
    """What looks like open work under a finished card, and is none of its tasks.

    That is a line with an open status or under one, and an item with no box among the boxes that finished the card.
    """
    is_a_checklist = not is_marked_done and any(child.box for child in card.children)
    for node in card.children:
        if node in tasks or node.box or sections.comments.of(node).ignore or is_criterion(node, card, by_name=True):
            continue
        if node in sections.unit_headings or is_legend_or_contents(node, sections.marks):
            continue
        is_loose_item = (
            is_a_checklist and card.kind != "item" and sections.is_entry(node) and ":" not in node.content[:30]
        )
        if _says_open(node, sections) or (is_loose_item and not sections.has_marks(node)):
            yield node
        else:
            yield from open_beside_tasks(node, tasks, is_marked_done, sections)


def _says_open(node: Node, sections: Sections) -> bool:
    if section := sections.marks.of_section(node):
        return section.state in _OPEN and not sections.has_boxes(node) and any(map(_says_something, node.children))
    marks = sections.marks.of(node) if sections.is_entry(node) else []
    is_marked_open = any(mark.state in _OPEN and not mark.soft for mark in marks)
    return announces_work(node) or (is_marked_open and sections.marks.state(node) != "done")


def _has_open_box(node: Node, sections: Sections) -> bool:
    return bool(node.box) and sections.marks.state(node) in _OPEN


def _says_something(node: Node) -> bool:
    return not is_placeholder(words(node.content[:100]))
