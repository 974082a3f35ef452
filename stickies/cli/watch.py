"""`stickies watch`."""

from __future__ import annotations

import gc
import os
import signal
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from flowboard.errors import StickiesError
from renderers.text import plain
from renderers.wording.changes import change_line
from stickies.cli import board_options, discord_options
from stickies.cli.board import file_options
from stickies.cli.output import warn
from stickies.services.publish.outputs import shown_path

if TYPE_CHECKING:
    from stickies.services.live.watch_board import Refresh
    from stickies.services.publish.discord.board_card import Cards

_MOST_CHANGES = 6


@click.command()
@board_options.project
@board_options.files
@click.option("--poll", is_flag=True, help="Look twice a second in place of waiting for events, for network drives.")
@click.option(
    "--run", metavar="COMMAND", help="Run this when a phase changes column or needs you, with JSON as its input."
)
@discord_options.card
def command(
    folder: str | None,
    workstream: str | None,
    poll: bool,
    run: str | None,
    discord: bool,
    update: bool,
    graph: bool,
    dry_run: bool,
    **files: Any,
) -> None:
    """Keep BOARD.md current as the plan changes.

    With --discord, the board is also posted whenever a phase changes column, becomes blocked or needs you.
    """
    from stickies.services.live.watch_board import keep_current
    from stickies.services.live.watcher import Watcher
    from stickies.services.publish.news_command import NewsCommand

    wanted = file_options(**files)
    if wanted.out == "-":
        raise click.UsageError("watch keeps a file current. Name it with -o, or use `stickies show`.")
    # The current folder may be renamed or replaced during the watch, and the file belongs at the path that was named.
    out = wanted.out and os.path.abspath(os.path.expanduser(wanted.out))
    wanted = wanted._replace(out=out, workstream=workstream)
    cards = discord_options.open_cards(discord, update, graph, dry_run, wanted.notes)
    project = board_options.open_project(folder, workstream)
    named = project.source if board_options.roadmap() else None
    store = wanted.notes in ("counts", "text") or bool(run and wanted.notes != "none")
    watcher = Watcher(project.root, workstream, roadmap=named, store=store, poll=poll)
    gc.set_threshold(2000)  # The entry point all but turns collection off, which suits only a short run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    place = project.name if discord else project.root  # Output about Discord ends up in shared logs.
    error = None
    news = (
        NewsCommand(run, lambda said: click.echo(f"{time.strftime('%X')} {said}", err=True), notes=wanted.notes)
        if run
        else None
    )
    with suppress(KeyboardInterrupt):
        for count, refresh in enumerate(keep_current(watcher, wanted)):
            if refresh.error and refresh.error != error:
                click.echo(f"{time.strftime('%X')} Keeping the last good board. {plain(refresh.error)}", err=True)
            elif not count:
                click.echo(f"Watching {plain(project.source)} in {plain(place)}. Press Ctrl+C to stop.")
            elif refresh.written or refresh.changes or (error and refresh.board):
                click.echo(f"{time.strftime('%X')} {_line(refresh)}")
            warn(refresh.warnings)
            error = refresh.error
            if news and refresh.project and refresh.board:
                news.tell(refresh.project, refresh.board, refresh.changes)
            if cards and not _post(cards, refresh):
                cards = None
    if news:
        news.stop()


def _post(cards: Cards, refresh: Refresh) -> bool:
    """Post any news. A failure never ends the watch. Returns whether the webhook is worth trying again."""
    from stickies.services.publish.discord.webhook import WebhookGone

    try:
        if refresh.project and refresh.board and (outcome := cards.post_news(refresh.project, refresh.board)):
            discord_options.print_outcome(cards, outcome, f"{time.strftime('%X')} ")
    except StickiesError as error:
        is_gone = isinstance(error, WebhookGone)
        then = "Nothing more is posted until you restart." if is_gone else "It is tried again after the next change."
        click.echo(f"{time.strftime('%X')} The post failed. {plain(str(error))} {then}", err=True)
        return not is_gone
    return True


def _line(refresh: Refresh) -> str:
    said = [change_line(change) for change in refresh.changes[:_MOST_CHANGES]]
    if more := refresh.changes[_MOST_CHANGES:]:
        said.append(f"+{len(more)} more")
    names = ", ".join(plain(shown_path(output.path)) for output in refresh.written)
    return "; ".join(said) or (f"Updated {names}; nothing moved" if names else "The roadmap reads again; nothing moved")
