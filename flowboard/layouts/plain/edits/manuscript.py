"""A plain roadmap as its edits see it: each line with its marks and title, and the author who wrote them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cached_property

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.marks import CardMark
from flowboard.checklists.needs import remark_start
from flowboard.checklists.roles import section_of
from flowboard.edit.changes import ChangeSet
from flowboard.edit.outcomes import cards_of, needs_of, place_of
from flowboard.files.encoding import Span
from flowboard.layouts.plain.cards import CardLine, Within
from flowboard.layouts.plain.comments import comment
from flowboard.layouts.plain.edits.destinations import Destinations
from flowboard.layouts.plain.edits.draft import Draft, anchor_of
from flowboard.layouts.plain.edits.extents import Extents
from flowboard.layouts.plain.edits.habits import Habits, Marked
from flowboard.layouts.plain.edits.rewording import Rewording
from flowboard.layouts.plain.edits.title_places import TitlePlace, title_place
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.own_lines import own_line
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.tree import Node
from flowboard.model import Phase, Place
from flowboard.rules.tasks import Task
from flowboard.text import words
from flowboard.words.author import Author, Usage
from flowboard.words.section_statuses import heading_status
from flowboard.words.states import column_of

_MOST_COMMENTS = 6
_PROSE_SAMPLE = 5000
_CUTS = {"heading": "headings", "item": "items", "row": "rows"}


class Manuscript:
    """One reading of a plain roadmap, with what is worked out of it only for an edit."""

    def __init__(self, reading: PlainReading, today: date) -> None:
        self.reading, self._today = reading, today
        self.facts, self.sections, self.tree = reading.facts, reading.sections, reading.sections.tree
        self.extents = Extents(reading)

    def draft(self) -> Draft:
        """A fresh attempt."""
        return Draft(self.reading, self.extents)

    @cached_property
    def author(self) -> Author:
        return Author(self._usage(), DIALECT)

    @cached_property
    def destinations(self) -> Destinations:
        return Destinations(self.reading, self.extents, self.author, self._today)

    @cached_property
    def cards(self) -> dict[Node, Marked]:
        """Each card, by its own line."""
        found = {}
        for card in cards_of(self.reading.board):
            facts = self.facts[card.id]
            has_needs = bool(needs_of(card)) or not isinstance(card, Phase)
            found[facts.card.node] = Marked(
                facts.card.node, self._with_strike(facts.card.node, facts.own), place_of(card), has_needs
            )
        return found

    @cached_property
    def _facts_by_line(self) -> dict[Node, CardFacts]:
        return {node: facts for facts in self.facts.values() for node in (facts.card.node, *facts.card.twins)}

    def title(self, node: Node) -> TitlePlace:
        """Where a card's title stands on its own line, or on one that names it again."""
        facts = self._facts_by_line[node]
        unit = facts.card.unit and self.sections.units.get(node)
        return title_place(node, facts.title, unit, facts.own)

    def own_title(self, twin: Node) -> TitlePlace:
        """Where the title stands on a line that names a card again, whatever words it has for it."""
        unit, marks = self.sections.units.get(twin), self.sections.marks.of(twin)
        said = own_line(CardLine(twin, Within(), unit), marks, self.tree.definitions)
        return title_place(twin, said.title, unit, marks)

    def task(self, node: Node, task: Task) -> tuple[Marked, TitlePlace]:
        """A task's marks, and where its words stand, less what it depends on."""
        marks = self.sections.marks.of(node)
        place: Place = "parked" if task.state == "parked" else column_of(task.state)
        return Marked(node, self._with_strike(node, marks), place), title_place(
            node, task.title[: remark_start(task.title)], None, marks
        )

    def habits(self, near: Node, others: Iterable[Marked] | None = None) -> Habits:
        """How the cards near a line are marked, or else these `others`."""
        return Habits(self.cards.values() if others is None else others, near, self.author, self.tree.lines)

    def rewording(self, node: Node, place: Place, near: Node | None = None, words: str = "") -> Rewording:
        """How a card's marks are made to tell of a place, as those of the cards `near` a line do."""
        others = (marked for marked in self.cards.values() if marked.node is not node)
        habits = self.habits(near if near and near.kind == node.kind else node, others)
        return Rewording(self.cards[node], self.title(node), habits, place, words)

    def contents_entries(self, node: Node) -> list[Node]:
        """The items of a table of contents that lead to a heading."""
        link = f"](#{anchor_of(self.tree.lines[node.line - 1])})"
        items = (item for item in self.tree.nodes if item.kind == "item" and item.content.endswith(link))
        return [item for item in items if item.content.startswith("[")] if node.kind == "heading" else []

    def ways(self, drafts: Callable[[], Iterable[Draft]], card: Node | None) -> Iterator[ChangeSet]:
        """Each draft and, where none reads back, the first with comments that say which lines are the cards.

        What shows that a section holds cards may be the very lines that are changed.
        """
        yield from (draft.changes() for draft in drafts())
        every = {section_of(node): node.kind for node in self.cards}
        for kinds in ({section_of(card): card.kind} if card else {}, every):
            if 0 < len(kinds) <= _MOST_COMMENTS and (draft := next(iter(drafts()), None)):
                for section, kind in kinds.items():
                    self._settle(draft, section, kind)
                yield draft.changes()

    def _settle(self, draft: Draft, section: Node, kind: str) -> None:
        if kind not in _CUTS or self.sections.comments.of(section).cards:
            return
        says = comment(f"cards={_CUTS[kind]}")
        if section.line:
            draft.write_below(section.line + section.underlined, [says])
        else:
            draft.replace(Span(self.tree.nodes[0].line, 0, 0), f"{says}\n\n")

    def _with_strike(self, node: Node, marks: list[CardMark]) -> list[CardMark]:
        struck = self.sections.marks.strike(node)
        return [*marks, struck] if struck and struck not in marks else marks

    def _usage(self) -> Usage:
        marks = self.sections.marks
        titles = " ".join(facts.title for facts in self.facts.values())
        prose = " ".join(words(node.content[:300]) for node in self.tree.nodes[:200])[:_PROSE_SAMPLE]
        usage = Usage(titles=titles, prose=prose, legend=marks.legend.meanings)
        of_tasks = (mark for facts in self.facts.values() for node in facts.task_nodes for mark in marks.of(node))
        for mark in (*(mark for facts in self.facts.values() for mark in facts.own), *of_tasks):
            if mark.place not in ("box", "strike", "comment") and not mark.soft and "%" not in self._text(mark.words):
                usage.words.append((mark.state, self._text(mark.words)))
        for mark in (mark for node in self.tree.nodes for mark in marks.of(node)):
            if mark.place == "box":
                usage.signs.append((mark.state, self._text(mark.words)))
            elif mark.place != "strike":
                usage.icons.append((mark.state, self._text(mark.icon)))
                usage.elsewhere.append(self._text(mark.words))
        headings = (heading_status(words(group.content[:160]), DIALECT) for group in self.reading.groups)
        usage.elsewhere += [said.name for said in headings if said]
        return usage

    def _text(self, span: Span | None) -> str:
        """What stands in a span, or nothing if it was wrapped."""
        if not span:
            return ""
        line, start, end = self.tree.page.locate(span)
        return self.tree.lines[line - 1][start:end] if end - start == span.end - span.start else ""
