"""Which lines of a plain roadmap are its cards, decided section by section.

A section is a card, or a group whose sub-headings, items and rows are looked at in turn, or neither.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.checklists.units import DATE
from flowboard.layouts.plain.cards import CardLine, Within
from flowboard.layouts.plain.mentions import with_mentions
from flowboard.layouts.plain.named_units import is_list_of_units
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.text import words
from flowboard.words.section_names import name_of_sentence, names_a_part, tells_of_process
from flowboard.words.section_statuses import is_only_plain_words

_Role = Literal["card", "group", "none"]


class Arrangement(NamedTuple):
    """A file's cards in order, and the sections that sort them, each with what it passes down."""

    cards: list[CardLine]
    groups: dict[Node, Within]


def arrange(sections: Sections, cut: str | None = None) -> Arrangement:
    """The cards of a file. `cut` is what `cards=` would say where no comment does."""
    for takes_any_list in (False, True):
        found = _Walk(sections, cut, None, takes_any_list).arrangement()
        if len(found.cards) == 1 and _is_only_a_wrapper(lone := found.cards[0], sections):
            opened = _Walk(sections, cut, lone.node, takes_any_list).arrangement()
            if opened.cards or not (lone.unit or sections.has_marks(lone.node)):
                found = opened
        if found.cards:
            break
    return found._replace(cards=with_mentions(found.cards, sections))


def _is_only_a_wrapper(card: CardLine, sections: Sections) -> bool:
    """A board of one card says nothing, so a lone section stands for what it lists, unless it is a numbered unit."""
    is_asked_for = sections.comments.cut_for(card.node) == "headings" or card.within.status is not None
    return card.node.kind == "heading" and not is_asked_for and (not card.unit or card.unit.family == DATE)


class _Beside(NamedTuple):
    """What most of the sections under one heading are, since those that stand side by side are read alike."""

    units: bool
    statuses: bool
    # The unmarked topics that stand among cards.
    like_cards: set[Node]


