"""Which lines of a plain roadmap are its cards: the first of the three shapes that fits."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from flowboard.checklists.marks import CardMark, Marks
from flowboard.checklists.roles import is_criterion, is_furniture, section_of, set_aside_by
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.unit_cards import unit_cards
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose
from flowboard.words import headings

Shape = Literal["units", "status sections", "task sections", "checklist", "list"]

_HORIZON = verbose(headings.HORIZONS, re.IGNORECASE)


class Arrangement(NamedTuple):
    """A file's shape and cards. `sections` holds the headings that are statuses, where those give the cards."""

    shape: Shape
    cards: list[CardLine]
    sections: dict[Node, CardMark]


def find_cards(tree: Tree, marks: Marks) -> Arrangement:
    """The cards of a file, in its order."""
    nodes = [node for node in tree.nodes if not is_furniture(node, marks)]
    boxes = [node for node in nodes if node.box and not set_aside_by(node)]
    if cards := unit_cards(tree, nodes, boxes, marks):
        return Arrangement("units", cards, {})
    if arrangement := _status_sections(tree, nodes, boxes, marks):
        return arrangement
    marked = [node for node in nodes if node.box] or [node for node in nodes if _is_marked_work(node, marks)]
    return _task_sections(tree, nodes, marked) if marked else Arrangement("list", _listed(tree, nodes), {})


def _status_sections(tree: Tree, nodes: list[Node], boxes: list[Node], marks: Marks) -> Arrangement | None:
    sections: dict[Node, CardMark] = {}
    for node in nodes:
        is_candidate = node.kind in ("heading", "label") and node is not tree.title
        if is_candidate and sections.keys().isdisjoint(node.above()) and (mark := marks.of_section(node)):
            sections[node] = mark
    if any(node.kind == "heading" for node in sections):
        sections = {node: mark for node, mark in sections.items() if node.kind == "heading"}
    elif len({section_of(node) for node in sections}) > 1:
        return None
    cards = [CardLine(node) for section in sections for node in _entries(section, marks)]
    boxes = boxes + [n for n in nodes if n.kind == "heading" and n not in sections and _is_marked_work(n, marks)]
    inside = sum(not sections.keys().isdisjoint(box.above()) for box in boxes)
    firm = [node for node, mark in sections.items() if mark.state != "parked" and not _HORIZON.search(mark.text)]
    if not cards or len(boxes) - inside > max(inside, len(cards) if len(firm) > 1 else 0) or (boxes and not firm):
        return None
    aside = [node for node in nodes if set_aside_by(node) is node and sections.keys().isdisjoint((node, *node.above()))]
    cards += [CardLine(entry) for node in aside if node.kind == "heading" for entry in _entries(node, marks)]
    cards = list({card.node: card for card in cards}.values())
    return Arrangement("status sections", sorted(cards, key=lambda card: card.node.line), sections)


def _entries(section: Node, marks: Marks) -> list[Node]:
    """A section's sub-headings, and the items and rows that lie under none of them."""
    found = []
    for node in section.children:
        if node.kind == "label" or (node.kind == "heading" and marks.of_section(node) and node.children):
            found += _entries(node, marks)
        elif node.kind != "text" and re.search(r"\w", node.content) and not is_furniture(node, marks):
            found.append(node)
    return found


def _is_marked_work(node: Node, marks: Marks) -> bool:
    is_title = node.kind == "heading" and node.level == 1
    is_marked = any(mark.state != "unknown" and not (mark.soft and node.kind != "heading") for mark in marks.of(node))
    return is_marked and node.kind != "label" and not is_title and not is_criterion(node)


def _task_sections(tree: Tree, nodes: list[Node], marked: list[Node]) -> Arrangement:
    tables = {tuple(node.headers) for node in marked if node.kind == "row"}  # One with no mark yet is work too.
    marked = list(dict.fromkeys([*marked, *(n for n in nodes if n.kind == "row" and tuple(n.headers) in tables)]))
    holders = dict.fromkeys(node if node.kind == "heading" else section_of(node) for node in marked)
    if len(holders) > 1 or marked[0].kind == "heading":
        loose = [node for node in holders if node is tree.root or node is tree.title]
        cards = [node for node in holders if node not in loose]
        if all(node.kind == "heading" for node in marked):  # Those without a mark yet are cards like their siblings.
            levels, parents = {node.level for node in cards}, {node.parent for node in cards}
            if all(node.kind != "item" for node in nodes):  # In a file of headings alone, so are their cousins.
                parents |= {node.parent for node in nodes if node.level in levels and node.kind == "heading"}
            cards += [n for n in nodes if n.level in levels and n not in holders and _is_work(n, tree, parents)]
        cards += _top_items(nodes, [node for node in marked if section_of(node) in loose and node.kind != "heading"])
        return Arrangement("task sections", [CardLine(node) for node in sorted(cards, key=lambda node: node.line)], {})
    return Arrangement("checklist", [CardLine(node) for node in _top_items(nodes, marked)], {})


def _is_work(node: Node, tree: Tree, parents: set[Node | None]) -> bool:
    """Whether an unmarked heading holds work. At the top of a file, a heading with only prose introduces the rest."""
    if node.kind != "heading" or node is tree.title:
        return False
    is_top = node.parent is tree.root or node.parent is tree.title
    has_list = any(below.kind == "item" and section_of(below) is node for below in node.below())
    return has_list or (node.parent in parents and (not is_top or bool(re.match(r"\W*\d", node.content))))


def _top_items(nodes: list[Node], marked: list[Node]) -> list[Node]:
    """The outermost item of each, and in a list that is marked without boxes, its unmarked items too."""
    tops = {next((a for a in reversed([node, *node.above()]) if a.kind in ("item", "row")), node) for node in marked}
    lists = {(node.parent, node.kind) for node in marked if node in tops and not node.box}
    return [node for node in nodes if node in tops or (node.parent, node.kind) in lists]


def _listed(tree: Tree, nodes: list[Node]) -> list[CardLine]:
    """With no mark anywhere: the sections that hold a list, the items of the only list, or else sub-headings."""
    items = [node for node in nodes if node.kind == "item" and node.parent and node.parent.kind != "item"]
    items = [node for node in items if re.search(r"\w", node.content)]
    if items:
        return _task_sections(tree, nodes, items).cards
    # Headings at the top are as likely the chapters of an essay.
    grouped = [node for node in nodes if node.kind == "heading" and section_of(node) not in (tree.root, tree.title)]
    innermost = [node for node in grouped if all(child.kind != "heading" for child in node.children)]
    return [CardLine(node) for node in innermost] if len(innermost) > 2 else []
