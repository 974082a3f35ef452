"""`stickies sync`."""

import os
from pathlib import Path

import click

from flowboard.errors import StickiesError
from renderers.text import counted, plain
from stickies import settings
from stickies.cli.output import warn
from sticky_links.sync import FILE, sync


@click.command("sync")
@click.option(
    "--repo",
    type=click.Path(),
    metavar="FOLDER",
    help=f"Sync through this git working copy (default: {settings.SYNC_REPO.name}).",
)
def command(repo: str | None) -> None:
    """Sync your notes through your own git repository.

    Pulls, merges, exports and commits stickies.json. It pushes only if STICKIES_SYNC_PUSH=1.
    """
    folder = os.path.expanduser(repo) if repo else settings.SYNC_REPO.path()
    if not folder:
        raise StickiesError(
            "There is no repository to sync through.",
            f"Clone a private one, then set {settings.SYNC_REPO.name} to its folder or pass --repo.",
        )
    report = sync(settings.store_file(), Path(folder), push=settings.SYNC_PUSH.on())
    warn([*report.notices, *report.tally.skipped])
    steps = {"pulled": report.pulled, "committed": report.committed, "pushed": report.pushed}
    done = ", ".join(step for step, happened in steps.items() if happened) or "nothing to commit"
    click.echo(f"{counted(report.total, 'note')} in {plain(str(Path(folder, FILE)))}: {done}")
    if report.tally.added or report.tally.updated:
        click.echo(f"Received {report.tally.added} new and {report.tally.updated} changed.")
    if report.failures:
        raise StickiesError("\n".join(report.failures))
    if report.remote is None:
        click.echo("The repository has no remote, so the notes stay on this machine.")
    elif report.unpushed:
        click.echo(f"Not pushed. Run `git push` there, or set {settings.SYNC_PUSH.name}=1.")
