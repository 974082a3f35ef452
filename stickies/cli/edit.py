"""`stickies edit`."""

import click

from stickies.cli import note_options
from stickies.cli.note_output import print_change
from stickies.services.notes.links import tags_with_phases
from stickies.services.notes.notebook import Notebook
from sticky_links.portable.note import Note


@click.command("edit")
@click.argument("note_id", metavar="ID", shell_complete=note_options.note_ids("active"))
@click.argument("text", nargs=-1)
@click.option("-c", "--category", type=note_options.CATEGORY, help="Change the category.")
@click.option("-i", "--importance", type=note_options.IMPORTANCE, help="Change the importance.")
@click.option("-t", "--tags", multiple=True, metavar="A,B", help="Replace the tags, or remove them all with ''.")
@click.option(
    "-d", "--due", metavar="WHEN", help=f"{note_options.DUE_HELP.removesuffix('.')} (`none` removes the date)."
)
@click.option("--phase", "phases", multiple=True, metavar="ID", help="Link the note to this phase as well.")
@click.option("--task", "tasks", multiple=True, metavar="ID", help="Put the note on this task or plan as well.")
@note_options.project
@note_options.as_json
def command(
    note_id: str,
    text: tuple[str, ...],
    category: str | None,
    importance: str | None,
    tags: tuple[str, ...],
    due: str | None,
    phases: tuple[str, ...],
    tasks: tuple[str, ...],
    project: str | None,
    as_json: bool,
) -> None:
    """Change a note's text, category, importance, tags or date.

    ID is the note's id, or enough of its start to be unique. The time until the note expires starts again.
    """
    if not any((text, category, importance, tags, phases, tasks)) and due is None:
        raise click.UsageError("Say what to change: new text, or one of the options.")
    with note_options.notebook(project) as book:
        note = book.find(note_id)
    if not book.owns(note):
        project = note.project_path or note_options.GLOBAL
    if due and due.lower() == "none":
        due = ""
    with note_options.notebook(project) as book:
        note = book.edit(
            note.id,
            content=" ".join(text) if text else None,
            category=category,
            importance=importance,
            tags=_new_tags(book, note, tags, phases, tasks),
            due=due,
        )
        print_change(book, "Edited", note, as_json)


def _new_tags(
    book: Notebook, note: Note, typed: tuple[str, ...], phases: tuple[str, ...], tasks: tuple[str, ...]
) -> list[str] | None:
    """The note's tags after --tags, --phase and --task, or None where none was given."""
    if not (typed or phases or tasks):
        return None
    kept = note_options.split_tags(typed) if typed else note.tags
    return tags_with_phases(book, note.replace(tags=kept), phases, tasks)
