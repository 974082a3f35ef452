"""The board in a terminal: three columns side by side where they fit, else one below the other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

import click
from wcwidth import ljust, wrap

from flowboard.model import COLUMN_NAMES, COLUMNS, Column, Phase, Plan
from renderers import briefing
from renderers.terminal.styles import dim, glyph
from renderers.text import WHOLE_WORDS, cells, counted, fit, plain
from renderers.view import View
from renderers.waiting import need_timing, unread_lines
from renderers.wording.cards import (
    fraction,
    label,
    plan_label,
    problem_count,
    shipped_line,
    state,
)
from renderers.wording.descriptions import LONGEST_OPENING, below_title, opening
from renderers.wording.groups import grouped, waves
from renderers.wording.left_out import count_line
from renderers.wording.links import name_of, place_of

SIDE_BY_SIDE_FROM = 100
_GAP = "   "
_MOST_PLANS = 6
_MOST_LINKS = 2
_MOST_DONE = 12
_MOST_SHIPPED = 5


def board_text(view: View, width: int, remarks: dict[str, str] | None = None) -> str:
    """The board, with ANSI styles that `click.echo` drops where unwanted. `remarks` add a detail to a card."""
    width = max(20, width)
    lines = [
        *_header(view, width),
        *_needs_you(view, width),
        *(row for line in unread_lines(view) for row in wrap(line, width, **WHOLE_WORDS)),
        *_columns(view, width, remarks or {}),
        *_outside_the_columns(view, width),
    ]
    if footer := _footer(view, width):
        lines += ["", *(dim(fit(line, width)) for line in footer)]
    lines += _guesses(view, width)
    return "\n".join(lines) + "\n"


def _header(view: View, width: int) -> list[str]:
    title = click.style(fit(view.title, width), bold=True)
    about = _description(view.board.description, min(width, 100))
    if not view.phases:
        return [title, *about]
    bar = view.progress.bar(20 if width >= 60 else 10)
    filled = bar.rstrip("░")
    drawn = [click.style(filled, fg="green") + dim(bar[len(filled) :])] if bar else []
    if cells(f"{bar} {view.progress.text}") <= width:
        return [title, " ".join([*drawn, view.progress.text]), *about]
    return [title, *drawn, *wrap(view.progress.text, width), *about]


def _description(description: str, width: int) -> list[str]:
    """Its opening, in a few faint lines."""
    rows = wrap(opening(description, min(LONGEST_OPENING, 2 * width)), width) if description else []
    return [dim(row) for row in rows]


def _needs_you(view: View, width: int) -> list[str]:
    if not view.needs:
        return []
    lines = ["", click.style(f"Needs you ({len(view.needs)})", fg="yellow", bold=True)]
    for need in view.needs:
        subject = f"{label(need.phase, 50)}: " if need.phase else ""
        when = f" ({timing})" if (timing := need_timing(view, need)) else ""
        rows = wrap(f"{need.mark} {subject}{need.why}{when}", width, subsequent_indent="   ", **WHOLE_WORDS)
        lines += [fit(row, width) for row in rows]
    return lines


def _columns(view: View, width: int, remarks: dict[str, str]) -> list[str]:
    if view.why_empty:
        return ["", *wrap(view.why_empty, width, **WHOLE_WORDS)]
    if width >= SIDE_BY_SIDE_FROM:
        each = (width - 2 * len(_GAP)) // 3
        columns = [_column(view, column, each, remarks) for column in COLUMNS]
        rows = zip_longest(*columns, fillvalue="")
        return ["", *(_GAP.join(ljust(cell, each) for cell in row).rstrip() for row in rows)]
    lines = []
    for column in ("doing", "todo", "done"):
        lines += ["", *_column(view, column, width, remarks)]
    return lines


def _outside_the_columns(view: View, width: int) -> list[str]:
    """The phases that the roadmap does not name and, on a board of all milestones, those that have shipped."""
    lines = []
    if view.board.unlisted:
        lines += ["", click.style("Folders that the roadmap does not name", bold=True)]
        lines += [_line(phase, width) for phase in view.board.unlisted]
    if view.board.scope == "all":
        for milestone, phases in view.shipped:
            lines += ["", click.style(fit(shipped_line(milestone, phases), width), bold=True)]
            lines += [_line(phase, width) for phase in phases]
    return lines


def _footer(view: View, width: int) -> list[str]:
    folded = [] if view.board.scope == "all" else view.shipped
    lines = [shipped_line(milestone, phases) for milestone, phases in folded[:_MOST_SHIPPED]]
    if earlier := folded[_MOST_SHIPPED:]:
        lines.append(f"+{counted(len(earlier), 'earlier milestone')}")
    if view.lifetime_line:
        lines.append(view.lifetime_line)
    if view.board.parked:
        lines.append("Parked: " + ", ".join(plain(phase.label) for phase in view.board.parked))
    for remark in briefing.remarks(view):
        lines += wrap(remark, width, **WHOLE_WORDS)
    if not view.traits.has_fixed_place:
        lines.append(plain(f"From {view.board.roadmap}"))
    if view.problems:
        lines.append(f"{problem_count(view.problems)}: run `stickies check`")
    if left_out := count_line(view.board):
        lines += wrap(f"{left_out}: run `stickies check`", width, **WHOLE_WORDS)
    return lines


def _guesses(view: View, width: int) -> list[str]:
    """Each guess in full. Its fix is on one line, since it holds the comment to paste."""
    lines = []
    for guess in view.guesses:
        said = plain(f"{guess.file}:{guess.line}: {guess.message}.")
        lines += ["", *(click.style(row, fg="yellow") for row in wrap(said, width, **WHOLE_WORDS)), plain(guess.fix)]
    return lines


def _line(phase: Phase, width: int) -> str:
    plans = f" · {fraction(phase)}" if phase.plans_total else ""
    return f"{glyph(state(phase))} {label(phase, max(8, width - 2 - len(plans)))}{dim(plans)}"


def _column(view: View, column: Column, width: int, remarks: dict[str, str]) -> list[str]:
    phases: Sequence[Phase] = view.board.column(column)
    lines = [click.style(f"{COLUMN_NAMES[column]} ({len(phases)})", bold=True), dim("─" * width)]
    if column == "done" and len(phases) > _MOST_DONE + 1:
        lines.append(dim(f"  +{len(phases) - _MOST_DONE} earlier"))
        phases = view.in_order_of_work(phases)[-_MOST_DONE:]
    for name, members in grouped(view.board, phases):
        if name:
            lines.append(click.style(fit(plain(name), width), underline=True))
        for phase in members:
            lines += _card(view, phase, width, remarks.get(phase.id))
    return lines if phases else [*lines, dim("  nothing here")]


def _card(view: View, phase: Phase, width: int, remark: str | None) -> list[str]:
    details = [it.text if it.kind == "done" else it.with_icon for it in view.details(phase)]  # Its glyph is a tick.
    if remark:
        details.append(remark)
    title = click.style(label(phase, width - 2), bold=phase.column == "doing")
    lines = [f"{glyph(state(phase))} {title}"]
    lines += [f"  {row}" for row in _description(below_title(phase.title, phase.description), width - 2)]
    lines += [f"  {dim(fit(row, width - 2))}" for row in _rows([*details, *_links(phase, width - 2)], width - 2)]
    if phase.column == "doing":
        lines += _open_plans(view, phase, width)
    quotes = [text for note in view.notes(phase) if (text := view.told(phase, note))]
    return lines + [f"  {click.style(fit(f'▪ {text}', width - 2), fg='yellow')}" for text in quotes[:3]]


def _links(phase: Phase, width: int) -> list[str]:
    """Its first links: each as its address where that fits whole, and otherwise by its name."""
    shown = []
    for link in phase.links[:_MOST_LINKS]:
        place = place_of(link, phase.file)
        shown.append(f"↗ {place if cells(place) + 2 <= width else name_of(link, phase.title)}")
    more = phase.links[_MOST_LINKS:]
    return [*shown, f"+{counted(len(more), 'link')}"] if more else shown


def _open_plans(view: View, phase: Phase, width: int) -> list[str]:
    """The card's details name the first group, and each later one has a line."""
    shown, lines, wave = view.at_hand(phase, _MOST_PLANS), [], phase.wave
    headings = {each.number: each.heading for each in waves(phase) if each.plans[0].wave_name}
    for plan in shown:
        if plan.wave != wave and headings.get(wave := plan.wave):
            lines.append(dim(f"  {fit(headings[wave], width - 2)}"))
        lines.append(_plan_line(view, phase, plan, width))
    if more := sum(not plan.done for plan in phase.plans) - len(shown):
        lines.append(dim(f"  +{more} more"))
    return lines


def _plan_line(view: View, phase: Phase, plan: Plan, width: int) -> str:
    name, status, kind = plan_label(plan, width - 4), "", view.plan_state(phase, plan)
    box = glyph(kind) if kind == "doing" or view.is_held(plan) else "☐"
    if view.finished_in(plan):
        name, status = plan_label(plan, max(8, width - 17)), " · not merged"
    elif view.is_remarkable(plan) or view.traits.states_needs:
        status = f" · {view.plan_status(phase, plan)}"
    if cells(name + status) <= width - 4:
        return f"  {box} {name}{dim(status)}"
    # No room for the words, so the plans that must wait are dimmed.
    return dim(f"  {click.unstyle(box)} {name}") if kind in ("later", "blocked") else f"  {box} {name}"


def _rows(details: list[str], width: int) -> list[str]:
    """As many details to a row as fit. None is broken."""
    rows: list[str] = []
    for detail in details:
        if rows and cells(f"{rows[-1]} · {detail}") <= width:
            rows[-1] += f" · {detail}"
        else:
            rows.append(detail)
    return rows
