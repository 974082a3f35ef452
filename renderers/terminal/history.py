"""A project's history for a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import groupby

import click
from wcwidth import ljust

from flowboard.git.repository import UNSHALLOW
from flowboard.history.model import History, PhaseDates, Seen, Shipping
from flowboard.ids import milestone_id
from flowboard.model import COLUMN_NAMES, Milestone
from flowboard.traits import Nouns
from renderers.text import cells, fit, plain
from renderers.wording.changes import gap_line, totals_line
from renderers.wording.durations import duration
from renderers.wording.short_names import short_name

MOST_WEEKS = 12
_LONGEST_BAR = 40


def history_text(history: History, width: int = 80, *, every_phase: bool = False) -> str:
    """The history, with ANSI styles that `click.echo` drops where unwanted.

    A shipped milestone has one line in place of its phases, unless `every_phase` is asked for.
    """
    lines = [_bold(fit(plain(history.title), width) or "History"), totals_line(history)]
    nouns = history.nouns
    if history.remembered:
        finished = f"{history.remembered} of the finished {nouns.plan}s"
        lines.append(f"Only git remembers {finished}: no planning file has them now.")
    if history.shallow:
        lines.append(f"This clone is shallow, so earlier commits are missing. {UNSHALLOW}")
    phases = history.phases if every_phase else _current(history)
    plans_by_week = [(week.monday, week.plans) for week in history.weeks]
    cards_by_week = [(week.monday, week.phases) for week in history.weeks if history.is_measured_in_cards]
    sections = [
        _milestone_table(history, width),
        _phase_table(phases, width, nouns),
        _pace(nouns.phase, _weeks(cards_by_week, width), every_week=every_phase),
        _pace(nouns.plan, _weeks(plans_by_week, width), every_week=every_phase),
        [_bold("Gaps"), *map(gap_line, history.gaps)],
    ]
    return "\n\n".join("\n".join(section) for section in [lines, *sections] if section[1:]) + "\n"


def _current(history: History) -> tuple[PhaseDates, ...]:
    """The phases that have not shipped or, when all have, those of the latest milestone."""
    unshipped = tuple(phase for phase in history.phases if not phase.archived)
    return unshipped or tuple(phase for phase in history.phases if phase.milestone == history.phases[-1].milestone)


def _milestone_table(history: History, width: int) -> list[str]:
    members: dict[str, list[PhaseDates]] = {}
    for phase in history.phases:
        if phase.archived:
            members.setdefault(milestone_id(phase.milestone or ""), []).append(phase)
    rows = []
    for old in history.earlier:
        phases = members.pop(milestone_id(old.id), [])
        rows.append(_milestone_row(old.label, phases, old.shipped_on or "–"))
    for new in history.milestones:
        name, phases = Milestone(id=new.id, name=new.name).label, members.pop(milestone_id(new.id), [])
        rows.append(_milestone_row(name, phases, new.shipped_on or _day(new.seen), _as_stated(new)))
    if members and rows:
        others = [phase for phases in members.values() for phase in phases]
        rows.append(_milestone_row("Other finished work", others, "–"))
    header, *lines = _table([("Milestone", "Phases", "Plans", "Shipped", "Took"), *rows], width)
    if any(row[1] == "–" for row in rows):
        lines.append("– No planning file lists that milestone's phases, so the totals leave them out.")
    return [_bold(header), *lines]


def _milestone_row(name: str, phases: list[PhaseDates], day: str, shipped: Seen | None = None) -> tuple[str, ...]:
    if not phases:
        return plain(name), "–", "–", day, ""
    started = min((phase.started for phase in phases if phase.started), default=None)
    plans = sum(phase.plans_done for phase in phases)
    return plain(name), str(len(phases)), str(plans), day, _took(started, shipped)


def _as_stated(milestone: Shipping) -> Seen:
    """When it shipped: the commit's time, on the day that the files state."""
    with suppress(ValueError):
        day = date.fromisoformat(milestone.shipped_on or "")
        return milestone.seen._replace(when=datetime.combine(day, milestone.seen.when.timetz()))
    return milestone.seen


def _phase_table(phases: tuple[PhaseDates, ...], width: int, nouns: Nouns) -> list[str]:
    rows = [(nouns.phase.title(), f"{nouns.plan.title()}s", "Started", "Finished", "Took")]
    for phase in phases:
        started, finished = phase.started, phase.finished
        plans = f"{phase.plans_done}/{phase.plans_total}" if phase.plans_total else "–"
        end = _day(finished) if finished else COLUMN_NAMES[phase.column]
        name = plain(short_name(f"{phase.id} {phase.title}".strip(), phase.milestone))
        rows.append((name, plans, _day(started), end, _took(started, finished)))
    lines = _table(rows, width)
    table, milestone = [_bold(lines[0])], None
    for phase, line in zip(phases, lines[1:], strict=True):
        if phase.milestone != milestone:
            milestone = phase.milestone
            table.append(click.style(plain(milestone or "No milestone"), dim=True))
        table.append(line)
    return table


def _table(rows: Sequence[tuple[str, ...]], width: int) -> list[str]:
    """Aligned columns, of which the first gives way."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    widths[0] = min(widths[0], max(16, width - sum(widths[1:]) - 2 * len(widths[1:])))
    return ["  ".join(ljust(fit(c, w), w) for c, w in zip(row, widths, strict=True)).rstrip() for row in rows]


def _took(start: Seen | None, end: Seen | None) -> str:
    if not start or not end:
        return ""
    is_known = start.exact and end.exact and start.when < end.when
    return duration(end.when - start.when) if is_known else ""


def _pace(noun: str, weeks: list[str], *, every_week: bool) -> list[str]:
    older = 0 if every_week else max(0, len(weeks) - MOST_WEEKS)
    title = f"{noun.title()}s finished per week"
    if older:
        title += " (the latest; --all has the rest)"
    return [_bold(title), *weeks[older:]]


def _weeks(counts: list[tuple[date, int]], width: int) -> list[str]:
    """A bar for each week, by its Monday. Three or more empty weeks in a row share a line."""
    most = max((count for _, count in counts), default=0)
    if not most:
        return []
    longest, lines = min(most, _LONGEST_BAR, max(5, width - 20)), []
    for is_busy, run in groupby(counts, lambda week: week[1] > 0):
        weeks = list(run)
        if not is_busy and len(weeks) >= 3:
            lines.append(f"{weeks[0][0]}  {0:>3} for {len(weeks)} weeks")
            continue
        for monday, count in weeks:
            bar = " " + click.style("█" * -(-count * longest // most), fg="green") if count else ""
            lines.append(f"{monday}  {count:>3}{bar}")
    return lines


def _day(seen: Seen | None) -> str:
    if not seen:
        return "–"
    return f"{seen.when:%Y-%m-%d}" if seen.exact else f"by {seen.when:%Y-%m-%d}"


def _bold(text: str) -> str:
    return click.style(text, bold=True)
