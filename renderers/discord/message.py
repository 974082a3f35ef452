"""The parts of a Discord message: text that stays text, lists that fit, and a payload that pings nobody."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from renderers.text import plain
from sticky_links.portable.rules import units

Embed = dict[str, Any]
Payload = dict[str, Any]

# Discord's limits. Lengths here count UTF-16 units, which is never fewer than Discord counts.
MOST_EMBEDS = 10
TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
ALL_EMBEDS = 6000

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[-#]")
_MARKUP_IN_LINK = re.compile(r"[\\*_~`|\[\]<>@]|://")
_LIST_NUMBER = re.compile(r"^\d+(?=\. )")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
_ROOM_FOR_MORE = len("\n+1,000,000 more")


def payload(embeds: list[Embed], content: str = "") -> Payload:
    """A webhook's message that notifies nobody."""
    return {**({"content": content} if content else {}), "embeds": embeds, "allowed_mentions": {"parse": []}}


def text(written: str, room: int) -> str:
    """A user's words as one line with no markup, link or mention, cut with an ellipsis to `room` units."""
    escaped = _MARKUP.sub(r"\\\g<0>", plain(written).strip())
    escaped = _MENTION.sub("@\u200b", _LIST_NUMBER.sub(r"\g<0>\\", escaped))
    if units(escaped) <= room:
        return escaped
    kept = escaped.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore")
    ends_inside_escape = (len(kept) - len(kept.rstrip("\\"))) % 2
    return (kept[:-1] if ends_inside_escape else kept).rstrip() + "…"


def link(name: str, url: str) -> str:
    """A link to a URL that is percent-encoded already. Its name loses what could be markup, so it needs no escapes."""
    words = " ".join(_MARKUP_IN_LINK.sub(" ", plain(name)).split())
    return f"[{words or 'link'}]({url})"


def are_whole(entries: Iterable[str], *, room: int) -> bool:
    """Whether `listed` has room for all of these."""
    return units("\n".join(entries)) <= room - _ROOM_FOR_MORE


def listed(entries: Iterable[str], total: int, *, most: int, room: int) -> str:
    """As many whole entries as fit, one below the other, and then `+N more`."""
    shown = list(islice(entries, most))
    while shown and units("\n".join(shown)) > room - (_ROOM_FOR_MORE if len(shown) < total else 0):
        shown.pop()
    return "\n".join([*shown, f"+{total - len(shown):,} more"] if len(shown) < total else shown)
