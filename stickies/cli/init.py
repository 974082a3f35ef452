"""`stickies init`: wire the server, hooks and statusline into coding agents."""

from __future__ import annotations

from datetime import UTC, datetime

import click

from flowboard.errors import StickiesError
from stickies.cli.host_options import host_options
from stickies.install.names import TITLES, TOOL_GROUPS
from stickies.mcp.groups import named_groups


@click.command()
@host_options
@click.option("--tools", metavar="GROUPS", help=f"Offer only: {','.join(TOOL_GROUPS)}.")
@click.option(
    "--writeback/--no-writeback",
    default=None,
    help="Let the agent tick tasks and change the plan, or stop that. Default: as it is, and off at first.",
)
def command(every: bool, dry_run: bool, tools: str | None, writeback: bool | None, **chosen: bool) -> None:
    """Set up your coding agents to use the notes and the board.

    Adds the MCP server to each host that you name, and hooks and the statusline where it has them. Your other
    settings stay as they are, and `stickies uninstall` takes it all out again.
    """
    # The installer loads tomlkit, which `--help` must not wait for.
    from stickies.install import programs, wiring
    from stickies.install.hosts import hosts
    from stickies.install.parts import Request
    from stickies.install.report import show

    if tools is not None and not (tools := ",".join(named_groups(tools, "--tools"))):
        raise StickiesError("--tools names no tool group.", f"Choose from {', '.join(TOOL_GROUPS)}.")
    if not every and not any(chosen.values()):
        found = " ".join(f"--{host.name}" for host in hosts() if host.folder.is_dir())
        choice = {None: "", True: " --writeback", False: " --no-writeback"}[writeback]
        hint = f"\nFor those found on this machine: stickies init {found}{choice}" if found else ""
        raise StickiesError("No host was named.", f"Name the hosts to set up: --{', --'.join(TITLES)} or --all.{hint}")
    named = [host for host in hosts() if every or chosen[host.name]]
    done = wiring.install(named, Request(programs.installed(), tools, writeback), datetime.now(UTC), dry_run=dry_run)
    show(done, dry_run, changed="Restart your agent to load the change.", unchanged="Everything was already set up.")
