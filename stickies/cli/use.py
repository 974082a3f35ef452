"""`stickies use`."""

from __future__ import annotations

import click

from flowboard.layouts import choice
from renderers.text import plain
from stickies.services.project import roadmap_choice
from stickies.services.project.project import find_project


@click.command()
@click.argument("roadmap", metavar="[PATH]", required=False, type=click.Path())
@click.option("--clear", is_flag=True, help="Forget the choice, and find the roadmap automatically.")
@click.option(
    "--project", "folder", metavar="DIR", help="Use the project that this folder is in (default: the current folder)."
)
def command(roadmap: str | None, clear: bool, folder: str | None) -> None:
    """Choose which file or folder is the roadmap.

    The choice is kept in .flow/roadmap.json, where the statusline, the dashboard and agents see it too. With no PATH,
    say which is read.
    """
    if roadmap and clear:
        raise click.UsageError("Choose either PATH or --clear.")
    if clear:
        click.echo(f"Removed {choice.FILE}." if roadmap_choice.forget(folder) else "No roadmap was chosen here.")
    elif roadmap:
        source = plain(roadmap_choice.record(folder, roadmap).source)
        click.echo(f"The board now comes from {source}. Commit {choice.FILE} to share that choice.")
    else:
        project = find_project(folder)
        how = f", as {choice.FILE} says" if project.is_chosen else ""
        others = f" Also found: {', '.join(project.others())}." if project.others() else ""
        click.echo(plain(f"The board comes from {project.source}{how}.{others}"))
