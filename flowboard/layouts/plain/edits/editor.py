"""The edits of a plain roadmap. Each is tried from the most natural way to the most explicit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from flowboard.edit.editor import Editor, NewCard, Occasion, Ways
from flowboard.edit.outcomes import Card, Outcome
from flowboard.errors import MoveRefused, StickiesError
from flowboard.layouts.plain.edits.draft import Draft
from flowboard.layouts.plain.edits.links import Links
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.moves import Moves
from flowboard.layouts.plain.edits.new_cards import Addition
from flowboard.layouts.plain.edits.renaming import renamed
from flowboard.layouts.plain.edits.tasks import Found, Tasks
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.groups import group_called
from flowboard.layouts.plain.reader import PlainReading
from flowboard.model import COLUMN_NAMES, Column, ParkedPhase, Phase, Place
from flowboard.rules.tasks import Task, find_task
from flowboard.text import first_few
from flowboard.words.states import column_of


class PlainEditor(Editor):
    def __init__(self, reading: PlainReading, occasion: Occasion) -> None:
        super().__init__(reading.board)
        self._reading, self._facts = reading, reading.facts
        self._manuscript = Manuscript(reading, occasion.today)
        self._moves, self._tasks = Moves(self._manuscript), Tasks(self._manuscript)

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

    def move(self, card: Phase, column: Column) -> Ways:
        if column == card.column:
            return []
        return self._ways(card.id, lambda facts: self._moves.to_column(facts, column))

    def find_group(self, typed: str) -> tuple[str, Place | None]:
        name, state = group_called(typed, self._reading.groups.values())
        if state == "parked":
            return name, state
        return name, column_of(state) if state else None

    def move_to_group(self, card: Phase, group: str, column: Column) -> Ways:
        if card.group != group:
            return self._ways(card.id, lambda facts: self._moves.to_group(facts, group, column))
        return [] if column == card.column else self._ways(card.id, lambda facts: self._moves.marked(facts, column))

    def order(self, card: Phase, other: Phase, *, before: bool) -> Ways:
        return self._ways(card.id, lambda facts: self._moves.beside(facts, self._facts[other.id], before))

    def park(self, card: Phase, reason: str, *, cancelled: bool) -> Ways:
        return self._ways(card.id, lambda facts: self._moves.aside(facts, reason, cancelled))

    def unpark(self, card: ParkedPhase) -> Ways:
        return self._ways(card.id, self._moves.back)

    # Cards.

    def add(self, new: NewCard) -> Ways:
        return Addition(self._manuscript, new).ways()

    def rename(self, card: Card, title: str) -> Ways:
        return self._ways(card.id, lambda _: renamed(self._manuscript, card.id, title))

    def set_needs(self, card: Phase, added: Sequence[Phase], dropped: Sequence[str]) -> Ways:
        links = Links(self._manuscript)
        return self._ways(card.id, lambda _: links.changed(card.id, [other.id for other in added], dropped))

    def remove(self, card: Card) -> Ways:
        if needing := Links(self._manuscript).naming(card.id):
            raise MoveRefused(f"{card.label} is named as a need of {first_few(needing, 20)}.", "Drop that first.")
        return self._ways(card.id, self._moves.away)

    # Tasks.

    def find_task(self, typed: str) -> tuple[str, str]:
        if whole := self._card_as_task(typed):
            return whole.id, whole.title
        card, task = self._task(typed)
        return f"{card}/{task.name}" if task.name else card, task.title

    def tick(self, task: str, done: bool) -> Ways:
        if whole := self._card_as_task(task):
            return [] if (whole.column == "done") == done else self.move(whole, "done" if done else "todo")
        return self._ways(task, lambda _: self._tasks.tick(self._found(task), done))

    def add_task(self, card: Phase, title: str) -> Ways:
        return self._ways(card.id, lambda facts: self._tasks.add(facts, title, card.label))

    def rename_task(self, task: str, title: str) -> Ways:
        return self._ways(task, lambda _: self._tasks.rename(self._found(task), title))

    def remove_task(self, task: str) -> Ways:
        return self._ways(task, lambda _: self._tasks.remove(self._found(task)))

    def _ways(self, subject: str, drafts: Callable[[CardFacts], Iterator[Draft]]) -> Ways:
        """`subject` is the id of a card, or of one of its tasks."""
        facts = self._facts[subject.partition("/")[0]]
        return self._manuscript.ways(lambda: drafts(facts), facts.card.node)

    def _found(self, typed: str) -> Found:
        card, task = self._task(typed)
        facts = self._facts[card]
        return Found(facts, task, facts.task_nodes[facts.tasks.index(task)] if task.name else facts.card.node)

    def _card_as_task(self, typed: str) -> Phase | None:
        """The card with this id, if it has no box of its own and no task that would finish it."""
        name = typed.strip().casefold()
        card = next((card for card in self.board.phases if card.id.casefold() == name), None)
        if not card or not all(task.name for task in self._tickables[card.id]):
            return None
        if card.plans and (card.column == "done" or card.plans_done < card.plans_total):
            return None
        for other, tasks in self._tickables.items():
            if any(task.name.casefold() == name for task in tasks):
                fix = f"Name the task as {other}/{name}, or use `stickies move {card.id} done`."
                raise StickiesError(f"{typed!r} is both a card and a task.", fix)
        return card

    def _task(self, typed: str) -> tuple[str, Task]:
        name = typed.strip().casefold()
        for card, own in self._tickables.items():
            if card.casefold() == name and own and not own[0].name:
                return card, own[0]
        return find_task(self.board, self._tickables, typed)

    @cached_property
    def _tickables(self) -> dict[str, list[Task]]:
        return {card: self._tickable(facts) for card, facts in self._facts.items()}

    def _tickable(self, facts: CardFacts) -> list[Task]:
        """A card that is itself a box, and has no boxes under it, is a task with an empty name."""
        node = facts.card.node
        if not node.box or any(task.box for task in facts.tasks):
            return facts.tasks
        state = self._reading.sections.marks.legend.of_box(node.box.sign)
        return [Task("", facts.title, state, node.line, node.box.span), *facts.tasks]
