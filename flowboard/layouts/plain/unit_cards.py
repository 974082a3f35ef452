"""The cards of a roadmap in numbered or dated units, each with the other lines that name the same unit."""

from __future__ import annotations

from collections import Counter

from flowboard.checklists.marks import Marks
from flowboard.checklists.roles import is_criterion, set_aside_by
from flowboard.checklists.units import BARE, Unit
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.unit_mentions import (
    card_headings,
    has_boxes,
    has_title,
    is_doubtful,
    is_other_work,
    named_units,
)
from flowboard.markdown.tree import Node, Tree
from flowboard.text import alike

# The cards under each unit's key. There are several where a number is used again.
_Cards = dict[tuple[str, str], list[CardLine]]

_MOST_COMPARED = 20


def unit_cards(tree: Tree, nodes: list[Node], boxes: list[Node], marks: Marks) -> list[CardLine]:
    """The cards, or none where the units are too few or too slight to be the file's shape."""
    units = named_units(nodes, marks)
    by_key: _Cards = {}
    for node, unit in card_headings(units, tree).items():
        _add_heading(by_key.setdefault(unit.key, []), node, unit)
    for kind in ("label", "row", "item"):
        _add_lines(by_key, {node: unit for node, unit in units.items() if node.kind == kind}, marks)
    cards = sorted((card for group in by_key.values() for card in group), key=lambda card: card.node.line)
    return cards if _are_the_shape(cards, nodes, boxes, marks) else []


def _add_heading(group: list[CardLine], node: Node, unit: Unit) -> None:
    """Add a heading to the cards that have its number, as a new card or as a twin of one."""
    same = next((card for card in group[:_MOST_COMPARED] if card.unit and not is_other_work(card.unit, unit)), None)
    if group and is_criterion(node):  # "Success metrics" go through the units again.
        (same or group[0]).twins.append(node)
    elif not same:
        group.append(CardLine(node, unit))
    elif not has_boxes(node):
        same.twins.append(node)
    elif not has_boxes(same.node):
        _move_card(same, node, unit)
    elif unit.title.strip():
        same.twins.append(node)
    else:  # A bare number with boxes of its own: the numbering has started again.
        group.append(CardLine(node, unit))


def _move_card(card: CardLine, node: Node, unit: Unit) -> None:
    """Make the heading that has a card's boxes its own line. The old one still gives the title, if only it has one."""
    card.twins.append(card.node)
    if card.unit and has_title(card.unit) and not has_title(unit):
        card.titled = card.node
    else:
        card.titled = None
        card.unit = unit
    card.node = node


def _add_lines(by_key: _Cards, units: dict[Node, Unit], marks: Marks) -> None:
    """Add the labels, the rows or the items that name a unit outside every card, as twins or as new cards."""
    owners = {card.node for group in by_key.values() for card in group}
    families = {family for family, _ in by_key}
    outside = {node: unit for node, unit in units.items() if owners.isdisjoint(node.above()) and not is_criterion(node)}
    siblings = Counter(node.parent for node in outside)
    for node, unit in outside.items():
        if group := by_key.get(unit.key):
            fitting = (card for card in group if card.unit and alike(card.unit.title, unit.title))
            next(fitting, group[0]).twins.append(node)
            continue
        if unit.key[0] in families:
            is_card = node.kind != "item" or bool(marks.of(node)) or siblings[node.parent] > 1
        else:
            is_card = len(owners) < 2 and _stands_alone(node, unit, len(outside), siblings[node.parent])
        if is_card:
            by_key[unit.key] = [CardLine(node, unit)]


def _stands_alone(node: Node, unit: Unit, of_its_kind: int, beside_it: int) -> bool:
    """Whether a label, row or item is a unit in a file whose headings name none."""
    assert node.parent
    if is_doubtful(unit):
        return False
    if node.kind == "label":
        return of_its_kind > 1
    if node.parent.kind == "item" or (unit.family == BARE and node.box):
        return False
    return beside_it > 1 and beside_it * 2 >= sum(other.kind == node.kind for other in node.parent.children[:200])


def _are_the_shape(cards: list[CardLine], nodes: list[Node], boxes: list[Node], marks: Marks) -> bool:
    """Whether these cards are how the file is organised, and not a detail of it."""
    live = {card.node for card in cards if not set_aside_by(card.node)}
    if not live or all(_is_priority(card, marks) for card in cards):
        return False

    def is_outside(node: Node) -> bool:
        return live.isdisjoint((node, *node.above()))

    stray_boxes = sum(map(is_outside, boxes))
    if len(live) == 1:
        return not stray_boxes and not any(marks.of_section(node) for node in nodes if is_outside(node))
    is_short_list_in_checklist = stray_boxes > 4 * len(live) and all(node.kind == "item" for node in live)
    return not is_short_list_in_checklist


def _is_priority(card: CardLine, marks: Marks) -> bool:
    """Whether it is a P1 or P2 under a heading such as "To do"."""
    return bool(card.unit and card.unit.family == "p") and any(map(marks.of_section, card.node.above()))
