"""Which lines of a plain roadmap are its cards: the first of the three shapes that fits."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from flowboard.parse.patterns import verbose
from flowboard.plain import vocabulary
from flowboard.plain.marks import Mark, Marks
from flowboard.plain.nodes import Node, Tree
from flowboard.plain.units import BARE, DATE, STEP, VERSION, Unit, unit_of
from flowboard.text import alike, words

Shape = Literal["units", "status sections", "task sections", "checklist", "list"]

_SET_ASIDE = verbose(vocabulary.SET_ASIDE, re.IGNORECASE)
_CRITERIA = verbose(vocabulary.CRITERIA, re.IGNORECASE)
_CONTENTS = verbose(vocabulary.CONTENTS, re.IGNORECASE)
_HORIZON = verbose(vocabulary.HORIZONS, re.IGNORECASE)
_LINK_WITHIN = verbose(r"\W{0,6} \[ [^\[\]]{1,300} \] \(\#[^()]{0,300}\) \W{0,6}  # [Phase 1](#phase-1)")
_VERSION_LIKE = verbose(r"^0\. | \.[0x]\b | \..*\.  # 0.3, 2.0, 1.x, 1.4.2")
_SEPARATED = verbose(r"\W*$ | [ ]?[^\w\s=] | [ ][^a-z]  # Phase 2: Glaze, but not Phase 2 needs a kiln")


@dataclass(eq=False)
class Card:
    """A card's own line, and the `twins` that name it again, as an overview table does.

    `titled` is the twin that has its title, where its own line is only "Phase 2 checklist".
    """

    node: Node
    unit: Unit | None = None
    twins: list[Node] = field(default_factory=list)
    titled: Node | None = None


class Layout(NamedTuple):
    """A file's shape and cards. `sections` holds the headings that are statuses, where those give the cards."""

    shape: Shape
    cards: list[Card]
    sections: dict[Node, Mark]


def find_cards(tree: Tree, marks: Marks) -> Layout:
    """The cards of a file, in its order."""
    nodes = [node for node in tree.nodes if not is_furniture(node, marks)]
    boxes = [node for node in nodes if node.box and not set_aside_by(node)]
    if cards := _units(tree, nodes, boxes, marks):
        return Layout("units", cards, {})
    if layout := _status_sections(tree, nodes, boxes, marks):
        return layout
    marked = [node for node in nodes if node.box] or [node for node in nodes if _is_marked_work(node, marks)]
    return _task_sections(tree, nodes, marked) if marked else Layout("list", _listed(tree, nodes), {})


def is_furniture(node: Node, marks: Marks) -> bool:
    """Whether it belongs to a legend or a table of contents."""
    if node in marks.legend.nodes or (node.kind == "item" and not node.box and _LINK_WITHIN.fullmatch(node.content)):
        return True
    return node.kind == "item" and not node.box and bool(_CONTENTS.match(section_of(node).content))


def is_criterion(node: Node, card: Node | None = None) -> bool:
    """Whether it says when something will count as done. Only the headings below `card` are looked at."""
    for above in (node, *node.above()):
        if above is card:
            break
        opening = words(above.content[:60]).partition(":")[0]
        if (above is not node or ":" in node.content[:40]) and len(opening) < 40 and _CRITERIA.search(opening):
            return True
    return False


def set_aside_by(node: Node) -> Node | None:
    """The heading of ideas or non-goals that it is, or lies under."""
    for above in (node, *node.above()):
        if above.kind in ("heading", "label") and above.level > 1 and len(above.content) < 200:
            title = words(above.content).partition("(")[0]
            if len(title.split()) < 9 and _SET_ASIDE.search(title) and not unit_of(above):
                return above
    return None


def section_of(node: Node) -> Node:
    """The nearest heading above it, or the root."""
    return next((above for above in node.above() if above.kind in ("heading", "root")), node)


