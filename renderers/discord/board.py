"""The board as a Discord card: progress and counts, then Needs you, Changed, Doing and Next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from flowboard.history.changes import Change
from flowboard.model import COLUMN_NAMES, Column, Phase
from renderers.discord.message import FIELD, Embed, Payload, are_whole, link, listed, payload, text
from renderers.needs import Need
from renderers.text import fit, plain
from renderers.view import View
from renderers.wording.cards import item_lines, label, plan_label
from renderers.wording.changes import what_happened
from renderers.wording.descriptions import opening
from renderers.wording.left_out import open_line
from renderers.wording.links import address, is_web, name_of

GRAPH_FILE, PICTURE_FILE = "graph.png", "board.png"

_Item = TypeVar("_Item")
_COLUMN_MARKS: dict[Column, str] = {"doing": "▶", "todo": "☐", "done": "✓"}
_NEEDS_YOU, _MOVING, _FINISHED = 0xD9A441, 0x0B62D0, 0x1F9246
_MOST_ENTRIES = 10
_MOST_NEXT = 5
_MOST_QUOTES = 2
_MOST_LINKS = 2
_LONGEST_URL = 200


def board_card(view: View, changes: Sequence[Change] = (), *, images: Sequence[str] = ()) -> Payload:
    """The board as a message of one embed, which shows the first of the attached `images`. Others get their own.

    It has four fields at most, so it is within Discord's total limit whenever each is within its own.
    """
    counts = (f"{mark} {len(view.board.column(name))} {COLUMN_NAMES[name]}" for name, mark in _COLUMN_MARKS.items())
    milestone = text(view.board.milestone.id, 40) if view.board.milestone else ""
    name = f"{text(view.board.title, 200)} {milestone}".strip() or text(view.title, 200)
    upcoming = [step.phase for step in view.agenda.ready]
    fields = [
        *_field("Needs you", view.needs, _attention),
        *_field("Changed", _by_phase(changes), _change),
        *_cards(view, "Doing", view.board.column("doing"), _MOST_ENTRIES),
        *_cards(view, "Next", upcoming, _MOST_NEXT),
    ]
    bar = f"`{view.progress.bar()}` " if view.progress.is_measured else ""
    standing = f"{bar}{view.progress.text}\n{' · '.join(counts)}"
    lines = [text(view.why_empty, 300) if view.why_empty else standing]
    if left_out := open_line(view.board):
        lines.append(text(left_out, 300))
    embed: Embed = {
        "title": f"{name} · {view.progress.figure}" if view.progress.figure else name,
        "description": "\n".join(lines),
        "color": _colour(view),
        "fields": fields,
    }
    if view.agenda.command:
        embed["footer"] = {"text": f"Run next: {plain(view.agenda.command)[:200]}"}  # A footer shows no markup.
    elif view.agenda.task:
        embed["footer"] = {"text": f"Next task: {plan_label(view.agenda.task)}"}
    shown: list[Embed] = [{"color": embed["color"], "image": {"url": f"attachment://{name}"}} for name in images]
    embeds = [embed | shown[0], *shown[1:]] if shown else [embed]
    # An edit keeps only the files that it lists, so the list is sent even when it is empty.
    return {**payload(embeds), "attachments": [{"id": at, "filename": name} for at, name in enumerate(images)]}


def _colour(view: View) -> int:
    if view.needs:
        return _NEEDS_YOU
    return _FINISHED if view.progress.percent == 100 else _MOVING


def _field(name: str, items: Sequence[_Item], entry: Callable[[_Item], str]) -> list[Embed]:
    value = listed(map(entry, items), len(items), most=_MOST_ENTRIES, room=FIELD)
    return [{"name": name, "value": value}] if items else []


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


def _cards(view: View, name: str, phases: Sequence[Phase], most: int) -> list[Embed]:
    """A field of cards. Where it cannot hold all that they say, descriptions give way first, and then links."""
    for has_links, has_description in ((True, True), (True, False), (False, False)):
        entries = [_card(view, it, has_links=has_links, has_description=has_description) for it in phases[:most]]
        if are_whole(entries, room=FIELD):
            break
    return [{"name": name, "value": listed(entries, len(phases), most=most, room=FIELD)}] if phases else []


def _card(view: View, phase: Phase, *, has_links: bool, has_description: bool) -> str:
    quotes = [quote for note in view.notes(phase) if note.category != "blocker" and (quote := view.told(phase, note))]
    group = [fit(plain(phase.group), 40)] if phase.group and phase.column == "todo" else []
    details = text(" · ".join([*group, *(detail.with_icon for detail in view.public_details(phase))]), 300)
    lines = [" · ".join(filter(None, [_name(phase), details, *(_links(phase) if has_links else ())]))]
    if has_description and phase.description:
        lines.append(text(opening(phase.description, 120), 240))
    return "\n".join([*lines, *(f"> {text(fit(quote, 100), 200)}" for quote in quotes[:_MOST_QUOTES])])


def _links(phase: Phase) -> list[str]:
    """Its first links to the web. No other kind leads anywhere from Discord."""
    urls = ((it, address(it, phase.file, None)) for it in phase.links if is_web(it))
    found = [link(name_of(it, phase.title), url) for it, url in urls if url and len(url) <= _LONGEST_URL]
    return found[:_MOST_LINKS]
