"""`stickies uninstall`: take out what `stickies init` wired."""

from __future__ import annotations

from datetime import UTC, datetime

import click

from stickies.cli.host_options import host_options
from stickies.install.names import TITLES


@click.command()
@host_options
@click.option("--github", is_flag=True, help="Delete this project's workflow, unless you have edited it.")
@click.option("--project", "folder", metavar="DIR", help="With --github, use the project that this folder is in.")
def command(every: bool, dry_run: bool, github: bool, folder: str | None, **chosen: bool) -> None:
    """Take Stickies out of your coding agents' settings.

    Reverses `stickies init` in the agents that you name, or else in all of them. Your notes are kept. A project's
    workflow goes only with --github.
    """
    if folder is not None and not github:
        raise click.UsageError("--project needs --github.")
    names = [name for name in TITLES if every or chosen[name]]
    if names or not github:
        _unwire_hosts(names or list(TITLES), dry_run)
    if github:
        from stickies.cli import github_workflow

        github_workflow.uninstall(folder, dry_run=dry_run)


def _unwire_hosts(names: list[str], dry_run: bool) -> None:
    # The installer loads tomlkit, which `--help` must not wait for.
    from stickies.install import wiring
    from stickies.install.hosts import hosts
    from stickies.install.report import show

    named = [host for host in hosts() if host.name in names]
    done = wiring.uninstall(named, datetime.now(UTC), dry_run=dry_run)
    show(done, dry_run, changed="Stickies was taken out, and your notes were kept.", unchanged="Nothing was set up.")
