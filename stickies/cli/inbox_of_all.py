"""`stickies inbox --all-projects`."""

from __future__ import annotations

import shlex

import click

from renderers.inbox import InboxLine
from renderers.records.agenda import entry_record
from renderers.records.board import SCHEMA
from renderers.terminal.inbox import entry_sections, inbox_lines
from renderers.terminal.styles import dim
from renderers.text import plain
from renderers.waiting import Listing, all_clear, doubt_lines
from stickies.cli.output import print_json, say, terminal_width
from stickies.services.inbox import AllInboxes, all_inboxes
from stickies.services.projects.opening import Opened


def list_all(*, everything: bool, as_json: bool) -> None:
    """The notes for every project once, and then each board that has anything to tell."""
    found = all_inboxes(everything=everything, unfolded=everything or as_json)
    if as_json:
        print_json(_record(found, everything))
    elif not (found.boards or found.everyones.shown):
        say("No project is known yet. Name them, or the folder that holds them: `stickies projects FOLDER`.")
    else:
        say("\n".join(_lines(found, everything)).strip("\n"))


def _lines(found: AllInboxes, everything: bool) -> list[str]:
    width, lines, quiet = terminal_width(), [], []
    if entries := _asked(found.everyones, everything):
        lines += [click.style("For every project", bold=True), *entry_sections(found.general, entries, width), ""]
    for board, listed in found.boards:
        if not (any(listed) or board.trouble) and all_clear(board.view):
            quiet.append(
                plain(board.view.board.title + (f" (workstream {board.workstream})" if board.workstream else ""))
            )
            continue
        title, *rest = inbox_lines(board.view, listed, width, unfolded=everything, trouble=board.trouble)
        flags = ["--project", board.root, *(["--workstream", board.workstream] if board.workstream else [])]
        lines += ["", f"{title}  {dim(plain(shlex.join(flags)))}", *rest, ""]
    return [*lines, f"Nothing is waiting in {', '.join(dict.fromkeys(quiet))}."] if quiet else lines


def _record(found: AllInboxes, everything: bool) -> dict[str, object]:
    items = [entry_record(entry) | _place(None) for entry in _asked(found.everyones, everything)]
    warnings = []
    for board, listed in found.boards:
        items += [entry_record(entry) | _place(board) for entry in _asked(listed, everything)]
        warnings += [f"{board.root}: {line}" for line in (board.trouble, *doubt_lines(board.view)) if line]
    return {"schema": SCHEMA, "items": items, "warnings": warnings}


def _asked(listed: Listing, everything: bool) -> list[InboxLine]:
    return [*listed.shown, *listed.old, *(listed.snoozed if everything else ())]


def _place(board: Opened | None) -> dict[str, str | None]:
    return {"project": board.root if board else None, "workstream": (board.workstream if board else None) or None}
