"""`stickies backups`."""

from __future__ import annotations

from pathlib import Path

import click

from flowboard.edit.backups import RoadmapBackups
from renderers.text import plain
from stickies.cli import board_options
from stickies.cli.output import say
from stickies.services.project.project import Project

_STATES = {"undone": " (undone)", "pending": " (interrupted)"}


@click.command()
@board_options.project
def command(folder: str | None, workstream: str | None) -> None:
    """List the roadmap's backups, newest first."""
    project = board_options.open_project(folder, workstream)
    operations = [op for op in RoadmapBackups(Path(project.root)).operations() if _is_in(project, op.roadmap)]
    for op in operations:
        when = op.at[:16].replace("T", " ")
        line = plain(f"{op.number:>4}  {when}  {op.summary}{_STATES.get(op.state, '')}")
        say(f"{line}  {click.style(op.backup, dim=True)}")
    if not operations:
        click.echo("No backups yet. Each `stickies move`, `tick` and `check --fix` makes one.")


def _is_in(project: Project, path: str) -> bool:
    return f"{path}/".startswith(f"{project.source}/") if project.has_tasks else path.rpartition("/")[0] == project.base
