"""`stickies show`."""

from __future__ import annotations

import shutil
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

import click

from flowboard.errors import StickiesError
from renderers.terminal.board import board_text
from renderers.text import plain
from renderers.wording.durations import time_in_doing
from stickies.cli import board_options
from stickies.cli.output import say, warning_lines
from stickies.services.history.past import doing_since
from stickies.services.project.lifetime import Wanted, wanted_board
from stickies.services.project.project import Project, other_plans

if TYPE_CHECKING:
    from flowboard.model import Board
    from stickies.services.live.lookout import Lookout

SECONDS_FOR_HISTORY = 0.5
_WIDEST = 180


@click.command()
@board_options.project
@board_options.at
@board_options.scope
@click.option("--watch", is_flag=True, help="Keep the board current, until Ctrl-C.")
def command(
    folder: str | None, workstream: str | None, at: str | None, everything: bool, milestone: str | None, watch: bool
) -> None:
    """Show the board in the terminal."""
    if watch and at is not None:
        raise click.UsageError("Choose either --at or --watch: a past board does not change.")
    wanted = board_options.wanted(at, everything, milestone)
    project = board_options.open_project(folder, workstream)
    if project.layout.home and (others := other_plans(project)):  # Other commands keep quiet about these.
        click.echo(plain(f"{others} {board_options.HOW_TO_CHOOSE}"), err=True)
    if watch:
        from stickies.cli.pane import keep_drawn

        keep_drawn(partial(_draw, project, workstream, wanted))
        return
    view = board_options.open_view(project, at, live=True, board=wanted_board(project, wanted))
    remarks = _time_in_doing(project, view.board) if at is None else {}
    say(board_text(view, min(shutil.get_terminal_size().columns, _WIDEST), remarks))


def _draw(first: Project, workstream: str | None, wanted: Wanted, lookout: Lookout, width: int) -> str:
    """The board as it is now or, in its place, why it cannot be read."""
    from stickies.services.live.lookout import Followed
    from stickies.services.live.watch_board import refuse_stand_in
    from stickies.services.live.watcher import project_at
    from stickies.services.notes.notebook import Notebook
    from stickies.services.views import live_view

    followed = Followed(first.root, workstream, first.source if board_options.roadmap() else None)
    lookout.follow([followed])
    book = Notebook(first.root)
    try:
        project = project_at(*followed)
        refuse_stand_in(first, project)
        view = live_view(project, wanted_board(project, wanted), book)
    except (StickiesError, OSError) as error:
        return f"{click.style('The board cannot be read.', fg='red', bold=True)}\n{plain(str(error))}\n"
    text = board_text(view, min(width, _WIDEST), _time_in_doing(project, view.board))
    return "\n".join([*warning_lines(book.problems), text])


def _time_in_doing(project: Project, board: Board) -> dict[str, str]:
    try:
        since = doing_since(project, board, SECONDS_FOR_HISTORY)
    except StickiesError:
        return {}  # The board needs no git, and `stickies history` says what is missing.
    return {name: time_in_doing(when, datetime.now(UTC)) for name, when in since.items()}
