"""What most of the sections under one heading are. Those that stand side by side are read alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node


class Neighbours(NamedTuple):
    """Whether most are units, sort lists as statuses do, or have nothing under them, and the topics among cards."""

    are_units: bool
    are_groups: bool
    are_bare: bool
    among_cards: set[Node]


def neighbours_of(siblings: list[Node], sections: Sections, is_below_cards: bool = False) -> Neighbours:
    """The headings, or else the labels, under one heading. `is_below_cards` where that has a list of cards itself."""
    kinds = Counter(map(sections.kind, siblings))
    marked_topics = sum(sections.kind(node) == "topic" and sections.has_marks(node) for node in siblings)
    fewest_units = 2 if siblings and siblings[0].kind == "label" else 1
    are_statuses = kinds["status"] > kinds["unit"] and kinds["status"] >= marked_topics
    return Neighbours(
        are_units=kinds["unit"] >= max(kinds["status"], fewest_units),
        are_groups=are_statuses or is_below_cards,
        are_bare=sum(not node.children for node in siblings) * 2 > len(siblings),
        among_cards=set(_among_cards(siblings, sections)),
    )


def _among_cards(siblings: list[Node], sections: Sections) -> Iterator[Node]:
    """Every topic beside a card, unless they are at the top of the file, where other matters stand too.

    There it is one that follows a card by itself or, where no card is a unit, one that is a list.
    """
    named = [node for node in siblings if sections.kind(node) in ("unit", "topic")]
    by_evidence = groupby(named, lambda node: sections.kind(node) == "unit" or sections.has_marks(node))
    runs = [(are_cards, list(nodes)) for are_cards, nodes in by_evidence]
    cards = {node for are_cards, nodes in runs if are_cards for node in nodes}
    after_a_card = {
        node for before, node in pairwise(siblings) if before in cards and not sections.has_structure(before)
    }
    for topics in (nodes for are_cards, nodes in runs if cards and not are_cards):
        if topics[0].parent not in sections.top or (len(topics) == 1 and topics[0] in after_a_card):
            yield from topics
        elif not sections.unit_headings:
            yield from filter(is_mostly_a_list, topics)


def is_mostly_a_list(section: Node) -> bool:
    """Whether a section is a list or a table, and not prose with one in it."""
    kinds = Counter(node.kind for node in section.below() if node.parent and node.parent.kind != "item")
    return kinds["item"] + kinds["row"] >= max(kinds["text"], 1)
