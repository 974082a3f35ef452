"""`stickies export`."""

import os
from pathlib import Path

import click

from renderers.text import counted, plain
from stickies import settings
from sticky_links import database, export_format

_OTHERS = {"triggered_notes": "triggered note", "handoff": "handoff record"}


@click.command("export")
@click.option(
    "-f",
    "--file",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write to this file, or print with - (default: ~/.stickies/sync/stickies.json).",
)
def command(file: str | None) -> None:
    """Write every note of every project to a JSON file."""
    if file == "-":
        with database.reading(settings.store_file()) as db:
            click.echo(export_format.serialise(export_format.export(db)), nl=False)
        return
    path = Path(os.path.expanduser(file or settings.sync_file()))
    document = export_format.export_file(settings.store_file(), path)
    click.echo(f"Exported {counted(len(document['stickies']), 'note')} to {plain(str(path))}")
    if others := [counted(len(document[key]), noun) for key, noun in _OTHERS.items() if key in document]:
        click.echo(f"The file also holds {' and '.join(others)}.")
