"""The answer of `projects`: a line for each, or two where the terminal is narrow."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import click

from renderers.projects import LONGEST_NAME, Brief, Overview, names_of
from renderers.text import cells, counted, fit, plain
from renderers.wording.durations import roughly_ago

NONE_YET = "No project is known yet. Name a folder that holds some, as in `stickies projects ~/code`."
_DOUBTFUL = "? Part of that project is a guess, or could not be read. `stickies next` there says which."
_GAP = "  "
_LEAST_FOR_NEXT = 24
_MOST_NOTES = 5
# Of a longer message only the first sentence is given.
_LONGEST_TROUBLE = 180


def projects_text(overview: Overview, width: int, now: float) -> str:
    """The notes for every project, and then the projects. `now` is in seconds since the epoch."""
    lines = _everyones(overview.everyones, width)
    lines += _table(overview.briefs, width, now) if overview.briefs else textwrap.wrap(NONE_YET, width)
    if any(brief.doubts for brief in overview.briefs):
        lines += ["", *(click.style(row, dim=True) for row in textwrap.wrap(_DOUBTFUL, width))]
    return "\n".join(lines) + "\n"


def _everyones(notes: Sequence[str], width: int) -> list[str]:
    if not notes:
        return []
    more = [f"+{counted(len(notes) - _MOST_NOTES, 'more note')}"] if notes[_MOST_NOTES:] else []
    rows = (fit(f"  {note}", width) for note in (*notes[:_MOST_NOTES], *more))
    return [click.style("For every project", bold=True), *rows, ""]


def _table(briefs: Sequence[Brief], width: int, now: float) -> list[str]:
    percents = _padded([it.figure.rjust(4) if it.figure else "" for it in briefs])
    marks = _padded(list(map(_mark, briefs)))
    ages = _padded([_age(brief, now) for brief in briefs])
    room = width - cells(percents[0] + marks[0]) - len(_GAP)
    if room - len(ages[0]) < LONGEST_NAME // 2:
        ages = [""] * len(briefs)
    room -= len(ages[0])
    longest = max(8, min(LONGEST_NAME, room, width // 4 if width >= 72 else room))
    named = names_of({brief.root: brief.title for brief in briefs}, longest)
    names = _padded([fit(named[brief.root], max(8, room)) for brief in briefs])
    left = room + len(_GAP) - cells(names[0])
    lines = []
    for brief, name, percent, mark, age in zip(briefs, names, percents, marks, ages, strict=True):
        row = _styled(name, bold=bool(brief.needs_you)) + percent
        row += _styled(mark, fg="red" if brief.trouble else "yellow") + _styled(age, dim=True)
        if left >= max(_LEAST_FOR_NEXT, cells(brief.command or "")):
            lines.append(row + _way_on(brief, left))
        else:
            lines += [row.rstrip(), f"  {_way_on(brief, width - 2)}"]
        lines += [fit(f"  👀 {count} in workstream {plain(stream)}", width) for stream, count in brief.workstreams]
        lines += _trouble(brief, width)
    return lines


def _padded(column: list[str]) -> list[str]:
    """Each as wide as the widest, and a gap. An empty column takes no room."""
    widest = max(map(cells, column))
    return [text + " " * (widest - cells(text)) + _GAP for text in column] if widest else column


def _styled(padded: str, **style: Any) -> str:
    text = padded.rstrip()
    return click.style(text, **style) + padded[len(text) :] if text else padded


def _mark(brief: Brief) -> str:
    marks = (f"👀 {len(brief.needs)}" if brief.needs else "", "!" if brief.trouble else "", "?" if brief.doubts else "")
    return " ".join(filter(None, marks))


def _age(brief: Brief, now: float) -> str:
    return roughly_ago(timedelta(seconds=now - brief.last_activity)) if brief.last_activity else ""


def _way_on(brief: Brief, width: int) -> str:
    if brief.trouble:
        return click.style("Broken", fg="red", bold=True)
    if brief.command:
        return click.style(fit(plain(brief.command), width), fg="cyan")
    return fit(brief.needs[0] if brief.needs else brief.next, width)


def _trouble(brief: Brief, width: int) -> list[str]:
    if not brief.trouble:
        return []
    from wcwidth import wrap

    said = plain(brief.trouble)
    cause, stop, _ = said.partition(". ")
    rows = wrap(said if len(said) <= _LONGEST_TROUBLE else cause + stop, width - 2, break_on_hyphens=False)
    return [f"  {click.style(row, dim=True)}" for row in rows]
