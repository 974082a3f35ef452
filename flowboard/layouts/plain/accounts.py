"""An account of every line of a plain roadmap: what it is to the board, or why it is left out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from flowboard.checklists.roles import is_legend_or_contents
from flowboard.checklists.titles import title_of
from flowboard.layouts.plain.cards import Within
from flowboard.layouts.plain.comments import comment
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.reasons import announces_work, open_beside_tasks, reason_for
from flowboard.layouts.plain.sections import Sections, and_above
from flowboard.layouts.plain.traits import TASKS_RULE
from flowboard.markdown.tree import Node
from flowboard.model import LeftOut, Part, Phase
from flowboard.text import shortened, words
from flowboard.words.states import State

_OPEN_BOX = re.compile(r"\[[ ~/]\]")
_BULLET = re.compile(r"\s*(?:[-+*]|\d+[.)]) (?!\[[xX]\])")
_AS_A_LIST = "If it is open work, write it as a list under a heading such as Next."
_IGNORE = f"`{comment('ignore')}`"


class Account(NamedTuple):
    """A file's lines, sorted. The `introduction` is the prose above its first card."""

    parts: list[Part]
    left_out: list[LeftOut]
    introduction: list[Node]


def footer_of(sections: Sections) -> list[Node]:
    """The text after the file's last rule, which belongs to no section."""
    last = reversed(sections.tree.nodes)
    texts = next((list(nodes) for kind, nodes in groupby(last, lambda node: node.kind) if kind == "text"), [])
    return [node for node in reversed(texts) if _is_past_its_section(node)]


def _is_past_its_section(node: Node) -> bool:
    return any(above.kind == "heading" and node.line > above.last_line for above in node.above())


def account_for(
    facts: dict[str, CardFacts], phases: Iterable[Phase], groups: dict[Node, Within], sections: Sections, path: str
) -> Account:
    """Whatever no card has is left out, so that no line can go missing."""
    clerk = _Clerk(facts, groups, sections, path)
    lines = sections.tree.lines
    clerk.account.parts.append(Part(1, len(lines) - (not lines[-1]), "file"))
    clerk.sort(sections.tree.root)
    left_out = [*clerk.account.left_out, *clerk.footer(), *clerk.uncounted_tasks(), *clerk.hidden_lines()]
    left_out += clerk.work_under_finished_cards(phases)
    return clerk.account._replace(left_out=sorted(left_out, key=lambda part: part.line))


