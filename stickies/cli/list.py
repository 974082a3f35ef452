"""`stickies list`, which is also what `stickies` alone does."""

import click

from renderers.text import counted
from stickies.cli import note_options
from stickies.cli.note_output import print_notes


@click.command("list")
@note_options.everywhere
@note_options.project
@note_options.limit
@click.option("--min-importance", type=note_options.IMPORTANCE, default="P3", help="Leave out lesser notes.")
@note_options.closed
@click.option("--triggered", is_flag=True, help="The triggered notes, in place of the others.")
@note_options.as_json
def command(
    everywhere: bool, project: str | None, limit: int, min_importance: str, closed: bool, triggered: bool, as_json: bool
) -> None:
    """List open notes and the phases they link to.

    Shows this project's notes and the global ones: P1 first, then the newest.
    """
    with note_options.notebook(project) as book:
        waiting = book.triggered(everywhere=everywhere, closed=closed)
        if triggered:
            print_notes(book, [note for note in waiting if note.importance <= min_importance], limit, as_json)
            return
        notes = book.read(everywhere=everywhere, min_importance=min_importance, closed=closed, limit=limit + 1)
        print_notes(book, notes, limit, as_json)
        if waiting and not as_json:
            click.echo(f"Also {counted(len(waiting), 'triggered note')}: add --triggered to list those.", err=True)
