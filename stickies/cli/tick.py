"""`stickies tick`."""

from __future__ import annotations

import click

from flowboard.edit.ticks import Ticks
from renderers.briefing import remarks, where_you_were
from renderers.terminal.agenda import run_line
from renderers.upcoming import passed_over_lines, why_stuck
from renderers.view import View
from stickies.cli import board_options
from stickies.cli.output import report, say
from stickies.services import editing


@click.command()
@click.argument("tasks", metavar="ID...", nargs=-1, required=True)
@click.option("--off", is_flag=True, help="Untick the tasks.")
@board_options.project
@board_options.dry_run
@board_options.revision
def command(
    tasks: tuple[str, ...], off: bool, folder: str | None, workstream: str | None, dry_run: bool, revision: str | None
) -> None:
    """Tick tasks' boxes, in the files themselves.

    ID is CARD/TASK, as `stickies next` and `stickies why` show it, or the task alone if no other card has one of that
    name. Several are set all or none, and are one step for `undo`. GSD's plans are finished by their summaries, and
    cannot be ticked.
    """
    project = board_options.open_project(folder, workstream)
    applied = editing.apply(project, Ticks(tasks, off), revision=revision, dry_run=dry_run)
    report(applied.written)
    if not dry_run and (lines := _what_follows(board_options.open_view(project, live=True, board=applied.board))):
        say("\n".join(["", *lines]))


def _what_follows(view: View) -> list[str]:
    """The next task, and the command once there is none."""
    lines, agenda = [*remarks(view), *passed_over_lines(view)], view.agenda
    if view.next_task:
        lines.append(f"Next task: {view.next_task}")
    else:
        lines += [*where_you_were(view), *why_stuck(view), *map(run_line, filter(None, [agenda.command]))]
    return lines