class _Walk:
    def __init__(self, sections: Sections, cut: str | None, opened: Node | None, takes_any_list: bool) -> None:
        self._sections, self._cut, self._opened, self._takes_any_list = sections, cut, opened, takes_any_list
        self._cards: list[CardLine] = []
        self._groups: dict[Node, Within] = {}
        tree = sections.tree
        self._top = sections.top
        self._unit_families = Counter(unit.key[0] for unit in sections.unit_headings.values())
        # Where the author marks work with units or boxes, what has neither is likely something else.
        self._is_unmarked = not sections.unit_headings and not sections.has_boxes(tree.root)
        kinds = Counter(sections.kind(node) for node in tree.nodes if self._may_be_open_work(node))
        self._takes_topics = self._is_unmarked and kinds["topic"] >= kinds["status"]

    def arrangement(self) -> Arrangement:
        root = self._sections.tree.root
        if not self._sections.comments.of(root).ignore:
            self._group(root, Within())
        self._cards.sort(key=lambda card: card.node.line)
        return Arrangement(self._cards, self._groups)

    def _may_be_open_work(self, node: Node) -> bool:
        status = self._sections.marks.of_section(node)
        return node.kind == "heading" and node not in self._top and not (status and status.state == "done")

    def _cut_for(self, node: Node) -> str | None:
        return self._sections.comments.cut_for(node) or self._cut

    def _group(self, section: Node, outer: Within, *, is_plan: bool = False) -> None:
        within = self._groups[section] = self._inside(section, outer, is_plan)
        lists = [entries for entries in _lists_in(section, self._sections) if self._are_cards(entries, section, within)]
        self._cards += [self._card(entry, within) for entries in lists for entry in entries]
        lists_cards = bool(lists) and section not in self._top
        for kind in ("label", "heading"):
            siblings = [node for node in section.children if node.kind == kind]
            self._side_by_side(siblings, within, self._beside(siblings, lists_cards))

    def _side_by_side(self, siblings: list[Node], within: Within, beside: _Beside) -> None:
        for section in siblings:
            role = self._role(section, within, beside)
            if role == "card":
                self._cards.append(self._card(section, within))
                if apart := self._apart_from(section):
                    self._side_by_side(apart, within, self._beside(apart, lists_cards=False))
            elif role == "group":
                is_like_a_status = beside.statuses and self._shows_work(section, within, beside)
                self._group(section, within, is_plan=is_like_a_status or section is self._opened)

    def _apart_from(self, card: Node) -> list[Node]:
        """The sub-headings that are no part of a card: another unit, one with a comment, or work like its own."""
        sections = self._sections
        is_topic = sections.kind(card) == "topic" and self._has_tasks_of_its_own(card)
        topics = {node for node in sections.topics_under(card) if sections.has_boxes(node)} if is_topic else set()
        apart = []
        for node in (child for child in card.children if child.kind == "heading"):
            if node in topics or node in sections.unit_headings or sections.comments.of(node).cards:
                apart.append(node)
            else:
                apart += self._apart_from(node)
        return apart

    def _inside(self, section: Node, outer: Within, is_plan: bool) -> Within:
        sections, status = self._sections, self._sections.status(section)
        if status and self._yields(status, section, outer):
            status = None
        if section in self._top:
            return outer._replace(status=status or outer.status, is_plan=is_plan)
        kind = sections.kind(section)
        is_plan |= bool(status) or (kind == "plan" and self._is_unmarked)
        is_plan |= outer.is_plan and kind not in ("aside", "doubtful")
        return Within((*outer.groups, section), status or outer.status, is_plan)

    def _yields(self, status: CardMark, section: Node, outer: Within) -> bool:
        """What is parked stays so, and "we will" in a sentence counts only where nothing else says what is work."""
        if status.place == "comment":
            return False
        if status.soft and not self._sections.marks.of_section(section) and section.kind == "label":
            return bool(outer.status) or not self._is_unmarked
        return bool(outer.status and outer.status.state == "parked" and status.state == "todo")

    def _card(self, node: Node, within: Within) -> CardLine:
        return CardLine(node, within, self._sections.units.get(node))

    def _role(self, section: Node, within: Within, beside: _Beside) -> _Role:
        """The first rule that holds decides."""
        sections = self._sections
        kind, cut = sections.kind(section), self._cut_for(section)
        has_headings = _has_sub_headings(section)
        if kind in ("ignored", "criteria"):
            return "none"
        if section in self._top and kind != "unit":
            return "group"
        if kind == "aside" and not (sections.has_marks(section) or sections.has_structure(section)):
            return "none"
        if section is self._opened or cut in ("items", "rows"):
            return "group"
        if section.kind == "label":
            return self._role_of_label(section, within, beside)
        if sections.comments.of(section).cards:
            return "group" if has_headings else "card"
        if kind == "unit":
            return "card"
        if self._only_sorts(section, within):
            return "card" if kind == "topic" and self._has_tasks_of_its_own(section) else "group"
        if cut == "headings":
            return "card"
        if kind in ("status", "parked", "plan"):
            return "card" if self._is_one_piece_of_work(section, within, beside) else "group"
        if self._lists_units(section):
            return "group"
        if not self._shows_work(section, within, beside):
            return "none"
        is_like_a_status = beside.statuses and self._has_a_list(section) and not sections.marks.of(section)
        return "group" if is_like_a_status else "card"

    def _role_of_label(self, label: Node, within: Within, beside: _Beside) -> _Role:
        """A label sorts the list under it, unless it is a unit, stands among units, or names the prose under it."""
        sections = self._sections
        is_name = not sections.is_sentence(label) and not label.content.rstrip("*_").endswith((":", "："))
        if sections.kind(label) == "unit":
            return "card" if beside.units or sections.units[label].key[0] in self._unit_families else "group"
        if beside.units and is_name and (sections.has_marks(label) or sections.kind(label) == "status"):
            return "card"
        has_only_prose = bool(label.children) and all(child.kind == "text" for child in label.children)
        return "card" if is_name and has_only_prose and within.is_plan and sections.kind(label) == "topic" else "group"

    def _only_sorts(self, heading: Node, within: Within) -> bool:
        """Whether its sub-headings are the work, and not parts of its own."""
        sections = self._sections
        if sections.has_structure(heading):
            return True
        if sections.kind(heading) != "topic":
            return _has_sub_headings(heading)
        topics = sections.topics_under(heading)
        is_marked_itself = sections.marks.state(heading) != "unknown"
        if is_marked_itself:
            return any(map(sections.has_marks, topics))
        if within.status or self._cut_for(heading):
            return len(topics) > 1 and heading.children[0].kind == "heading"
        return len(topics) > 1 or (bool(topics) and (heading.children[0] in topics or sections.has_marks(topics[0])))

    def _has_tasks_of_its_own(self, heading: Node) -> bool:
        own = (child for child in heading.children if child.kind != "heading")
        return not self._sections.has_structure(heading) and any(map(self._sections.has_boxes, own))

    def _is_one_piece_of_work(self, section: Node, within: Within, beside: _Beside) -> bool:
        """Whether a heading such as "Later" is itself a card: among units, in a numbered row of steps, or all prose."""
        sections = self._sections
        status = sections.marks.of_section(section)
        if not status or sections.kind(section) != "status" or not section.children or self._lists_units(section):
            return False
        if not any(map(sections.is_entry, section.below())):
            return _has_subject(section) or (self._takes_any_list and _has_prose(section))
        if status.state != "todo":
            return False
        is_numbered_step = (
            status.soft and bool(re.match(r"\W*\d+[.)]", section.content)) and sections.has_boxes(section)
        )
        return beside.units or is_numbered_step

    def _lists_units(self, section: Node) -> bool:
        labels = [child for child in section.children if child.kind == "label"]
        lists = (entries for holder in (section, *labels) for entries in _lists_in(holder, self._sections))
        has_unit_labels = sum(label in self._sections.units for label in labels) > 1
        return has_unit_labels or any(is_list_of_units(entries, self._sections.units) for entries in lists)

    def _has_a_list(self, section: Node) -> bool:
        """Whether it is mostly a list, and not prose with a list in it."""
        kinds = Counter(node.kind for node in section.below() if node.parent and node.parent.kind != "item")
        return kinds["item"] + kinds["row"] >= max(kinds["text"], 1)

    def _shows_work(self, heading: Node, within: Within, beside: _Beside) -> bool:
        """A card needs evidence: a mark, a place in the plan or among cards, or a file in which nothing has a mark."""
        sections = self._sections
        if sections.has_marks(heading):
            return True
        if sections.kind(heading) != "topic" or not re.search(r"\w", heading.content):
            return within.is_plan and bool(within.status) and not names_a_part(words(heading.content[:200]))
        if beside.statuses and is_only_plain_words(words(heading.content[:200])):
            return within.is_plan  # Beside "Planned features", "Features" are those that exist.
        if within.status:
            return within.is_plan
        opening = " ".join(node.content[:600] for node in (heading, *heading.children[:5]))
        is_placed_as_work = within.is_plan or heading in beside.like_cards or self._takes_topics
        return is_placed_as_work and not tells_of_process(opening)

    def _beside(self, siblings: list[Node], lists_cards: bool) -> _Beside:
        """`lists_cards` is set where a list of cards stands above them, so that their own lists are its like."""
        sections = self._sections
        kinds = Counter(map(sections.kind, siblings))
        marked = sum(sections.kind(node) == "topic" and sections.has_marks(node) for node in siblings)
        is_label = bool(siblings) and siblings[0].kind == "label"
        has_units = kinds["unit"] >= max(kinds["status"], 1 + is_label)
        has_statuses = lists_cards or (kinds["status"] > kinds["unit"] and kinds["status"] >= marked)
        return _Beside(has_units, has_statuses, set(self._like_cards(siblings)))

    def _like_cards(self, siblings: list[Node]) -> Iterator[Node]:
        """Under a heading of their own, all that stand beside a card.

        At the top of a file, one that follows a card by itself and, where no card is a unit, those with a list.
        """
        sections = self._sections
        named = [node for node in siblings if sections.kind(node) in ("unit", "topic")]
        runs = groupby(named, lambda node: sections.kind(node) == "unit" or sections.has_marks(node))
        found = [(are_cards, list(nodes)) for are_cards, nodes in runs]
        following = dict(pairwise(siblings))
        for index, (are_cards, nodes) in enumerate(found):
            if are_cards or len(found) == 1:
                continue
            before = found[index - 1][1][-1]
            follows_a_card = following.get(before) is nodes[0] and not sections.has_structure(before)
            if nodes[0].parent not in self._top or (follows_a_card and len(nodes) == 1):
                yield from nodes
            elif not sections.unit_headings:
                yield from filter(self._has_a_list, nodes)

    def _are_cards(self, entries: list[Node], section: Node, within: Within) -> bool:
        """Whether a list or table that lies directly in a group is one of cards."""
        sections, cut = self._sections, self._cut_for(section)
        is_table = entries[0].kind == "row"
        if cut in ("items", "rows"):
            return is_table == (cut == "rows")
        marked = sum(map(sections.has_marks, entries))
        if is_list_of_units(entries, sections.units):
            return bool(within.status) or marked * 2 > len(entries) or self._continues_the_units(entries)
        if marked:
            return True
        if cut or _is_introduced_as_no_work(entries[0]) or (entries[0].kind == "text" and len(entries) == 1):
            return False
        if within.is_plan:
            return bool(within.status) or not _has_sub_headings(section)
        return self._takes_any_list and not is_table and all(map(self._is_no_aside, within.groups))

    def _is_no_aside(self, section: Node) -> bool:
        return self._sections.kind(section) != "aside"

    def _continues_the_units(self, entries: list[Node]) -> bool:
        """Whether unmarked units in a list are of the kind that the headings name, or no heading names any."""
        families = {self._sections.units[entry].key[0] for entry in entries if entry in self._sections.units}
        return not self._unit_families or self._unit_families.most_common(1)[0][0] in families


def _lists_in(section: Node, sections: Sections) -> Iterator[list[Node]]:
    """The lists, tables and runs of named paragraphs that lie directly in a section."""
    for _, nodes in groupby(section.children, lambda node: (node.kind, node.kind == "row" and id(node.headers))):
        if entries := [node for node in nodes if sections.is_entry(node)]:
            yield entries


def _has_sub_headings(section: Node) -> bool:
    return bool(section.children) and section.children[-1].kind == "heading"


def _is_introduced_as_no_work(first: Node) -> bool:
    """Whether the sentence just above a list ends as "the following principles" does."""
    assert first.parent
    before = [node for node in first.parent.children[:50] if node.line < first.line]
    ending = words(before[-1].content[-60:]) if before and before[-1].kind == "text" else ""
    return "following" in ending and name_of_sentence(ending) == "aside"


def _has_subject(heading: Node) -> bool:
    """Whether words of its own follow a heading's status, as in "Next: Offline maps"."""
    return bool(re.search(r"(?:[:：]|\s[—–-])\s*[^\W\d]", words(heading.content[:200])))


def _has_prose(section: Node) -> bool:
    return sum(len(node.content) for node in section.children) > 60