def _units(tree: Tree, nodes: list[Node], boxes: list[Node], marks: Marks) -> list[Card]:
    units = _named(nodes, marks)
    headings = _outermost({node: unit for node, unit in units.items() if node.kind == "heading"}, tree)
    cards: dict[tuple[str, str], list[Card]] = {}
    _join(cards, headings)
    for kind in ("label", "row", "item"):
        owners = {card.node for group in cards.values() for card in group}
        families = {key[0] for key in cards}
        outside = {
            node: unit
            for node, unit in units.items()
            if node.kind == kind and owners.isdisjoint(node.above()) and not is_criterion(node)
        }
        company = Counter(node.parent for node in outside)
        for node, unit in outside.items():
            assert node.parent
            if twins := cards.get(unit.key):
                fitting = [card for card in twins if card.unit and alike(card.unit.title, unit.title)]
                (fitting or twins)[0].twins.append(node)
            elif unit.key[0] in families:
                if kind != "item" or marks.of(node) or company[node.parent] > 1:
                    cards[unit.key] = [Card(node, unit)]
            elif len(owners) < 2 and _stands_alone(node, unit, len(outside), company[node.parent]):
                cards[unit.key] = [Card(node, unit)]
    found = sorted((card for group in cards.values() for card in group), key=lambda card: card.node.line)
    live = [card.node for card in found if not set_aside_by(card.node)]
    owners = set(live)
    strays = sum(owners.isdisjoint((box, *box.above())) for box in boxes)
    if len(live) == 1 and (strays or any(marks.of_section(n) for n in nodes if owners.isdisjoint((n, *n.above())))):
        return []
    if all(card.unit and card.unit.family == "p" and _lies_in_a_status(card.node, marks) for card in found):
        return []  # P1 and P2 under "To do" are priorities.
    if strays > 4 * len(live) and all(node.kind == "item" for node in live):
        return []  # A short list of units in a long checklist is one of its details.
    return found if live else []


def _lies_in_a_status(node: Node, marks: Marks) -> bool:
    return any(map(marks.of_section, node.above()))


def _named(nodes: list[Node], marks: Marks) -> dict[Node, Unit]:
    """The nodes that name a unit, less section numbers, summaries of several, and weak names with nothing for them."""
    units = {node: unit for node in nodes if (unit := unit_of(node)) and _is_named_by(node, unit)}
    keys = {unit.key for unit in units.values()}
    sizes = Counter(family for family, _ in keys)
    has_firm = sum(node.kind == "heading" and not unit.weak for node, unit in units.items()) > 1
    worked = {unit.family for node, unit in units.items() if marks.of(node) or any(n.box for n in node.below())}
    headings = (re.match(r"\W*(\d+)[.)]? ", node.content) for node in nodes if node.kind == "heading")
    sections = {found[1] for found in headings if found}
    are_versions = any(
        unit.family == VERSION or (unit.family == BARE and _VERSION_LIKE.search(unit.id)) for unit in units.values()
    )

    def counts(unit: Unit) -> bool:
        family, number = unit.key
        if unit.family == BARE:
            return are_versions and unit.id.partition(".")[0] not in sections and sizes[family] > 1
        if unit.weak:
            return sizes[family] > 1 and (family == "m" or family in worked or not has_firm)
        first, _, last = number.partition("-")
        return not (last[:1].isdecimal() and (family, first) in keys)

    return {node: unit for node, unit in units.items() if counts(unit)}


def _is_named_by(node: Node, unit: Unit) -> bool:
    """Whether the unit is the line's subject, and not the start of a sentence about it."""
    return node.kind in ("heading", "row") or unit.family == VERSION or bool(_SEPARATED.match(unit.title))


def _outermost(headings: dict[Node, Unit], tree: Tree) -> dict[Node, Unit]:
    """The headings that are cards: not one that merely holds the phases, nor the parts of a card."""
    inside: dict[Node, list[Unit]] = {}
    for node, unit in headings.items():
        for above in node.above():
            inside.setdefault(above, []).append(unit)
    tops = [node for node in headings if headings.keys().isdisjoint(node.above())]

    def only_holds(node: Node) -> bool:
        unit, held = headings[node], inside.get(node, [])
        if node is tree.title:
            return bool(held) or any(child.kind == "heading" for child in node.children)
        firm = [other for other in held if not other.weak and other.family != unit.family]
        if unit.family != STEP and any(other.family == STEP for other in firm):
            return True
        if tops == [node] and len(firm) > 1:
            return True
        return bool(firm) and (unit.family == DATE or (unit.weak and unit.family not in ("m", BARE)))

    kept = {node: unit for node, unit in headings.items() if not only_holds(node)}
    cards: dict[Node, Unit] = {}
    for node, unit in kept.items():
        outer = next((cards[above] for above in node.above() if above in cards), None)
        is_part = outer and (outer.key[0] != unit.key[0] or re.match(rf"{re.escape(outer.key[1])}(?!\d)", unit.key[1]))
        if not is_part or (outer and outer.key == unit.key and _is_another(outer, unit)):
            cards[node] = unit
    return cards


