"""The answer of `inbox`: what waits for a person, by kind, file and command."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

import click
from wcwidth import wrap

from renderers.briefing import heading
from renderers.inbox import InboxLine
from renderers.terminal.styles import dim, section
from renderers.text import WHOLE_WORDS, fit, plain
from renderers.view import View
from renderers.waiting import NOUNS, unread_lines
from renderers.wording.cards import item_detail, label


def inbox_text(view: View, entries: Sequence[InboxLine], width: int) -> str:
    """Every entry with its place. Those of one phase share a heading with their command."""
    lines = [click.style(heading(view), bold=True)]
    if unread := unread_lines(view):
        lines += ["", *unread]
    for kind, (_, title) in NOUNS.items():
        own = [entry for entry in entries if entry.item.kind == kind]
        body = []
        for (name, command), group in groupby(own, key=lambda entry: (entry.item.phase, entry.command)):
            body += _batch(view, name, command, group, width)
        lines += section(f"{title} ({len(own)})", body)
    if not entries and not unread:
        lines += ["", "Nothing is waiting for you."]
    return "\n".join(lines) + "\n"


def _batch(
    view: View, phase_id: str | None, command: str | None, entries: Iterable[InboxLine], width: int
) -> list[str]:
    """Entries that share a command. It stands beside their phase or, where they have none, below them."""
    run = click.style(plain(command), fg="cyan") if command else ""
    lines = [line for entry in entries for line in _entry(entry, width - 6)]
    if phase_id:
        return [f"{label(view.by_id[phase_id], 60)}  {run}".rstrip(), *(f"  {line}" for line in lines)]
    return [*lines, f"  {run}"] if run else lines


def _entry(entry: InboxLine, width: int) -> list[str]:
    item = entry.item
    texts = (fit(text, 2 * width - 12) for text in (plain(item.text), item_detail(item)) if text)
    first, *rest = [line for text in texts for line in wrap(text, width, **WHOLE_WORDS)] or [""]
    place = [dim(plain(f"{item.file}:{item.line}"))] if item.file else []
    return [f"☐ {first}", *(f"  {line}" for line in rest + place)]
