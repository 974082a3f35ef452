"""A card's marks and tasks to its column: the only place that decides, by the first rule that holds."""

from __future__ import annotations

from flowboard.checklists.marks import Mark
from flowboard.checklists.tasks import Task
from flowboard.model import Column, Evidence, Verdict
from flowboard.words.statuses import State

NO_STATUS_RULE = 14
_COLUMNS: dict[State, Column] = {"done": "done", "doing": "doing"}


def column_of(state: State) -> Column:
    return _COLUMNS.get(state, "todo")


def by_tasks(tasks: list[Task]) -> tuple[Column, str]:
    """The column that tasks give, and why."""
    counted = [task for task in tasks if task.counts]
    done = sum(task.state == "done" for task in counted)
    if done and done == len(counted):
        return "done", "All its tasks are done"
    if done:
        return "doing", f"{done} of its {len(counted)} tasks {'is' if done == 1 else 'are'} done"
    if any(task.state == "doing" for task in counted):
        return "doing", "One of its tasks is in progress"
    return "todo", "None of its tasks is done" if counted else "It has no tasks"


def deciding_mark(own: list[Mark]) -> Mark | None:
    """The mark that counts: one that says more beats one that was left at To-Do, and an empty box says nothing."""
    firm = [mark for mark in own if mark.state != "unknown" and not mark.soft]
    positive = (mark for mark in firm if mark.state in ("done", "doing", "parked"))
    return next(positive, next((mark for mark in firm if mark.place != "box" and mark.state == "todo"), None))


def decide(own: list[Mark], section: Mark | None, tasks: list[Task], evidence: tuple[Evidence, ...]) -> Verdict:
    """A card's column, from its own marks, the status of a heading above it, and its tasks."""
    column, rule, reason = _first_rule(own, section, tasks)
    return Verdict(column=column, rule=rule, reason=reason, evidence=evidence)


def _first_rule(own: list[Mark], section: Mark | None, tasks: list[Task]) -> tuple[Column, int, str]:
    if mark := deciding_mark(own):
        return column_of(mark.state), 11, describe(mark)
    said = [mark for mark in own if mark.state != "unknown"]
    if section and section.state == "done" and all(mark.soft and mark.state == "doing" for mark in said):
        return "done", 13, describe(section)
    column, reason = by_tasks(tasks)
    if column != "todo":
        return column, 12, reason
    if soft := next((mark for mark in said if mark.soft), None):
        return column_of(soft.state), 11, describe(soft)
    if section and section.state != "done":
        return column_of(section.state), 13, describe(section)
    if said:
        return "todo", 11, describe(said[0])
    if tasks:
        return "todo", 12, reason
    unread = next((mark for mark in own if is_unread(mark)), None)
    return (
        "todo",
        NO_STATUS_RULE,
        f"{describe(unread)}, which is not understood" if unread else "It has no status recorded",
    )


def is_unread(mark: Mark) -> bool:
    """Whether it is meant as a status and is not understood."""
    return mark.state == "unknown" and bool(mark.text.strip("-—–? "))


def describe(mark: Mark) -> str:
    """What a mark says, as a sentence about its card."""
    text = mark.text if len(mark.text) <= 60 else f"{mark.text[:59]}…"
    if mark.place == "box" and mark.state in ("done", "todo"):
        return "Its box is ticked" if mark.state == "done" else "Its box is not ticked"
    if mark.place == "strike":
        return "It is struck out"
    return f"It lies under “{text}”" if mark.place == "section" else f"Its {mark.place} says “{text}”"
