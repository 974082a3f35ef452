"""The answer of `inbox`: what waits for a person, by kind, file and command."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

import click
from wcwidth import wrap

from renderers.briefing import heading, workstreams_line
from renderers.inbox import InboxLine
from renderers.terminal.styles import dim, section
from renderers.text import WHOLE_WORDS, counted, fit, plain
from renderers.view import View
from renderers.waiting import NOUNS, Listing, all_clear, doubt_lines, group_of, old_line, settled_line, timing
from renderers.wording.cards import item_detail, label

HOW_TO_SETTLE = "Go through them with `stickies inbox review`, or settle one by its id: see `stickies inbox --help`."


def inbox_lines(
    view: View, listed: Listing, width: int, *, unfolded: bool = False, trouble: str | None = None
) -> list[str]:
    """Every entry with its id, age and place. Those of one phase share a heading with their command."""
    lines = [click.style(heading(view), bold=True)]
    if remarks := [*map(plain, filter(None, (trouble, workstreams_line(view)))), *doubt_lines(view)]:
        lines += ["", *remarks]
    lines += entry_sections(view, listed.shown, width)
    if unfolded:
        lines += section(f"Snoozed ({len(listed.snoozed)})", _batches(view, listed.snoozed, width))
    if not (listed.shown or trouble) and (clear := all_clear(view)):
        lines += ["", clear]
    rest = [old_line(listed.old)] if listed.old else []
    if listed.snoozed and not unfolded:
        rest.append(f"{len(listed.snoozed)} snoozed.")
    if not unfolded and (shipped := len(view.inbox(everything=True)) - len(view.inbox())):
        rest.append(f"Shipped milestones have {counted(shipped, 'open item')}.")
    return [*lines, "", f"{' '.join(rest)} {dim('`--all` lists them.')}"] if rest else lines


def entry_sections(view: View, entries: Sequence[InboxLine], width: int) -> list[str]:
    """The entries under the names of their kinds, the most pressing first."""
    lines = []
    for group, (_, title) in NOUNS.items():
        own = [entry for entry in entries if group_of(entry) == group]
        lines += section(f"{title} ({len(own)})", _batches(view, own, width))
    return lines


def _batches(view: View, entries: Sequence[InboxLine], width: int) -> list[str]:
    batches = groupby(entries, key=lambda entry: (entry.item.phase, None if entry.note else entry.command))
    return [line for (name, command), batch in batches for line in _batch(view, name, command, batch, width)]


def _batch(
    view: View, phase_id: str | None, command: str | None, entries: Iterable[InboxLine], width: int
) -> list[str]:
    """Entries that share a command. It stands beside their phase or, where they have none, below them."""
    run = click.style(plain(command), fg="cyan") if command else ""
    lines = [line for entry in entries for line in entry_lines(view, entry, width - 6, 2)]
    if phase_id:
        return [f"{label(view.by_id[phase_id], 60)}  {run}".rstrip(), *(f"  {line}" for line in lines)]
    return [*lines, f"  {run}"] if run else lines


def entry_lines(view: View, entry: InboxLine, width: int, most: int) -> list[str]:
    """One entry, with at most `most` lines for each of its texts, and then its id, age and place."""
    item = entry.item
    first, *rest = _wrapped([item.text, item_detail(item)], width, most) or [""]
    settled = [click.style(line, fg="green") for line in _wrapped([settled_line(entry)], width, most)]
    is_late = entry.due and view.present and entry.due < view.present.now
    when = click.style(timing(view, entry), fg="red", bold=True) if is_late else dim(timing(view, entry))
    facts = [click.style(item.id, fg="yellow"), *([when] if timing(view, entry) else [])]
    facts.append(dim(plain(f"{item.file}:{item.line}" if item.file else entry.command or "")))
    return [f"☐ {first}", *(f"  {line}" for line in (*rest, *settled, dim(" · ").join(facts)))]


def _wrapped(texts: list[str], width: int, most: int) -> list[str]:
    cut = (fit(plain(text), most * width - 12) for text in texts if text)
    return [line for text in cut for line in wrap(text, width, **WHOLE_WORDS)]
