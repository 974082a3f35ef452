"""`stickies restore`."""

import click

from stickies.cli import note_options
from stickies.cli.note_output import print_change


@click.command("restore")
@click.argument("note_id", metavar="ID", shell_complete=note_options.note_ids("dismissed", "stale"))
@note_options.project
@note_options.as_json
def command(note_id: str, project: str | None, as_json: bool) -> None:
    """Open a dismissed or expired note again.

    `stickies list --closed` shows their ids. The time until the note expires starts again.
    """
    with note_options.notebook(project) as book:
        print_change(book, "Restored", book.restore(note_id), as_json)
