"""Notes as `stickies list` shows them: two lines each."""

from __future__ import annotations

import re
from datetime import datetime

from renderers.text import plain
from renderers.wording.cards import plan_label
from renderers.wording.durations import due, time_left
from sticky_links.links import Links
from sticky_links.portable.note import Note
from sticky_links.triggers.note import Triggered

_COLOURS = {"P1": "1;31", "P2": "33", "P3": "2"}
_DIM = "2"
_RED = "31"
_CYAN = "36"


def note_lines(note: Note, links: Links, now: datetime, *, elsewhere: bool, colour: bool, exact: bool) -> str:
    """A note in two lines. The `exact` form is the Node program's, with anything more at the end of the second."""

    def paint(text: str, code: str | None) -> str:
        return f"\x1b[{code}m{plain(text)}\x1b[0m" if colour and code else plain(text)

    state = note.state(now)

    first = [paint(note.importance, _COLOURS.get(note.importance)), plain(f"{note.category:<10} {note.content}")]
    first += [paint(mark, _DIM) for mark in _marks(note, state)]
    known_by = f"id: {note.id}  expires: {note.expires_at or 'never'}" if exact else _in_words(note, state, now)
    second = [paint(known_by, _DIM)]
    if isinstance(note, Triggered):
        second.append(paint(f"when: {note.context_regex}", _CYAN))
    if note.due_at:
        is_late = state == "active" and note.overdue(now)
        when = f"due: {note.due_at} (overdue)" if is_late else f"due: {note.due_at}"
        if not exact:
            when = due(note.due_at, now) if state == "active" else f"due: {note.due_at[:10]}"
        second.append(paint(when, _RED if is_late else _DIM))
    if note.dismiss_reason:
        second.append(paint(f"reason: {note.dismiss_reason}", _DIM))
    if elsewhere:
        second.append(paint(f"project: {note.project_path}", _DIM))
    if phases := links.phases(note.id):
        second.append(paint(f"phase: {', '.join(phase.label for phase in phases)}", _CYAN))
    if tasks := links.tasks(note.id):
        second.append(paint(f"{phases[0].traits.nouns.plan}: {', '.join(map(plan_label, tasks))}", _CYAN))
    return f"  {' '.join(first)}\n     {'  '.join(second)}"


def _in_words(note: Note, state: str, now: datetime) -> str:
    """The start of its id, which every command takes, and how long an open note lasts."""
    name = f"id: {note.id[:8] if re.match(r'[0-9a-f]{8}-', note.id) else note.id}"
    if state != "active" or not note.expires_at:
        return name
    return f"{name}  expires in {time_left(note.expires_at, now)}"


def _marks(note: Note, state: str) -> list[str]:
    """What follows a note's text: its tags, where it is kept, and whether it is closed."""
    marks = []
    if note.tags:
        marks.append(f"[{', '.join(note.tags)}]")
    if note.is_global:
        marks.append("(global)")
    elif note.committed:
        marks.append("(committed)")
    if state == "stale":
        marks.append("(expired)")
    elif state == "dismissed":
        marks.append("(dismissed)")
    return marks
