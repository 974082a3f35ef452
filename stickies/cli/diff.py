"""`stickies diff`."""

from __future__ import annotations

import shutil
from datetime import UTC, datetime

import click

from renderers.comparison import Comparison
from renderers.markdown.diff import diff_markdown
from renderers.records.past import diff_record
from renderers.terminal.diff import diff_text
from stickies.cli import board_options, discord_options
from stickies.cli.output import print_json, say
from stickies.services.history.comparisons import comparison
from stickies.services.project.commits import project_with_a_past
from stickies.services.publish.discord.censor import discreetly
from stickies.services.publish.discord.diff_card import update_message
from stickies.services.publish.discord.posts import send


@click.command()
@click.argument("refs", metavar="[REF [REF]]", nargs=-1)
@click.option("--since", metavar="WHEN", help="Compare with a time: 7d, 12h, yesterday, 2026-05-08.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    help="Default: text.",
)
@click.option("--discord", is_flag=True, help="Post the changes to STICKIES_DISCORD_WEBHOOK.")
@discord_options.dry_run
@board_options.project
def command(
    refs: tuple[str, ...],
    since: str | None,
    kind: str,
    discord: bool,
    dry_run: bool,
    folder: str | None,
    workstream: str | None,
) -> None:
    """Show what changed on the board.

    The working tree is compared with HEAD, or with REF: a commit, tag, branch or date. Two REFs are compared with
    each other, and main...HEAD shows what a branch changed since it left main. With --since it closes with what needs
    you and what is next.
    """
    if len(refs) > 2:
        raise click.UsageError("Name at most two REFs.")
    if refs and since is not None:
        raise click.UsageError("Choose either REF or --since. A REF can be a date too.")
    if dry_run and not discord:
        raise click.UsageError("--dry-run is about the Discord post. Add --discord.")
    if discord and kind != "text":
        raise click.UsageError("Choose either --discord or --format.")
    if not discord:
        project = board_options.open_project(folder, workstream, project_with_a_past)
        _print(comparison(project, refs, since, datetime.now(UTC)), kind)
        return
    with discreetly(folder, prints_payload=dry_run):
        project = board_options.open_project(folder, workstream, project_with_a_past)
        message = update_message(project, comparison(project, refs, since, datetime.now(UTC)))
        if dry_run:
            print_json(message)
        else:
            send(message)
            click.echo("Posted the changes to Discord.")


def _print(compared: Comparison, kind: str) -> None:
    if kind == "json":
        print_json(diff_record(compared))
    elif kind == "markdown":
        say(diff_markdown(compared))
    else:
        say(diff_text(compared, shutil.get_terminal_size().columns))