class _Clerk:
    def __init__(self, facts: dict[str, CardFacts], groups: dict[Node, Within], sections: Sections, path: str) -> None:
        self._facts, self._groups, self._sections, self._path = facts, groups, sections, path
        self._tree = sections.tree
        self._cards = {each.card.node: card_id for card_id, each in facts.items()}
        self._twins = {twin: card_id for card_id, each in facts.items() for twin in each.card.twins}
        statuses = [node for node in groups if sections.kind(node) == "status"]
        self._holders = and_above([*self._cards, *self._twins, *statuses, sections.title or self._tree.root])
        self._with_cards = and_above([*self._cards, *self._twins])
        self._footer = footer_of(sections)
        self._in_footer = set(self._footer)
        self._first_card = min((node.line for node in self._cards), default=len(self._tree.lines) + 1)
        self.account = Account([], [], [])

    def sort(self, section: Node) -> None:
        """Account for all that lies directly under a section which is no card."""
        children = [node for node in section.children if node not in self._in_footer]
        for kind, nodes in groupby(children, self._run_of):
            if kind:
                self._sort_run(list(nodes), section)
                continue
            for node in nodes:
                self._sort_one(node)

    def _run_of(self, node: Node) -> str | None:
        """Neighbours of one kind are left out together. None for a node that is accounted for by itself."""
        is_alone = node in self._holders or node.kind in ("heading", "label") or self._sections.comments.of(node).ignore
        if is_alone:
            return None
        return "legend" if is_legend_or_contents(node, self._sections.marks) else node.kind

    def _sort_one(self, node: Node) -> None:
        if node in self._cards or node in self._twins:
            card = self._cards.get(node) or self._twins[node]
            self.account.parts.append(
                Part(node.line, node.last_line, "card" if node in self._cards else "mention", card)
            )
            self._sort_inside_card(node)
        elif node in self._holders and not self._sections.comments.ignored_by(node):
            self.account.parts.append(Part(node.line, node.last_line, "heading"))
            if self._sections.is_sentence(node):
                self.account.left_out.append(self._part(node.line, node.line, _name(node), "It leads in to a list"))
            self.sort(node)
        elif node.kind == "label" and not node.children and node.parent:
            self._sort_run([node], node.parent)
        else:
            self._leave_out([node], node)

    def _sort_inside_card(self, above: Node) -> None:
        for node in above.children:
            is_apart = node in self._cards or node in self._twins or node in self._groups
            if is_apart or self._sections.comments.of(node).ignore:
                self._sort_one(node)
            else:
                self._sort_inside_card(node)

    def _sort_run(self, nodes: list[Node], section: Node) -> None:
        first = nodes[0]
        is_prose = first.kind in ("text", "label") and not is_legend_or_contents(first, self._sections.marks)
        is_at_top = section in self._sections.top and first.line < self._first_card
        is_ignored = self._sections.comments.ignored_by(section)
        if is_prose and is_at_top and not (is_ignored or any(map(announces_work, nodes))):
            self.account.introduction.extend(nodes)
            self.account.parts.append(Part(first.line, nodes[-1].last_line, "note"))
        elif any(re.search(r"\w", _without_tags(node.content)) for top in nodes for node in (top, *top.below())):
            self._leave_out(nodes, section)

    def _leave_out(self, nodes: list[Node], section: Node) -> None:
        has_cards = nodes[0] is not section and (section in self._with_cards or section in self._sections.top)
        reason, may_be_open = reason_for(nodes, section, self._status_at(section), has_cards, self._sections)
        named = section if self._sections.is_named(section) else nodes[0]
        fix = self._fix(nodes, section) if may_be_open else ""
        self.account.left_out.append(self._part(nodes[0].line, nodes[-1].last_line, _name(named), reason, fix))

    def _status_at(self, section: Node) -> State | None:
        within = next((self._groups[above] for above in (section, *section.above()) if above in self._groups), None)
        return within.status.state if within and within.status else None

    def _fix(self, nodes: list[Node], section: Node) -> str:
        kinds = {node.kind for top in nodes for node in (top, *top.below()) if self._sections.is_entry(node)}
        setting = next((cut for kind, cut in (("item", "cards=items"), ("row", "cards=rows")) if kind in kinds), None)
        heading = next(above for above in (section, *section.above()) if above.kind in ("heading", "root"))
        if not setting and nodes[0] is not section:
            return _AS_A_LIST
        if heading in self._with_cards or heading.kind == "root":
            return (
                f"Give it a heading of its own, with `{comment(setting or 'cards=headings')}` or {_IGNORE} under that."
            )
        return f"Put `{comment(setting or 'cards=headings')}` under line {heading.line} to show it, or {_IGNORE}."

    def _part(self, line: int, end_line: int, title: str, reason: str, fix: str = "") -> LeftOut:
        """A part with a `fix` is one that may be open."""
        return LeftOut(
            file=self._path,
            line=line,
            end_line=max(line, end_line),
            title=shortened(title, 80),
            reason=reason,
            may_be_open=bool(fix),
            fix=fix,
        )

    def footer(self) -> Iterator[LeftOut]:
        if footer := self._footer:
            fix = _AS_A_LIST if any(map(announces_work, footer)) else ""
            yield self._part(footer[0].line, footer[-1].last_line, _name(footer[0]), "It is the file's footer", fix)

    def work_under_finished_cards(self, phases: Iterable[Phase]) -> Iterator[LeftOut]:
        """It is in the card's description, but no count has it."""
        for phase in (phase for phase in phases if phase.column == "done"):
            each, is_marked_done = self._facts[phase.id], phase.verdict.rule != TASKS_RULE
            told = {*each.task_nodes, *self._in_footer}
            for node in open_beside_tasks(each.card.node, told, is_marked_done, self._sections):
                if node not in self._holders:
                    reason = f"It has no box, so it is no task of “{shortened(phase.label, 60)}”, which is Done"
                    fix = f"If it is open work, give it a box. If not, put {_IGNORE} after it."
                    yield self._part(node.line, node.last_line, _name(node), reason, fix)

    def uncounted_tasks(self) -> Iterator[LeftOut]:
        for each in self._facts.values():
            for node, task in each.uncounted.items():
                why = "optional" if task.optional else "set aside"
                yield self._part(node.line, node.last_line, _name(node), f"This task is {why}, and is not counted")

    def hidden_lines(self) -> Iterator[LeftOut]:
        """What Markdown takes for code, where no section has it or it looks like a list that was indented too far."""
        tree = self._tree
        for first in tree.unclosed:
            title = tree.lines[first - 1].strip()
            yield self._part(first, tree.trimmed(first, len(tree.lines)), title, "It is never closed", "Close it.")
        spans = [(part.line, part.end_line) for part in self.account.parts if part.role in ("card", "mention")]
        spans += [(part.line, part.end_line) for part in self.account.left_out]
        covered = {number for first, last in spans for number in range(first, last + 1)} if tree.code else set()
        for first, last in _runs(sorted(tree.code)):
            lines = tree.lines[first - 1 : last]
            title = next((line.strip() for line in lines if re.search(r"\w", line)), "")
            is_indented = tree.kinds[first - 1] == "indented"
            has_box = any(map(_OPEN_BOX.search, filter(_BULLET.match, lines)))
            if first in tree.unclosed or (first in covered and not (has_box and is_indented)):
                continue
            may_be_open = has_box or (is_indented and any(map(_BULLET.match, lines)))
            fix = "If it is work, take it out of the code block." if may_be_open else ""
            yield self._part(first, tree.trimmed(first, last), title, "Markdown reads it as code", fix)


def _name(node: Node) -> str:
    return title_of(node, []) or words(node.content[:200])


def _without_tags(text: str) -> str:
    return re.sub(r"<[^<>]{0,500}>", "", text) if "<" in text else text


def _runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        found = [number for _, number in run]
        yield found[0], found[-1]
