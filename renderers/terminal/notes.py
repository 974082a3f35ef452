"""Notes as `stickies list` shows them: two lines each."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from flowboard.model import Phase
from renderers.text import plain
from sticky_links.portable.note import Note
from sticky_links.triggers.note import Triggered

_COLOURS = {"P1": "1;31", "P2": "33", "P3": "2"}
_DIM = "2"
_RED = "31"
_CYAN = "36"


def note_lines(note: Note, phases: Sequence[Phase], now: datetime, *, elsewhere: bool, colour: bool) -> str:
    """The Node program's two lines, with anything more at the end of the second."""

    def paint(text: str, code: str | None) -> str:
        return f"\x1b[{code}m{plain(text)}\x1b[0m" if colour and code else plain(text)

    state = note.state(now)
    marks = [f"[{', '.join(note.tags)}]"] if note.tags else []
    marks += ["(global)"] if note.is_global else ["(committed)"] if note.committed else []
    marks += ["(expired)"] if state == "stale" else ["(dismissed)"] if state == "dismissed" else []
    first = [paint(note.importance, _COLOURS.get(note.importance)), plain(f"{note.category:<10} {note.content}")]
    second = [paint(f"id: {note.id}  expires: {note.expires_at or 'never'}", _DIM)]
    if isinstance(note, Triggered):
        second.append(paint(f"when: {note.context_regex}", _CYAN))
    if note.due_at:
        late = state == "active" and note.overdue(now)
        second.append(paint(f"due: {note.due_at}{' (overdue)' if late else ''}", _RED if late else _DIM))
    if note.dismiss_reason:
        second.append(paint(f"reason: {note.dismiss_reason}", _DIM))
    if elsewhere:
        second.append(paint(f"project: {note.project_path}", _DIM))
    if phases:
        second.append(paint(f"phase: {', '.join(phase.label for phase in phases)}", _CYAN))
    return f"  {' '.join([*first, *(paint(mark, _DIM) for mark in marks)])}\n     {'  '.join(second)}"
