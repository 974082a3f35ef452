"""`stickies why`."""

from __future__ import annotations

import click

from renderers.terminal.explanations import parked_text, why_text
from renderers.terminal.lines import line_text
from stickies.cli import board_options
from stickies.cli.output import say
from stickies.services.project.lifetime import board_holding
from stickies.services.project.lines import line_meant


@click.command()
@click.argument("phase", metavar="ID|FILE:LINE", shell_complete=board_options.phase_ids)
@board_options.project
@board_options.at
def command(phase: str, folder: str | None, workstream: str | None, at: str | None) -> None:
    """Explain a phase's column, with the evidence, or what any line of the roadmap is to the board."""
    project = board_options.open_project(folder, workstream)
    view = board_options.open_view(project, at, live=True, board=board_holding(project, phase, at))
    if line := line_meant(view.board, phase):
        say(line_text(view, *line))
    elif parked := view.board.parked_phase(phase):
        say(parked_text(view, parked))
    else:
        say(why_text(view, view.board.phase(phase)))
