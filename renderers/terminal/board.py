"""The board in a terminal: three columns side by side where they fit, else one below the other."""

from __future__ import annotations

from itertools import zip_longest

import click
from wcwidth import ljust, wrap

from flowboard.model import COLUMN_NAMES, COLUMNS, Column, Phase
from renderers.briefing import remarks as remarks_on
from renderers.terminal.styles import dim, glyph
from renderers.text import WHOLE_WORDS, cells, counted, fit, plain
from renderers.view import View
from renderers.wording.cards import (
    fraction,
    label,
    plan_label,
    plan_state,
    plan_status,
    problem_count,
    shipped_line,
    state,
)

SIDE_BY_SIDE_FROM = 100
_GAP = "   "
_MOST_PLANS = 6
_MOST_DONE = 12
_MOST_SHIPPED = 5


def board_text(view: View, width: int, remarks: dict[str, str] | None = None) -> str:
    """The board, with ANSI styles that `click.echo` drops where unwanted. `remarks` add a detail to a card."""
    width = max(20, width)
    bar = view.progress.bar(20 if width >= 60 else 10)
    filled = bar.rstrip("░")
    lines = [click.style(fit(view.title, width), bold=True)]
    if view.phases:
        counts = fit(view.progress.text, width - len(bar) - 1)
        lines.append(f"{click.style(filled, fg='green')}{dim(bar[len(filled) :])} {counts}")
    if view.needs:
        lines += ["", click.style(f"Needs you ({len(view.needs)})", fg="yellow", bold=True)]
        for item in view.needs:
            text = f"{item.mark} {label(item.phase, 50)}: {item.why}" if item.phase else f"{item.mark} {item.why}"
            lines += [fit(line, width) for line in wrap(text, width, subsequent_indent="   ", **WHOLE_WORDS)]
    if view.why_empty:
        lines += ["", *wrap(view.why_empty, width, **WHOLE_WORDS)]
    elif width >= SIDE_BY_SIDE_FROM:
        each = (width - 2 * len(_GAP)) // 3
        columns = [_column(view, column, each, remarks or {}) for column in COLUMNS]
        rows = zip_longest(*columns, fillvalue="")
        lines += ["", *(_GAP.join(ljust(cell, each) for cell in row).rstrip() for row in rows)]
    else:
        for column in ("doing", "todo", "done"):
            lines += ["", *_column(view, column, width, remarks or {})]
    if view.board.unlisted:
        lines += ["", click.style("Folders that the roadmap does not name", bold=True)]
        lines += [_line(phase, width) for phase in view.board.unlisted]
    folded = view.shipped
    if view.board.scope == "all":
        for milestone, phases in folded:
            lines += ["", click.style(fit(shipped_line(milestone, phases), width), bold=True)]
            lines += [_line(phase, width) for phase in phases]
        folded = []
    footer = [shipped_line(*shipped) for shipped in folded[:_MOST_SHIPPED]]
    if folded[_MOST_SHIPPED:]:
        footer.append(f"+{counted(len(folded) - _MOST_SHIPPED, 'earlier milestone')}")
    footer += [view.lifetime_line] if view.lifetime_line else []
    if view.board.parked:
        footer.append("Parked: " + ", ".join(plain(phase.label) for phase in view.board.parked))
    footer += [line for remark in remarks_on(view) for line in wrap(remark, width, **WHOLE_WORDS)]
    if not view.traits.has_fixed_place:
        footer.append(plain(f"From {view.board.roadmap}"))
    if view.problems:
        footer.append(f"{problem_count(view.problems)}: run `stickies check`")
    return "\n".join([*lines, *([""] if footer else []), *(dim(fit(line, width)) for line in footer)]) + "\n"


def _line(phase: Phase, width: int) -> str:
    plans = f" · {fraction(phase)}" if phase.plans_total else ""
    return f"{glyph(state(phase))} {label(phase, max(8, width - 2 - len(plans)))}{dim(plans)}"


def _column(view: View, column: Column, width: int, remarks: dict[str, str]) -> list[str]:
    phases = view.board.column(column)
    lines = [click.style(f"{COLUMN_NAMES[column]} ({len(phases)})", bold=True), dim("─" * width)]
    if column == "done" and len(phases) > _MOST_DONE + 1:
        lines.append(dim(f"  +{len(phases) - _MOST_DONE} earlier"))
        phases = phases[-_MOST_DONE:]
    for phase in phases:
        lines += _card(view, phase, width, remarks.get(phase.id))
    return lines if phases else [*lines, dim("  nothing here")]


def _card(view: View, phase: Phase, width: int, remark: str | None) -> list[str]:
    details = [it.text if it.kind == "done" else it.with_icon for it in view.details(phase)]  # Its glyph is a tick.
    details += [remark] if remark else []
    title = click.style(label(phase, width - 2), bold=phase.column == "doing")
    lines = [f"{glyph(state(phase))} {title}"]
    lines += [f"  {dim(fit(row, width - 2))}" for row in _rows(details, width - 2)]
    plans = [plan for plan in phase.plans if not plan.done] if phase.column == "doing" else []
    for plan in plans[:_MOST_PLANS]:
        name, status = plan_label(plan, width - 4), f" · {plan_status(phase, plan)}"
        status = status if plan.waiting_on or plan.blocked or view.traits.states_needs else ""
        if view.finished_in(plan):
            name, status = plan_label(plan, max(8, width - 17)), " · not merged"
        if cells(name + status) <= width - 4:
            lines.append(f"  ☐ {name}{dim(status)}")
        else:  # No room for the words, so the plans that must wait are dimmed.
            lines.append(f"  ☐ {name}" if plan_state(phase, plan) == "ready" else dim(f"  ☐ {name}"))
    if plans[_MOST_PLANS:]:
        lines.append(dim(f"  +{len(plans) - _MOST_PLANS} more"))
    quotes = [text for note in view.notes(phase) if (text := view.quote(note))]
    return lines + [f"  {click.style(fit(f'▪ {text}', width - 2), fg='yellow')}" for text in quotes[:3]]


def _rows(details: list[str], width: int) -> list[str]:
    """As many details to a row as fit. None is broken."""
    rows: list[str] = []
    for detail in details:
        if rows and cells(f"{rows[-1]} · {detail}") <= width:
            rows[-1] += f" · {detail}"
        else:
            rows.append(detail)
    return rows
