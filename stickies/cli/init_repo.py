"""`stickies init-repo`."""

from pathlib import Path

import click

from renderers.text import plain
from stickies import settings
from stickies.cli.option_types import Folder
from stickies.services.notes.reader import current_time

_CONSENT = f"""\
From now on, each note that an agent captures here is COMMITTED AND PUSHED.
These notes are as public as the repository. Your private notes stay out of it.
To capture without committing or pushing, set {settings.REPO_AUTOCOMMIT.name}=0."""


@click.command("init-repo")
@click.argument("path", type=Folder(exists=True, file_okay=False, path_type=Path), default=".")
def command(path: Path) -> None:
    """Keep notes in this repository, for cloud sessions.

    Adds a small engine that needs only Python, the hooks that run it, and a workflow that merges branches' notes.
    Running this opts in to committing and pushing those notes, which are as public as the repository.
    """
    from stickies.install import repo_mode  # It loads tomlkit, which `--help` must not wait for.

    repository = repo_mode.repository_root(path)
    root = repository or path.resolve()
    changes = repo_mode.install(root, current_time())
    click.echo(f"Repo-mode {'is set up' if changes else 'is up to date'} in {plain(str(root))}")
    for line in dict.fromkeys(_change_line(change.name, change.created) for change in changes):
        click.echo(line)
    backups = [change.backup for change in changes if change.backup]
    if backups:
        click.echo(f"Backups are in {plain(str(backups[0].parent.parent))}.")
    click.echo(f"\n{_CONSENT}")
    if (root / repo_mode.NODE_ENGINE).exists():
        click.echo(f"\n{repo_mode.NODE_ENGINE} is no longer used, and you can delete it.")
    if repository is None:
        click.echo("\nThis folder is not a git repository yet. Run `git init`, then commit these files.")
    elif changes:
        click.echo("\nNext: commit these files, and push them to the default branch.")


def _change_line(name: str, created: bool) -> str:
    """What became of a file. All those of the engine's `portable/` are told as that folder."""
    head, folder, _ = name.partition("portable/")
    return f"  {'created' if created else 'updated'}  {head}{folder}"
