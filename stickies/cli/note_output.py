"""How the note commands print notes, with the phases that they link to."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from datetime import datetime, timedelta

import click

from renderers.records.board import note_json
from renderers.terminal.notes import note_lines
from renderers.text import plain
from stickies import settings
from stickies.cli.output import print_json
from stickies.services.notes.links import links_of
from stickies.services.notes.notebook import Notebook
from sticky_links.portable.note import Note
from sticky_links.portable.times import moment_of
from sticky_links.triggers.note import Triggered

JSON_SCHEMA = 1
NO_NOTES = "(none)"


def print_notes(book: Notebook, notes: Sequence[Note], limit: int, as_json: bool) -> None:
    """Print the first `limit` notes, and say so if there are more."""
    shown, more = notes[:limit], len(notes) > limit
    links = links_of(book, shown)
    if as_json:
        records = [note_json(note, links, book.now) for note in shown]
        print_json({"schema": JSON_SCHEMA, "count": len(records), "more": more, "stickies": records})
        return
    colour = not settings.NO_COLOR.text()
    exact = not sys.stdout.isatty()  # Scripts read whole ids and times.
    lines = [
        note_lines(it, links, book.now, elsewhere=not (it.is_global or book.owns(it)), colour=colour, exact=exact)
        for it in shown
    ]
    if lines or not more:
        click.echo("\n".join(lines) or NO_NOTES)
    if more:
        told = f"These are the first {limit}." if limit else "There are notes, but the limit is 0."
        click.echo(f"{told} Raise --limit to see more.", err=True)


def print_change(book: Notebook, verb: str, note: Note, as_json: bool) -> None:
    """Confirm a write. Scripts read the id from `Added sticky ID`, so that line is all the standard output."""
    if as_json:
        print_json({"schema": JSON_SCHEMA, **note_json(note, links_of(book, [note]), book.now)})
        return
    click.echo(f"{verb} sticky {note.id}")
    if verb == "Added" and not isinstance(note, Triggered):
        click.echo(_lifetime(note, book.now), err=True)
    if note.redacted and verb in ("Added", "Edited"):
        click.echo(f"What looked like a secret was left out: {note.content}", err=True)
    if note.committed:
        place = "" if book.owns(note) else f" in {plain(note.project_path or '')}"
        click.echo(f"Commit .stickies/{place} to share the change.", err=True)


def _lifetime(note: Note, now: datetime) -> str:
    if note.expires_at is None:
        return "It stays until you dismiss it."
    days = round((moment_of(note.expires_at) - now) / timedelta(days=1))
    return f"It expires in {days} days. A todo (-c todo) never does."
