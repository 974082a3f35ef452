"""`stickies uninstall`: take out what `stickies init` wired."""

from __future__ import annotations

from datetime import UTC, datetime

import click

from stickies.cli.host_options import host_options


@click.command()
@host_options
def command(every: bool, dry_run: bool, **chosen: bool) -> None:
    """Take Stickies out of your coding agents' settings.

    Reverses `stickies init` in the hosts that you name, or else in all of them. Your notes are kept.
    """
    # The installer loads tomlkit, which `--help` must not wait for.
    from stickies.install import wiring
    from stickies.install.hosts import hosts
    from stickies.install.report import show

    named = [host for host in hosts() if every or chosen[host.name] or not any(chosen.values())]
    done = wiring.uninstall(named, datetime.now(UTC), dry_run=dry_run)
    show(done, dry_run, changed="Stickies was taken out, and your notes were kept.", unchanged="Nothing was wired.")
