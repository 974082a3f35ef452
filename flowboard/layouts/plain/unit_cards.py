"""The cards of a roadmap in numbered or dated units: which mentions count, and which name the same unit."""

from __future__ import annotations

import re
from collections import Counter

from flowboard.checklists.marks import Marks
from flowboard.checklists.roles import is_criterion, set_aside_by
from flowboard.checklists.units import BARE, DATE, STEP, VERSION, Unit, unit_of
from flowboard.layouts.plain.cards import CardLine
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose
from flowboard.text import alike

_VERSION_LIKE = verbose(r"^0\. | \.[0x]\b | \..*\.  # 0.3, 2.0, 1.x, 1.4.2")
_SEPARATED = verbose(r"\W*$ | [ ]?[^\w\s=] | [ ][^a-z]  # Phase 2: Glaze, but not Phase 2 needs a kiln")


def unit_cards(tree: Tree, nodes: list[Node], boxes: list[Node], marks: Marks) -> list[CardLine]:
    """The cards, or none where the units are too few or too slight to be the file's shape."""
    units = _named(nodes, marks)
    headings = _outermost({node: unit for node, unit in units.items() if node.kind == "heading"}, tree)
    cards: dict[tuple[str, str], list[CardLine]] = {}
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
                    cards[unit.key] = [CardLine(node, unit)]
            elif len(owners) < 2 and _stands_alone(node, unit, len(outside), company[node.parent]):
                cards[unit.key] = [CardLine(node, unit)]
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


def _join(cards: dict[tuple[str, str], list[CardLine]], headings: dict[Node, Unit]) -> None:
    for node, unit in headings.items():
        group = cards.setdefault(unit.key, [])
        same = next((card for card in group[:20] if card.unit and not _is_another(card.unit, unit)), None)
        has_boxes = any(below.box for below in node.below())
        if group and is_criterion(node):  # "Success metrics" go through the units again.
            (same or group[0]).twins.append(node)
        elif not same or (has_boxes and not unit.title.strip() and any(below.box for below in same.node.below())):
            group.append(CardLine(node, unit))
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
