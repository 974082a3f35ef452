"""`stickies diff`."""

from __future__ import annotations

import shutil
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import Any

import click

from renderers.comparison import Comparison
from renderers.markdown.diff import diff_markdown, updates_markdown
from renderers.records.past import diff_record, updates_record
from renderers.terminal.diff import diff_text, updates_text
from stickies.cli import board_options
from stickies.cli.output import print_json, say, warn
from stickies.services.history.comparisons import comparison
from stickies.services.project.commits import project_with_a_past
from stickies.services.project.project import Project
from stickies.services.publish.discord.censor import discreetly
from stickies.services.publish.discord.diff_card import all_projects_message, update_message
from stickies.services.publish.discord.posts import send


@click.command()
@click.argument("refs", metavar="[REF [REF]]", nargs=-1)
@click.option("--since", metavar="WHEN", help="Compare with a time, such as 7d, 12h, yesterday or 2026-05-08.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    help="Choose the format (default: text).",
)
@click.option("--all-projects", is_flag=True, help="With --since, cover every project that `stickies projects` lists.")
@click.option("--public", "is_public", is_flag=True, help="Leave out commands and what needs you, for other readers.")
@click.option("--discord", is_flag=True, help="Post the changes to STICKIES_DISCORD_WEBHOOK.")
@click.option("--comment", is_flag=True, help="In GitHub Actions, post the changes as one comment on the pull request.")
@click.option("--dry-run", is_flag=True, help="Print the Discord post or the comment, and send nothing.")
@board_options.project
def command(
    refs: tuple[str, ...],
    since: str | None,
    kind: str,
    all_projects: bool,
    is_public: bool,
    discord: bool,
    comment: bool,
    dry_run: bool,
    folder: str | None,
    workstream: str | None,
) -> None:
    """Show what changed on the board.

    The working tree is compared with HEAD, or with REF: a commit, tag, branch or date. Two REFs are compared with
    each other, and main...HEAD shows what a branch changed since it left main. With --since it closes with what needs
    you and what is next. With --comment and no REF it shows what the pull request changes.
    """
    if len(refs) > 2:
        raise click.UsageError("Name at most two REFs.")
    if refs and since is not None:
        raise click.UsageError("Choose either REF or --since. A REF can be a date too.")
    if comment:
        if since is not None or kind != "text" or all_projects or discord:
            raise click.UsageError("Choose either --comment, or --since, --format, --all-projects and --discord.")
        _comment(folder, workstream, refs, dry_run)
        return
    if dry_run and not discord:
        raise click.UsageError("--dry-run is about the Discord post or the comment. Add --discord or --comment.")
    if discord and kind != "text":
        raise click.UsageError("Choose either --discord or --format.")
    if all_projects and since is None:
        raise click.UsageError("--all-projects compares with a time. Add --since, as in --since 7d.")
    if all_projects and (folder or workstream or board_options.roadmap()):
        raise click.UsageError("Choose either --all-projects, or --project, --workstream and --roadmap.")
    now, form = datetime.now(UTC), "discord" if discord else kind
    with discreetly(folder, prints_payload=dry_run) if discord else nullcontext():
        if all_projects:
            answer = _of_all_projects(str(since), now, form, is_public)
        else:
            project = board_options.open_project(folder, workstream, project_with_a_past)
            answer = _of_one(project, comparison(project, refs, since, now, is_public=is_public), form)
        if isinstance(answer, str):
            say(answer)
        elif dry_run or not discord:
            print_json(answer)
        else:
            send(answer)
            click.echo("Posted the changes to Discord.")


def _comment(folder: str | None, workstream: str | None, refs: tuple[str, ...], dry_run: bool) -> None:
    from stickies.services.publish.github.comment import comment_on_pull_request

    outcome = comment_on_pull_request(folder, workstream, board_options.roadmap(), refs, dry_run=dry_run)
    click.echo(outcome.to_print, nl=False)
    click.echo(outcome.said, err=dry_run)


def _of_one(project: Project, compared: Comparison, form: str) -> str | dict[str, Any]:
    if form == "discord":
        return update_message(project, compared)
    if form == "json":
        return diff_record(compared)
    return diff_markdown(compared) if form == "markdown" else diff_text(compared, shutil.get_terminal_size().columns)


def _of_all_projects(since: str, now: datetime, form: str, is_public: bool) -> str | dict[str, Any]:
    from stickies.services.projects.known import known_roots
    from stickies.services.projects.updates import updates

    found = updates(known_roots(), since, now, is_public=is_public)
    if is_public or form == "discord":  # Their readers are not told why.
        warn(f"{update.name} is not compared. {update.trouble}" for update in found.all if update.trouble)
    if form == "discord":
        return all_projects_message(found)
    if form == "json":
        return updates_record(found)
    return updates_markdown(found) if form == "markdown" else updates_text(found, shutil.get_terminal_size().columns)