def _is_another(first: Unit, second: Unit) -> bool:
    """Whether a number is used again for other work, and not for more about the same."""
    return _has_title(second) and not alike(first.title, second.title)


def _has_title(unit: Unit) -> bool:
    return bool(re.match(r" ?[:.—–-] ?\w", unit.title))


def _join(cards: dict[tuple[str, str], list[Card]], headings: dict[Node, Unit]) -> None:
    for node, unit in headings.items():
        group = cards.setdefault(unit.key, [])
        same = next((card for card in group[:20] if card.unit and not _is_another(card.unit, unit)), None)
        has_boxes = any(below.box for below in node.below())
        if group and is_criterion(node):  # "Success metrics" go through the units again.
            (same or group[0]).twins.append(node)
        elif not same or (has_boxes and not unit.title.strip() and any(below.box for below in same.node.below())):
            group.append(Card(node, unit))
        elif has_boxes and not any(below.box for below in same.node.below()):
            same.twins.append(same.node)
            is_titled = _has_title(unit) or not (same.unit and _has_title(same.unit))
            same.node, same.unit, same.titled = (node, unit, None) if is_titled else (node, same.unit, same.node)
        else:
            same.twins.append(node)


def _stands_alone(node: Node, unit: Unit, of_its_kind: int, beside_it: int) -> bool:
    """Whether a label, row or item is a unit in a file whose headings name none."""
    assert node.parent
    if unit.weak and unit.family not in ("m", BARE):
        return False
    if node.kind == "label":
        return of_its_kind > 1
    if node.parent.kind == "item" or (unit.family == BARE and node.box):
        return False
    return beside_it > 1 and beside_it * 2 >= sum(other.kind == node.kind for other in node.parent.children[:200])


def _status_sections(tree: Tree, nodes: list[Node], boxes: list[Node], marks: Marks) -> Layout | None:
    sections: dict[Node, Mark] = {}
    for node in nodes:
        is_candidate = node.kind in ("heading", "label") and node is not tree.title
        if is_candidate and sections.keys().isdisjoint(node.above()) and (mark := marks.of_section(node)):
            sections[node] = mark
    if any(node.kind == "heading" for node in sections):
        sections = {node: mark for node, mark in sections.items() if node.kind == "heading"}
    elif len({section_of(node) for node in sections}) > 1:
        return None
    cards = [Card(node) for section in sections for node in _entries(section, marks)]
    boxes = boxes + [n for n in nodes if n.kind == "heading" and n not in sections and _is_marked_work(n, marks)]
    inside = sum(not sections.keys().isdisjoint(box.above()) for box in boxes)
    firm = [node for node, mark in sections.items() if mark.state != "parked" and not _HORIZON.search(mark.text)]
    if not cards or len(boxes) - inside > max(inside, len(cards) if len(firm) > 1 else 0) or (boxes and not firm):
        return None
    aside = [node for node in nodes if set_aside_by(node) is node and sections.keys().isdisjoint((node, *node.above()))]
    cards += [Card(entry) for node in aside if node.kind == "heading" for entry in _entries(node, marks)]
    cards = list({card.node: card for card in cards}.values())
    return Layout("status sections", sorted(cards, key=lambda card: card.node.line), sections)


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


def _task_sections(tree: Tree, nodes: list[Node], marked: list[Node]) -> Layout:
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
        return Layout("task sections", [Card(node) for node in sorted(cards, key=lambda node: node.line)], {})
    return Layout("checklist", [Card(node) for node in _top_items(nodes, marked)], {})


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


def _listed(tree: Tree, nodes: list[Node]) -> list[Card]:
    """With no mark anywhere: the sections that hold a list, the items of the only list, or else sub-headings."""
    items = [node for node in nodes if node.kind == "item" and node.parent and node.parent.kind != "item"]
    items = [node for node in items if re.search(r"\w", node.content)]
    if items:
        return _task_sections(tree, nodes, items).cards
    # Headings at the top are as likely the chapters of an essay.
    grouped = [node for node in nodes if node.kind == "heading" and section_of(node) not in (tree.root, tree.title)]
    innermost = [node for node in grouped if all(child.kind != "heading" for child in node.children)]
    return [Card(node) for node in innermost] if len(innermost) > 2 else []
