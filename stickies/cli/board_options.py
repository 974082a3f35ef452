"""The options that the board's commands share, and how those commands open a project and its board."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from flowboard.errors import StickiesError
from renderers.text import plain
from stickies.cli.output import warn
from stickies.services.project.lifetime import Wanted, board_even_between_milestones
from stickies.services.project.project import Project, find_project, load_board, source_notices

if TYPE_CHECKING:
    from flowboard.model import Board
    from renderers.view import View
    from stickies.services.views import Showing

HOW_TO_CHOOSE = "Choose with --roadmap PATH, or for good with `stickies use PATH`."

Command = TypeVar("Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _keep_roadmap(ctx: click.Context, param: click.Parameter, path: str | None) -> None:
    ctx.meta["roadmap"] = path


def roadmap() -> str | None:
    """What --roadmap says."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get("roadmap") if ctx else None


folder_and_workstream = _together(
    click.option(
        "--project",
        "folder",
        metavar="DIR",
        help="Use the project that this folder is in (default: the current folder).",
    ),
    click.option("--workstream", metavar="NAME", help="Read the GSD workstream in .planning/workstreams/NAME."),
)
project = _together(
    folder_and_workstream,
    click.option(
        "--roadmap",
        metavar="PATH",
        type=click.Path(),
        expose_value=False,
        callback=_keep_roadmap,
        help="Read this file or folder as the roadmap, for this run only.",
    ),
)
at = click.option("--at", metavar="REF", help="Read the board as it was at a commit, tag or date.")
scope = _together(
    click.option("--all", "everything", is_flag=True, help="Include the phases of archived milestones."),
    click.option("--milestone", metavar="ID", help="Show only this milestone, shipped or not."),
)
dry_run = click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
revision = click.option(
    "--revision", metavar="REVISION", help="Refuse if the roadmap has changed since `board --json` gave this revision."
)
force = click.option("--force", is_flag=True, help="Replace a file that stickies did not write.")
notes = click.option(
    "--notes",
    type=click.Choice(["none", "counts", "text"]),
    help="Show none of the notes, or your private ones too as counts or text (default: only committed notes).",
)
files = _together(
    click.option("-o", "--out", metavar="FILE", help="Write to this file, or print with - (default: BOARD.md)."),
    click.option("--svg", is_flag=True, help="Write the graph as an SVG and embed that, in place of Mermaid."),
    click.option("--picture", is_flag=True, help="Also write the columns as BOARD.picture.svg, for a README."),
    click.option("--badge", is_flag=True, help="Also write the progress as BOARD.badge.svg."),
    click.option("--html", is_flag=True, help="Write one self-contained page, by default BOARD.html."),
    click.option("--owner", is_flag=True, help="Add what needs you, and the command to run, to the HTML page."),
    force,
    notes,
    click.option("--snapshot", is_flag=True, help="Also write .flow/snapshot.json, to commit."),
    click.option("--documents", is_flag=True, help="Include the text of the planning documents in the snapshot."),
)


def open_project(folder: str | None, workstream: str | None, find: Callable[..., Project] = find_project) -> Project:
    """Find the project, and say so if it has only a snapshot, or more than one roadmap."""
    found = find(folder, workstream, roadmap())
    for notice in source_notices(found):
        click.echo(plain(notice if found.is_snapshot else f"{notice} {HOW_TO_CHOOSE}"), err=True)
    return found


def wanted(ref: str | None, everything: bool, milestone: str | None) -> Wanted:
    """The flags that choose a board, unless they contradict each other."""
    if everything and milestone is not None:
        raise click.UsageError("Choose either --all or --milestone.")
    return Wanted(ref, everything, milestone)


def open_board(found: Project, ref: str | None = None) -> Board:
    """The board as it is now, or at a ref."""
    if ref is None:
        return load_board(found)
    from stickies.services.project.commits import board_at

    return board_at(found, ref)


def open_view(
    found: Project, ref: str | None = None, showing: Showing = "text", *, live: bool = False, board: Board | None = None
) -> View:
    """The board with its notes. Notes are about the present, so a board from the past has none."""
    # `check` runs in a commit hook and needs no notes, so it does not wait for the store to load.
    from stickies.services.notes.notebook import Notebook
    from stickies.services.views import live_view, view_of

    book = Notebook(found.root)
    board = board or open_board(found, ref)
    if ref:
        view = view_of(board, book, "none")
    elif live:
        view = live_view(found, board, book, showing)
    else:
        view = view_of(board, book, showing)
    warn(book.problems)
    return view


def open_live_view(found: Project) -> View:
    """The board with its notes and the latest work, also between milestones."""
    return open_view(found, live=True, board=board_even_between_milestones(found))


def phase_ids(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    """Shell completion of the current phases."""
    from click.shell_completion import CompletionItem

    try:
        found = find_project(ctx.params.get("folder"), ctx.params.get("workstream"), ctx.meta.get("roadmap"))
        phases = load_board(found).current
    except StickiesError:
        return []
    return [CompletionItem(phase.id, help=plain(phase.title)) for phase in phases if phase.id.startswith(typed)]
