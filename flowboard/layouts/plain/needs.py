"""What the cards and tasks of a plain roadmap say that they need, as ids."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from flowboard.checklists.needs import CardNames, NeedsField, needs_field, remark_start
from flowboard.checklists.units import MILESTONE
from flowboard.layouts.plain.columns import deciding_mark, merged_into
from flowboard.layouts.plain.facts import CardFacts
from flowboard.markdown.tree import Node
from flowboard.model import Problem
from flowboard.rules.dependencies import Absent, StatedNeeds
from flowboard.rules.tasks import Task
from flowboard.text import shortened, words


class CardNeeds(NamedTuple):
    """What one card needs, and what each of its tasks needs among the others, by their names.

    The `understood` nodes hold a dependency that gave its arrows, and so needs no other telling.
    `beyond_card` has what else each task needs: the ids of cards and of their tasks, and words that name neither.
    """

    stated: StatedNeeds | None
    of_tasks: dict[str, list[str]]
    understood: set[Node]
    problems: list[Problem]
    beyond_card: dict[str, tuple[str, ...]]


class Needs:
    """Finds the cards and tasks that dependencies name, by id or by title."""

    def __init__(self, facts: dict[str, CardFacts], parked: Collection[str], path: str) -> None:
        self._facts, self._parked, self.path = facts, frozenset(parked), path

    def absent(self) -> Absent:
        """The cards that are in no column, with those that took their work over."""
        merged = {}
        for card_id in self._parked:
            if (mark := deciding_mark(self._facts[card_id].own)) and (number := merged_into(mark)):
                merged[card_id] = self._cards.named(number) or number
        return Absent(self._parked, merged, lambda number: self._cards.is_earlier_work(number))

    def named_by(self, text: str, asker: str) -> tuple[str, ...]:
        """The cards that some words of a field name."""
        return self._cards.stated(asker, NeedsField(text, 0), self.path).needs

    def of(self, card_id: str) -> CardNeeds:
        """A task that needs another card, or a task of one, makes its own card need that one."""
        facts = self._facts[card_id]
        found = CardNeeds(None, {}, set(), [], {})
        stated = None
        if field := next(filter(None, map(needs_field, (facts.card.node, *facts.card.twins))), None):
            stated = self._cards.stated(card_id, field, self.path)
            if stated.needs and not (stated.prose or stated.unclear):
                found.understood.update(field.nodes)
        fields = [(task, needs_field(node)) for task, node in zip(facts.tasks, facts.task_nodes, strict=True)]
        siblings = _names_of_tasks(facts.tasks) if any(field for _, field in fields) else None
        for task, field in fields:
            if field and siblings and task.counts:
                stated = self._add_task(found, stated, card_id, task, field, siblings)
        return found._replace(stated=stated)

    def _add_task(
        self, found: CardNeeds, stated: StatedNeeds | None, card_id: str, task: Task, field: NeedsField, own: CardNames
    ) -> StatedNeeds | None:
        tasks, rest = own.by_name(field.text, task.name)
        cards, rest = self._cards.by_name(rest)
        elsewhere, rest = self._tasks.by_name(rest, f"{card_id}/{task.name}") if rest else ([], "")
        found.of_tasks[task.name] = [name for name in tasks if name != task.name]
        unknown = [words(rest)] if rest and not field.tentative else []
        found.beyond_card[task.name] = (*cards, *elsewhere, *unknown)
        if not rest:
            found.understood.update(field.nodes)
        elif task.state != "done" and not field.tentative:
            numbered = self._cards.stated(card_id, field._replace(text=rest), self.path)
            cards += numbered.needs
            if numbered.prose or numbered.unclear:
                found.problems.append(self._names_nothing(card_id, task, field.line, rest))
        others = [name for name in (*cards, *(each.partition("/")[0] for each in elsewhere)) if name != card_id]
        if not others:
            return stated
        stated = stated or StatedNeeds(self.path, field.line)
        waits = {*cards, *(name.partition("/")[0] for name in elsewhere if name not in self._finished_tasks)}
        waits |= set(stated.needs) - set(stated.met)
        return stated._replace(needs=(*stated.needs, *others), met={*stated.met, *others} - waits)

    def _names_nothing(self, card_id: str, task: Task, line: int, rest: str) -> Problem:
        message = f"Task {card_id}/{task.name} depends on “{shortened(rest, 60)}”, which is not a task or a card"
        return Problem(file=self.path, line=line, message=message, fix="Name each by its id or title.", phase=card_id)

    @cached_property
    def cite_ordinals(self) -> bool:
        """Whether any card names another by its number in a list, which must then stay as it is."""
        fields = (needs_field(facts.card.node) for facts in self._facts.values() if self._by_ordinal)
        return any(field and not self._by_ordinal.keys().isdisjoint(re.findall(r"\w+", field.text)) for field in fields)

    @cached_property
    def _by_ordinal(self) -> dict[str, str]:
        """Where no card is a unit, each by the number of its item or its row, unless two have one number."""
        if any(facts.card.unit for facts in self._facts.values()):
            return {}
        numbers = [(_ordinal(facts.card.node), card_id) for card_id, facts in self._facts.items()]
        uses = Counter(number for number, _ in numbers)
        return {number: card_id for number, card_id in numbers if number.isdecimal() and uses[number] == 1}

    @cached_property
    def _cards(self) -> CardNames:
        by_preference = sorted(self._facts, key=lambda card_id: card_id in self._parked)
        names: dict[str, str] = {}
        for card_id in by_preference:
            for name in _names_of_card(self._facts[card_id]):
                names.setdefault(name.casefold(), card_id)
        names = self._by_ordinal | names | {card_id.casefold(): card_id for card_id in self._facts}
        return CardNames(list(self._facts), names, self._parked, meant_as_names=True)

    @cached_property
    def _tasks(self) -> CardNames:
        every = [(f"{card_id}/{task.name}", task) for card_id, each in self._facts.items() for task in each.tasks]
        return _names_of_tasks([task._replace(name=name) for name, task in every])

    @cached_property
    def _finished_tasks(self) -> set[str]:
        cards = self._facts.items()
        return {f"{card_id}/{task.name}" for card_id, each in cards for task in each.tasks if task.state == "done"}


def _ordinal(node: Node) -> str:
    return node.cells[0].text if node.cells else str(node.ordinal)


def _names_of_card(facts: CardFacts) -> Iterator[str]:
    yield from filter(None, [facts.title, facts.said.whole, *facts.former_ids[:1]])
    if unit := facts.card.unit:
        family, number = unit.key
        yield from (unit.name, f"{family}{number}")
        if family == MILESTONE:
            yield f"milestone {number}"


def _names_of_tasks(tasks: list[Task]) -> CardNames:
    names: dict[str, str] = {}
    for task in reversed(tasks):
        names[task.title[: remark_start(task.title)].casefold()] = task.name
        names[task.name.rpartition("/")[2].casefold()] = task.name
    names |= {task.name.casefold(): task.name for task in tasks}
    return CardNames([task.name for task in tasks], names, meant_as_names=True)
