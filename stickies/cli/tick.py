"""`stickies tick`."""

from __future__ import annotations

import click

from flowboard.edit.operations import Tick
from stickies.cli import board_options
from stickies.cli.output import report
from stickies.services import editing


@click.command()
@click.argument("task", metavar="ID")
@click.option("--off", is_flag=True, help="Empty the box.")
@board_options.project
@board_options.dry_run
@board_options.revision
def command(
    task: str, off: bool, folder: str | None, workstream: str | None, dry_run: bool, revision: str | None
) -> None:
    """Tick a task's box, in the file itself.

    ID is CARD/TASK, as `stickies next` and `stickies why` show it, or the task alone if no other card has one of that
    name. GSD's plans are finished by their summaries, and cannot be ticked.
    """
    project = board_options.open_project(folder, workstream)
    report(editing.apply(project, Tick(task, done=not off), revision=revision, dry_run=dry_run).written)
