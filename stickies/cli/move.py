"""`stickies move`."""

from __future__ import annotations

import click

from flowboard.edit.operations import Move
from flowboard.errors import StickiesError
from renderers.terminal.explanations import note_lines
from stickies.cli import board_options
from stickies.cli.output import report, say, warn
from stickies.services import editing
from stickies.services.project.project import Project


@click.command()
@click.argument("phase", metavar="ID", shell_complete=board_options.phase_ids)
@click.argument("column", metavar="todo|doing|done|GROUP", shell_complete=lambda *_: ["todo", "doing", "done"])
@board_options.project
@board_options.dry_run
@board_options.revision
def command(
    phase: str, column: str, folder: str | None, workstream: str | None, dry_run: bool, revision: str | None
) -> None:
    """Move a phase to another column, in the roadmap itself.

    Every status mark of the phase is updated, and nothing else. A move that its plans contradict is refused.
    In a plain roadmap, a card can also go to one of the file's own sections, such as `later`.
    """
    project = board_options.open_project(folder, workstream)
    written = editing.apply(project, Move.typed(phase, column), revision=revision, dry_run=dry_run).written
    report(written)
    if written.operation and written.card:
        try:
            _mention_open_notes(project, written.card)
        except (StickiesError, OSError) as error:  # The move stands, whatever has happened to the files since.
            warn([f"The move was written, but the board could not be read afterwards. {error}"])


def _mention_open_notes(project: Project, phase: str) -> None:
    view = board_options.open_view(project)
    moved = view.board.phase(phase)
    if moved.column == "done" and (notes := note_lines(view, moved)):
        say("\n  ".join(["Its notes are still open. Close them with `stickies dismiss ID`:", *notes]))
