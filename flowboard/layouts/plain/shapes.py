"""Which lines of a plain roadmap are its cards: the first shape that fits."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from flowboard.checklists.marks import CardMark, Marks
from flowboard.checklists.roles import is_criterion, is_legend_or_contents, section_of, set_aside_by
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
    nodes = [node for node in tree.nodes if not is_legend_or_contents(node, marks)]
    boxes = [node for node in nodes if node.box and not set_aside_by(node)]
    if cards := unit_cards(tree, nodes, boxes, marks):
        return Arrangement("units", cards, {})
    if arrangement := _by_status_sections(tree, nodes, boxes, marks):
        return arrangement
    marked = [node for node in nodes if node.box] or [node for node in nodes if _is_marked_work(node, marks)]
    if marked:
        return _by_marked_work(tree, nodes, marked)
    return Arrangement("list", _unmarked_cards(tree, nodes), {})


def _by_status_sections(tree: Tree, nodes: list[Node], boxes: list[Node], marks: Marks) -> Arrangement | None:
    """The cards under headings such as Done and Next, if most of the file's work lies under those."""
    sections = _status_sections(tree, nodes, marks)
    entries = [entry for section in sections for entry in _entries(section, marks)]
    if not entries:
        return None
    other_headings = [node for node in nodes if node.kind == "heading" and node not in sections]
    work = boxes + [node for node in other_headings if _is_marked_work(node, marks)]
    if not _hold_the_work(sections, work, len(entries)):
        return None
    for heading in other_headings:
        if set_aside_by(heading) is heading and sections.keys().isdisjoint(heading.above()):
            entries += _entries(heading, marks)
    return Arrangement("status sections", _in_file_order(dict.fromkeys(entries)), sections)


def _status_sections(tree: Tree, nodes: list[Node], marks: Marks) -> dict[Node, CardMark]:
    """The outermost headings that are statuses or, with none, such labels if they all lie in one section."""
    sections: dict[Node, CardMark] = {}
    for node in nodes:
        is_candidate = node.kind in ("heading", "label") and node is not tree.title
        if is_candidate and sections.keys().isdisjoint(node.above()) and (mark := marks.of_section(node)):
            sections[node] = mark
    if of_headings := {node: mark for node, mark in sections.items() if node.kind == "heading"}:
        return of_headings
    return sections if len({section_of(label) for label in sections}) == 1 else {}


def _hold_the_work(sections: dict[Node, CardMark], work: list[Node], card_count: int) -> bool:
    """Whether status sections outweigh the marked work outside them. Ideas and "Long term" carry little weight."""
    firm = [mark for mark in sections.values() if mark.state != "parked" and not _HORIZON.search(mark.text)]
    if work and not firm:
        return False
    outside = sum(sections.keys().isdisjoint(node.above()) for node in work)
    inside = len(work) - outside
    return outside <= inside or (len(firm) > 1 and outside <= card_count)


def _in_file_order(nodes: Iterable[Node]) -> list[CardLine]:
    return [CardLine(node) for node in sorted(nodes, key=lambda node: node.line)]


def _entries(section: Node, marks: Marks) -> list[Node]:
    """A section's sub-headings, and the items and rows that lie under none of them."""
    found = []
    for node in section.children:
        if node.kind == "label" or (node.kind == "heading" and marks.of_section(node) and node.children):
            found += _entries(node, marks)
        elif node.kind != "text" and re.search(r"\w", node.content) and not is_legend_or_contents(node, marks):
            found.append(node)
    return found


def _is_marked_work(node: Node, marks: Marks) -> bool:
    is_title = node.kind == "heading" and node.level == 1
    is_marked = any(mark.state != "unknown" and not (mark.soft and node.kind != "heading") for mark in marks.of(node))
    return is_marked and node.kind != "label" and not is_title and not is_criterion(node)


def _by_marked_work(tree: Tree, nodes: list[Node], marked: list[Node]) -> Arrangement:
    """The sections that hold marked work as cards or, where it all lies in one, its items."""
    marked = _with_whole_tables(marked, nodes)
    holders = dict.fromkeys(node if node.kind == "heading" else section_of(node) for node in marked)
    if len(holders) == 1 and marked[0].kind != "heading":
        return Arrangement("checklist", [CardLine(node) for node in _top_items(nodes, marked)], {})
    top = (tree.root, tree.title)
    cards = [node for node in holders if node not in top]
    if all(node.kind == "heading" for node in marked):
        cards += [node for node in _headings_like(cards, tree, nodes) if node not in holders]
    in_no_section = [node for node in marked if node.kind != "heading" and section_of(node) in top]
    cards += _top_items(nodes, in_no_section)
    return Arrangement("task sections", _in_file_order(cards), {})


def _with_whole_tables(marked: list[Node], nodes: list[Node]) -> list[Node]:
    """Add the other rows under the same headers as a marked row: one with no mark yet is work too."""
    tables = {tuple(node.headers) for node in marked if node.kind == "row"}
    rows = [node for node in nodes if node.kind == "row" and tuple(node.headers) in tables]
    return list(dict.fromkeys(marked + rows))


def _headings_like(cards: list[Node], tree: Tree, nodes: list[Node]) -> list[Node]:
    """The headings that are work like these marked ones: their siblings and, in a file with no list, their cousins."""
    levels = {card.level for card in cards}
    peers = [node for node in nodes if node.kind == "heading" and node.level in levels]
    parents = {card.parent for card in cards}
    if all(node.kind != "item" for node in nodes):
        parents |= {node.parent for node in peers}
    return [node for node in peers if _is_work(node, tree, parents)]


def _is_work(node: Node, tree: Tree, parents: set[Node | None]) -> bool:
    """Whether an unmarked heading holds work. At the top of a file, a heading with only prose introduces the rest."""
    if node is tree.title:
        return False
    is_top = node.parent is tree.root or node.parent is tree.title
    has_list = any(below.kind == "item" and section_of(below) is node for below in node.below())
    return has_list or (node.parent in parents and (not is_top or bool(re.match(r"\W*\d", node.content))))


def _top_items(nodes: list[Node], marked: list[Node]) -> list[Node]:
    """The outermost item of each, and in a list that is marked without boxes, its unmarked items too."""
    tops = set(map(_outermost_item, marked))
    lists = {(node.parent, node.kind) for node in marked if node in tops and not node.box}
    return [node for node in nodes if node in tops or (node.parent, node.kind) in lists]


def _outermost_item(node: Node) -> Node:
    items = [above for above in (node, *node.above()) if above.kind in ("item", "row")]
    return items[-1] if items else node


def _unmarked_cards(tree: Tree, nodes: list[Node]) -> list[CardLine]:
    """With no mark anywhere: the sections that hold a list, the items of the only list, or else sub-headings."""
    items = [node for node in nodes if node.kind == "item" and node.parent and node.parent.kind != "item"]
    items = [node for node in items if re.search(r"\w", node.content)]
    if items:
        return _by_marked_work(tree, nodes, items).cards
    # Headings at the top are as likely the chapters of an essay.
    grouped = [node for node in nodes if node.kind == "heading" and section_of(node) not in (tree.root, tree.title)]
    innermost = [node for node in grouped if all(child.kind != "heading" for child in node.children)]
    return [CardLine(node) for node in innermost] if len(innermost) > 2 else []
