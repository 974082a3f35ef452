"""What most of the sections under one heading are. Those that stand side by side are read alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node


class Neighbours(NamedTuple):
    """What holds for most of them."""

    are_units: bool
    # They sort lists of cards, as statuses do.
    are_groups: bool
    # They have nothing under them.
    are_bare: bool
    # They are topics with no sub-headings.
    are_leaves: bool
    # The topics with no mark that stand among cards.
    among_cards: set[Node]


def neighbours_of(siblings: list[Node], sections: Sections, is_below_cards: bool = False) -> Neighbours:
    """The headings, or else the labels, under one heading. `is_below_cards` where that has a list of cards itself."""
    kinds = Counter(map(sections.kind, siblings))
    topics = [node for node in siblings if sections.kind(node) == "topic"]
    marked_topics = sum(map(sections.has_marks, topics))
    fewest_units = 2 if siblings and siblings[0].kind == "label" else 1
    are_statuses = kinds["status"] > kinds["unit"] and kinds["status"] >= marked_topics
    return Neighbours(
        are_units=kinds["unit"] >= max(kinds["status"], fewest_units),
        are_groups=are_statuses or is_below_cards,
        are_bare=sum(not node.children for node in siblings) * 2 > len(siblings),
        are_leaves=sum(not has_sub_headings(node) for node in topics) * 2 > len(topics),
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
    return kinds["item"] + kinds["row"] > kinds["text"]


def has_sub_headings(section: Node) -> bool:
    """Whether any heading lies under it. Those always come last."""
    return bool(section.children) and section.children[-1].kind == "heading"
