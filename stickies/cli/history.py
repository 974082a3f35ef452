"""`stickies history`."""

from __future__ import annotations

import shutil
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import click

from flowboard.history.model import History
from renderers.graphs.burn_up import burn_up
from renderers.records.board import dumps
from renderers.records.past import history_record
from renderers.terminal.history import history_text
from renderers.text import MARK
from stickies.cli import board_options
from stickies.cli.output import finish, say
from stickies.services.history.past import history, moment_of
from stickies.services.project.commits import project_with_a_past
from stickies.services.publish.outputs import generated

QUIET_SECONDS = 1.0
_SUFFIXES = {".svg": "svg", ".json": "json"}


@click.command()
@board_options.project
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "svg", "json"], case_sensitive=False),
    help="Choose the format, where svg is a chart of progress (default: by the file's suffix, else text).",
)
@click.option(
    "-o",
    "--out",
    metavar="FILE",
    help="Write to this file, or print with - (default: history.svg for the chart; text and json are printed).",
)
@board_options.force
@click.option("--since", metavar="WHEN", help="Show only what came after a time, such as 7d, 2w or 2026-05-08.")
@click.option("--milestone", metavar="ID", help="Show only this milestone, with each of its phases.")
@click.option("--all", "everything", is_flag=True, help="List every phase and every week.")
def command(
    folder: str | None,
    workstream: str | None,
    kind: str | None,
    out: str | None,
    force: bool,
    since: str | None,
    milestone: str | None,
    everything: bool,
) -> None:
    """Show when phases started and finished, or chart the progress."""
    if Path(out or "").suffix.lower() == ".png":
        raise click.UsageError("The chart is an SVG. Name a file that ends in .svg.")
    project = board_options.open_project(folder, workstream, project_with_a_past)
    kind = kind or _SUFFIXES.get(Path(out or "").suffix.lower(), "text")
    moment = None if since is None else moment_of(since, datetime.now(UTC))
    found = history(project, ProgressLine(), since=moment, milestone=milestone)
    every_phase = everything or milestone is not None
    is_printed = out == "-" or (not out and kind != "svg")
    text = _rendered(found, kind, is_printed=is_printed, every_phase=every_phase)
    if is_printed:
        say(text)
    else:
        path = Path(out).expanduser() if out else Path(project.root, "history.svg")
        finish([generated(project, path, text.encode(), force=force)])


def _rendered(found: History, kind: str, *, is_printed: bool, every_phase: bool) -> str:
    mark = f"// {MARK}"  # By this a later run knows that it may replace the file.
    if kind == "svg":
        return burn_up(found)
    if kind == "json":
        record = history_record(found)
        return dumps(record if is_printed else {"comment": mark, **record})
    if is_printed:
        return history_text(found, shutil.get_terminal_size().columns, every_phase=every_phase)
    return f"{mark}\n{click.unstyle(history_text(found, 100, every_phase=every_phase))}"


class ProgressLine:
    """Once a run turns out long: a counter on a terminal's standard error, or a single line in a log."""

    def __init__(self) -> None:
        self._due, self._shown = time.monotonic() + QUIET_SECONDS, False

    def __call__(self, done: int, total: int) -> None:
        is_terminal = sys.stderr.isatty()
        if done == total:
            if self._shown and is_terminal:
                click.echo("\r" + " " * 40 + "\r", err=True, nl=False)
        elif time.monotonic() >= self._due:
            if is_terminal:
                click.echo(f"\rReading commit {done} of {total}…", err=True, nl=False)
            elif not self._shown:
                click.echo(f"Reading {total} commits…", err=True)
            self._due, self._shown = time.monotonic() + 0.1, True
