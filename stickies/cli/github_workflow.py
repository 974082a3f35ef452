"""`--github`, for `stickies init` and `stickies uninstall`."""

from __future__ import annotations

import click

from renderers.text import plain
from stickies.cli.output import warn
from stickies.install.github import setup
from stickies.install.github.report import FirstRun
from stickies.services.project.project import source_notices

_DRY_RUN = "Nothing was written. Run it again without --dry-run."


def install(choices: setup.Choices, *, dry_run: bool) -> None:
    """Write the project's workflow or, on a dry run, print it."""
    wanted = setup.prepare(choices)
    file = wanted.file
    for notice in source_notices(wanted.project) if not wanted.project.is_snapshot else ():
        click.echo(plain(notice), err=True)
    if dry_run:
        click.echo(wanted.text)
    file.require_ours("Delete it to start afresh, or compare it with what --dry-run prints.")
    first_run = FirstRun(wanted)
    if file.text == wanted.text:
        click.echo(f"{file.name} is up to date.")
    elif dry_run:
        click.echo(f"That would be {file.name}. {_DRY_RUN}")
    else:
        file.write(wanted.text)
        click.echo("\n".join(map(plain, [f"Wrote {file.name}", "", *first_run.lines()])))
    warn(first_run.warnings)


def uninstall(folder: str | None, *, dry_run: bool) -> None:
    """Delete the project's workflow."""
    file = setup.nearest_file(folder)
    file.require_ours("Delete it yourself if you no longer want it.")
    if file.text is None:
        others = f" For {', '.join(file.siblings)}, name its project with --project." if file.siblings else ""
        click.echo(plain(f"There is no {file.name}.{others}"))
    elif dry_run:
        click.echo(f"Would delete {file.name}. {_DRY_RUN}")
    else:
        file.remove()
        click.echo(f"Deleted {file.name}. Commit that to stop the runs. The board's files and the README are kept.")
