"""The rules that say whether a section is a card, sorts cards or is neither, and whether a list is one of cards."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from typing import Literal

from flowboard.checklists.marks import CardMark
from flowboard.checklists.roles import section_of
from flowboard.layouts.plain.cards import Within
from flowboard.layouts.plain.named_units import is_list_of_units
from flowboard.layouts.plain.neighbours import Neighbours, has_sub_headings, is_mostly_a_list
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.text import words
from flowboard.words.section_names import is_placeholder, name_of_sentence, names_a_part, tells_of_process
from flowboard.words.section_statuses import is_only_plain_words
from flowboard.words.table_headers import names_work

# What is under a `group` is looked at in turn. In a `plan` it needs no mark to be work.
Role = Literal["card", "group", "plan", "none"]

_SHORTEST_PROSE = 60
_FEW_BOXES = 5
_SUBJECT_FOLLOWS = re.compile(r"(?:[:：]|\s[—–-])\s*[^\W\d]")  # Next: Offline maps
_YEAR = re.compile(r"20\d\d")
_NUMBERED = re.compile(r"\W*\d+[.)]")


class Rules:
    """The rules for one file. With `takes_any_list`, a list or a paragraph is evidence enough of work."""

    def __init__(self, sections: Sections, takes_any_list: bool) -> None:
        self.sections, self._takes_any_list = sections, takes_any_list
        # Where the author marks work with units or boxes, what has neither is likely something else.
        self.is_unmarked = not sections.unit_headings and not _marks_work_with_boxes(sections)
        kinds = Counter(sections.kind(node) for node in sections.tree.nodes if self._may_be_open(node))
        self._topics_are_the_plan = self.is_unmarked and kinds["topic"] >= kinds["status"]
        self._families = Counter(unit.key[0] for unit in sections.unit_headings.values())

    def role(self, section: Node, within: Within, beside: Neighbours) -> Role:
        """The first rule that holds decides."""
        kind = self.sections.kind(section)
        if self._is_no_work(section):
            return "none"
        if asked := self._role_by_comment(section, within, beside):
            return asked
        if section.kind == "label":
            return "card" if self._label_is_a_card(section, within, beside) else "group"
        if within.status and self._sorts_a_status(section):
            return "plan"
        if kind == "unit":
            return "card"
        if section in self.sections.top or self._only_sorts(section, within, beside) or self._lists_units(section):
            return "group"
        if kind in ("status", "parked", "plan"):
            return "card" if self._status_is_a_card(section, beside) else "group"
        if not self._shows_work(section, within, beside):
            return "none"
        lists_cards = (beside.are_groups and is_mostly_a_list(section)) or self._lists_statuses(section)
        return "plan" if lists_cards and not self.sections.marks.of(section) else "card"

    def listed_cards(self, group: Node, within: Within) -> list[Node]:
        """The items and rows directly under a group that are cards. A list is taken whole or not at all."""
        lists = self.sections.lists_in(group)
        return [entry for entries in lists if self._are_cards(entries, group, within) for entry in entries]

    def apart_from(self, card: Node) -> list[Node]:
        """The sub-headings that are no part of a card: another unit, one with a comment, or another checklist."""
        sections = self.sections
        alike = set(filter(sections.has_boxes, sections.topics_under(card))) if self._is_a_checklist(card) else set()
        apart = []
        for node in (child for child in card.children if child.kind == "heading"):
            if node in alike or node in sections.unit_headings or sections.comments.of(node).cards:
                apart.append(node)
            else:
                apart += self.apart_from(node)
        return apart

    def _may_be_open(self, node: Node) -> bool:
        if node.kind != "heading" or node in self.sections.top:
            return False
        status = self.sections.marks.of_section(node)
        return not status or status.state != "done"

    def _is_no_work(self, section: Node) -> bool:
        """Criteria never are, and an aside only with marks, units or statuses in it, unless the owner says so."""
        sections, kind = self.sections, self.sections.kind(section)
        if sections.comments.ignored_by(section):
            return True
        heading = section_of(section) if section.kind == "label" else section
        is_asked_for = sections.comments.names_work(heading) and (heading is section or heading not in sections.top)
        if section in sections.top or is_asked_for:
            return False
        has_work = sections.has_marks(section) or sections.has_structure(section)
        return kind == "criteria" or (kind == "aside" and not has_work)

    def _role_by_comment(self, section: Node, within: Within, beside: Neighbours) -> Role | None:
        cut = self.sections.comments.cut_for(section)
        if cut in ("items", "rows"):
            return "group"
        if cut is None or section.kind == "label" or section in self.sections.top:
            return None
        if self.sections.comments.of(section).cards:
            return "group" if has_sub_headings(section) else "card"
        only_sorts = self.sections.kind(section) != "unit" and self._only_sorts(section, within, beside)
        return "group" if only_sorts else "card"

    def _label_is_a_card(self, label: Node, within: Within, beside: Neighbours) -> bool:
        """A label sorts the list under it, unless it is a unit, stands among units, or names the prose under it."""
        sections, kind = self.sections, self.sections.kind(label)
        if kind == "unit":
            return beside.are_units or sections.units[label].key[0] in self._families
        if sections.is_sentence(label) or label.content.rstrip("*_").endswith((":", "：")):
            return False
        if beside.are_units:
            return sections.has_marks(label) or kind == "status"
        return kind == "topic" and within.is_plan and {child.kind for child in label.children} == {"text"}

    def _only_sorts(self, heading: Node, within: Within, beside: Neighbours) -> bool:
        """Whether its sub-headings are the work, and not parts of its own."""
        sections = self.sections
        if sections.has_structure(heading) or (sections.kind(heading) != "topic" and has_sub_headings(heading)):
            return True
        topics = sections.topics_under(heading)
        if not topics or self._is_a_checklist(heading):
            return False
        has_text = heading.children[0].kind != "heading"
        is_a_card_already = within.status or beside.are_leaves or sections.comments.cut_for(heading)
        if any(map(sections.has_marks, topics)) and not within.status:
            return len(topics) > 1 or not (has_text and is_a_card_already)
        return sections.marks.state(heading) == "unknown" and not (has_text and (is_a_card_already or len(topics) == 1))

    def _sorts_a_status(self, heading: Node) -> bool:
        """Whether a heading over a list is a topic that other statuses have too, or a year of finished work."""
        if has_sub_headings(heading) or not is_mostly_a_list(heading) or self.sections.marks.of(heading):
            return False
        name = words(heading.content[:200]).casefold()
        return len(self._under_statuses.get(name, ())) > 1 or (
            bool(_YEAR.fullmatch(name)) and self._statuses_list_cards
        )

    @cached_property
    def _statuses(self) -> dict[Node, str]:
        sections = self.sections
        headings = (node for node in sections.tree.nodes if node.kind == "heading" and sections.kind(node) == "status")
        return {node: status.state for node in headings if (status := sections.status(node))}

    @cached_property
    def _under_statuses(self) -> dict[str, set[str]]:
        """The states of the statuses that each name of a topic is found under."""
        found: dict[str, set[str]] = {}
        for status, state in self._statuses.items():
            for topic in (node for node in status.children if node.kind == "heading"):
                found.setdefault(words(topic.content[:200]).casefold(), set()).add(state)
        return found

    @cached_property
    def _statuses_list_cards(self) -> bool:
        return any(state != "done" and any(self.sections.lists_in(node)) for node, state in self._statuses.items())

    def _is_a_checklist(self, heading: Node) -> bool:
        """Whether it is a topic with boxes of its own, above any sub-heading."""
        own = (child for child in heading.children if child.kind != "heading")
        return self.sections.kind(heading) == "topic" and any(map(self.sections.has_boxes, own))

    def _lists_units(self, section: Node) -> bool:
        labels = [child for child in section.children if child.kind == "label"]
        lists = (entries for holder in (section, *labels) for entries in self.sections.lists_in(holder))
        has_unit_labels = sum(label in self.sections.units for label in labels) > 1
        return has_unit_labels or any(is_list_of_units(entries, self.sections.units) for entries in lists)

    def _lists_statuses(self, section: Node) -> bool:
        """Whether it lists several entries, each with a status in words. A task has a box, or at most an icon."""
        entries = [entry for entries in self.sections.lists_in(section) for entry in entries]
        marks = self.sections.marks
        worded = [entry for entry in entries if any(map(_is_in_words, marks.of(entry))) and not entry.box]
        return len(entries) > 1 and len(worded) * 5 >= len(entries) * 4

    def _status_is_a_card(self, section: Node, beside: Neighbours) -> bool:
        """A heading such as "Later" is a card where it is one step among others, or has no list to sort."""
        status = self.sections.marks.of_section(section)
        if not status or self.sections.kind(section) != "status" or not section.children:
            return False
        if not any(map(self.sections.is_entry, section.below())):
            has_prose = sum(len(node.content) for node in section.children) > _SHORTEST_PROSE
            return bool(_SUBJECT_FOLLOWS.search(status.text)) or (has_prose and self._takes_any_list)
        is_numbered_checklist = status.soft and _NUMBERED.match(section.content) and self.sections.has_boxes(section)
        return status.state == "todo" and (beside.are_units or bool(is_numbered_checklist))

    def _shows_work(self, heading: Node, within: Within, beside: Neighbours) -> bool:
        """A card needs evidence: a mark, a place in the plan or among cards, or a file that is nothing but topics."""
        title = words(heading.content[:200])
        is_topic = self.sections.kind(heading) == "topic"
        if self.sections.has_marks(heading) or self.sections.comments.names_work(heading):
            return True
        if heading.children and all(_says_nothing(node) for node in heading.children):
            return False
        if within.status and within.is_plan:
            return is_topic or not names_a_part(title)
        if beside.are_groups and is_only_plain_words(title):  # Beside "Planned features", "Features" exist already.
            return within.is_plan
        if not heading.children and heading.parent in self.sections.top and not beside.are_bare:
            return heading in beside.among_cards
        is_in_doubt = "doubtful" in map(self.sections.kind, within.groups)
        is_placed = within.is_plan or heading in beside.among_cards or (self._topics_are_the_plan and not is_in_doubt)
        opening = " ".join(node.content[:600] for node in (heading, *heading.children[:5]))
        return is_topic and is_placed and bool(re.search(r"\w", title)) and not tells_of_process(opening)

    def _are_cards(self, entries: list[Node], group: Node, within: Within) -> bool:
        sections, first = self.sections, entries[0]
        cut = sections.comments.cut_for(group)
        if cut in ("items", "rows"):
            return (first.kind == "row") == (cut == "rows")
        marked = sum(map(sections.has_marks, entries))
        if is_list_of_units(entries, sections.units):  # Beside other units, it may only mention some.
            return bool(within.status) or marked * 2 > len(entries) or self._continues_the_units(entries)
        if marked:
            return True
        if cut or _is_introduced_as_no_work(first) or (first.kind == "text" and len(entries) == 1):
            return False
        if within.is_plan:
            return bool(within.status) or not has_sub_headings(group)
        may_be_work = first.kind != "row" or names_work(first.headers)
        return self._takes_any_list and may_be_work and "aside" not in map(sections.kind, within.groups)

    def _continues_the_units(self, entries: list[Node]) -> bool:
        """Whether the units in a list are of the kind that most headings name, or no heading names any."""
        families = {self.sections.units[entry].key[0] for entry in entries if entry in self.sections.units}
        return not self._families or self._families.most_common(1)[0][0] in families


def _marks_work_with_boxes(sections: Sections) -> bool:
    """A few boxes under topics, among many plain lines, are tasks that say nothing of the other sections."""
    nodes = sections.tree.nodes
    boxes = [node for node in nodes if node.box]
    if len(boxes) > _FEW_BOXES or len(boxes) * 2 > sum(node.kind != "heading" and not node.box for node in nodes):
        return True
    holders = (box.parent for box in boxes if box.parent and box.parent.kind != "item")
    return any(holder in sections.top or sections.kind(holder) != "topic" for holder in holders)


def _says_nothing(node: Node) -> bool:
    """Whether a line is only "No planned work" or the like."""
    text = words(node.content[:100])
    return bool(re.search(r"\w", text)) and is_placeholder(text) and not node.children


def _is_in_words(mark: CardMark) -> bool:
    return bool(mark.words) and mark.place != "strike"


def _is_introduced_as_no_work(first: Node) -> bool:
    """Whether the sentence just above a list ends as "the following principles" does."""
    assert first.parent
    before = [node for node in first.parent.children[:50] if node.line < first.line]
    ending = words(before[-1].content[-60:]) if before and before[-1].kind == "text" else ""
    return "following" in ending and name_of_sentence(ending) == "aside"
