"""A card's marks and tasks to its column: the only place that decides, by the first rule that holds."""

from __future__ import annotations

from flowboard.checklists.marks import CardMark
from flowboard.layouts.plain.traits import NO_STATUS_RULE, OWN_STATUS_RULE, SECTION_RULE, TASKS_RULE
from flowboard.model import Column, Evidence, Verdict
from flowboard.rules.tasks import Task, by_tasks
from flowboard.words.merges import find_merge
from flowboard.words.states import column_of


def deciding_mark(own: list[CardMark]) -> CardMark | None:
    """The mark that counts. One that says more beats one that was left behind, and an empty box says nothing."""
    if own and own[0].place == "comment":
        return own[0]
    firm = [mark for mark in own if mark.state != "unknown" and not mark.soft]
    positive = [mark for mark in firm if mark.state in ("done", "doing", "parked")]
    if not positive:
        return next((mark for mark in firm if mark.state == "todo" and mark.place != "box"), None)
    first = positive[0]
    merged = (mark for mark in positive if merged_into(mark))
    finished = (mark for mark in positive if mark.state == "done" and _outweighs(mark, first))
    return next(merged, None) or next(finished, first)


def merged_into(mark: CardMark) -> str | None:
    """The number of the card that took the work over, if the mark says that one did. A tick does not alter that."""
    merge = find_merge(mark.text) if mark.state == "parked" else None
    return merge.into if merge else None


def _outweighs(finished: CardMark, first: CardMark) -> bool:
    """Whether a mark that says done wins over the first mark.

    A tick beats any other status, and Done beats Doing unless they share a line: "in progress (design done)".
    """
    if first.state == "done":
        return finished is first
    if finished.place == "box":
        return True
    return first.state == "doing" and finished.line != first.line


def decide(own: list[CardMark], section: CardMark | None, tasks: list[Task], evidence: tuple[Evidence, ...]) -> Verdict:
    """A card's column, from its own marks, the status of a heading above it, and its tasks."""
    column, rule, reason = _first_rule(own, section, tasks)
    return Verdict(column=column, rule=rule, reason=reason, evidence=evidence)


def _first_rule(own: list[CardMark], section: CardMark | None, tasks: list[Task]) -> tuple[Column, int, str]:
    """The column, the rule's number and the reason."""
    if mark := deciding_mark(own):
        return column_of(mark.state), OWN_STATUS_RULE, describe(mark)
    said = [mark for mark in own if mark.state != "unknown"]
    says_at_most_current = all(mark.soft and mark.state == "doing" for mark in said)
    if section and section.state == "done" and (says_at_most_current or section.place == "comment"):
        return "done", SECTION_RULE, describe(section)
    column, reason = by_tasks(tasks)
    if column != "todo":
        return column, TASKS_RULE, reason
    if soft := next((mark for mark in said if mark.soft), None):
        return column_of(soft.state), OWN_STATUS_RULE, describe(soft)
    if section and section.state != "done":
        return column_of(section.state), SECTION_RULE, describe(section)
    if said:
        return "todo", OWN_STATUS_RULE, describe(said[0])
    if tasks:
        return "todo", TASKS_RULE, reason
    return "todo", NO_STATUS_RULE, _why_no_status(own)


def _why_no_status(own: list[CardMark]) -> str:
    for mark in own:
        if is_unread(mark):
            return f"{describe(mark)}, which is not understood"
    return "It has no status recorded"


def is_unread(mark: CardMark) -> bool:
    """Whether it is meant as a status and is not understood."""
    return mark.state == "unknown" and bool(mark.text.strip("-—–? "))


def describe(mark: CardMark) -> str:
    """What a mark says, as a sentence about its card."""
    text = mark.text if len(mark.text) <= 60 else f"{mark.text[:59]}…"
    if mark.place == "box" and mark.state in ("done", "todo"):
        return "Its box is ticked" if mark.state == "done" else "Its box is not ticked"
    if mark.place == "comment":
        return f"A comment on line {mark.line} says “{text}”"
    if mark.place == "strike":
        return "It is struck out"
    return f"It lies under “{text}”" if mark.place == "section" else f"Its {mark.place} says “{text}”"
