"""All that a plain roadmap says of one card's title, status and tasks."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.checklists.tasks import named_tasks, work_under
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.columns import deciding_mark
from flowboard.layouts.plain.own_lines import OwnLine, own_line
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.rules.tasks import Task
from flowboard.text import shortened, words


class CardFacts(NamedTuple):
    """A card with all that was read about it. Each of its `tasks` is on the node at the same place in `task_nodes`."""

    card: CardLine
    said: OwnLine
    own: list[CardMark]
    section: CardMark | None
    tasks: list[Task]
    task_nodes: list[Node]
    former_ids: tuple[str, ...] = ()
    inner_ids: tuple[str, ...] = ()
    former_title: str = ""

    @property
    def title(self) -> str:
        return self.said.title

    @property
    def uncounted(self) -> dict[Node, Task]:
        """The tasks that are optional or set aside."""
        return {node: task for task, node in zip(self.tasks, self.task_nodes, strict=True) if not task.counts}


def facts_of(cards: list[CardLine], sections: Sections, apart: Collection[Node]) -> list[CardFacts]:
    """What the file says of each card. The nodes that are `apart` belong to no card above them."""
    found = [_card_facts(card, sections, apart) for card in cards]
    uses = Counter(each.title.casefold() for each in found)
    for index, each in enumerate(found):
        if uses[each.title.casefold()] > 1 and not each.card.unit:  # Its lead is then a tag, such as "Bug:".
            said = own_line(each.card, _marks_in_title(each.card, sections), sections.tree.definitions, in_full=True)
            found[index] = each._replace(said=said)
    return found


def parked_because(facts: CardFacts) -> str | None:
    """Why a card is set aside, if it is. Under a heading of ideas, one that has been begun is not."""
    if (mark := deciding_mark(facts.own)) and mark.state != "todo":
        return _reason(mark) + _remark(mark, facts.card.node) if mark.state == "parked" else None
    if not facts.section or facts.section.state != "parked":
        return None
    has_begun = any(task.state in ("done", "doing") for task in facts.tasks)
    return None if has_begun and facts.section.place != "comment" else _reason(facts.section)


def _reason(mark: CardMark) -> str:
    if mark.place in ("box", "strike"):
        return "cancelled"
    return "parked by a comment" if mark.place == "comment" else mark.text.lower()[:80]


def _remark(mark: CardMark, node: Node) -> str:
    """Why, where a title says "(deferred: no clay)"."""
    is_in_its_title = mark.place == "title" and mark.words and mark.line == node.line
    why = re.match(r": [^()]{1,500}(?=\))", node.text[mark.words.end :]) if is_in_its_title and mark.words else None
    return shortened(words(why[0]), 80) if why else ""


def _card_facts(card: CardLine, sections: Sections, apart: Collection[Node]) -> CardFacts:
    node, marks = card.node, sections.marks
    work = work_under(node, marks, apart)
    repeated = {task.content for task, _ in work} if card.twins else set()
    for twin in card.twins:
        work += [(task, state) for task, state in work_under(twin, marks, apart) if task.content not in repeated]
    own = [*filter(None, [sections.comments.of(node).column]), *_marks_in_title(card, sections)]
    own += [mark for twin in card.twins for mark in marks.of(twin)]
    has_only_open_boxes = any(task.box for task, _ in work) and all(state == "todo" for _, state in work)
    if has_only_open_boxes and node.kind == "heading":  # A tick before such a heading is decoration.
        own = [mark for mark in own if not _is_leading_tick(mark, node)]
    if (mark := deciding_mark(own)) and mark.state == "done":  # Its unmarked bullets are then notes, not open work.
        work = [(task, state) for task, state in work if state != "todo" or marks.of(task)]
    return CardFacts(
        card=card,
        said=own_line(card, own, sections.tree.definitions),
        own=own,
        section=_as_a_status(card, sections) or card.within.status or sections.usual_status(),
        tasks=named_tasks(work, marks),
        task_nodes=[task for task, _ in work],
    )


def _as_a_status(card: CardLine, sections: Sections) -> CardMark | None:
    """The status that a card's whole heading is, as "Later" is."""
    status = None if card.unit else sections.marks.of_section(card.node)
    return None if card.within.status and card.within.status.place == "comment" else status


def _marks_in_title(card: CardLine, sections: Sections) -> list[CardMark]:
    """A card's own marks. The words of a heading that is all a status are its title, and no mark."""
    marks = sections.marks.of(card.node)
    if not card.unit and (whole := sections.marks.of_section(card.node)):
        return [mark for mark in marks if mark.place != "title" or mark.state != whole.state]
    return marks


def _is_leading_tick(mark: CardMark, node: Node) -> bool:
    is_first = mark.icon is not None and (mark.icon.line, mark.icon.start) == (node.line, node.start)
    return is_first and not mark.words and mark.state == "done"
