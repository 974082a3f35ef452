"""Moves and ticks in a plain roadmap."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from flowboard.checklists.ticks import ticked
from flowboard.edit.changes import ChangeSet, edited, rewritten
from flowboard.edit.editor import Editor, Occasion
from flowboard.edit.outcomes import Outcome
from flowboard.files.encoding import Edit, Source, decode
from flowboard.layouts.plain.carrying import carried, carried_to_new, section_for, status_sections
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.groups import group_called
from flowboard.layouts.plain.reader import PlainReading
from flowboard.layouts.plain.rewording import Rewording
from flowboard.model import Column, Phase
from flowboard.rules.tasks import Task, find_task
from flowboard.words.states import column_of


class PlainEditor(Editor):
    def __init__(self, reading: PlainReading, occasion: Occasion) -> None:
        super().__init__(reading.board)
        self._reading, self._occasion = reading, occasion

    def move(self, card: Phase, column: Column) -> Iterator[ChangeSet]:
        """From the most natural way to the most explicit: another section, other words, a new mark."""
        if column == card.column:
            return
        source, facts = self._reading.source, self._reading.facts[card.id]
        ways = self._rewordings(facts, column)
        if not status_sections(self._reading).keys().isdisjoint(facts.card.within.groups):
            for edits in ways:
                if after := self._carried(facts, decode(source.edited(edits), source.name), column):
                    yield rewritten(source, after)
        for edits in ways:
            yield edited(source, edits)
        for mark in self._rewording.new_marks(facts.card.node, column):
            yield edited(source, [*ways[-1], mark])

    def find_group(self, typed: str) -> tuple[str, Column | None]:
        group = group_called(typed, self._reading.groups.values())
        return group.name, column_of(group.state) if group.state else None

    def move_to_group(self, card: Phase, group: str, column: Column) -> Iterator[ChangeSet]:
        if (card.group, card.column) == (group, column):
            return
        source, facts = self._reading.source, self._reading.facts[card.id]
        section = next(node for node, known in self._reading.groups.items() if known.name == group)
        ways = [] if card.column == column else self._rewordings(facts, column)
        for edits in ways or [[]]:
            marked = decode(source.edited(edits), source.name)
            after = carried(self._reading, marked, facts.card.node, section)
            yield rewritten(source, after) if after else edited(source, edits)

    @cached_property
    def _rewording(self) -> Rewording:
        return Rewording(self._reading)

    def _rewordings(self, facts: CardFacts, column: Column) -> list[list[Edit]]:
        tidied, reworded = (list(self._rewording.of_marks(facts, column, tidy=tidy)) for tidy in (True, False))
        return [tidied] if tidied == reworded else [tidied, reworded]

    def _carried(self, facts: CardFacts, marked: Source, column: Column) -> bytes | None:
        section = section_for(self._reading, facts.card, column)
        if section is None:
            title = getattr(self._rewording.author.language.written, column)
            return carried_to_new(self._reading, marked, facts.card, column, title)
        return None if section in facts.card.within.groups else carried(self._reading, marked, facts.card.node, section)

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        was, now = outcome.was, outcome.now
        if operation != "move" or not (isinstance(was, Phase) and isinstance(now, Phase)):
            return []
        left = now.plans_total - now.plans_done
        if now.column != "done" or was.column == "done" or not left:
            return []
        return [f"{left} of its tasks {'is' if left == 1 else 'are'} still open."]

    def find_task(self, typed: str) -> tuple[str, str]:
        card, task = self._task(typed)
        return f"{card}/{task.name}" if task.name else card, task.title

    def tick(self, task: str, done: bool) -> list[ChangeSet]:
        return [ticked(self._reading.source, self._task(task)[1], done)]

    def _task(self, typed: str) -> tuple[str, Task]:
        tasks = {card: self._tickable(facts) for card, facts in self._reading.facts.items()}
        for card, own in tasks.items():
            if card.casefold() == typed.strip().casefold() and own and not own[0].name:
                return card, own[0]
        return find_task(self.board, tasks, typed)

    def _tickable(self, facts: CardFacts) -> list[Task]:
        """A card that is itself a box, and has no boxes under it, is a task with an empty name."""
        node = facts.card.node
        if not node.box or any(task.box for task in facts.tasks):
            return facts.tasks
        return [
            Task("", facts.title, self._reading.sections.marks.legend.of_box(node.box.sign), node.line, node.box.span)
        ]
