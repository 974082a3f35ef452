"""Two boards compared, for a terminal."""

from __future__ import annotations

import click

from renderers.comparison import Comparison
from renderers.terminal.styles import section
from renderers.text import fit
from renderers.updates import NOT_COMPARED, UNCHANGED, Updates


def diff_text(compared: Comparison, width: int = 100) -> str:
    """The changes, with ANSI styles that `click.echo` drops where unwanted. Only plans' titles are cut to `width`."""
    lines = [click.style(compared.title, bold=True), compared.headline]
    lines += [click.style(line, dim=True) for line in (compared.period, compared.standing) if line]
    for heading, items, remark in (*compared.sections, *compared.closing):
        lines += ["", click.style(heading, bold=True), *([f"  {remark}"] if remark else [])]
        for name, detail, plans in items:
            lines.append(f"  {name}: {detail}" if detail else f"  {name}")
            lines += [f"    {click.style('✓', fg='green')} {fit(plan, max(30, width - 6))}" for plan in plans]
    return "\n".join([*lines, "", f"Run: {compared.command}"] if compared.command else lines) + "\n"


def updates_text(updates: Updates, width: int = 100) -> str:
    """Each project that has news, under a rule, and then the others by name."""
    rest = section(UNCHANGED, updates.unchanged)
    rest += section(NOT_COMPARED, (f"{name}: {why}" for name, why in updates.not_compared))
    parts = [diff_text(compared, width) for _, compared in updates.told]
    parts += ["\n".join(rest[1:]) + "\n"] if rest else []
    return f"\n{click.style('─' * min(width, 60), dim=True)}\n".join(parts)
