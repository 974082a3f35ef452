"""`stickies watch`."""

from __future__ import annotations

import gc
import os
import signal
import time
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

import click

from flowboard.errors import StickiesError
from renderers.text import plain
from renderers.wording.changes import change_line
from stickies.cli import board_options, discord_options
from stickies.cli.board import file_options
from stickies.cli.output import warn
from stickies.services.publish.discord.webhook import WebhookGone
from stickies.services.publish.news_command import NewsCommand
from stickies.services.publish.outputs import shown_path

if TYPE_CHECKING:
    from stickies.services.live.watch_board import FilePublisher, Update
    from stickies.services.publish.discord.board_card import Cards

_MOST_CHANGES = 6


@click.command()
@board_options.project
@board_options.files
@click.option("--poll", is_flag=True, help="Check the files twice a second, as a network drive needs.")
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
    # These load watchdog, which `--help` must not wait for.
    from stickies.services.live.watch_board import FilePublisher, Publisher, keep_current
    from stickies.services.live.watcher import Watcher

    wanted = file_options(**files)
    if wanted.out == "-":
        raise click.UsageError("watch keeps a file current. Name it with -o, or use `stickies show`.")
    # The current folder may be renamed or replaced during the watch, and the file belongs at the path that was named.
    out = wanted.out and os.path.abspath(os.path.expanduser(wanted.out))
    wanted = wanted._replace(out=out, workstream=workstream)
    cards = discord_options.open_cards(discord, update, graph, dry_run, wanted.notes, picture=wanted.picture)
    project = board_options.open_project(folder, workstream)
    named = project.source if board_options.roadmap() else None
    store = wanted.notes in ("counts", "text") or bool(run and wanted.notes != "none")
    watcher = Watcher(project.root, workstream, roadmap=named, store=store, poll=poll)
    gc.set_threshold(2000)  # The entry point all but turns collection off, which suits only a short run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    place = project.name if discord else project.root  # Output about Discord ends up in shared logs.
    file_publisher = FilePublisher(wanted, watcher)
    log = _Reporter(file_publisher, f"Watching {plain(project.source)} in {plain(place)}. Press Ctrl+C to stop.")
    publishers: list[Publisher] = [file_publisher, log]
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        if run:
            news = NewsCommand(run, _complain, notes=wanted.notes)
            stack.callback(news.stop)
            publishers.append(lambda update: news.tell(update.project, update.board, update.changes))
        if cards:
            publishers.append(_Poster(cards))
        for error in keep_current(watcher, publishers):
            log.end_round(error)


class _Reporter:
    """Says what each update led to, and each error once."""

    def __init__(self, files: FilePublisher, greeting: str) -> None:
        self._files, self._greeting = files, greeting
        self._error: str | None = None

    def __call__(self, update: Update) -> None:
        if self._greeting:
            click.echo(self._greeting)
        elif self._files.written or update.changes or self._error:
            click.echo(f"{time.strftime('%X')} {self._line(update)}")
        self._greeting = ""
        warn(self._files.warnings)

    def end_round(self, error: str | None) -> None:
        if error and error != self._error:
            _complain(f"Keeping the last good board. {plain(error)}")
        self._error = error

    def _line(self, update: Update) -> str:
        said = [change_line(change) for change in update.changes[:_MOST_CHANGES]]
        if more := update.changes[_MOST_CHANGES:]:
            said.append(f"+{len(more)} more")
        if said:
            return "; ".join(said)
        names = ", ".join(plain(shown_path(output.path)) for output in self._files.written)
        return f"Updated {names}; nothing moved" if names else "The roadmap reads again; nothing moved"


class _Poster:
    """Posts any news to Discord, until the webhook is gone. A failure never ends the watch."""

    def __init__(self, cards: Cards) -> None:
        self._cards, self._is_gone = cards, False

    def __call__(self, update: Update) -> None:
        if self._is_gone:
            return
        try:
            if outcome := self._cards.post_news(update.project, update.board):
                discord_options.print_outcome(self._cards, outcome, f"{time.strftime('%X')} ")
        except WebhookGone as error:
            self._is_gone = True
            _complain(f"The post failed. {plain(str(error))} Nothing more is posted until you restart.")
        except StickiesError as error:
            _complain(f"The post failed. {plain(str(error))} It is tried again after the next change.")


def _complain(message: str) -> None:
    click.echo(f"{time.strftime('%X')} {message}", err=True)
