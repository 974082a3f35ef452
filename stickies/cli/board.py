"""`stickies board`."""

from __future__ import annotations

from typing import Any

import click

from flowboard.errors import StickiesError
from stickies.cli import board_options, discord_options
from stickies.cli.output import finish, print_json, warn
from stickies.services.notes.notebook import Notebook
from stickies.services.project.lifetime import Wanted, board_even_between_milestones, wanted_board
from stickies.services.publish.board_files import BoardFiles, Options
from stickies.services.publish.outputs import Output, shown_path
from stickies.services.publish.tracked_files import is_left_out
from stickies.services.views import Showing


@click.command()
@board_options.project
@board_options.files
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a file is missing or out of date.")
@click.option("--tracked", is_flag=True, help="Exit 1 if a file still has to be added to git, for a commit hook.")
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print the board as JSON, with your private notes' ids, categories and importance but not their text.",
)
@board_options.at
@board_options.scope
@discord_options.card
def command(
    folder: str | None,
    workstream: str | None,
    check: bool,
    tracked: bool,
    as_json: bool,
    at: str | None,
    everything: bool,
    milestone: str | None,
    discord: bool,
    update: bool,
    graph: bool,
    dry_run: bool,
    **flags: Any,
) -> None:
    """Write BOARD.md from the roadmap.

    A file that holds <!-- stickies:board --> and <!-- /stickies:board --> is updated between them.
    With --at or --milestone, the board is printed unless -o names a file.
    With --discord, it is posted, with the --picture attached, and written only if another flag asks for a file.
    """
    notes: Showing | None = flags["notes"]
    writes = any(flags[name] for name in ("out", "svg", "badge", "snapshot", "html"))
    asked = board_options.wanted(at, everything, milestone)
    out = flags["out"] or _usual_out(asked, html=flags["html"])
    _refuse_clashes(click.get_current_context().params, out, writes=writes)
    wanted = file_options(**flags)._replace(out=out, at=at, workstream=workstream)
    if at:
        wanted = wanted._replace(notes="none")
    cards = discord_options.open_cards(discord, update, graph, dry_run, notes, picture=wanted.picture)
    project = board_options.open_project(folder, workstream)
    if cards:
        discord_options.print_outcome(cards, cards.post(project, board_even_between_milestones(project)))
        if not writes:
            return
    if as_json:
        from renderers.records.board import board_record

        print_json(
            board_record(board_options.open_view(project, at, notes or "counts", board=wanted_board(project, asked)))
        )
        return
    book = Notebook(project.root)
    files = BoardFiles(project, wanted, book, None if asked == Wanted() else wanted_board(project, asked))
    outputs = files.outputs()
    if out == "-":
        click.echo(files.text(), nl=False)
    warn(book.problems)
    finish(outputs, check=check, quiet=out == "-")
    if tracked:
        _require_tracked(outputs)


def _usual_out(asked: Wanted, *, html: bool) -> str | None:
    """A board that is not the present one is printed, so that it does not replace BOARD.md."""
    is_printed = asked.at or (asked.milestone is not None and not html)
    return "-" if is_printed else None


def _refuse_clashes(flags: dict[str, Any], out: str | None, *, writes: bool) -> None:
    """Refuse flags that contradict one another."""

    def has(*names: str) -> bool:
        return any(flags[name] for name in names)

    is_scoped = has("everything") or flags["milestone"] is not None
    if is_scoped and has("discord", "snapshot"):
        raise click.UsageError("--discord and --snapshot are of the current board. Leave out --all and --milestone.")
    if has("discord") and has("as_json", "check", "at"):
        raise click.UsageError("--discord posts the board as it is now. Leave out --json, --check and --at.")
    if has("discord") and has("dry_run") and writes:
        raise click.UsageError("--dry-run only prints the post. Leave out -o, --svg, --badge, --html and --snapshot.")
    if has("as_json") and (has("check", "svg", "picture", "badge", "snapshot", "html") or out not in (None, "-")):
        raise click.UsageError(
            "--json only prints. Leave out -o, --check, --svg, --picture, --badge, --html and --snapshot."
        )
    if has("at") and has("snapshot"):
        raise click.UsageError("A snapshot is of the present. Leave out --at or --snapshot.")
    if has("picture", "badge") and flags["milestone"] is not None and not out:
        raise click.UsageError("That would replace the present board's picture and badge. Name another file with -o.")
    for name in ("check", "svg", "picture", "badge"):
        if has(name) and out == "-":
            does = "compares" if name == "check" else "writes beside"
            raise click.UsageError(f"--{name} {does} a file. Name it with -o.")


def _require_tracked(outputs: list[Output]) -> None:
    """pre-commit stops a commit when a tracked file changes, but does not see a new one."""
    if names := ", ".join(shown_path(output.path) for output in outputs if is_left_out(output.path)):
        raise StickiesError(f"Git does not track {names} yet.", "Use `git add`, and commit again.")


def file_options(**flags: Any) -> Options:
    """The flags of `board` and `watch` as options, unless they contradict each other."""
    wanted = Options(**flags)
    html = wanted.html or (wanted.out or "").lower().endswith((".html", ".htm"))
    if wanted.documents and not wanted.snapshot:
        raise click.UsageError("--documents puts the documents in the snapshot. Add --snapshot.")
    if html and wanted.svg:
        raise click.UsageError("The HTML page has its graph inside it. Leave out --svg.")
    if (wanted.picture or wanted.badge) and (wanted.out or "").lower().endswith(".svg"):
        raise click.UsageError("-o names the board's Markdown or page. The picture and the badge go beside that.")
    if wanted.owner and not html:
        raise click.UsageError("--owner is about the HTML page. Add --html.")
    return wanted._replace(html=html, notes=flags["notes"] or "committed")
