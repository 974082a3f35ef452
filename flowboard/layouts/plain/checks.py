"""What is wrong with a plain roadmap: a status that is not understood, marks that disagree, work outside the cards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator

from flowboard.checklists.marks import CardMark, Marks
from flowboard.checklists.roles import is_criterion, is_legend_or_contents, section_of, set_aside_by
from flowboard.checklists.titles import title_of
from flowboard.layouts.plain.columns import deciding_mark, describe, is_unread
from flowboard.markdown.tree import Node, Tree
from flowboard.model import COLUMN_NAMES, Phase, Problem
from flowboard.words.states import contradicts


def card_problems(phase: Phase, own: list[CardMark]) -> Iterator[Problem]:
    """The faults in one card's marks, and where its tasks disagree with its column."""
    deciding = deciding_mark(own)
    column = COLUMN_NAMES[phase.column]

    def problem(line: int, message: str, fix: str) -> Problem:
        return Problem(file=phase.file, line=line, message=message, fix=fix, phase=phase.id)

    for mark in own:
        if is_unread(mark):
            message = f"The status of {phase.label}, “{mark.text[:60]}”, is not understood"
            yield problem(mark.line, message, "Begin it with Planned, In progress or Done.")
        elif deciding and _contradicts(mark, deciding, phase):
            says = describe(mark)
            message = f"{phase.label} is {column} by line {deciding.line}, but {says[0].lower()}{says[1:]}"
            yield problem(mark.line, message, f"Make them agree: `stickies move {phase.id} {phase.column}`.")
    left = phase.plans_total - phase.plans_done
    by_tasks = "doing" if left else "done"
    if phase.column == "done" and left:
        message = f"{phase.label} is Done, but {left} of its tasks {'is' if left == 1 else 'are'} open"
        yield problem(phase.line, message, "Tick what is finished, and move the rest to another card.")
    elif phase.plans_done and phase.column != by_tasks:
        message = f"{phase.label} is {column}, but {phase.plans_done} of its {phase.plans_total} tasks are done"
        yield problem(phase.line, message, f"Run `stickies move {phase.id} {by_tasks}`.")


def _contradicts(mark: CardMark, deciding: CardMark, phase: Phase) -> bool:
    """Whether a mark tells of another column. Statuses in one title are about its parts, so do not contradict it."""
    if mark.line == deciding.line and (deciding.place != "box" or mark.soft):
        return False
    return contradicts(mark.state, phase.column, is_box=mark.place == "box")


def work_outside(tree: Tree, marks: Marks, owned: Collection[Node], path: str) -> Iterator[Problem]:
    """One warning for each section that holds marked work which no card counts."""
    by_section: dict[Node, list[Node]] = defaultdict(list)
    for node in tree.nodes:
        if _is_stray_work(node, marks, owned):
            by_section[section_of(node)].append(node)
    for section, stray in by_section.items():
        under = f" under “{title_of(section, [])[:60]}”" if section.kind == "heading" else ""
        subject = f"1 marked item{under} is" if len(stray) == 1 else f"{len(stray)} marked items{under} are"
        message = f"{subject} on no card, and not counted"
        yield Problem(file=path, line=stray[0].line, message=message, fix="To count them, move them under a card.")


def _is_stray_work(node: Node, marks: Marks, owned: Collection[Node]) -> bool:
    if node.kind not in ("item", "row") or any(above in owned for above in (node, *node.above())):
        return False
    is_marked = node.box or (marks.state(node) in ("done", "doing") and not is_criterion(node))
    return bool(is_marked) and not is_legend_or_contents(node, marks) and not set_aside_by(node)
