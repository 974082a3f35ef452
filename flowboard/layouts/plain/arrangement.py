"""Which lines of a plain roadmap are its cards, decided section by section from the top down."""

from __future__ import annotations

from typing import NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.checklists.units import DATE
from flowboard.layouts.plain.cards import CardLine, Within
from flowboard.layouts.plain.mentions import with_mentions
from flowboard.layouts.plain.neighbours import Neighbours, neighbours_of
from flowboard.layouts.plain.section_roles import Rules
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node


class Arrangement(NamedTuple):
    """A file's cards in order, and the sections that sort them, each with what it passes down."""

    cards: list[CardLine]
    groups: dict[Node, Within]


def arrange(sections: Sections) -> Arrangement:
    """The cards of a file. Only where nothing else gives any does a list count that nothing marks as work."""
    found = _arranged(Rules(sections, takes_any_list=False))
    if not found.cards:
        found = _arranged(Rules(sections, takes_any_list=True))
    return found._replace(cards=with_mentions(found.cards, sections))


def _arranged(rules: Rules) -> Arrangement:
    """A board of one card says nothing, so a lone section stands for what it lists.

    Whether it is alone does not depend on `cards=`, since a comment must change only its own section.
    """
    comments = rules.sections.comments
    found = unasked = _Walk(rules, opened=None).arrangement()
    if cut := [node for node, settings in comments.settings().items() if settings.cards]:
        with comments.supposing(dict.fromkeys(cut)):
            unasked = _Walk(rules, opened=None).arrangement()
    if len(unasked.cards) != 1 or not _may_be_opened(lone := unasked.cards[0]) or comments.cut_for(lone.node):
        return found
    opened = _Walk(rules, opened=lone.node).arrangement()
    is_work_itself = lone.unit or rules.sections.has_marks(lone.node) or comments.names_work(lone.node)
    return found if is_work_itself and len(opened.cards) < len(found.cards) else opened


def _may_be_opened(card: CardLine) -> bool:
    """A numbered unit stays a card, and so does a heading that a status above makes one."""
    is_numbered = card.unit and card.unit.family != DATE
    return card.node.kind == "heading" and not (is_numbered or card.within.status)


class _Walk:
    def __init__(self, rules: Rules, opened: Node | None) -> None:
        self._rules, self._sections, self._opened = rules, rules.sections, opened
        self._found = Arrangement([], {})

    def arrangement(self) -> Arrangement:
        root = self._sections.tree.root
        if not self._sections.comments.of(root).ignore:
            self._group(root, Within())
        self._found.cards.sort(key=lambda card: card.node.line)
        return self._found

    def _group(self, section: Node, outer: Within, *, is_plan: bool = False) -> None:
        within = self._found.groups[section] = self._inside(section, outer, is_plan)
        listed = self._rules.listed_cards(section, within)
        for node in listed:
            self._add(node, within)
        is_below_cards = bool(listed) and section not in self._sections.top
        for kind in ("label", "heading"):
            siblings = [node for node in section.children if node.kind == kind]
            self._side_by_side(siblings, within, neighbours_of(siblings, self._sections, is_below_cards))

    def _side_by_side(self, siblings: list[Node], within: Within, beside: Neighbours) -> None:
        for section in siblings:
            role = "plan" if section is self._opened else self._rules.role(section, within, beside)
            if role in ("group", "plan"):
                self._group(section, within, is_plan=role == "plan")
            elif role == "card":
                self._add(section, within)
                if apart := self._rules.apart_from(section):
                    self._side_by_side(apart, within, neighbours_of(apart, self._sections))

    def _add(self, node: Node, within: Within) -> None:
        self._found.cards.append(CardLine(node, within, self._sections.units.get(node)))

    def _inside(self, section: Node, outer: Within, is_plan: bool) -> Within:
        """A status passes down, and makes a plan of all that it reaches but asides."""
        status = self._sections.status(section)
        if status and self._yields(status, section, outer):
            status = None
        if section in self._sections.top:
            return outer
        kind = self._sections.kind(section)
        is_called_a_plan = kind == "plan" and self._rules.is_unmarked
        is_in_a_plan = outer.is_plan and kind not in ("aside", "doubtful")
        is_plan = is_plan or bool(status) or is_called_a_plan or is_in_a_plan
        return Within((*outer.groups, section), status or outer.status, is_plan)

    def _yields(self, status: CardMark, section: Node, outer: Within) -> bool:
        """What is parked stays so, and "we will" in a sentence counts only where nothing else says what is work."""
        if status.place == "comment":
            return False
        if status.soft and section.kind == "label" and not self._sections.marks.of_section(section):
            return bool(outer.status) or not self._rules.is_unmarked
        return bool(outer.status and outer.status.state == "parked" and status.state == "todo")
