"""`stickies inbox`."""

from __future__ import annotations

import click

from renderers.records.agenda import inbox_record
from renderers.terminal.inbox import inbox_text
from stickies.cli import board_options
from stickies.cli.output import print_json, say, terminal_width


@click.command()
@board_options.project
@click.option("--all", "everything", is_flag=True, help="Include shipped milestones.")
@click.option("--json", "as_json", is_flag=True, help="Print the items as JSON.")
def command(folder: str | None, workstream: str | None, everything: bool, as_json: bool) -> None:
    """List everything that waits for a person."""
    view = board_options.open_live_view(board_options.open_project(folder, workstream))
    entries = view.inbox(everything=everything)
    if as_json:
        print_json(inbox_record(view, entries))
    else:
        say(inbox_text(view, entries, terminal_width()))
