"""Where in a plain roadmap a card goes: the section that fits a column, and the place in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cached_property

from flowboard.checklists.marks import CardMark
from flowboard.checklists.titles import title_of
from flowboard.checklists.units import DATE, Unit
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.edits.draft import Spot, says_nothing
from flowboard.layouts.plain.edits.extents import Extents
from flowboard.layouts.plain.edits.numbering import in_sequence, rank, series_of
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.tree import Node
from flowboard.model import Column
from flowboard.patterns import verbose
from flowboard.words.author import Author
from flowboard.words.headings import MONTHS
from flowboard.words.states import column_of

# A step on the way, or a kind of work, and not the column as a whole.
_NARROW = verbose(
    r"review | test | \bqa\b | verif | staging | block | hold | bugs | fix | debt | partial", re.IGNORECASE
)
_YEAR = re.compile(r"\b20\d\d\b")
_OF_ONE_TIME = verbose(r"\b20\d\d\b | \bv?\d+\.\d | \bv\d | \bQ[1-4]\b")
_OF_LESS_THAN_A_YEAR = verbose(rf"\b[QH]\d | \d[.-]\d | \b{MONTHS}\b", re.IGNORECASE)
_DEFERRED = verbose(r"deferred | parked | parking | icebox | postponed | shelved | отложено | adiad", re.IGNORECASE)
_CANCELLED = verbose(r"cancell?ed | won['’]?t | rejected | abandoned | dropped | not[ ]planned", re.IGNORECASE)


class Destinations:
    """The spots of one file, best first."""

    def __init__(self, reading: PlainReading, extents: Extents, author: Author, today: date) -> None:
        self._reading, self._sections, self._extents = reading, reading.sections, extents
        self._author, self._year = author, str(today.year)
        self._cards = reading.arrangement.cards

    def is_sorted_by_status(self, card: CardLine) -> bool:
        """Whether it lies in a section that is a status, and so belongs in another when its own changes."""
        return not self._statuses.keys().isdisjoint(card.within.groups)

    def for_column(self, card: CardLine, column: Column) -> Iterator[Spot]:
        """Where a card of a status section goes: one that fits, else a new one. None is needed where it lies."""
        fitting = self._fitting(column, card)
        if fitting and fitting[0] is self._own_section(card):
            return
        for section in fitting[:2]:
            if column != "done" or not self._is_past(section):
                yield from self.in_section(section, card, column)
        if self.is_sorted_by_status(card):
            yield self._new_section(card, column, fitting)

    def for_new_card(self, column: Column) -> Iterator[Spot]:
        """After the highest number, else in the section for the column, else after the last card that is in it."""
        if (highest := self.highest()) and self._allows(highest, column):
            yield self._beyond(highest)
        fitting = self._fitting(column, None)
        with_cards = [section for section in fitting if self._cards_in(section) or self._is_empty(section)]
        for section in with_cards[:1]:
            yield from self.in_section(section, None, column)
        open_lines = {phase.line for phase in self._reading.board.phases if phase.column == column}
        allowed = [card for card in self._usual_cards() if self._allows(card, column)]
        there = [card for card in allowed if card.node.line in open_lines] or allowed
        if there:
            last = there[-1].node
            last = [card.node for card in allowed if card.node.parent is last.parent and card.node.kind == last.kind][
                -1
            ]
            yield Spot(last.parent, last)
        for section in fitting[:1]:
            yield from self.in_section(section, None, column)
        if sorted_cards := [card for card in self._cards if self.is_sorted_by_status(card)]:
            yield self._new_section(sorted_cards[-1], column, [])
        if not self._cards:
            yield self.at_the_end(column)

    def for_parking(self, card: CardLine, *, cancelled: bool) -> Iterator[Spot]:
        """In the author's own section for such work. A numbered card keeps its place in the row."""
        name = _CANCELLED if cancelled else _DEFERRED
        for node, group in self._reading.groups.items():
            if group.state == "parked" and name.search(node.content[:200]) and not card.unit:
                yield from self.in_section(node, card, "todo")
                return

    def in_section(self, section: Node, card: CardLine | None, column: Column) -> Iterator[Spot]:
        """In the sub-group that is called as the card's own is or that is this year's, else among the section's own."""
        inner = [node for node in self._reading.groups if node.parent is section and self._is_named(node)]
        inner = [node for node in inner if node not in self._statuses]
        own = self._sub_group(card) if card else None
        same = [node for node in inner if own and _name(node) == _name(own)]
        timely = [node for node in inner if column == "done" and self._year in node.content]
        for node in (same or timely)[:1]:
            yield from self.in_section(node, None, column)
        peers = [other.node for other in self._cards_in(section) if other is not card]
        if peers:
            alike = [node for node in peers if card and node.kind == card.node.kind]
            yield Spot(section, (alike or peers)[-1])
        elif own and inner and own.kind == inner[-1].kind:
            yield self._section_like(inner[-1], title_of(own, []), self._extents.end_of_section(inner[-1]))
        elif column == "done" and inner and all(_is_of_a_year(node) for node in inner):
            yield self._this_year(inner)
        elif inner and not card:
            yield from self.in_section(inner[-1], None, column)
        yield Spot(section, line=self._extents.end_of_own_text(section))
        if inner and card and not peers:
            yield from self.in_section(inner[-1], None, column)

    def at_end_of(self, group: Node, card: CardLine) -> Iterator[Spot]:
        """In this very group, and in none of its sub-groups."""
        peers = [other.node for other in self._cards_in(group) if other is not card]
        alike = [node for node in peers if node.kind == card.node.kind]
        yield from (Spot(group, node) for node in (alike or peers)[-1:])
        yield Spot(group, line=self._extents.end_of_own_text(group))

    def highest(self) -> CardLine | None:
        """The card with the highest number, where the cards are mostly numbered."""
        units = set(self.units)
        ranks = {card: rank(card.unit, units) for card in self._cards if card.unit and card.unit in units}
        return max(reversed(ranks), key=ranks.__getitem__, default=None)

    @cached_property
    def units(self) -> list[Unit]:
        """The units of the commonest series, if a third of the cards are of it."""
        units = [card.unit for card in self._cards if card.unit and card.unit.family != DATE]
        planned = sum(not (card.within.status and card.within.status.state == "parked") for card in self._cards)
        for series, size in Counter(map(series_of, units)).most_common(1):
            if size * 3 >= planned:
                return in_sequence([unit for unit in units if series_of(unit) == series])
        return []

    @cached_property
    def _statuses(self) -> dict[Node, CardMark]:
        """The groups whose heading is a status, less those inside another that says the same."""
        found: dict[Node, CardMark] = {}
        for node in self._reading.groups:
            is_status = self._sections.kind(node) == "status" or self._sections.comments.of(node).column
            mark = self._sections.status(node) if is_status else None
            outer = next((found[above] for above in node.above() if above in found), None)
            if mark and (not outer or outer.state != mark.state):
                found[node] = mark
        return found

    def _fitting(self, column: Column, card: CardLine | None) -> list[Node]:
        """A card that is put back goes to the first, and a new one to the last that is not a time such as "Later"."""
        beside = {group.parent for group in card.within.groups} if card else set()

        def unfitness(node: Node) -> tuple[object, ...]:
            is_narrow = bool(_NARROW.search(node.content[:200]))
            if card is None and column == "todo":
                return is_narrow, not self._cards_in(node), self._statuses[node].soft, -node.line
            is_past = column == "done" and self._is_past(node)
            return node.parent not in beside, is_narrow, is_past, self._year not in node.content, node.line

        return sorted((node for node, mark in self._statuses.items() if mark.state == column), key=unfitness)

    def _is_past(self, section: Node) -> bool:
        """Whether it is of one release or of another year, which cannot gain work."""
        return bool(_OF_ONE_TIME.search(section.content[:200])) and self._year not in section.content

    def _allows(self, card: CardLine, column: Column) -> bool:
        status = card.within.status
        return not status or (status.state != "parked" and column_of(status.state) == column)

    def _usual_cards(self) -> list[CardLine]:
        """Those of the commonest kind, less the sections such as "Later" that gather what is left."""
        sections = self._sections
        cards = [card for card in self._cards if card.node.kind != "heading" or sections.kind(card.node) != "status"]
        kinds = Counter(card.node.kind for card in cards)
        return [card for card in cards if kinds[card.node.kind] * 3 >= len(cards)] or self._cards

    def _beyond(self, highest: CardLine) -> Spot:
        """After it or, where the newest come first, before it."""
        node = highest.node
        numbered = [card.node for card in self._cards if card.unit and card.node.parent is node.parent]
        return Spot(node.parent, node, is_before=len(numbered) > 1 and numbered[0] is node)

    def _cards_in(self, section: Node) -> list[CardLine]:
        """Those that lie in it and in no sub-group with a name."""
        inside = (card for card in self._cards if section in card.within.groups)
        return [card for card in inside if not any(map(self._is_named, _below(section, card.within.groups)))]

    def _is_empty(self, section: Node) -> bool:
        return all(map(says_nothing, section.children))

    def _is_named(self, group: Node) -> bool:
        names = self._reading.groups
        return group in names and (group.parent not in names or names[group].name != names[group.parent].name)

    def _own_section(self, card: CardLine) -> Node | None:
        return next((group for group in reversed(card.within.groups) if group in self._statuses), None)

    def _sub_group(self, card: CardLine) -> Node | None:
        own = self._own_section(card)
        return next(filter(self._is_named, _below(own, card.within.groups)), None) if own else None

    def _new_section(self, card: CardLine, column: Column, past: list[Node]) -> Spot:
        """Among those like its own, or as this year's."""
        if dated := list(filter(_is_of_a_year, past)):
            return self._this_year(dated)
        own = next(group for group in card.within.groups if group in self._statuses)
        beside = [node for node in self._statuses if node.parent is own.parent and node.kind == own.kind]
        following = self._follower(beside, column)
        title = self._author.section_title(column, [node.content for node in beside])
        line = self._extents.first_line(following) - 1 if following else self._extents.end_of_section(beside[-1])
        return self._section_like(own, title, line)

    def _follower(self, beside: list[Node], column: Column) -> Node | None:
        """The section before which a new one goes. Done goes last, and Doing ahead of what is further off."""
        planned = [node for node in beside if self._statuses[node].state == "todo"]
        states = [self._statuses[node].state for node in beside]
        ends_in_done = states[-1] == "done" and states[0] != "done"
        if column == "todo":
            return beside[0] if ends_in_done else None
        if column == "done":
            return None
        is_a_kanban = ends_in_done and len(planned) == 1 and not self._statuses[planned[0]].soft
        if is_a_kanban or not planned:
            return beside[states.index("done")] if ends_in_done else None
        return planned[0]

    def _this_year(self, dated: list[Node]) -> Spot:
        latest = max(dated, key=lambda node: _YEAR.findall(node.content))
        is_newest_first = len(dated) == 1 or latest is min(dated, key=lambda node: node.line)
        line = self._extents.first_line(latest) - 1 if is_newest_first else self._extents.end_of_section(latest)
        title = latest.content if latest.kind == "heading" else title_of(latest, [])
        return self._section_like(latest, _YEAR.sub(self._year, title), line)

    def _section_like(self, section: Node, title: str, line: int) -> Spot:
        """A new section after a line, in the form of another."""
        if section.is_a_fold:
            opening = ("<details>", f"<summary>{title}</summary>", "")
            return Spot(None, line=line, opening=opening, ending=("", "</details>"))
        return Spot(None, line=line, opening=self._heading_like(section, title))

    def _heading_like(self, section: Node, title: str) -> tuple[str, ...]:
        lines = self._sections.tree.lines
        is_set_off = not "".join(lines[section.line + section.underlined :][:1]).strip()
        gap = [""] * is_set_off
        if section.underlined:
            return title, lines[section.line].strip()[0] * len(title), *gap
        if section.kind == "heading":
            return f"{'#' * section.level} {title}", *gap
        bold = "**" * ("**" in section.text)
        return f"{bold}{title}{':' * (':' in section.text[-4:])}{bold}", *gap

    def at_the_end(self, column: Column) -> Spot:
        """In a file with no card, or none that a new one can stand beside."""
        tree = self._sections.tree
        if not tree.nodes:
            return Spot(None, line=len(self._reading.source.lines()), opening=("# Roadmap", ""))
        top = tree.title or tree.root
        final = top.children[-1] if top.children else top
        last = self._extents.end_of_section(final) if self._cards else self._extents.last_line(tree.title or final)
        if all(node.kind == "text" for node in top.below()):
            return Spot(top, line=last)
        level = next((node.level for node in top.children if node.kind == "heading"), 2)
        return Spot(None, line=last, opening=(f"{'#' * level} {self._author.section_title(column, [])}", ""))


def _below(section: Node, groups: tuple[Node, ...]) -> tuple[Node, ...]:
    return groups[groups.index(section) + 1 :]


def _name(section: Node) -> str:
    return title_of(section, []).casefold()


def _is_of_a_year(section: Node) -> bool:
    """Whether it names a year, and no month, quarter or release."""
    return bool(_YEAR.search(section.content)) and not _OF_LESS_THAN_A_YEAR.search(section.content[:200])
