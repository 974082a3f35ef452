"""Where the board of a plain roadmap is a guess, and the one comment that would settle it."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.checklists.units import DATE, VERSION
from flowboard.ids import order
from flowboard.layouts.plain.arrangement import arrange
from flowboard.layouts.plain.columns import is_unread
from flowboard.layouts.plain.comments import comment
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.model import COLUMN_NAMES, Phase, Problem

_CUTS = {"heading": "headings", "item": "items", "row": "rows"}
_NOUNS = {"heading": "section", "item": "list item", "row": "table row"}


def guesses(phases: tuple[Phase, ...], facts: dict[str, CardFacts], sections: Sections) -> Iterator[Problem]:
    """The whole board is a guess where most cards have no mark. Otherwise only some cards are."""
    unmarked = [phase for phase in phases if not _has_a_word(phase, facts[phase.id], sections)]
    has_begun = any(phase.column != "todo" and facts[phase.id].card.unit for phase in phases)
    if len(unmarked) * 2 > len(phases) and not has_begun:
        yield _of_the_cards(unmarked, len(phases), facts, sections)
    else:
        yield from _of_earlier_units(unmarked, phases, facts)
        yield from _of_unmarked_sections([phase for phase in unmarked if _is_a_topic(facts[phase.id])])


def _has_a_word(phase: Phase, facts: CardFacts, sections: Sections) -> bool:
    """Whether the author has given it a status, understood or not, or has said that it is a card."""
    return phase.has_status or any(map(is_unread, facts.own)) or bool(sections.comments.cut_for(facts.card.node))


def _of_the_cards(unmarked: list[Phase], count: int, facts: dict[str, CardFacts], sections: Sections) -> Problem:
    nodes = [facts[phase.id].card.node for phase in unmarked]
    section, kind = _section_holding(nodes, sections), nodes[0].kind
    if len(unmarked) == count and _is_kept_by_a_cut(section, facts, sections):
        setting = f"cards={_CUTS[kind]}"
        message = f"This board is a guess: there is no status recorded, so each {_NOUNS[kind]} is a To-Do card"
    else:
        setting, section = "column=todo", sections.title or sections.tree.root
        which = "any card" if len(unmarked) == count else f"{len(unmarked)} of the {count} cards"
        message = f"This board is a guess: there is no status recorded for {which}, so they are shown as To-Do"
    if any(section not in node.above() for node in nodes):
        section = sections.tree.root
    place = f"under line {section.line}" if section.line else "at the top of the file"
    fix = f"If that is right, put `{comment(setting)}` {place}."
    if kind == "heading" and any(below.kind == "item" for node in nodes for below in node.children):
        fix += " With `cards=items`, each item is a card instead."
    return Problem(file=unmarked[0].file, line=section.line or 1, message=message, fix=fix, comment=comment(setting))


def _is_kept_by_a_cut(section: Node, facts: dict[str, CardFacts], sections: Sections) -> bool:
    """Whether no card is a unit, and `cards=` under a section would give these very cards."""
    cards = [each.card for each in facts.values()]
    if cards[0].node.kind not in _CUTS or any(card.unit or card.node.kind != cards[0].node.kind for card in cards):
        return False
    with sections.comments.supposing({section: _CUTS[cards[0].node.kind]}):
        return [card.node for card in arrange(sections).cards] == [card.node for card in cards]


def _is_a_topic(facts: CardFacts) -> bool:
    return facts.card.node.kind == "heading" and not facts.card.unit


def _of_unmarked_sections(topics: list[Phase]) -> Iterator[Problem]:
    """A section is a card only for where it stands. The first is named, and the rest are counted."""
    for first in topics[:1]:
        others = f", like {len(topics) - 1} more," if topics[1:] else ""
        settling = comment("column=todo")
        yield Problem(
            file=first.file,
            line=first.line,
            message=f"The card “{first.label}”{others} is a guess: it stands among cards, but has no status recorded",
            fix=f"Put `{settling}` under line {first.line} if it is work, or else `{comment('ignore')}`.",
            phase=first.id,
            comment=settling,
        )


def _section_holding(nodes: list[Node], sections: Sections) -> Node:
    """The innermost heading that all the nodes lie under."""
    above_last = set(nodes[-1].above())
    holders = (above for above in nodes[0].above() if above in above_last and above.kind == "heading")
    return next(holders, sections.tree.root)


def _of_earlier_units(
    unmarked: list[Phase], phases: tuple[Phase, ...], facts: dict[str, CardFacts]
) -> Iterator[Problem]:
    """Version 1 with no status, beside a version 2 that is done, was more likely finished than forgotten."""
    finished: dict[str, Phase] = {}
    for phase in phases:
        unit = facts[phase.id].card.unit
        is_reached = phase.column == "done" or (phase.column == "doing" and unit and unit.key[0] == VERSION)
        if unit and is_reached and unit.key[1][:1].isdecimal() and unit.family != DATE:
            finished[unit.key[0]] = max(finished.get(unit.key[0], phase), phase, key=lambda card: order(card.id))
    for phase in unmarked:
        unit = facts[phase.id].card.unit
        later = finished.get(unit.key[0]) if unit else None
        if later and order(phase.id.removeprefix("v")) < order(later.id.removeprefix("v")):
            reached = f"{later.label} is {COLUMN_NAMES[later.column]}"
            settling = comment("column=done")
            yield Problem(
                file=phase.file,
                line=phase.line,
                message=f"To-Do is a guess for {phase.label}: it has no status recorded, and {reached}",
                fix=f"If it is finished too, put `{settling}` after its title, or run `stickies move {phase.id} done`.",
                phase=phase.id,
                comment=settling,
            )
            return
