"""`stickies search`."""

import click

from stickies.cli import note_options
from stickies.cli.note_output import print_notes


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@note_options.everywhere
@note_options.project
@note_options.limit
@note_options.closed
@note_options.as_json
def command(
    words: tuple[str, ...], everywhere: bool, project: str | None, limit: int, closed: bool, as_json: bool
) -> None:
    """Find the notes that hold all of these words.

    Looks in the text, tags and category, whatever the letter case or accents. Triggered notes come last.
    """
    with note_options.notebook(project) as book:
        found = book.search(" ".join(words), everywhere=everywhere, closed=closed, triggered=True)
        print_notes(book, found, limit, as_json)
