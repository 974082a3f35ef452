"""The id of each card, and the others by which an earlier release may have known it."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from itertools import compress

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.marks import Marks
from flowboard.checklists.names import MOST_WORDS, ids_for, slug
from flowboard.checklists.titles import title_of
from flowboard.checklists.units import DATE, STEP, unit_of
from flowboard.ids import is_made_from
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.facts import CardFacts
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.fields import opening_status
from flowboard.words.languages import field_name

_BOLD_LEAD = verbose(r"[^\w*]{0,6} \*\* (?P<lead>[^*]{3,200}) \*\* (?: (?<=[.:]\*\*) | [ ]?[:.—–(-] )")


def by_id(found: list[CardFacts], marks: Marks) -> dict[str, CardFacts]:
    """The cards by their ids, each with its former ones. The first of those is the one that it most likely had.

    Ids were once made from a line's whole text, or a row's first cell. Such an id stays wherever it fits the title, and
    is never given to another card.
    """
    numbers = _numbers([each.card for each in found])
    long_titles = [_long_title(each.card.node, marks) for each in found]
    earlier = _earlier_ids(found, long_titles, numbers)
    priorities = _earlier_priorities([each.card for each in found])
    uses = Counter(long_titles)
    kept = [
        name if number or (is_made_from(name, each.title) and (uses[title] == 1 or title == each.title)) else None
        for name, number, title, each in zip(earlier, numbers, long_titles, found, strict=True)
    ]
    ids = ids_for([each.title for each in found], kept, reserved=earlier)
    of_groups = {group: _names_from(title_of(group, [])) for each in found for group in each.card.within.groups}
    cards = {}
    for name, before, title, each in zip(ids, earlier, long_titles, found, strict=True):
        # Its section may have been the card.
        of_section = [other for group in each.card.within.groups[-2:] for other in of_groups[group]]
        quarter = [name[:2]] if each.card.unit and each.card.unit.family == DATE and name[0] == "q" else []
        names = dict.fromkeys(
            [
                before,
                *quarter,
                *priorities.get(each.card.node, ()),
                *_names_from(title),
                *_names_from(_cut_at_a_dot(title)),
                *of_section,
            ]
        )
        whole = f"{title} {_quoted_below(each.card.node)}".rstrip()
        cards[name] = each._replace(former_ids=tuple(names), inner_ids=_inner_ids(each.card), former_title=whole)
    return cards


def _earlier_ids(found: list[CardFacts], titles: list[str], numbers: list[str | None]) -> list[str]:
    """The ids by whole lines. Where sections are statuses, only their cards were read, and so those choose first."""
    is_first = [bool(each.card.unit or each.card.within.status) for each in found]
    first = ids_for(list(compress(titles, is_first)), list(compress(numbers, is_first)))
    others = [title for title, has_chosen in zip(titles, is_first, strict=True) if not has_chosen]
    made = {True: iter(first), False: iter(ids_for(others, [None] * len(others), reserved=first))}
    return [next(made[has_chosen]) for has_chosen in is_first]


def _earlier_priorities(cards: list[CardLine]) -> dict[Node, list[str]]:
    """The ids that headings such as "P1: Logs" had, when their priority was taken for their number."""
    units = {card.node: unit_of(card.node) for card in cards if card.node.kind == "heading" and not card.unit}
    ranked = {node: unit for node, unit in units.items() if unit and unit.family == "p"}
    ids = ids_for([""] * len(ranked), [unit.id.lower() for unit in ranked.values()])
    return {node: [name, slug(unit.title, MOST_WORDS)] for (node, unit), name in zip(ranked.items(), ids, strict=True)}


def _inner_ids(card: CardLine) -> tuple[str, ...]:
    """The ids that the items directly under a section had, if they were cards. Those of a unit's heading never were."""
    if card.node.kind == "item" or (card.unit and card.node.kind == "heading"):
        return ()
    holders = [card.node, *(child for child in card.node.children if child.kind == "label")]
    items = (child for holder in holders for child in holder.children if child.kind == "item")
    return tuple(slug(words(item.content[:200]), MOST_WORDS) for item in items)


def _numbers(cards: list[CardLine]) -> list[str | None]:
    """A unit's number. Where Phase 2 and Milestone 2 share one, the rarer kind has its word too."""
    units = [card.unit for card in cards if card.unit]
    main = next((family for family, _ in Counter(unit.family for unit in units).most_common()), STEP)
    taken = {unit.id for unit in units if unit.family == main}

    def number(card: CardLine) -> str | None:
        if not card.unit:
            return None
        is_taken = card.unit.family != main and card.unit.id in taken
        return f"{card.unit.family}-{card.unit.id}" if is_taken else card.unit.id

    return [number(card) for card in cards]


def _long_title(node: Node, marks: Marks) -> str:
    if node.kind == "row":
        return _first_cell(node)
    lead = _BOLD_LEAD.match(node.content) if node.kind == "item" else None
    return words(lead["lead"]) if lead else title_of(node, marks.of(node))


def _quoted_below(item: Node) -> str:
    """The quotation straight below an item, which was once taken for the rest of a long line."""
    if item.kind != "item" or not item.parent:
        return ""
    siblings = item.parent.children
    after = bisect(siblings, item.line, key=lambda node: node.line)
    near = (node for node in (*item.children[:1], *siblings[after : after + 1]) if node.line == item.line + 1)
    return next((words(node.content[:200]) for node in near if node.text.startswith(">")), "")


def _first_cell(row: Node) -> str:
    cells = (cell.text for cell, header in zip(row.cells, row.headers, strict=False) if field_name(header) != "status")
    return words(next((text for text in cells if re.search(r"[^\W\d]{2}", text)), row.cells[0].text))


def _cut_at_a_dot(title: str) -> str:
    """What was left of a title such as "Next.js", when its start was taken for a status."""
    status, dot, rest = title.partition(".")
    return rest if dot and status.isalpha() and opening_status(status, DIALECT).words[1] else title


def _names_from(title: str) -> list[str]:
    """The ids that a title gives, which are longer where another begins alike."""
    parts = slug(title, MOST_WORDS).split("-")
    return ["-".join(parts[:length]) for length in range(2, MOST_WORDS + 1)]
