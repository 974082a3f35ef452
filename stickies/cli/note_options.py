"""The options that the note commands share, and the completion of note ids."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click
from click.shell_completion import CompletionItem

from renderers.text import fit, plain
from stickies.cli.option_types import AnyCaseChoice
from stickies.cli.output import warn
from stickies.services.notes.notebook import Notebook
from stickies.services.projects.all_notes import WideNotebook
from sticky_links.portable.rules import CATEGORIES, IMPORTANCES
from sticky_links.portable.times import DUE_FORMS

GLOBAL = "global"
DUE_HELP = f"Set when it is due: {DUE_FORMS}."


CATEGORY = AnyCaseChoice(CATEGORIES)
IMPORTANCE = AnyCaseChoice(IMPORTANCES)

project = click.option(
    "-p",
    "--project",
    type=click.Path(readable=False),
    metavar="FOLDER",
    help=f"Use the project that this folder is in, or `{GLOBAL}` for none (default: the current folder).",
)
everywhere = click.option("-a", "--all", "everywhere", is_flag=True, help="Include the notes of every project.")
closed = click.option("--closed", is_flag=True, help="Include dismissed and expired notes.")
limit = click.option(
    "-l", "--limit", type=click.IntRange(min=0), default=100, metavar="N", help="Show at most N notes (default: 100)."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@contextmanager
def notebook(folder: str | None = None) -> Iterator[Notebook]:
    """The notes that `--project` names. Their problems are printed at the end, also after an error."""
    book = WideNotebook(None if (folder or "").strip().lower() == GLOBAL else folder or "")
    try:
        yield book
    finally:
        warn(book.problems)


def split_tags(typed: Iterable[str]) -> list[str]:
    """The tags in every `--tags`, split at commas."""
    return [tag for group in typed for tag in group.split(",")]


def note_ids(
    *states: str, committed: bool = False
) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    """Shell completion that offers this project's notes in the given states, triggered ones included."""

    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
        book, closed = Notebook(""), states != ("active",)
        return [
            CompletionItem(plain(note.id), help=fit(plain(note.content), 60))
            for note in (*book.read(closed=closed), *book.triggered(closed=closed))
            if note.id.startswith(typed) and note.state(book.now) in states and (committed or not note.committed)
        ]

    return complete
