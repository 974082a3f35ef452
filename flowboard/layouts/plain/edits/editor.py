"""The edits of a plain roadmap. Each is tried from the most natural way to the most explicit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from flowboard.edit.changes import ChangeSet
from flowboard.edit.editor import Editor, NewCard, Occasion
from flowboard.edit.outcomes import Card, Outcome
from flowboard.errors import MoveRefused
from flowboard.layouts.plain.edits.carrying import carry
from flowboard.layouts.plain.edits.draft import Spot
from flowboard.layouts.plain.edits.links import Links
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.new_cards import Addition
from flowboard.layouts.plain.edits.rewording import Way
from flowboard.layouts.plain.edits.tables import write_in_line
from flowboard.layouts.plain.edits.tasks import Found, Tasks
from flowboard.layouts.plain.edits.title_places import title_place
from flowboard.layouts.plain.edits.titles import retitlings
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.groups import group_called
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.literal import escaped
from flowboard.markdown.tree import Node
from flowboard.model import COLUMN_NAMES, Column, ParkedPhase, Phase, Place
from flowboard.rules.tasks import Task, by_tasks, find_task
from flowboard.text import first_few
from flowboard.words.states import column_of

_MOST_SPOTS = 3


class PlainEditor(Editor):
    def __init__(self, reading: PlainReading, occasion: Occasion) -> None:
        super().__init__(reading.board)
        self._reading, self._facts = reading, reading.facts
        self._manuscript = Manuscript(reading, occasion.today)

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        was, now = outcome.was, outcome.now
        if not (isinstance(was, Phase) and isinstance(now, Phase)):
            return []
        left = now.plans_total - now.plans_done
        if operation == "move" and left and now.column == "done" != was.column:
            return [f"{left} of its tasks {'is' if left == 1 else 'are'} still open."]
        if operation == "tick" and now.plans_done > was.plans_done and not left and now.column != "done":
            return [f"All its tasks are done, but it stays in {COLUMN_NAMES[now.column]}. {now.verdict.reason}."]
        lost = {link.url for link in was.links} - {link.url for link in now.links}
        if operation == "rename" and lost:
            return [f"A link went with the old words: {first_few(sorted(lost), 5)}"]
        return []

    # Columns and groups.

    def move(self, card: Phase, column: Column) -> Iterator[ChangeSet]:
        if column == card.column:
            return
        line, destinations = self._facts[card.id].card, self._manuscript.destinations
        if destinations.is_sorted_by_status(line):
            yield from self._carried(line.node, destinations.for_column(line, column), column)
        yield from self._marked(line.node, column)

    def find_group(self, typed: str) -> tuple[str, Place | None]:
        name, state = group_called(typed, self._reading.groups.values())
        return name, "parked" if state == "parked" else state and column_of(state)

    def move_to_group(self, card: Phase, group: str, column: Column) -> Iterator[ChangeSet]:
        line = self._facts[card.id].card
        if card.group != group:
            section = next(node for node, known in self._reading.groups.items() if known.name == group)
            yield from self._carried(line.node, self._manuscript.destinations.at_end_of(section, line), column)
        elif card.column != column:
            yield from self._marked(line.node, column)

    def order(self, card: Phase, other: Phase, *, before: bool) -> Iterator[ChangeSet]:
        node, beside = self._facts[card.id].card.node, self._facts[other.id].card.node
        draft = self._manuscript.draft()
        carry(self._manuscript, draft, node, Spot(beside.parent, beside, before), card.column)
        status = self._facts[other.id].section
        if card.column == other.column or not status or status is self._facts[card.id].section:
            yield draft.changes()

    def _marked(self, node: Node, place: Place, words: str = "") -> Iterator[ChangeSet]:
        rewording = self._manuscript.rewording(node, place, words=words)
        for way in rewording.ways():
            draft = self._manuscript.draft()
            rewording.apply(draft, way)
            yield draft.changes()

    def _carried(self, node: Node, spots: Iterable[Spot], place: Place) -> Iterator[ChangeSet]:
        """Its marks are made to fit only where its place changes."""
        manuscript = self._manuscript
        for spot in islice(dict.fromkeys(spots), _MOST_SPOTS):
            rewording = manuscript.rewording(node, place, spot.neighbour)
            for way in islice(rewording.ways(), 3):
                draft = manuscript.draft()
                if place != manuscript.cards[node].place or way.extra:
                    rewording.apply(draft, way, is_implied=True)
                carry(manuscript, draft, node, spot, place)
                yield draft.changes()

    # Cards.

    def add(self, new: NewCard) -> Iterator[ChangeSet]:
        return Addition(self._manuscript, new).ways()

    def rename(self, card: Card, title: str) -> Iterator[ChangeSet]:
        """On its own line, on those that repeat its title, and where others name it."""
        manuscript, facts, links = self._manuscript, self._facts[card.id], Links(self._manuscript)
        node, unit = facts.card.node, facts.card.unit
        entries = [entry for entry in manuscript.contents_entries(node) if entry not in facts.card.twins]
        echoes = [*map(manuscript.title, facts.card.twins), *(title_place(it, card.title, unit, []) for it in entries)]
        for edit in retitlings(manuscript.title(node), card.title, title):
            for by_id in (False, True):
                draft = manuscript.draft()
                write_in_line(draft, node, [edit])
                for echo in (echo for echo in echoes if echo.signs):
                    write_in_line(draft, echo.node, [next(retitlings(echo, card.title, title))])
                links.follow(draft, card.id, title, by_id=by_id)
                links.keep_clear_of(draft, title, card.id)
                yield draft.changes()

    def set_needs(self, card: Phase, added: Sequence[Phase], dropped: Sequence[str]) -> Iterator[ChangeSet]:
        links = Links(self._manuscript)
        for apart, by_id in ((False, False), (False, True), (True, False), (True, True)):
            draft = self._manuscript.draft()
            if added:
                links.add(draft, card.id, [links.name(other.id, by_id=by_id) for other in added], apart=apart)
            links.drop(draft, card.id, dropped)
            yield draft.changes()

    def park(self, card: Phase, reason: str, *, cancelled: bool) -> Iterator[ChangeSet]:
        """In the author's section for such work, unless there is a reason to write down, and else by a mark."""
        manuscript, line = self._manuscript, self._facts[card.id].card
        written = manuscript.author.language.also_written
        status = written.cancelled if cancelled else written.deferred
        why = escaped(reason, in_cell=line.node.kind == "row" or bool(line.twins))
        words = f"{status}: {why.replace('(', '&#40;').replace(')', '&#41;')}" if reason else status
        for spot in islice(manuscript.destinations.for_parking(line, cancelled=cancelled), 1):
            rewording = manuscript.rewording(line.node, "parked", spot.neighbour, words)
            draft = manuscript.draft()
            rewording.apply(draft, Way(extra="tail" if reason else None), is_implied=True)
            carry(manuscript, draft, line.node, spot, "parked")
            yield draft.changes()
        yield from self._marked(line.node, "parked", words)

    def unpark(self, card: ParkedPhase) -> Iterator[ChangeSet]:
        """To the column that its tasks give, and out of a section that is parked as a whole."""
        facts = self._facts[card.id]
        column = by_tasks(facts.tasks)[0]
        if facts.section and facts.section.state == "parked":
            yield from self._carried(facts.card.node, self._manuscript.destinations.for_new_card("todo"), column)
            return
        if facts.section and column == "todo" and column_of(facts.section.state) == "doing":
            column = "doing"
        yield from self._marked(facts.card.node, column)

    def remove(self, card: Card) -> Iterator[ChangeSet]:
        """With the lines that list it again and, if those are not enough, all that name it again."""
        manuscript, line = self._manuscript, self._facts[card.id].card
        if needing := Links(manuscript).naming(card.id):
            raise MoveRefused(f"{card.label} is named as a need of {first_few(needing, 20)}.", "Drop that first.")
        listed = [twin for twin in line.twins if twin.kind in ("row", "item")]
        for twins, is_settled in ((listed, False), (line.twins, False), (line.twins, True)):
            draft = manuscript.draft()
            for node in dict.fromkeys([line.node, *twins, *manuscript.contents_entries(line.node)]):
                draft.take(node)
            if is_settled:
                manuscript.settle(draft, line.node)
            yield draft.changes()

    # Tasks.

    def find_task(self, typed: str) -> tuple[str, str]:
        card, task = self._task(typed)
        return f"{card}/{task.name}" if task.name else card, task.title

    def tick(self, task: str, done: bool) -> Iterator[ChangeSet]:
        return Tasks(self._manuscript).tick(self._found(task), done)

    def add_task(self, card: Phase, title: str) -> Iterator[ChangeSet]:
        return Tasks(self._manuscript).add(self._facts[card.id], title)

    def rename_task(self, task: str, title: str) -> Iterator[ChangeSet]:
        return Tasks(self._manuscript).rename(self._found(task), title)

    def remove_task(self, task: str) -> Iterator[ChangeSet]:
        return Tasks(self._manuscript).remove(self._found(task))

    def _found(self, typed: str) -> Found:
        card, task = self._task(typed)
        facts = self._facts[card]
        return Found(facts, task, facts.task_nodes[facts.tasks.index(task)] if task.name else facts.card.node)

    def _task(self, typed: str) -> tuple[str, Task]:
        tasks = {card: self._tickable(facts) for card, facts in self._facts.items()}
        for card, own in tasks.items():
            if card.casefold() == typed.strip().casefold() and own and not own[0].name:
                return card, own[0]
        return find_task(self.board, tasks, typed)

    def _tickable(self, facts: CardFacts) -> list[Task]:
        """A card that is itself a box, and has no boxes under it, is a task with an empty name."""
        node = facts.card.node
        if not node.box or any(task.box for task in facts.tasks):
            return facts.tasks
        state = self._reading.sections.marks.legend.of_box(node.box.sign)
        return [Task("", facts.title, state, node.line, node.box.span), *facts.tasks]
