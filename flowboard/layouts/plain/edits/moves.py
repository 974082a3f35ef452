"""Moving a card of a plain roadmap: to a column, to a group, beside another, aside, back, and out of the file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from flowboard.layouts.plain.edits.carrying import carry
from flowboard.layouts.plain.edits.draft import Draft, Spot
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.rewording import Way
from flowboard.layouts.plain.facts import CardFacts
from flowboard.markdown.literal import escaped
from flowboard.markdown.tree import Node
from flowboard.model import Column, Place
from flowboard.rules.tasks import by_tasks

_MOST_SPOTS = 3
_WAYS_AT_A_SPOT = 3


class Moves:
    """The drafts of each kind of move, from the most natural to the most explicit."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript

    def to_column(self, facts: CardFacts, column: Column) -> Iterator[Draft]:
        """To another section, where sections are statuses, and else by its marks alone."""
        destinations = self._manuscript.destinations
        if destinations.is_sorted_by_status(facts.card):
            yield from self._carried(facts.card.node, destinations.for_column(facts.card, column), column)
        yield from self.marked(facts, column)

    def to_group(self, facts: CardFacts, group: str, column: Column) -> Iterator[Draft]:
        section = next(node for node, known in self._manuscript.reading.groups.items() if known.name == group)
        return self._carried(facts.card.node, self._manuscript.destinations.at_end_of(section, facts.card), column)

    def beside(self, facts: CardFacts, other: CardFacts, is_before: bool) -> Iterator[Draft]:
        """Never into the section of another column, even where its own marks would keep it in its own."""
        node, neighbour = facts.card.node, other.card.node
        place, status = self._manuscript.cards[node].place, other.card.within.status
        is_with_its_like = self._manuscript.cards[neighbour].place == place
        if is_with_its_like or not status or status == facts.card.within.status:
            yield from self._carried(node, [Spot(neighbour.parent, neighbour, is_before)], place)

    def aside(self, facts: CardFacts, reason: str, cancelled: bool) -> Iterator[Draft]:
        """To the author's section for such work, and else by a mark. The reason is written after that."""
        manuscript, line = self._manuscript, facts.card
        written = manuscript.author.language.also_written
        words = written.cancelled if cancelled else written.deferred
        if reason:
            why = escaped(reason, in_cell=line.node.kind == "row" or bool(line.twins))
            words += f": {why.replace('(', '&#40;').replace(')', '&#41;')}"
        for spot in islice(manuscript.destinations.for_parking(line, cancelled=cancelled), 1):
            draft = manuscript.draft()
            rewording = manuscript.rewording(line.node, "parked", spot.neighbour, words)
            rewording.apply(draft, Way(extra="tail" if reason else None), is_implied=True)
            if not reason or (spot.neighbour or line.node).kind == line.node.kind:
                carry(manuscript, draft, line.node, spot, "parked")
                yield draft
        yield from self.marked(facts, "parked", words)

    def back(self, facts: CardFacts) -> Iterator[Draft]:
        """To the column that its tasks or its section give, and out of a section that is parked as a whole."""
        column, section = by_tasks(facts.tasks)[0], facts.section
        if section and section.state == "parked":
            destinations = self._manuscript.destinations
            spots = [*islice(destinations.for_new_card("todo"), _MOST_SPOTS - 1), destinations.at_the_end("todo")]
            return self._carried(facts.card.node, spots, column)
        is_under_way = section is not None and section.state == "doing" and column == "todo"
        return self.marked(facts, "doing" if is_under_way else column, is_implied=True)

    def away(self, facts: CardFacts) -> Iterator[Draft]:
        """With the lines that list it again and, if those are not enough, all that name it again."""
        line = facts.card
        for twins in ([twin for twin in line.twins if twin.kind in ("row", "item")], line.twins):
            draft = self._manuscript.draft()
            for node in dict.fromkeys([line.node, *twins, *self._manuscript.contents_entries(line.node)]):
                draft.take(node)
            yield draft

    def marked(self, facts: CardFacts, place: Place, words: str = "", *, is_implied: bool = False) -> Iterator[Draft]:
        """Where it stands. A place `is_implied` where it needs no mark to say so."""
        rewording = self._manuscript.rewording(facts.card.node, place, words=words)
        for way in rewording.ways():
            draft = self._manuscript.draft()
            rewording.apply(draft, way, is_implied=is_implied)
            yield draft

    def _carried(self, node: Node, spots: Iterable[Spot], place: Place) -> Iterator[Draft]:
        """Its marks are made to fit only where its place changes, or where it would not keep it without."""
        manuscript = self._manuscript
        for spot in islice(dict.fromkeys(spots), _MOST_SPOTS):
            rewording = manuscript.rewording(node, place, spot.neighbour)
            for way in islice(rewording.ways(), _WAYS_AT_A_SPOT):
                draft = manuscript.draft()
                if place != manuscript.cards[node].place or way.extra:
                    rewording.apply(draft, way, is_implied=True)
                carry(manuscript, draft, node, spot, place)
                yield draft
