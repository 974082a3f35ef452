"""`stickies dismiss`."""

import click

from stickies.cli import note_options
from stickies.cli.note_output import print_change


@click.command("dismiss")
@click.argument("note_id", metavar="ID", shell_complete=note_options.note_ids("active", committed=True))
@click.option("-r", "--reason", metavar="TEXT", help="Record why.")
@note_options.project
@note_options.as_json
def command(note_id: str, reason: str | None, project: str | None, as_json: bool) -> None:
    """Close a note. `restore` brings it back.

    ID is the note's id, or enough of its start to be unique.
    """
    with note_options.notebook(project) as book:
        print_change(book, "Dismissed", book.dismiss(note_id, reason), as_json)
