"""`stickies list`, which is also what `stickies` alone does."""

import sys

import click

from flowboard.errors import NoRoadmap, StickiesError
from renderers.text import counted
from stickies.cli import note_options
from stickies.cli.note_output import NO_NOTES, print_notes

_WITH_ROADMAP = {
    "show": "see this project's roadmap as a board",
    "next": "see what to do next",
    "dashboard --open": "see it all in your browser",
}
_WITHOUT_ROADMAP = {
    'card add "A first step"': "start a ROADMAP.md",
    "use FILE": "read a roadmap that has another name",
}
_ANYWHERE = {'add "Some text"': "write a note", "--help": "list the commands"}


@click.command("list")
@note_options.everywhere
@note_options.project
@note_options.limit
@click.option(
    "--min-importance",
    type=note_options.IMPORTANCE,
    default="P3",
    help="Leave out notes that are less important than this.",
)
@note_options.closed
@click.option("--triggered", is_flag=True, help="List only the notes that were added with --when.")
@note_options.as_json
def command(
    everywhere: bool, project: str | None, limit: int, min_importance: str, closed: bool, triggered: bool, as_json: bool
) -> None:
    """List open notes and the phases they link to.

    Shows this project's notes and the global ones: P1 first, then the newest.
    """
    with note_options.notebook(project) as book:
        waiting = book.triggered(everywhere=everywhere, closed=closed)
        if triggered:
            print_notes(book, [note for note in waiting if note.importance <= min_importance], limit, as_json)
            return
        notes = book.read(everywhere=everywhere, min_importance=min_importance, closed=closed, limit=limit + 1)
        if notes or not click.get_current_context().meta.get("is_bare"):
            print_notes(book, notes, limit, as_json)
        else:
            _say_what_to_try()
        if waiting and not as_json:
            click.echo(f"Also {counted(len(waiting), 'triggered note')}: add --triggered to list those.", err=True)


def _say_what_to_try() -> None:
    """A script reads standard output as it does that of `list`, and the advice goes to standard error."""
    if not sys.stdout.isatty():
        click.echo(NO_NOTES)
    opening, tries = "No notes here yet, and no roadmap was found.", _WITHOUT_ROADMAP
    if _has_roadmap():
        opening, tries = "No notes here yet.", _WITH_ROADMAP
    rows = tries | _ANYWHERE
    width = max(map(len, rows))
    lines = [f"  stickies {typed.ljust(width)}  {purpose}" for typed, purpose in rows.items()]
    click.echo("\n".join([f"{opening} Try:", *lines]), err=True)


def _has_roadmap() -> bool:
    from stickies.services.project.lifetime import board_even_between_milestones
    from stickies.services.project.project import find_project

    try:
        board_even_between_milestones(find_project())
    except StickiesError as error:
        return not isinstance(error, NoRoadmap)  # `show` says what is wrong with one that cannot be read.
    return True
