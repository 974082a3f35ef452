"""`stickies why`."""

from __future__ import annotations

import click

from renderers.terminal.explanations import parked_text, plan_text, why_text
from renderers.terminal.lines import line_text
from stickies.cli import board_options
from stickies.cli.output import say
from stickies.services.project.lifetime import board_holding
from stickies.services.project.lines import line_meant
from stickies.services.subjects import card_or_plan


@click.command()
@click.argument("phase", metavar="ID|FILE:LINE", shell_complete=board_options.phase_ids)
@board_options.project
@board_options.at
def command(phase: str, folder: str | None, workstream: str | None, at: str | None) -> None:
    """Explain a phase's column, a task, or a line of the roadmap.

    A task is CARD/TASK, or the task alone, which is the current card's if several have it.
    """
    project = board_options.open_project(folder, workstream)
    view = board_options.open_view(project, at, live=True, board=board_holding(project, phase, at))
    if line := line_meant(view.board, phase):
        say(line_text(view, *line))
    elif parked := view.board.parked_phase(phase):
        say(parked_text(view, parked))
    else:
        card, plan = card_or_plan(view, phase)
        say(plan_text(view, card, plan) if plan else why_text(view, card))
