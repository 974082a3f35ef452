"""`stickies show`."""

from __future__ import annotations

import shutil
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from flowboard.errors import StickiesError
from renderers.terminal.board import board_text
from renderers.text import plain
from renderers.wording.durations import time_in_doing
from stickies.cli import board_options
from stickies.cli.output import say
from stickies.services.history.past import doing_since
from stickies.services.project.lifetime import wanted_board
from stickies.services.project.project import Project, other_plans

if TYPE_CHECKING:
    from flowboard.model import Board

SECONDS_FOR_HISTORY = 0.5


@click.command()
@board_options.project
@board_options.at
@board_options.scope
def command(
    folder: str | None, workstream: str | None, at: str | None, everything: bool, milestone: str | None
) -> None:
    """Show the board in the terminal."""
    wanted = board_options.wanted(at, everything, milestone)
    project = board_options.open_project(folder, workstream)
    if project.layout.home and (others := other_plans(project)):  # Other commands keep quiet about these.
        click.echo(plain(f"{others} {board_options.HOW_TO_CHOOSE}"), err=True)
    view = board_options.open_view(project, at, live=True, board=wanted_board(project, wanted))
    remarks = _time_in_doing(project, view.board) if at is None else {}
    say(board_text(view, min(shutil.get_terminal_size().columns, 180), remarks))


def _time_in_doing(project: Project, board: Board) -> dict[str, str]:
    try:
        since = doing_since(project, board, SECONDS_FOR_HISTORY)
    except StickiesError:
        return {}  # The board needs no git, and `stickies history` says what is missing.
    return {name: time_in_doing(when, datetime.now(UTC)) for name, when in since.items()}
