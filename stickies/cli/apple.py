"""`stickies apple`."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import click

from flowboard.files.encoding import sure_text
from renderers.text import plain
from stickies.cli import note_options
from stickies.cli.note_output import print_change
from stickies.cli.output import print_json, say, warn
from stickies.services.notes import apple
from stickies.services.notes.importing import copy_apple_note
from stickies.services.notes.links import phase_tags
from sticky_links.apple import app, records
from sticky_links.apple.packages import MOST_BYTES

if TYPE_CHECKING:
    from sticky_links.apple.packages import AppleNote
    from sticky_links.apple.writing import SavedNote

JSON_SCHEMA = 1
_SHORT_ID = 8

note_id = click.argument("note_id", metavar="ID")
text = click.argument("words", metavar="[TEXT]...", nargs=-1)
expected_version = click.option(
    "--expected-version",
    required=True,
    metavar="VERSION",
    help="Refuse if the note has changed since `stickies apple get` gave this version.",
)


@click.group("apple")
def command() -> None:
    """Read and edit the notes of the Mac's Stickies app.

    The start of an ID is enough. Quit Stickies before you change a note. STICKIES_APPLE_DIR names another folder.
    """


@command.command("list")
@note_options.limit
@note_options.as_json
def list_(limit: int, as_json: bool) -> None:
    """List the notes, newest first."""
    notes = apple.read_all(_warn)
    _print_list([records.summary(note) for note in notes], [_row(note) for note in notes], limit, as_json)


@command.command()
@note_id
@note_options.as_json
def get(note_id: str, as_json: bool) -> None:
    """Print a note's text, and its version on standard error."""
    note, running = apple.find(note_id), app.is_running()
    if as_json:
        _print_json(records.whole(note, running))
        return
    click.echo(note.content)
    click.echo(f"Version: {note.version}", err=True)
    if running:
        _warn("Stickies is running, so it may hold changes that it has not saved yet.")


@command.command()
@click.argument("query", nargs=-1, required=True)
@note_options.limit
@note_options.as_json
def search(query: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find the notes that hold every word."""
    hits = apple.search(" ".join(query), _warn)
    rows = [f"{_row(hit.note)}\n{' ' * _SHORT_ID}  {click.style(plain(hit.snippet), dim=True)}" for hit in hits]
    _print_list([records.match(hit) for hit in hits], rows, limit, as_json)


@command.command()
@note_id
@text
@expected_version
@note_options.as_json
def update(note_id: str, words: tuple[str, ...], expected_version: str, as_json: bool) -> None:
    """Replace a note's text with TEXT or standard input.

    Lines that you leave as they were keep their formatting, their attachments and their hidden secrets.
    """
    _print_change("Updated", apple.writer().update(note_id, _text(words), expected_version), as_json)


@command.command()
@note_id
@text
@expected_version
@note_options.as_json
def append(note_id: str, words: tuple[str, ...], expected_version: str, as_json: bool) -> None:
    """Add TEXT or standard input to a note, on a new line."""
    _print_change("Appended to", apple.writer().append(note_id, _text(words), expected_version), as_json)


@command.command()
@note_id
@note_options.as_json
def backup(note_id: str, as_json: bool) -> None:
    """Copy a note with its attachments. Every write does this too."""
    written = apple.writer().backup(note_id)
    _print_receipt(f"Backed up Apple note {written.note.id} to {written.backup}", written, as_json)


@command.command()
@click.argument("operation_id")
@note_options.as_json
def undo(operation_id: str, as_json: bool) -> None:
    """Take back an update or append."""
    written = apple.writer().undo(operation_id)
    _print_receipt(f"Restored Apple note {written.note.id}", written, as_json)


def _line_range(ctx: click.Context, param: click.Parameter, typed: str | None) -> slice | None:
    if typed is None:
        return None
    found = re.fullmatch(r"([1-9][0-9]{0,6})(?:-([1-9][0-9]{0,6}))?", typed.strip())
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise click.BadParameter("Give a line or a range of lines, such as 3 or 1-4.")
    return slice(int(found[1]) - 1, int(found[2] or found[1]))


@command.command("import")
@note_id
@click.option("--lines", callback=_line_range, metavar="FROM-TO", help="Copy these lines only.")
@click.option(
    "-c",
    "--category",
    type=note_options.CATEGORY,
    default="context",
    help="Set the copy's category (default: context).",
)
@click.option(
    "-i", "--importance", type=note_options.IMPORTANCE, default="P2", help="Set the copy's importance (default: P2)."
)
@click.option("--phase", "phases", multiple=True, metavar="ID", help="Link the copy to this phase of the board.")
@note_options.project
@note_options.as_json
def import_(
    note_id: str,
    lines: slice | None,
    category: str,
    importance: str,
    phases: tuple[str, ...],
    project: str | None,
    as_json: bool,
) -> None:
    """Copy a note into this project's stickies."""
    with note_options.notebook(project) as book:
        note, is_new = copy_apple_note(
            book, apple.find(note_id), lines, category=category, importance=importance, tags=phase_tags(book, phases)
        )
        print_change(book, "Added" if is_new else "Already imported as", note, as_json)


def _text(words: Sequence[str]) -> str:
    """The words, or else standard input without the line ending that `get` and editors add."""
    content = " ".join(words)
    if content == "-" or (not words and not sys.stdin.isatty()):
        # Enough that input over the limit is still over it in any encoding, and so is refused and never cut.
        data = sys.stdin.buffer.read(8 * MOST_BYTES)
        content = sure_text(data, "Standard input").removesuffix("\n").removesuffix("\r")
    if not content.strip():
        raise click.UsageError("There is no text. Give it after the id, or on standard input.")
    return content


def _row(note: AppleNote) -> str:
    when = click.style(f"{note.modified_at.astimezone():%Y-%m-%d %H:%M}", dim=True)
    return f"{plain(note.id[:_SHORT_ID]):<{_SHORT_ID}}  {when}  {plain(note.title) or '(empty)'}"


def _print_list(records: Sequence[object], rows: Sequence[str], limit: int, as_json: bool) -> None:
    if as_json:
        _print_json({"count": len(records[:limit]), "more": len(records) > limit, "notes": records[:limit]})
        return
    say("\n".join(rows[:limit]) or "(none)")
    if len(rows) > limit:
        click.echo(f"These are the first {limit} of {len(rows)}. Raise --limit to see more.", err=True)


def _print_change(verb: str, written: SavedNote, as_json: bool) -> None:
    if as_json:
        _print_json(records.changed(written))
        return
    _print_receipt(f"{verb} Apple note {written.note.id}", written, False)
    click.echo(f"To take it back: stickies apple undo {written.operation_id}")


def _print_receipt(headline: str, written: SavedNote, as_json: bool) -> None:
    if as_json:
        _print_json(records.receipt(written))
    else:
        click.echo(f"{plain(headline)}\nVersion: {written.note.version}")


def _print_json(record: Mapping[str, object]) -> None:
    print_json({"schema": JSON_SCHEMA, **record})


def _warn(message: str) -> None:
    warn([message])
