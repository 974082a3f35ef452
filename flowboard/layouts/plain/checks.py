"""What is wrong with a plain roadmap's cards: a status that is not understood, and marks that disagree."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard.checklists.marks import CardMark
from flowboard.checklists.units import BARE, DATE, VERSION
from flowboard.layouts.plain.columns import deciding_mark, describe, is_unread
from flowboard.layouts.plain.facts import CardFacts
from flowboard.markdown.tree import Node
from flowboard.model import COLUMN_NAMES, Phase, Problem
from flowboard.rules.numbers import number_used_twice
from flowboard.words.states import contradicts

_TICK_AT_AN_END = re.compile(r"^✅|✅\W{0,4}$")


def card_problems(phase: Phase, facts: CardFacts) -> Iterator[Problem]:
    """The faults in one card's marks, and where its tasks disagree with its column."""
    own, node = facts.own, facts.card.node
    deciding = deciding_mark(own)
    column = COLUMN_NAMES[phase.column]

    def problem(line: int, message: str, fix: str) -> Problem:
        return Problem(file=phase.file, line=line, message=message, fix=fix, phase=phase.id)

    if deciding and deciding.place == "comment":
        return
    for mark in own:
        if is_unread(mark):
            message = f"The status of {phase.label}, “{mark.text[:60]}”, is not understood"
            yield problem(mark.line, message, "Begin it with Planned, In progress or Done.")
        elif deciding and _contradicts(mark, deciding, phase):
            says = describe(mark)
            message = f"{phase.label} is {column} by line {deciding.line}, but {says[0].lower()}{says[1:]}"
            yield problem(mark.line, message, f"Make them agree: `stickies move {phase.id} {phase.column}`.")
    if node.box and phase.column != "done" and _TICK_AT_AN_END.search(node.content):
        message = f"{phase.label} is {column}, since its box is empty, but it has a ✅"
        yield problem(phase.line, message, f"If it is finished, run `stickies tick {phase.id}`.")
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


def numbers_used_twice(phases: tuple[Phase, ...], facts: dict[str, CardFacts]) -> Iterator[Problem]:
    """The cards that share a number under one heading. A date or a version may rightly have several."""
    firsts: dict[tuple[Node | None, tuple[str, str]], Phase] = {}
    for phase in phases:
        card = facts[phase.id].card
        if card.unit and card.unit.family not in (DATE, VERSION, BARE):
            first = firsts.setdefault((card.node.parent, card.unit.key), phase)
            if first is not phase:
                yield number_used_twice(first, card.unit.id, phase.title, phase.line)
