"""All that a plain roadmap says of one card, and the card that this comes to."""

import re
from typing import NamedTuple

from flowboard.checklists.marks import CardMark, Marks
from flowboard.checklists.roles import set_aside_by
from flowboard.checklists.tasks import named_tasks, work_under
from flowboard.checklists.titles import tidy, title_of
from flowboard.checklists.units import unit_in
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.columns import decide, deciding_mark, describe
from flowboard.layouts.plain.traits import NO_STATUS_RULE, TRAITS
from flowboard.layouts.plain.unit_mentions import has_boxes
from flowboard.markdown.tree import Node, Tree
from flowboard.model import Evidence, Phase
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.text import DATE, words
from flowboard.words.headings import RELEASE_LOGS
from flowboard.words.languages import field_name

_RELEASE_LOG = verbose(rf"[\W\d]* {RELEASE_LOGS} \W*", re.IGNORECASE)


class CardFacts(NamedTuple):
    """A card with all that was read about it."""

    card: CardLine
    title: str
    own: list[CardMark]
    section: CardMark | None
    tasks: list[Task]


def card_facts(card: CardLine, tree: Tree, marks: Marks, owned: set[Node]) -> CardFacts:
    """What the file says of a card. `owned` are the lines that name any card."""
    node = card.node
    work = work_under(node, marks, owned)
    own = [mark for named in (node, *card.twins) for mark in marks.of(named)]
    has_only_open_boxes = any(task.box for task, _ in work) and all(state == "todo" for _, state in work)
    if has_only_open_boxes and node.kind == "heading":  # A tick before such a heading is decoration.
        own = [mark for mark in own if not _is_leading_tick(mark, node)]
    if (mark := deciding_mark(own)) and mark.state == "done":  # Its unmarked bullets are then notes, not open work.
        work = [(task, state) for task, state in work if state != "todo" or marks.of(task)]
    return CardFacts(card, _title(card, own, marks), own, _section_status(card, tree, marks), named_tasks(work, marks))


def _is_leading_tick(mark: CardMark, node: Node) -> bool:
    is_first = mark.icon is not None and (mark.icon.line, mark.icon.start) == (node.line, node.start)
    return is_first and not mark.words and mark.state == "done"


def _title(card: CardLine, own: list[CardMark], marks: Marks) -> str:
    """Its words without its marks and its number. A unit with no other words goes by its name, such as "Phase 2"."""
    title = title_of(card.titled, marks.of(card.titled)) if card.titled else title_of(card.node, own)
    if not card.unit:
        return title
    if card.node.kind == "row":
        title = card.unit.title
    elif named := unit_in(title):
        title = named.title
    title = tidy(title)
    if card.node.kind == "item":
        title = tidy(re.split(r" [—–] ", title)[0])
    return title or (card.unit.name if card.unit.id.isdecimal() else "")


def _section_status(card: CardLine, tree: Tree, marks: Marks) -> CardMark | None:
    """The status of the nearest heading that has one: its own, where that is nothing but a status, or one above."""
    if not card.unit and (itself := marks.of_section(card.node)):
        return itself
    for above in card.node.above():
        if above is tree.title or above.kind not in ("heading", "label"):
            continue
        if mark := marks.of_section(above):
            return mark
        if has_boxes(card.node):  # They say more than a remark in a heading above.
            continue
        own = deciding_mark([mark for mark in marks.of(above) if mark.place == "title"])
        if own and own.state != "doing":
            return CardMark("section", own.state, above.line, words(above.content))
        if card.unit and _RELEASE_LOG.fullmatch(words(above.content[:100])):
            return CardMark("section", "done", above.line, words(above.content))
    return None


def parked_because(facts: CardFacts) -> str | None:
    """Why a card is set aside, if it is."""
    if (mark := deciding_mark(facts.own)) and mark.state != "todo":
        return mark.text.lower()[:80] if mark.state == "parked" else None
    if any(task.state in ("done", "doing") for task in facts.tasks):
        return None
    if heading := set_aside_by(facts.card.node):
        return title_of(heading, []).lower()[:80]
    return facts.section.text.lower()[:80] if facts.section and facts.section.state == "parked" else None


def phase_of(card_id: str, facts: CardFacts, path: str) -> Phase:
    """The card in its column, as yet without its dependencies."""
    node = facts.card.node
    said = [*facts.own, facts.section] if facts.section else facts.own
    evidence = [Evidence(file=path, line=mark.line, says=describe(mark), kind="mark") for mark in said if mark.text]
    evidence = evidence or [Evidence(file=path, line=node.line, says="It is named here, with no status mark")]
    evidence += [task.evidence(card_id, path) for task in facts.tasks]
    verdict = decide(facts.own, facts.section, facts.tasks, tuple(evidence))
    plans = tuple(task.plan(card_id, path) for task in facts.tasks if task.counts)
    stamp = DATE.search(" ".join(mark.text for mark in facts.own if mark.state == "done"))
    return Phase(
        id=card_id,
        title=facts.title,
        verdict=verdict,
        file=path,
        line=node.line,
        traits=TRAITS,
        has_status=verdict.rule != NO_STATUS_RULE,
        goal=_goal(node),
        plans=plans,
        plans_done=sum(plan.done for plan in plans),
        plans_total=len(plans),
        blocked=verdict.column != "done" and any(mark.state == "blocked" for mark in said),
        completed=stamp[0] if stamp and verdict.column == "done" else None,
    )


def _goal(node: Node) -> str:
    for child in node.children[:10]:
        name, colon, value = words(child.content[:1000]).partition(":")
        if colon and len(name) < 20 and field_name(name) == "goal":
            return value.strip()
    return ""
