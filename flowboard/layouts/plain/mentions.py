"""The lines that name a card again, as an overview does. They are its twins, and their marks are its own."""

from __future__ import annotations

import re
from collections import Counter

from flowboard.checklists.roles import is_criterion
from flowboard.checklists.units import VERSION, Unit
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.named_units import is_other_work
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.text import alike

_KINDS = ("heading", "label", "text", "row", "item")  # Of two lines that name one unit, the earlier kind is the card.
_MOST_COMPARED = 20


def with_mentions(cards: list[CardLine], sections: Sections) -> list[CardLine]:
    """The cards less those that name a unit again, and each with its twins, wherever in the file those stand."""
    _drop_stray_numbers(cards)
    by_key: dict[tuple[str, str], list[CardLine]] = {}
    kept = [card for card in cards if not card.unit]
    for card in sorted(cards, key=lambda card: _KINDS.index(card.node.kind)):
        if card.unit and not _is_part_of_a_heading(card, by_key):
            namesakes = by_key.setdefault(card.unit.key, [])
            if same := _same_work(card.node, card.unit, namesakes[:_MOST_COMPARED], sections):
                same.twins.append(card.node)
            else:
                namesakes.append(card)
                kept.append(card)
    taken = {card.node for card in cards}
    for node, unit in sections.units.items():
        is_free = taken.isdisjoint((node, *node.above())) and not is_criterion(node)
        if is_free and (same := _same_work(node, unit, by_key.get(unit.key, [])[:_MOST_COMPARED], sections)):
            same.twins.append(node)
            taken.add(node)
    return sorted(kept, key=lambda card: card.node.line)


def _drop_stray_numbers(cards: list[CardLine]) -> None:
    """An item such as "v2 of the API" is a unit only where other cards are numbered in the same way."""
    sizes = Counter(family for family, _ in {card.unit.key for card in cards if card.unit})
    of_headings = {card.unit.key[0] for card in cards if card.unit and card.node.kind == "heading"}
    for card in cards:
        if card.unit and sizes[card.unit.key[0]] == 1 and card.unit.key[0] not in of_headings:
            card.unit = None


def _is_part_of_a_heading(card: CardLine, by_key: dict[tuple[str, str], list[CardLine]]) -> bool:
    """Whether a row or an item is Phase 2A or 2.1, where a heading is Phase 2."""
    assert card.unit
    family, number = card.unit.key
    whole = re.match(r"\d+(?=[a-z]|\.\d)", number)
    if card.node.kind == "heading" or family == VERSION or not whole or card.unit.key in by_key:
        return False
    return any(other.node.kind == "heading" for other in by_key.get((family, whole[0]), ()))


def _same_work(node: Node, unit: Unit, namesakes: list[CardLine], sections: Sections) -> CardLine | None:
    """The card that a line names again, going by its title where several have its number."""
    fitting = [card for card in namesakes if card.unit and alike(card.unit.title, unit.title)]
    return next((card for card in (*fitting, *namesakes) if not _is_other_card(node, unit, card, sections)), None)


def _is_other_card(node: Node, unit: Unit, card: CardLine, sections: Sections) -> bool:
    """Whether a number is used again for other work. Only a line of the same kind can do that."""
    assert card.unit
    if node.kind != card.node.kind:
        return False
    both_have_boxes = sections.has_boxes(node) and sections.has_boxes(card.node)
    if node.kind == "heading":
        has_begun_again = both_have_boxes and not unit.title.strip()
        is_another_series = _are_cousins(node, card.node) and not re.search(r"\w", unit.title + card.unit.title)
        return has_begun_again or is_another_series or is_other_work(card.unit, unit)
    return node.parent is card.node.parent or (both_have_boxes and not alike(card.unit.title, unit.title))


def _are_cousins(one: Node, other: Node) -> bool:
    """Whether two sections lie under headings that stand side by side, as each team's quarters do."""
    if not (one.parent and other.parent and one.children and other.children):
        return False
    return one.parent is not other.parent and one.parent.parent is other.parent.parent
