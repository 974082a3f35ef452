"""Ticking, adding, renaming and removing the tasks of a plain roadmap's cards."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flowboard.checklists.needs import names_in, needs_places, remark_start
from flowboard.checklists.roles import is_criterion
from flowboard.checklists.tasks import named_tasks
from flowboard.errors import MoveRefused
from flowboard.files.encoding import Span
from flowboard.layouts.plain.columns import deciding_mark
from flowboard.layouts.plain.edits.contents import Content
from flowboard.layouts.plain.edits.draft import Draft, Spot
from flowboard.layouts.plain.edits.habits import Form, Habits
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.renaming import drop_the_tail, retitlings
from flowboard.layouts.plain.edits.rewording import Rewording, Way
from flowboard.layouts.plain.edits.shapes import Shape, margin_under, marker_like
from flowboard.layouts.plain.edits.tables import write_in_line
from flowboard.layouts.plain.edits.title_places import spelling
from flowboard.layouts.plain.facts import CardFacts
from flowboard.markdown.literal import escaped
from flowboard.markdown.tree import Node
from flowboard.model import Column
from flowboard.rules.tasks import Task, by_tasks
from flowboard.text import words

_NEAREST = 60


class Found(NamedTuple):
    """A task, on its `node`, and its card."""

    facts: CardFacts
    task: Task
    node: Node


class Tasks:
    """The ways to change the tasks of one file."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._marked = cache(manuscript.task)  # Each of many ticks looks at the same neighbours.

    def tick(self, found: Found, done: bool) -> Iterator[Draft]:
        """Its own marks and, where that finishes the card or opens it again, the card's."""
        manuscript, (facts, task, node) = self._manuscript, found
        if (task.state == "done") == done:
            yield manuscript.draft()
            return
        place: Column = "done" if done else "todo"
        if node is facts.card.node:
            rewording = manuscript.rewording(node, place)
        else:
            marked, title = manuscript.task(node, task)
            if node.box:  # Its other marks are remarks, unless they say that it is under way.
                marked = marked._replace(
                    marks=[it for it in marked.marks if it.place in ("box", "strike") or it.state == "doing"]
                )
            rewording = Rewording(marked, title, self._habits(facts, node, without=node), place)
        tasks = [it._replace(state=place) if it is task else it for it in facts.tasks]
        for follows in (True, False):
            for way in rewording.ways():
                draft = manuscript.draft()
                rewording.apply(draft, way)
                if follows:
                    self._follow(draft, facts, tasks)
                yield draft

    def add(self, facts: CardFacts, title: str, label: str) -> Iterator[Draft]:
        """After its last open task and like that one, or else as a box under the card."""
        manuscript, card = self._manuscript, facts.card.node
        own = [(task, node) for task, node in zip(facts.tasks, facts.task_nodes, strict=True) if task.counts]
        own = [pair for pair in own if not is_criterion(pair[1], card)] or own
        if not own:
            yield from self._first_task(facts, title, label)
            return
        open_ones = [pair for pair in own if pair[0].state != "done"]
        for task, node in dict.fromkeys([*open_ones[-1:], own[-1]]):
            model = self._last_beside(node, facts)
            titles = [manuscript.task(other, its)[1] for its, other in own if other.kind == model.kind][-_NEAREST:]
            marks = manuscript.sections.marks
            place = manuscript.task(model, named_tasks([(model, task.state)], marks)[0])[1]
            shape = Shape(place, titles, self._habits(facts, model), manuscript.tree.lines)
            content = Content(spelling(title, model.kind, is_task=True, is_bold=shape.is_bold))
            extras: tuple[Form | None, ...] = (None,) if model.box else (None, "lead", "tail")
            for extra in extras:
                draft, spot = manuscript.draft(), Spot(model.parent, model)
                draft.put(spot, shape.lines(content, "todo", draft.ordinal_at(spot), extra), model.kind)
                yield draft

    def rename(self, found: Found, title: str) -> Iterator[Draft]:
        """With the words by which the card's other tasks name it."""
        facts, task, node = found
        old = task.title[: remark_start(task.title)]
        place = self._manuscript.task(node, task)[1]
        for edit in retitlings(place, old, title, is_task=True):
            draft = self._manuscript.draft()
            write_in_line(draft, node, [edit])
            drop_the_tail(draft, place, edit)
            for need in (need for other in facts.task_nodes for need in needs_places(other)):
                for start, end in names_in(need.text):
                    said = words(need.text[start:end]).casefold()
                    if old.casefold().startswith(said) or (said == task.name and said[-1].isalpha()):
                        span = Span(need.node.line, need.value.start + start, need.value.start + end)
                        draft.replace(span, escaped(title))
            yield draft

    def remove(self, found: Found) -> Iterator[Draft]:
        draft = self._manuscript.draft()
        draft.take(found.node)
        yield draft

    def _follow(self, draft: Draft, facts: CardFacts, tasks: list[Task]) -> None:
        """A bare status would hold a card back when its last task is ticked, or keep it in Done when one opens."""
        was, now = by_tasks(facts.tasks)[0], by_tasks(tasks)[0]
        mark = deciding_mark(facts.own)
        if not mark or mark.place in ("comment", "box") or mark.state == "parked" or len(mark.text.split()) > 3:
            return
        if (was == "done") != (now == "done") and (mark.state == "done") != (now == "done"):
            self._manuscript.rewording(facts.card.node, now).apply(draft, Way(), is_implied=True)

    def _first_task(self, facts: CardFacts, title: str, label: str) -> Iterator[Draft]:
        """With a box or, where the first box in a file would change how the rest is read, with an icon."""
        manuscript, card = self._manuscript, facts.card.node
        if card.kind == "row":
            raise MoveRefused(f"{label} is a row of a table, which has no room for tasks.", "Add the work as a card.")
        said = spelling(title, "item", is_task=True)
        items = [node for node in card.children if node.kind == "item"]
        starts = (node.text.lstrip()[:2] for node in (*items, *manuscript.tree.nodes))
        bullet = next((start for start in starts if start in ("- ", "* ", "+ ")), "- ")
        last = manuscript.extents.last_line(card)
        for mark in ("[ ]", manuscript.author.icon("todo")):
            draft = manuscript.draft()
            if items and (card.kind == "item" or items[-1].last_line == last):
                spot = Spot(card, items[-1])
                draft.put(spot, [f"{marker_like(items[-1], draft.ordinal_at(spot), None)}{mark} {said}"], "item")
            elif card.kind == "item":
                draft.write_below(last, [f"{margin_under(card.text[: card.start])}{bullet}{mark} {said}"])
            else:
                end = min(last, manuscript.extents.end_of_own_text(card))
                draft.put(Spot(card, line=end), [f"{bullet}{mark} {said}"], "item")
            yield draft

    def _last_beside(self, node: Node, facts: CardFacts) -> Node:
        """The last line of the list that a task is in, or that the outermost box around it is."""
        while node.parent and node.parent.box and node.parent is not facts.card.node:
            node = node.parent
        tasks = set(facts.task_nodes)
        siblings = node.parent.children if node.parent else [node]
        return [other for other in siblings if other.kind == node.kind and (other.box or other in tasks)][-1]

    def _habits(self, facts: CardFacts, near: Node, without: Node | None = None) -> Habits:
        """How the card's tasks are marked or, where it has few, all tasks."""
        cards = [facts] if len(facts.tasks) > _NEAREST else self._manuscript.facts.values()
        pairs = (pair for card in cards for pair in zip(card.task_nodes, card.tasks, strict=True))
        alike = [(node, task) for node, task in pairs if bool(node.box) == bool(near.box) and node is not without]
        alike.sort(key=lambda pair: abs(pair[0].line - near.line))
        return self._manuscript.habits(near, [self._marked(*pair)[0] for pair in alike[:_NEAREST]])
