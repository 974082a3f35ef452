"""Two boards compared, as one Discord message."""

from __future__ import annotations

from collections.abc import Callable

from renderers.comparison import ChangedPhase, ChangeGroup, Comparison
from renderers.discord.message import ALL_EMBEDS, FIELD, TITLE, Embed, Payload, listed, payload, text
from renderers.text import counted
from sticky_links.portable.rules import units

_NEEDS_YOU, _MOVING = 0xD9A441, 0x0B62D0
_MOST_FIELDS = 12
_MOST_ENTRIES = 10
_ROOM_FOR_FOOTER = 300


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
    needs_you = compared.outlook and compared.outlook.needs_you
    embed: Embed = {"title": title, "description": description, "color": _NEEDS_YOU if needs_you else _MOVING}
    embed["fields"] = [*news, *closing]
    if footer := _footer(compared, len(news), censor):
        embed["footer"] = {"text": footer}
    return payload([embed])


def _footer(compared: Comparison, sections_shown: int, censor: Callable[[str], str]) -> str:
    parts = []
    if left_out := len(compared.sections) - sections_shown:
        parts.append(f"+{counted(left_out, 'more section')} in stickies diff")
    if compared.command:
        parts.append(f"Run next: {censor(compared.command)[:100]}")  # A footer shows no markup.
    return " · ".join(parts)


def _size(field: Embed) -> int:
    return units(field["name"] + field["value"])
