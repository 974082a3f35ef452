"""Moves and ticks in a plain roadmap."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.checklists.ticks import ticked
from flowboard.edit.changes import ChangeSet, edited, rewritten
from flowboard.edit.editor import Editor
from flowboard.edit.operations import Move, Operation
from flowboard.files.encoding import decode
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.reader import PlainReading
from flowboard.layouts.plain.rewording import Rewording
from flowboard.layouts.plain.sections import carried
from flowboard.model import Board, Column, Phase
from flowboard.rules.tasks import Task, find_task


class PlainEditor(Editor):
    def __init__(self, reading: PlainReading) -> None:
        super().__init__(reading.board)
        self._reading = reading

    def move(self, card: Phase, column: Column) -> Iterator[ChangeSet]:
        """From the most natural way to the most explicit: another section, other words, a new mark."""
        if column == card.column:
            return
        source, facts, rewording = self._reading.source, self._reading.facts[card.id], Rewording(self._reading)
        tidied, reworded = (list(rewording.of_marks(facts, column, tidy=tidy)) for tidy in (True, False))
        ways = [tidied] if tidied == reworded else [tidied, reworded]
        for edits in ways if self._reading.arrangement.sections else ():
            marked = decode(source.edited(edits), source.name)
            title = getattr(rewording.author.language.written, column)
            if after := carried(self._reading, marked, facts.card.node, column, title):
                yield rewritten(source, after)
        for edits in ways:
            yield edited(source, edits)
        for mark in rewording.new_marks(facts.card.node, column):
            yield edited(source, [*reworded, mark])

    def warnings(self, operation: Operation, after: Board) -> list[str]:
        if not isinstance(operation, Move) or operation.column != "done":
            return []
        card = self.board.phase(operation.card)
        left = card.plans_total - card.plans_done
        if card.column == "done" or not left:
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
        return [Task("", facts.title, self._reading.marks.legend.of_box(node.box.sign), node.line, node.box.span)]
