"""`stickies add`."""

import os

import click

from stickies.cli import note_options
from stickies.cli.note_output import print_change
from stickies.services.notes.links import phase_tags


@click.command("add")
@click.argument("text", nargs=-1, required=True)
@click.option(
    "-c",
    "--category",
    type=note_options.CATEGORY,
    default="context",
    help="Set the kind of note, which decides when it expires (default: context).",
)
@click.option(
    "-i",
    "--importance",
    type=note_options.IMPORTANCE,
    default="P2",
    help="Set the importance, of which P1 is highest (default: P2).",
)
@click.option("-t", "--tags", multiple=True, metavar="A,B", help="Add these tags, separated by commas.")
@click.option("-d", "--due", metavar="WHEN", help=note_options.DUE_HELP)
@click.option("--phase", "phases", multiple=True, metavar="ID", help="Link the note to this phase of the board.")
@click.option("--task", "tasks", multiple=True, metavar="ID", help="Put the note on this task or plan, such as 2/T014.")
@click.option("--when", metavar="REGEX", help="Show the note to an agent only once this appears in its conversation.")
@note_options.project
@note_options.as_json
def command(
    text: tuple[str, ...],
    category: str,
    importance: str,
    tags: tuple[str, ...],
    due: str | None,
    phases: tuple[str, ...],
    tasks: tuple[str, ...],
    when: str | None,
    project: str | None,
    as_json: bool,
) -> None:
    """Add a note to this project.

    \b
    stickies add Waiting for API keys -c blocker --phase 3
    stickies add No test account yet -c blocker --task 2/T014
    stickies add Renew the domain -c todo -d 2w -p global
    stickies add Back up first --when 'alembic (up|down)grade'
    """
    if when is not None and due:
        raise click.UsageError("A triggered note has no due date. Leave out --due or --when.")
    with note_options.notebook(project) as book:
        all_tags = [*note_options.split_tags(tags), *phase_tags(book, phases, tasks=tasks)]
        if when is None:
            note = book.add(" ".join(text), category=category, importance=importance, tags=all_tags, due=due)
        else:
            note = book.add_triggered(" ".join(text), when, category=category, importance=importance, tags=all_tags)
        if project and book.scope and not os.path.exists(os.path.expanduser(project)):
            book.problems.append(f"There is no folder {project} here. The note is filed under {note.project_path}.")
        print_change(book, "Added", note, as_json)
