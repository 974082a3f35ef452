"""`stickies backups`."""

from __future__ import annotations

import click

from renderers.text import plain
from stickies.cli import board_options
from stickies.cli.output import say
from stickies.services import editing


@click.command()
@board_options.project
def command(folder: str | None, workstream: str | None) -> None:
    """List the roadmap's backups, newest first."""
    project = board_options.open_project(folder, workstream)
    backups = list(editing.backups(project))
    for standing in backups:
        backup, remark = standing.backup, f" ({standing.remark})" if standing.remark else ""
        when = backup.at[:16].replace("T", " ")
        line = plain(f"{backup.number:>4}  {when}  {backup.summary}{remark}")
        say(f"{line}  {click.style(plain(backup.copies), dim=True)}")
    if not backups:
        click.echo("No backups yet. Each change to the plan from the board makes one.")
