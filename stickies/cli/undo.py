"""`stickies undo`."""

from __future__ import annotations

import click

from renderers.terminal.explanations import written_lines
from renderers.text import plain
from stickies.cli import board_options
from stickies.cli.output import say, warn
from stickies.services import editing


@click.command()
@click.argument("operation", type=int, required=False)
@board_options.project
def command(operation: int | None, folder: str | None, workstream: str | None) -> None:
    """Take back the last change to the roadmap.

    What you have since edited elsewhere in the file stays. Repeat it to step further back.
    If the change is gone from the files, as after `git restore`, it says how to undo the one before.
    OPERATION is a number from `stickies backups`.
    """
    written = editing.undo(board_options.open_project(folder, workstream), operation)
    headline = click.style(f"Undid operation {written.operation} ({plain(written.summary)})", bold=True)
    say("\n".join([headline, *written_lines(written)]))
    warn(written.warnings)
