"""A line of the inbox: an item of the planning files or a note, with what the clock and git add to it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from flowboard.items import OpenItem, digest
from flowboard.model import Phase

if TYPE_CHECKING:
    from sticky_links.portable.note import Note

# What can wait is folded away once it has waited this long.
OLD = timedelta(days=30)


class Past(NamedTuple):
    """Since when an item has waited, in seconds since the epoch, and the later work that seems to have `settled` it."""

    since: int
    settled: str = ""


class Present(NamedTuple):
    """What only a private, live surface knows: the time, the notes for every project, and the items' pasts by id.

    `unread` says why some notes could not be read.
    """

    now: datetime
    everyones: Sequence[Note]
    pasts: Callable[[Sequence[OpenItem]], Mapping[str, Past]]
    unread: Sequence[str] = ()


class InboxLine(NamedTuple):
    """Something in the inbox, with the command that deals with it.

    A note has its `due` date once that day has come. A snoozed item `wakes`, and a dated one has its `past`.
    """

    item: OpenItem
    command: str | None
    note: Note | None = None
    due: datetime | None = None
    wakes: int | None = None
    past: Past | None = None

    @property
    def is_pressing(self) -> bool:
        return self.item.is_pressing or self.due is not None

    def is_old(self, now: datetime) -> bool:
        """Whether it can wait, and has done so for long."""
        return bool(self.past and not self.is_pressing and now.timestamp() - self.past.since > OLD.total_seconds())


def note_line(note: Note, phase: Phase | None, text: str, now: datetime | None) -> InboxLine | None:
    """The line of a blocker, or of any note whose day has come. Other notes have none."""
    due = due_by(note, now) if now else None
    if note.category != "blocker" and not due:
        return None
    item = OpenItem(
        kind="blocker" if note.category == "blocker" else "todo",
        text=text,
        file="",
        phase=phase.id if phase else None,
        actions=("close",),
        key=f"note {note.id}",
        own_id=note.id[:8] if re.match(r"[0-9a-f]{8}-", note.id) else "",
        rest=digest(f"{note.content} {note.due_at} {note.importance}"),
    )
    return InboxLine(item, f"stickies dismiss {note.id[:8]}", note, due)


def due_by(note: Note, now: datetime) -> datetime | None:
    """When a note is due, if that is today or earlier."""
    tomorrow = datetime.combine(now.astimezone().date() + timedelta(days=1), datetime.min.time()).astimezone()
    due = datetime.fromisoformat(note.due_at) if note.due_at else None
    return due if due and due < tomorrow else None
