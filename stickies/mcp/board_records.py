"""The board as the `board` tools give it: the keys of `board --json`, leaving out what is empty."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from flowboard.model import Column, Phase, Problem
from renderers.inbox import InboxLine
from renderers.text import fit, plain
from renderers.view import View
from renderers.wording.cards import LONGEST_TITLE, item_text
from renderers.wording.descriptions import opening
from renderers.wording.links import place_of
from stickies.mcp.results import fitting
from sticky_links.portable.note import Note

# A phase, a step and a list each have their own room, so that one huge phase cannot crowd out the others.
PART_BYTES = 6_000
MOST = 20
_LONGEST_LINE = 600
_WHOLE_BYTES = 2_900


class Card(TypedDict):
    id: str
    title: str
    column: Column
    plans_done: int
    plans_total: int
    blocked: NotRequired[bool]
    waiting_on: NotRequired[list[str]]
    stage: NotRequired[str]
    needs_you: NotRequired[str]
    note_count: NotRequired[int]
    group: NotRequired[str]
    description: NotRequired[str]
    links: NotRequired[list[str]]


class LinkedNote(TypedDict):
    id: str
    category: str
    importance: str
    content: str
    tasks: NotRequired[list[str]]


class Waiting(TypedDict):
    kind: str
    phase: str | None
    text: str
    at: str | None
    command: str | None


def waiting(entry: InboxLine) -> Waiting:
    """Something in the inbox. `at` is its file and line."""
    item = entry.item
    at = line(f"{item.file}:{item.line}") if item.file else None
    return Waiting(kind=item.kind, phase=item.phase, text=line(item_text(item)), at=at, command=entry.command)


def card(view: View, phase: Phase) -> Card:
    """A phase in brief."""
    record = Card(
        id=phase.id,
        title=fit(plain(phase.title), LONGEST_TITLE),
        column=phase.column,
        plans_done=phase.plans_done,
        plans_total=phase.plans_total,
    )
    if phase.stage and phase.column != "done":
        record["stage"] = phase.stage
    if phase.blocked:
        record["blocked"] = True
    if phase.waiting_on:
        record["waiting_on"] = list(phase.waiting_on[:MOST])
    if phase.needs_you:
        record["needs_you"] = line(phase.needs_you)
    if notes := view.notes(phase):
        record["note_count"] = len(notes)
    if phase.group:
        record["group"] = line(phase.group)
    if phase.description:
        record["description"] = opening(phase.description)
    if phase.links:
        record["links"] = lines([place_of(link, phase.file) for link in phase.links], PART_BYTES // 4)
    return record


def whole_card(view: View, phase: Phase) -> Card:
    """The same with all of its description, as far as there is room."""
    record = card(view, phase)
    if phase.description:
        record["description"] = paragraphs(phase.description)
    return record


def linked_note(view: View, phase: Phase, note: Note) -> LinkedNote:
    """One of a phase's notes, with its text and the tasks that it is on."""
    record = LinkedNote(id=note.id, category=note.category, importance=note.importance, content=view.quote(note) or "")
    if tasks := view.tasks_with(phase, note):
        record["tasks"] = [line(task.id) for task in tasks[:MOST]]
    return record


def problem_lines(problems: Iterable[Problem]) -> list[str]:
    """Each problem with its place and its fix."""
    return [f"{problem.file}:{problem.line}: {problem.message}. {problem.fix}".rstrip() for problem in problems]


def line(text: str) -> str:
    """The text on one line of limited length."""
    return fit(plain(text), _LONGEST_LINE)


def whole(text: str) -> str:
    """The text on one line, cut only where it is far longer than a task's words are."""
    data = plain(text).encode()
    return data[:_WHOLE_BYTES].decode(errors="ignore") + ("…" if data[_WHOLE_BYTES:] else "")


def lines(texts: list[str], room: int = PART_BYTES, cut: Callable[[str], str] = line) -> list[str]:
    """The first texts that fit, and then a count of the others."""
    kept = fitting(map(cut, texts), room)
    return kept + ([f"… and {len(texts) - len(kept)} more"] if len(kept) < len(texts) else [])


def paragraphs(text: str, room: int = PART_BYTES) -> str:
    """The first lines of a description that fit, and then an ellipsis."""
    rows = fitting(map(whole, text.split("\n")), room)
    return "\n".join([*rows, "…"] if len(rows) <= text.count("\n") else rows)
