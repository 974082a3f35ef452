"""Notes as Discord messages: the open list, additions and dismissals, and a session's report."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime

from renderers.discord.message import ALL_EMBEDS, DESCRIPTION, MOST_EMBEDS, TITLE, Embed, Payload, listed, payload, text
from renderers.text import counted
from sticky_links.portable.note import Note
from sticky_links.portable.paths import normal_path
from sticky_links.portable.rules import units
from sticky_links.portable.times import moment_of

COLOURS = {"P1": 0xE5534B, "P2": 0xD9A441, "P3": 0x8B949E}

_MOST_PER_IMPORTANCE = 15
_MOST_REPORTED = 12
# What a long list leaves for each list after it: room for a title and at least one entry.
_RESERVED = 800


def open_notes(notes: Sequence[Note], project: str, now: datetime, *, everywhere: bool = False) -> Payload:
    """The post of the open notes, with one list for each importance."""

    def entry(note: Note) -> str:
        place = [text(place_name(note.project_path), 60)] if everywhere or note.is_global else []
        return " · ".join([_entry(note), *_due(note, now), *place])

    groups = [
        (name, colour, [note for note in notes if (note.importance if note.importance in COLOURS else "P3") == name])
        for name, colour in COLOURS.items()
    ]
    heading = f"🟨 **{text(project, 200)}** · {counted(len(notes), 'open note') if notes else 'no open notes'}"
    return payload(_lists(groups, entry, _MOST_PER_IMPORTANCE), heading)


def session_report(added: Sequence[Note], dismissed: Sequence[Note], project: str) -> Payload:
    """The post about the notes that a session added and dismissed."""
    groups = [("Added", COLOURS["P2"], added), ("Dismissed", COLOURS["P3"], dismissed)]
    lists = _lists(groups, lambda note: _entry(note, importance=True), _MOST_REPORTED)
    return payload(lists, f"🟨 **{text(project, 200)}** · session ended")


def note_events(event: str, notes: Sequence[Note], now: datetime) -> Payload:
    """An embed for each note that was `added` or `dismissed`."""
    shown, more = notes[:MOST_EMBEDS], len(notes) - MOST_EMBEDS
    embeds = [_event(event, note, now, ALL_EMBEDS // len(shown)) for note in shown]
    return payload(embeds, f"+{more:,} more {event}" if more > 0 else "")


def greeting() -> Payload:
    """The post that tries a webhook."""
    return payload([], "🟨 Stickies can post here.")


def place_name(folder: str | None) -> str:
    """A project's name, which is all that a post tells of its folder."""
    return "global" if folder is None else normal_path(folder).rpartition("/")[2] or "project"


def _lists(groups: Sequence[tuple[str, int, Sequence[Note]]], entry: Callable[[Note], str], most: int) -> list[Embed]:
    filled = [group for group in groups if group[2]]
    embeds, left = [], ALL_EMBEDS
    for position, (name, colour, notes) in enumerate(filled, 1):
        title = f"{name} ({len(notes):,})"
        room = min(DESCRIPTION, left - units(title) - _RESERVED * (len(filled) - position))
        description = listed(map(entry, notes), len(notes), most=most, room=room)
        embeds.append({"title": title, "description": description, "color": colour})
        left -= units(title + description)
    return embeds


def _entry(note: Note, *, importance: bool = False) -> str:
    kind = f"{note.importance} {note.category}" if importance else note.category
    return f"**{text(str(kind), 20)}** {text(note.content, 300)}{_tags(note)}"


def _event(event: str, note: Note, now: datetime, room: int) -> Embed:
    title = text(
        f"{event.capitalize()} · {note.importance} {note.category} · {place_name(note.project_path)}", TITLE // 2
    )
    reason = [f"Reason: {text(note.dismiss_reason, room // 4)}"] if note.dismiss_reason else []
    after = "\n".join([_tags(note), *(reason if event == "dismissed" else _due(note, now))])
    return {
        "title": title,
        "description": text(note.content, min(DESCRIPTION, room) - units(title + after)) + after,
        "color": COLOURS.get(note.importance if event == "added" else "P3", COLOURS["P3"]),
    }


def _tags(note: Note) -> str:
    return f" ({text(', '.join(note.tags), 80)})" if note.tags else ""


def _due(note: Note, now: datetime) -> list[str]:
    """The due date as a timestamp, which Discord shows as "in 2 hours" or "3 days ago" and keeps current."""
    if not note.due_at:
        return []
    return [f"⏰ {'was ' if note.overdue(now) else ''}due <t:{int(moment_of(note.due_at).timestamp())}:R>"]
