"""`stickies init`: wire the server, hooks and statusline into coding agents, or write the workflow for GitHub."""

from __future__ import annotations

from datetime import UTC, datetime

import click

from flowboard.errors import StickiesError
from stickies.cli import board_options
from stickies.cli.host_options import host_options
from stickies.install.names import TITLES, TOOL_GROUPS
from stickies.mcp.groups import named_groups


@click.command()
@host_options
@click.option(
    "--tools", metavar="GROUPS", help=f"Give the agent only these groups of tools, out of {','.join(TOOL_GROUPS)}."
)
@click.option(
    "--writeback/--no-writeback",
    default=None,
    help="Allow or forbid the agent to tick tasks and change the roadmap (default: unchanged, at first forbidden).",
)
@click.option("--github", is_flag=True, help="Write a workflow that keeps this project's board fresh on GitHub.")
@click.option(
    "--pages/--no-pages",
    default=None,
    help="With --github, start or stop publishing the board as a public site (default: unchanged, at first off).",
)
@click.option(
    "--action",
    metavar="OWNER/REPO@REF",
    help="With --github, use this Action (default: the repository that stickies came from).",
)
@board_options.project
def command(
    every: bool,
    dry_run: bool,
    tools: str | None,
    writeback: bool | None,
    github: bool,
    pages: bool | None,
    action: str | None,
    folder: str | None,
    workstream: str | None,
    **chosen: bool,
) -> None:
    """Set up your coding agents, or GitHub, to use the board.

    Adds the MCP server to each agent that you name, and hooks and the statusline where it has them. Your other
    settings stay as they are, and `stickies uninstall` takes it all out again.

    With --github it writes a workflow that commits the board and comments on pull requests.
    """
    roadmap = board_options.roadmap()
    if not github and any(value is not None for value in (pages, action, folder, workstream, roadmap)):
        raise click.UsageError("--pages, --action, --project, --workstream and --roadmap need --github.")
    names = [name for name in TITLES if every or chosen[name]]
    if names or not github or tools is not None or writeback is not None:
        _wire_hosts(names, tools, writeback, dry_run)
    if github:
        from stickies.cli import github_workflow
        from stickies.install.github.setup import Choices

        github_workflow.install(Choices(folder, workstream, roadmap, action, pages), dry_run=dry_run)


def _wire_hosts(names: list[str], tools: str | None, writeback: bool | None, dry_run: bool) -> None:
    # The installer loads tomlkit, which `--help` must not wait for.
    from stickies.install import programs, wiring
    from stickies.install.hosts import hosts
    from stickies.install.parts import Request
    from stickies.install.report import show

    if tools is not None and not (tools := ",".join(named_groups(tools, "--tools"))):
        raise StickiesError("--tools names no tool group.", f"Choose from {', '.join(TOOL_GROUPS)}.")
    if not names:
        found = " ".join(f"--{host.name}" for host in hosts() if host.folder.is_dir())
        choice = {None: "", True: " --writeback", False: " --no-writeback"}[writeback]
        hint = f"\nFor those found on this machine: stickies init {found}{choice}" if found else ""
        raise StickiesError("Nothing was named to set up.", f"Add --{', --'.join(TITLES)}, --all or --github.{hint}")
    named = [host for host in hosts() if host.name in names]
    done = wiring.install(named, Request(programs.installed(), tools, writeback), datetime.now(UTC), dry_run=dry_run)
    show(done, dry_run, changed="Restart your agent to load the change.", unchanged="Everything was already set up.")
