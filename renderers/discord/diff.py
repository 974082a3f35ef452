"""Two boards compared, as one Discord message."""

from __future__ import annotations

from collections.abc import Callable

from renderers.comparison import ChangedPhase, ChangeGroup, Comparison
from renderers.discord.message import ALL_EMBEDS, FIELD, TITLE, Embed, Payload, listed, payload, text
from renderers.text import counted
from renderers.updates import NOT_COMPARED, UNCHANGED, Updates
from sticky_links.portable.rules import units

_NEEDS_YOU, _MOVING = 0xD9A441, 0x0B62D0
_MOST_FIELDS = 12
_MOST_ENTRIES = 10
_ROOM_FOR_FOOTER = 300
_MOST_PROJECTS, _MOST_OF_PROJECT, _LEAST_FOR_PROJECT = 20, 5, 240


def diff_message(compared: Comparison, censor: Callable[[str], str] = str) -> Payload:
    """One embed within Discord's limits. Every text passes through `censor` before it is cut.

    Plans are counted and not listed. What needs you and what is next always fit, and older news gives way.
    """

    def shown(written: str, room: int) -> str:
        return text(censor(written), room)

    def entry(item: ChangedPhase) -> str:
        return f"**{shown(item.name, 140)}**" + (f": {shown(item.detail, 240)}" if item.detail else "")

    def field(section: ChangeGroup) -> Embed:
        entries = listed(map(entry, section.items), len(section.items), most=_MOST_ENTRIES, room=FIELD)
        return {"name": shown(section.heading, 120), "value": entries or section.remark}

    title = shown(compared.title, TITLE)
    about = [shown(line, 300) for line in (compared.period, compared.standing) if line]
    description = "\n".join([f"**{shown(compared.headline, 100)}**", *about])
    closing = list(map(field, compared.closing))
    room = ALL_EMBEDS - _ROOM_FOR_FOOTER - units(title + description) - sum(map(_size, closing))
    news: list[Embed] = []
    for made in map(field, compared.sections[:_MOST_FIELDS]):
        room -= _size(made)
        if room >= 0:
            news.append(made)
    embed: Embed = {"title": title, "description": description, "color": _NEEDS_YOU if compared.needs_you else _MOVING}
    embed["fields"] = [*news, *closing]
    if footer := _footer(compared, len(news), censor):
        embed["footer"] = {"text": footer}
    return payload([embed])


def updates_message(updates: Updates, censor: Callable[[str, str | None], str]) -> Payload:
    """One embed with a field for each project that has news. `censor` takes a text and its project's folder.

    The projects that are unchanged or not compared always fit, and those that have no room are counted.
    """
    rest = [
        _names(UNCHANGED, [censor(name, None) for name in updates.unchanged]),
        _names(NOT_COMPARED, [censor(name, None) for name, _ in updates.not_compared]),
    ]
    rest = [field for field in rest if field["value"]]
    room = ALL_EMBEDS - _ROOM_FOR_FOOTER - sum(map(_size, rest))
    told = sorted(updates.told, key=lambda each: not each[1].needs_you)
    share = max(_LEAST_FOR_PROJECT, min(FIELD, room // max(1, len(told))))
    fields = [_project(compared, root, censor, share) for root, compared in told[: min(_MOST_PROJECTS, room // share)]]
    needs_you = any(compared.needs_you for _, compared in told)
    embed: Embed = {"title": "All projects", "color": _NEEDS_YOU if needs_you else _MOVING, "fields": [*fields, *rest]}
    if compared_ones := [update.compared for update in updates.all if update.compared]:
        embed["description"] = f"Since {min(compared.before.day for compared in compared_ones)}"
    if left_out := len(told) - len(fields):
        embed["footer"] = {"text": f"+{counted(left_out, 'more project')}"}
    return payload([embed])


def _project(compared: Comparison, root: str, censor: Callable[[str, str | None], str], room: int) -> Embed:
    """A field of at most `room` units: the headline, how much needs you, and the phases that changed."""
    name = text(censor(compared.title, root), 80)
    waiting = f" · Needs you ({len(compared.needs_you)})" if compared.needs_you else ""
    head = f"**{text(compared.headline, 100)}**{waiting}"
    items = [f"{section.heading}: {item.name}" for section in compared.sections for item in section.items]
    entries = (text(censor(item, root), 120) for item in items)
    news = listed(entries, len(items), most=_MOST_OF_PROJECT, room=room - units(name + head) - 1)
    return {"name": name, "value": f"{head}\n{news}".rstrip()}


def _names(heading: str, names: list[str]) -> Embed:
    entries = (text(name, 60) for name in names)
    return {"name": heading, "value": listed(entries, len(names), most=_MOST_ENTRIES, room=FIELD // 2)}


def _footer(compared: Comparison, sections_shown: int, censor: Callable[[str], str]) -> str:
    parts = []
    if left_out := len(compared.sections) - sections_shown:
        parts.append(f"+{counted(left_out, 'more section')}{'' if compared.is_public else ' in stickies diff'}")
    if compared.command:
        parts.append(f"Run next: {censor(compared.command)[:100]}")  # A footer shows no markup.
    return " · ".join(parts)


def _size(field: Embed) -> int:
    return units(field["name"] + field["value"])
