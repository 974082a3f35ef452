"""Two boards compared, for a terminal."""

from __future__ import annotations

import click

from renderers.comparison import Comparison
from renderers.text import fit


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
