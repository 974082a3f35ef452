"""Tell the user what `init` or `uninstall` did."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from flowboard.errors import StickiesError
from renderers.text import counted, plain
from stickies.install.parts import WiredPart
from stickies.install.wiring import Outcome, Outcomes, backup_folder

_WOULD = {"created": "would create", "updated": "would update", "deleted": "would delete"}


def show(done: Outcomes, dry_run: bool, *, changed: str, unchanged: str) -> None:
    """Print each host's files under its title, then one of the two closing lines. Raises if any file failed."""
    for title, outcomes in done.items():
        if lines := list(_lines(outcomes, dry_run)):
            click.echo("\n".join([click.style(title, bold=True), *lines, ""]))
    files = [outcome for outcomes in done.values() for outcome in outcomes]
    failures = [note for outcome in files if outcome.action == "failed" for note in outcome.notes]
    if any(outcome.backup for outcome in files):
        click.echo(f"Backups are in {_short(backup_folder())}.")
    if any(outcome.action in _WOULD for outcome in files):
        click.echo("Nothing was written. Run it again without --dry-run." if dry_run else changed)
    elif not failures:
        click.echo(unchanged)
    if failures:
        raise StickiesError("\n".join(failures))


def _lines(outcomes: Sequence[Outcome], dry_run: bool) -> Iterator[str]:
    for path, action, entries, notes, *_ in outcomes:
        if action == "failed":
            yield f"  {'left alone':<13}{_short(path)}"
            continue
        if action in _WOULD or entries:
            verb = _WOULD.get(action, action) if dry_run else action
            yield f"  {verb:<13}{_short(path)}  ({_summary(entries) or 'no longer needed here'})"
        yield from (f"  {plain(note)}" for note in notes)


def _short(path: Path) -> str:
    """The path with `~` for the home folder."""
    return plain(f"~{os.sep}{path.relative_to(Path.home())}" if path.is_relative_to(Path.home()) else str(path))


def _summary(entries: Sequence[WiredPart]) -> str:
    hooks = sum(entry.kind == "hook" for entry in entries)
    others = [f"{it.kind}: {plain(it.detail)}" if it.detail else it.kind for it in entries if it.kind != "hook"]
    return ", ".join([counted(hooks, "hook"), *others] if hooks else others)
