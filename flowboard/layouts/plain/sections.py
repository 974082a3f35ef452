"""What each section of a plain roadmap is, going by its own heading."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.marks import CardMark, Marks
from flowboard.checklists.roles import is_criterion, is_legend_or_contents, names_legend_or_contents, sets_aside
from flowboard.checklists.titles import title_of
from flowboard.checklists.units import unit_of
from flowboard.layouts.plain.columns import deciding_mark
from flowboard.layouts.plain.comments import Comments
from flowboard.layouts.plain.named_units import card_headings, named_units
from flowboard.markdown.tree import Node, Tree
from flowboard.text import words
from flowboard.words.icons import is_sure
from flowboard.words.languages import field_name
from flowboard.words.section_names import (
    is_placeholder,
    name_of_section,
    name_of_sentence,
    names_a_part,
    names_a_roadmap,
)
from flowboard.words.section_statuses import heading_status, sentence_status

Kind = Literal["criteria", "unit", "parked", "status", "plan", "aside", "doubtful", "topic"]

_LONGEST_NAME = 8  # In words. A longer lead-in is a sentence.


class Sections:
    """The headings and labels of one file, and what lies under each."""

    def __init__(self, tree: Tree, marks: Marks, comments: Comments) -> None:
        self.tree, self.marks, self.comments = tree, marks, comments
        self.title = tree.title or _named_as_title(tree)
        self.top = (tree.root, self.title)
        self._kinds: dict[Node, Kind] = {}
        nodes = [node for node in tree.nodes if not (is_legend_or_contents(node, marks) or comments.ignored_by(node))]
        self._read = set(nodes)
        self.units = named_units(nodes, marks)
        self.unit_headings = card_headings(self.units, tree)
        self._with_boxes = and_above([node for node in nodes if node.box])
        self._with_marks = and_above([node for node in nodes if self._is_marked(node)])
        sorting = [node for node in nodes if node.kind == "heading" and self._sorts_work(node)]
        self._with_structure = and_above([node.parent for node in sorting if node.parent])

    def kind(self, section: Node) -> Kind:
        """What a heading or label says that its section is."""
        if section not in self._kinds:
            self._kinds[section] = self._kind(section)
        return self._kinds[section]

    def status(self, section: Node) -> CardMark | None:
        """The status that a section passes down: its comment's, what its heading is as a whole, or a mark in that."""
        if section in self.top:
            return None
        if said := self.comments.of(section).column:
            return said
        title = words(section.content[:400])
        if self.kind(section) == "parked":
            return CardMark("section", "parked", section.line, title_of(section, []))
        own = deciding_mark([mark for mark in self.marks.of(section) if mark.place == "title"])
        whole = self.marks.of_section(section)
        if own and not (whole and whole.state == own.state):
            # A remark tells of the section as a whole, and what is under way as a whole has parts that are not.
            is_passed_down = own.state != "doing" and not self.has_boxes(section)
            return CardMark("section", own.state, section.line, title) if is_passed_down else whole
        if not whole and section.kind == "label" and (told := sentence_status(title)):
            return CardMark("section", told.state, section.line, title, soft=told.soft)
        return whole

    def usual_status(self) -> CardMark | None:
        """What a comment at the top of the file says of every card that has no other status."""
        return next(filter(None, (self.comments.of(node).column for node in reversed(self.top) if node)), None)

    def is_entry(self, node: Node) -> bool:
        """Whether it is an item, a row or a paragraph with a name, and says something."""
        if node not in self._read or not (node.kind in ("item", "row") or node.has_bold_lead):
            return False
        return bool(node.children) or not is_placeholder(words(node.content[:100]))

    def lists_in(self, section: Node) -> Iterator[list[Node]]:
        """The entries of each list, table and run of named paragraphs that lies directly in a section."""
        for _, nodes in groupby(section.children, lambda node: (node.kind, node.kind == "row" and id(node.headers))):
            if entries := list(filter(self.is_entry, nodes)):
                yield entries

    def is_named(self, node: Node) -> bool:
        """Whether it is a section with a name of its own, as the title is not."""
        return node.kind in ("heading", "label") and node is not self.title

    def is_sentence(self, label: Node) -> bool:
        """Whether a label leads in to a list, and is no name for it."""
        said = words(label.content[:400]).split() if label.kind == "label" else []
        return len(said) > _LONGEST_NAME or "following" in said

    def has_boxes(self, node: Node) -> bool:
        """Whether it has a box, or one lies under it."""
        return node in self._with_boxes

    def has_marks(self, node: Node) -> bool:
        """Whether it, or enough of what is under it, is marked as work. Under "Notes", that is half."""
        if node not in self._with_marks or node.kind != "heading" or self.has_boxes(node) or self._is_marked(node):
            return node in self._with_marks
        inside = (below for below in node.below() if below.parent and below.parent.kind != "item")
        entries = [below for below in inside if self.is_entry(below)]
        is_in_doubt = self.kind(node) in ("aside", "doubtful")
        has_marked_heading = any(child.kind == "heading" and self.has_marks(child) for child in node.children)
        marked = sum(entry in self._with_marks for entry in entries)
        return has_marked_heading or marked * (2 if is_in_doubt else 5) >= len(entries)

    def has_structure(self, node: Node) -> bool:
        """Whether a heading under it is a unit or a status, or has a comment."""
        return node in self._with_structure

    def topics_under(self, heading: Node) -> list[Node]:
        """Its sub-headings that name work of their own, and not a part of its work such as "Deliverables"."""
        below = [node for node in heading.children if node.kind == "heading" and self.kind(node) != "criteria"]
        topics = [node for node in below if not names_a_part(words(node.content[:200]))]
        return topics if len(topics) * 2 > len(below) else []

    def _kind(self, section: Node) -> Kind:
        if section in self.unit_headings or (section.kind == "label" and section in self.units):
            return "unit"
        if names_legend_or_contents(section) or is_criterion(section, section.parent, by_name=True):
            return "criteria"
        if sets_aside(section):
            return "parked"
        if self.marks.of_section(section):
            return "status"
        if section in self.units:
            return "plan"
        title = words(section.content[:400])
        if self.is_sentence(section):
            return name_of_sentence(title)
        return name_of_section(title)

    def _sorts_work(self, heading: Node) -> bool:
        if self.comments.names_work(heading):
            return True
        return self.kind(heading) in ("unit", "status") and not is_criterion(heading)

    def _is_marked(self, node: Node) -> bool:
        if node.box or (node.kind != "heading" and self.comments.of(node).column):
            return True
        if node is self.title or not (marks := self.marks.of(node)):
            return False
        return any(self._is_evidence(mark, node) for mark in marks) and not is_criterion(node)

    def _is_evidence(self, mark: CardMark, node: Node) -> bool:
        """A Status cell does, whatever it says. An icon that may be decoration does not, nor "later" in an item."""
        if mark.state == "unknown":
            return node.kind == "row" and field_name(node.headers[0]) != "status" and bool(re.search(r"\w", mark.text))
        if node.kind == "heading":
            is_status_icon = mark.icon and is_sure(node.text[mark.icon.start : mark.icon.end])
            return bool(mark.words or (is_status_icon and self.kind(node) not in ("aside", "doubtful")))
        return not mark.soft


def _named_as_title(tree: Tree) -> Node | None:
    """The first heading, where it is not alone at its level but calls the file a roadmap."""
    first = next((node for node in tree.nodes if node.kind == "heading"), None)
    title = words(first.content[:200]) if first else ""
    is_title = first and names_a_roadmap(title) and not heading_status(title, DIALECT) and not unit_of(first)
    return first if is_title else None


def and_above(nodes: list[Node]) -> set[Node]:
    """These nodes, and all that they lie under."""
    found: set[Node] = set()
    for node in nodes:
        for above in (node, *node.above()):
            if above in found:
                break
            found.add(above)
    return found
