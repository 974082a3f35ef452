"""`stickies requirements`."""

from __future__ import annotations

import click

from flowboard.model import Activity
from renderers.records.agenda import requirements_record
from renderers.terminal.requirements import requirements_text
from renderers.view import View
from stickies.cli import board_options
from stickies.cli.output import print_json, say, terminal_width, warn
from stickies.services.project.lifetime import board_even_between_milestones


@click.command()
@board_options.project
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(folder: str | None, workstream: str | None, as_json: bool) -> None:
    """Trace each requirement to its phases and plans."""
    project = board_options.open_project(folder, workstream)
    view = View(board_even_between_milestones(project), activity=Activity(**project.spelling()))
    if not view.board.requirements:
        warn(f"{it.file}: {it.message}." for it in view.problems if it.file.lower().endswith("/requirements.md"))
    if as_json:
        print_json(requirements_record(view))
    else:
        say(requirements_text(view, terminal_width()))
