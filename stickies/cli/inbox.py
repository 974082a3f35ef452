"""`stickies inbox`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from flowboard.errors import NoPlan, StickiesError
from renderers.records.agenda import inbox_record
from renderers.terminal.inbox import HOW_TO_SETTLE, inbox_lines
from renderers.waiting import listing
from stickies.cli import board_options
from stickies.cli.output import print_json, say, terminal_width, warn
from stickies.services.inbox import Inbox, inbox_at
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import real_folder
from sticky_links.scope import find_scope

if TYPE_CHECKING:
    from flowboard.items import Action

_ITEMS = click.argument("ids", metavar="ITEM...", nargs=-1, required=True)
_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder, invoke_without_command=True, subcommand_metavar="[COMMAND ITEM...]")
@board_options.project
@click.option("--all", "everything", is_flag=True, help="Include shipped milestones, and old and snoozed items.")
@click.option("--all-projects", is_flag=True, help="List the inbox of each project that `stickies projects` knows.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_context
def command(
    ctx: click.Context, folder: str | None, workstream: str | None, everything: bool, all_projects: bool, as_json: bool
) -> None:
    """List and settle everything that waits for you.

    ITEM is the short id under each item.
    """
    if all_projects and (ctx.invoked_subcommand or folder or workstream or board_options.roadmap()):
        raise click.UsageError("--all-projects only lists. To settle an item, name its project with --project.")
    if ctx.invoked_subcommand:
        ctx.meta["inbox roadmap"] = board_options.roadmap()
    elif all_projects:
        from stickies.cli.inbox_of_all import list_all

        list_all(everything=everything, as_json=as_json)
    else:
        _list(_open(folder, workstream), everything, as_json)


def _list(inbox: Inbox, everything: bool, as_json: bool) -> None:
    view = inbox.view()
    warn(inbox.book.problems)
    if as_json:
        print_json(inbox_record(view, view.dated(view.inbox(everything=everything, snoozed=everything))))
        return
    listed = listing(view, everything=everything, unfolded=everything)
    lines = inbox_lines(view, listed, terminal_width(), unfolded=everything)
    if not inbox.project:
        lines.insert(1, "There is no roadmap here, so only notes are listed.")
    say("\n".join([*lines, "", HOW_TO_SETTLE] if listed.shown else lines))


def _open(folder: str | None, workstream: str | None) -> Inbox:
    """The inbox around a folder. One with no roadmap has an inbox once it has had notes."""
    root = find_scope(real_folder(folder)).root
    inbox = inbox_at(root, lambda: board_options.open_project(folder, workstream), Notebook(root))
    if inbox.no_plan:
        has_notes = inbox.book.read(include_global=False, closed=True, limit=1) or inbox.entries()
        if workstream or board_options.roadmap() or not has_notes:
            raise inbox.no_plan
    return inbox


def _with_inbox(run: Callable[..., None]) -> Callable[..., None]:
    """Give a command the inbox. The flags that choose it may stand before the command's name or after it."""

    @board_options.project
    @wraps(run)
    def opened(**given: Any) -> None:
        ctx = click.get_current_context()
        outer = ctx.parent.params if ctx.parent else {}
        for name in ("folder", "workstream", "as_json"):
            if name in given:
                ctx.params[name] = given[name] = given[name] or outer.get(name)
        ctx.meta["roadmap"] = board_options.roadmap() or ctx.meta.get("inbox roadmap")
        try:
            inbox = _open(given.pop("folder"), given.pop("workstream"))
        except NoPlan as error:
            raise StickiesError(error.cause, "Name the item's project with --project.") from error
        run(inbox, **given)
        warn(inbox.book.problems)

    return opened


def _settling(action: Action, help_text: str, about_message: str | None = None) -> None:
    """Add the command for one way to settle items."""

    @_ITEMS
    @board_options.dry_run
    @_AS_JSON
    @_with_inbox
    def settle(inbox: Inbox, ids: tuple[str, ...], dry_run: bool, as_json: bool, message: str = "") -> None:
        from stickies.cli.inbox_output import report_settled

        settled = inbox.settle(action, inbox.find(ids), message, dry_run=dry_run)
        if as_json:
            print_json(asdict(settled.written) | {"notes": settled.notes})
        else:
            report_settled(settled, dry_run=dry_run)

    if about_message:
        settle = click.option("-m", "--message", metavar="TEXT", default="", help=about_message)(settle)
    command.command(action, help=help_text)(settle)


@command.command()
@_with_inbox
def review(inbox: Inbox) -> None:
    """Go through the items one at a time, by single keys."""
    from stickies.cli.inbox_review import Review

    Review(inbox).run()


_settling("pass", "Record that checks by hand have passed.", "Keep this remark with the result.")
_settling("fail", "Record that checks by hand have failed, each with a gap to fix.", "Say what happened instead.")
_settling("skip", "Record that checks by hand are skipped.", "Say why, or GSD will count the check as unfinished.")
_settling(
    "close",
    "Close items that need no result, such as todos, concerns and notes.",
)


@command.command()
@_ITEMS
@click.option(
    "--until", metavar="WHEN", help="Snooze until then, such as 3d, 2w, tomorrow or 2027-03-01 (default: a week)."
)
@_with_inbox
def snooze(inbox: Inbox, ids: tuple[str, ...], until: str | None) -> None:
    """Put items off, for you alone.

    No file of the project is written. An item wakes early if it changes.
    """
    say(f"{inbox.snooze(inbox.find(ids), until)}.")


@command.command()
@click.argument("ids", metavar="[ITEM]...", nargs=-1)
@_with_inbox
def wake(inbox: Inbox, ids: tuple[str, ...]) -> None:
    """End the snooze of these items, or of all."""
    say(f"{inbox.wake(inbox.find(ids) if ids else inbox.entries())}.")
