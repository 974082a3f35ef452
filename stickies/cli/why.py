"""`stickies why`."""

from __future__ import annotations

import click

from renderers.terminal.explanations import parked_text, why_text
from stickies.cli import board_options
from stickies.cli.output import say
from stickies.services.project.lifetime import board_holding


@click.command()
@click.argument("phase", metavar="ID", shell_complete=board_options.phase_ids)
@board_options.project
@board_options.at
def command(phase: str, folder: str | None, workstream: str | None, at: str | None) -> None:
    """Explain a phase's column, with the evidence."""
    project = board_options.open_project(folder, workstream)
    view = board_options.open_view(project, at, live=True, board=board_holding(project, phase, at))
    parked = view.board.parked_phase(phase)
    say(parked_text(view, parked) if parked else why_text(view, view.board.phase(phase)))
