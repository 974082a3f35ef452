"""The board as a Discord card: progress and counts, then Needs you, Changed, Doing and Next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from flowboard.history.changes import Change
from flowboard.model import COLUMN_NAMES, Column, Phase
from renderers.discord.message import FIELD, Embed, Payload, listed, payload, text
from renderers.needs import Need
from renderers.text import fit, plain
from renderers.view import View
from renderers.wording.cards import item_lines, label
from renderers.wording.changes import what_happened

GRAPH_FILE = "graph.png"

_Item = TypeVar("_Item")
_COLUMN_MARKS: dict[Column, str] = {"doing": "▶", "todo": "☐", "done": "✓"}
_NEEDS_YOU, _MOVING, _FINISHED = 0xD9A441, 0x0B62D0, 0x1F9246
_MOST_ENTRIES = 10
_MOST_NEXT = 5
_MOST_QUOTES = 2


def board_card(view: View, changes: Sequence[Change] = (), *, graph: bool = False) -> Payload:
    """The board as a message of one embed.

    It has four fields at most, so it is within Discord's total limit whenever each is within its own.
    """
    counts = (f"{mark} {len(view.board.column(name))} {COLUMN_NAMES[name]}" for name, mark in _COLUMN_MARKS.items())
    milestone = text(view.board.milestone.id, 40) if view.board.milestone else ""
    name = f"{text(view.board.title, 200)} {milestone}".strip() or text(view.title, 200)
    upcoming = [step.phase for step in view.agenda.ready]
    fields = [
        *_field("Needs you", view.needs, _attention),
        *_field("Changed", _by_phase(changes), _change),
        *_field("Doing", view.board.column("doing"), lambda phase: _card(view, phase)),
        *_field("Next", upcoming, lambda phase: _card(view, phase), _MOST_NEXT),
    ]
    standing = f"`{view.progress.bar()}` {view.progress.text}\n{' · '.join(counts)}"
    embed: Embed = {
        "title": f"{name} · {view.progress.percent}%" if view.phases else name,
        "description": text(view.why_empty, 300) if view.why_empty else standing,
        "color": _colour(view),
        "fields": fields,
    }
    if view.agenda.command:
        embed["footer"] = {"text": f"Run next: {plain(view.agenda.command)[:200]}"}  # A footer shows no markup.
    elif view.next_task:
        embed["footer"] = {"text": f"Next task: {view.next_task[:200]}"}
    if graph:
        embed["image"] = {"url": f"attachment://{GRAPH_FILE}"}
    # An edit keeps only the files that it lists, so the list is sent even when it is empty.
    return {**payload([embed]), "attachments": [{"id": 0, "filename": GRAPH_FILE}] if graph else []}


def _colour(view: View) -> int:
    if view.needs:
        return _NEEDS_YOU
    return _FINISHED if view.progress.percent == 100 else _MOVING


def _field(name: str, items: Sequence[_Item], entry: Callable[[_Item], str], most: int = _MOST_ENTRIES) -> list[Embed]:
    return [{"name": name, "value": listed(map(entry, items), len(items), most=most, room=FIELD)}] if items else []


def _name(phase: Phase) -> str:
    return f"**{text(label(phase, 60), 140)}**"


def _attention(item: Need) -> str:
    subject = f"{_name(item.phase)}: " if item.phase else ""
    heading = f"{item.mark} {subject}{text(item.why, 240)}"
    checks = item_lines(item.checks, _MOST_QUOTES, 100) if item.checks else []
    return "\n".join([heading, *(f"> {text(line, 200)}" for line in checks)])


def _by_phase(changes: Sequence[Change]) -> list[list[Change]]:
    """Each phase's changes together. Phases that changed column come first, so a full list keeps those."""
    groups: dict[tuple[str, str], list[Change]] = {}
    for change in sorted(changes, key=lambda change: change.kind != "moved"):
        groups.setdefault((change.phase.id, change.phase.title), []).append(change)
    return list(groups.values())


def _change(group: list[Change]) -> str:
    return f"{_name(group[0].phase)}: {text(' · '.join(map(what_happened, group)), 240)}"


def _card(view: View, phase: Phase) -> str:
    quotes = [quote for note in view.notes(phase) if note.category != "blocker" and (quote := view.quote(note))]
    details = text(" · ".join(detail.with_icon for detail in view.details(phase)), 300)
    heading = f"{_name(phase)} · {details}" if details else _name(phase)
    return "\n".join([heading, *(f"> {text(fit(quote, 100), 200)}" for quote in quotes[:_MOST_QUOTES])])
