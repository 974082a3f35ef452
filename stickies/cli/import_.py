"""`stickies import`."""

import os
import sys
from pathlib import Path

import click

from flowboard.errors import StickiesError
from renderers.text import plain
from stickies import settings
from stickies.cli.output import warn
from stickies.services.notes.after_write import auto_sync
from stickies.services.notes.importing import merge_file
from sticky_links import export_format


@click.command("import")
@click.option(
    "-f",
    "--file",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Read this file, or standard input with - (default: ~/.stickies/sync/stickies.json).",
)
def command(file: str | None) -> None:
    """Merge an exported file into your notes.

    Of two versions of a note, the one changed last is kept. A bad record is skipped and named. The file may
    also be sticky-note-mcp's sticky_notes.jsonl, whose notes become global triggered notes.
    """
    path = Path(os.path.expanduser(file or settings.sync_file()))
    if file == "-":
        name, data = "Standard input", sys.stdin.buffer.read(export_format.MAX_BYTES + 1)
    elif path.exists():
        with path.open("rb") as stream:
            name, data = str(path), stream.read(export_format.MAX_BYTES + 1)
    elif file:
        raise StickiesError(f"There is no file {path}.", "Check the name given with --file.")
    else:
        click.echo(f"Nothing to import: there is no {plain(str(path))}. Name another file with --file.")
        return
    tally = merge_file(data, name, lambda message: warn([message]))
    warn([*tally.skipped, *(auto_sync() if tally.added or tally.updated else [])])
    click.echo(
        f"Imported: {tally.added} added, {tally.updated} updated, "
        f"{tally.unchanged} unchanged, {len(tally.skipped)} skipped"
    )
