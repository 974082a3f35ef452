"""`stickies next`."""

from __future__ import annotations

import time
from datetime import timedelta
from typing import Any

import click

from renderers.wording.durations import duration
from stickies import cache
from stickies.cli import board_options
from stickies.cli.output import print_json, say, terminal_width, warn
from stickies.services.notes.notebook import Notebook
from stickies.services.project.activity import activity_key
from stickies.services.project.project import Project
from stickies.services.views import board_even_between_milestones, notes_key, shown_notes, view_with


@click.command()
@board_options.project
@click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
def command(folder: str | None, workstream: str | None, as_json: bool) -> None:
    """Say where you were, what needs you and what to run."""
    project = board_options.open_project(folder, workstream)
    if as_json:
        from renderers.records.agenda import next_record

        print_json(next_record(board_options.open_live_view(project)))
    else:
        say(_text(project))


def _text(project: Project) -> str:
    """The cached text holds while the files, the notes, the activity and each "how long ago" in it are the same."""
    files, book, width = project.files(), Notebook(project.root), terminal_width()
    notes, activity = shown_notes(book, "text"), activity_key(project, files)
    warn(book.problems)
    slot, key = f"next {project.root} {project.source}", (files.fingerprint(), notes_key(notes), activity, width)
    kept: Any = cache.recall(slot, key)
    if kept and all(_since(when) == said for when, said in kept["spans"].items()):
        return str(kept["text"])
    from flowboard.model import Activity
    from renderers.terminal.agenda import next_text

    spans: dict[int, str] = {}
    view = view_with(board_even_between_milestones(project, files), notes, activity=Activity(**activity))
    text = next_text(view, width, lambda when: spans.setdefault(when, _since(when)))
    if files.settled():
        cache.keep(slot, key, {"text": text, "spans": spans})
    return text


def _since(when: int) -> str:
    return duration(timedelta(seconds=time.time() - when))
