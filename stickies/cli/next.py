"""`stickies next`."""

from __future__ import annotations

import time
from datetime import timedelta

import click

from renderers.terminal.agenda import next_text
from renderers.wording.durations import duration
from stickies.cli import board_options
from stickies.cli.output import print_json, say, terminal_width


@click.command()
@board_options.project
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(folder: str | None, workstream: str | None, as_json: bool) -> None:
    """Say where you were, what needs you and what to run."""
    view = board_options.open_live_view(board_options.open_project(folder, workstream))
    if as_json:
        from renderers.records.agenda import next_record

        print_json(next_record(view))
    else:
        say(next_text(view, terminal_width(), _since))


def _since(when: int) -> str:
    return duration(timedelta(seconds=time.time() - when))
