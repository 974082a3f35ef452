"""A plain roadmap's card as the board has it: in its column, with its description, links, group and tasks."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from flowboard.checklists.marks import CardMark
from flowboard.checklists.needs import is_only_needs
from flowboard.checklists.task_texts import whole_line
from flowboard.checklists.titles import tidy, title_of
from flowboard.checklists.units import unit_in
from flowboard.layouts.plain.columns import decide, describe
from flowboard.layouts.plain.descriptions import Describer, Written
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.groups import path_name
from flowboard.layouts.plain.needs import CardNeeds
from flowboard.layouts.plain.traits import NO_STATUS_RULE, TRAITS
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Evidence, ParkedPhase, Phase, Plan
from flowboard.rules.tasks import with_needs
from flowboard.text import DATE, words
from flowboard.words.languages import field_name

_WORD = re.compile(r"[^\W\d_]+")


def phase_of(card_id: str, facts: CardFacts, needs: CardNeeds, describer: Describer, path: str) -> Phase:
    """The card in its column, as yet without its group and the cards that it depends on."""
    node = facts.card.node
    said = [*facts.own, facts.section] if facts.section else facts.own
    evidence = [Evidence(file=path, line=mark.line, says=describe(mark), kind="mark") for mark in said if mark.text]
    evidence = evidence or [Evidence(file=path, line=node.line, says="It is named here, with no status mark")]
    evidence += [task.evidence(card_id, path) for task in facts.tasks]
    verdict = decide(facts.own, facts.section, facts.tasks, tuple(evidence))
    written = _written(facts, describer, needs.understood)
    plans = with_needs(card_id, _plans(card_id, facts, needs, describer, written, path), needs.of_tasks)
    stamp = DATE.search(" ".join(mark.text for mark in facts.own if mark.state == "done"))
    explained = {node.line for node in needs.understood}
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
        blocked=verdict.column != "done" and any(_blocks(mark, explained) for mark in said),
        completed=stamp[0] if stamp and verdict.column == "done" else None,
        description=written.text,
        links=written.distinct_links(),
        former_ids=facts.former_ids,
        former_title=facts.former_title,
        inner_ids=facts.inner_ids,
        uncounted=tuple(task.uncounted(card_id) for task in facts.uncounted.values()),
    )


def parked_phase(card_id: str, facts: CardFacts, reason: str, describer: Describer) -> ParkedPhase:
    """A card that is set aside. Its tasks are not counted, so they are part of its description."""
    written = _written(facts._replace(tasks=[], task_nodes=[]), describer, ())
    return ParkedPhase(
        id=card_id,
        title=facts.title,
        reason=reason,
        line=facts.card.node.line,
        description=written.text,
        links=written.distinct_links(),
        former_ids=facts.former_ids,
        former_title=facts.former_title,
    )


def _blocks(mark: CardMark, explained: Collection[int]) -> bool:
    """Whether a mark holds the card up. One such as "blocked by Kiln" does so only while Kiln does."""
    return mark.state == "blocked" and (mark.line not in explained or mark.place == "box")


def _written(facts: CardFacts, describer: Describer, understood: Collection[Node]) -> Written:
    """All that is said of a card, but for its title, its tasks, and the lines that only give its status or needs."""
    node = facts.card.node
    named = (node, *facts.card.twins)
    under = [child for each in named for child in each.children]
    status_lines = {mark.line for mark in facts.own if mark.place == "Status line" and _is_bare(mark)}
    told = {*facts.task_nodes} - facts.uncounted.keys()
    told |= {each for each in understood if is_only_needs(each.content)}
    told |= {child for child in under if child.line in status_lines and _is_one_field(child)}
    rest = "" if node in understood and is_only_needs(facts.said.rest) else facts.said.rest
    cells = [line for each in named for line in _cells(each, facts, describer)]
    mentions = [text for twin in facts.card.twins if (text := _more_than_the_title(twin, facts))]
    body = describer.of(under, told)
    links = [link for each in named for link in describer.links_in(each)]
    return Written([*filter(None, [rest]), *mentions, *cells, *body.lines], links + body.links)


def _more_than_the_title(twin: Node, facts: CardFacts) -> str:
    """What a line that names the card again calls it, if that has other words. A row's cells are told one by one."""
    said = title_of(twin, [mark for mark in facts.own if mark.line == twin.line]) if twin.kind != "row" else ""
    unit = unit_in(said)
    said = tidy(unit.title) if unit else said
    return said if _adds_words(said, facts.title) else ""


def _adds_words(text: str, title: str) -> bool:
    return not set(_WORD.findall(text.casefold())) <= set(_WORD.findall(title.casefold()))


def _is_bare(mark: CardMark) -> bool:
    return mark.state != "unknown" and len(mark.text.split()) < 4


def _is_one_field(node: Node) -> bool:
    return not node.children and node.content.count(":") + node.content.count("：") < 2


def _told_cells(row: Node, names: str, marks: list[CardMark]) -> set[int]:
    """The columns of a row that hold only its number, its status, or words of these `names`."""
    bare = (mark for mark in marks if mark.line == row.line and mark.place != "title" and _is_bare(mark))
    starts = [span.start for mark in bare for span in (mark.icon, mark.words) if span]
    told = set()
    for index, cell in enumerate(row.cells):
        is_status = any(cell.span.start <= start < cell.span.end for start in starts)
        is_its_name = cell.span == title_span(row) or (index == 0 and re.search(r"\d", cell.text))
        if is_status or (is_its_name and not _adds_words(words(cell.text), names)):
            told.add(index)
    return told


def _cells(row: Node, facts: CardFacts, describer: Describer) -> list[str]:
    unit = facts.card.unit
    names = f"{facts.title} {unit.id} {unit.name}" if unit else facts.title
    own = [index for index, cell in enumerate(row.cells) if row is facts.card.node and cell.span == title_span(row)]
    return describer.cells(row, {*own, *_told_cells(row, names, facts.own)})


def _plans(
    card_id: str, facts: CardFacts, needs: CardNeeds, describer: Describer, of_card: Written, path: str
) -> Iterator[Plan]:
    """The tasks that count. Their links are added to those of the card."""
    tasks, tops = set(facts.task_nodes), {facts.card.node, *facts.card.twins}
    groups: dict[Node | None, str | None] = {}
    for task, node in zip(facts.tasks, facts.task_nodes, strict=True):
        if not task.counts:
            continue
        if node.parent not in groups:
            groups[node.parent] = _group_of(node, tops)
        notes = describer.of(node.children, tasks)
        of_card.links.extend([*describer.links_in(node), *notes.links])
        own = "" if node.cells else whole_line(node, task.title, describer.marks.of(node))
        cells = describer.cells(node, _told_cells(node, task.title, describer.marks.of(node)))
        description = "\n".join(filter(None, [own, *cells, *notes.lines, describer.code_under(node)]))
        plan = replace(task.plan(card_id, path), group=groups[node.parent], description=description)
        if task.name in needs.beyond_card:
            plan = replace(plan, other_needs=needs.beyond_card[task.name])
        yield replace(plan, blocked=False) if node in needs.understood and node.box and node.box.sign != "!" else plan


def _group_of(task: Node, tops: Collection[Node]) -> str | None:
    holders = []
    for above in task.above():
        if above in tops:
            break
        holders.append(title_of(above, []))
    return path_name(holders[::-1])


def _goal(node: Node) -> str:
    for child in node.children[:10]:
        name, colon, value = words(child.content[:1000]).partition(":")
        if colon and len(name) < 20 and field_name(name) == "goal":
            return value.strip()
    return ""
