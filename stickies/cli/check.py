"""`stickies check`."""

from __future__ import annotations

import sys
from dataclasses import asdict

import click

from flowboard.edit.operations import Repair
from renderers.records.board import SCHEMA, left_out_record, problem_record
from renderers.terminal.explanations import check_text
from renderers.view import View
from renderers.wording.cards import by_urgency
from stickies.cli import board_options
from stickies.cli.output import print_json, report, say
from stickies.services import editing
from stickies.services.project.lifetime import board_even_between_milestones


@click.command()
@board_options.project
@click.option("--json", "as_json", is_flag=True, help="Print every problem as JSON.")
@click.option(
    "--all", "everything", is_flag=True, help="Also list each stale mark, and the problems of shipped milestones."
)
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@click.option("--fix", is_flag=True, help="Update the boxes, counts and statuses that lag behind the work.")
@board_options.dry_run
def command(
    folder: str | None, workstream: str | None, as_json: bool, everything: bool, strict: bool, fix: bool, dry_run: bool
) -> None:
    """Find where the planning files disagree.

    Errors come first, and exit 1. Lines of a roadmap that are on no card come last, and are a warning if they may hold
    open work.
    """
    if dry_run and not fix:
        raise click.UsageError("--dry-run shows what --fix would do. Add --fix.")
    project = board_options.open_project(folder, workstream)
    fixed = {}
    if fix:
        written, board, *_ = editing.apply(project, Repair(), dry_run=dry_run)
        fixed = {"fixed": [asdict(line) for line in written.lines], "operation": written.operation}
        if written.lines and not as_json:
            report(written)
    else:
        board = board_even_between_milestones(project)
    shown = by_urgency(board.problems) if everything or as_json else View(board).findings
    if as_json:
        problems, left_out = map(problem_record, board.problems), map(left_out_record, board.left_out)
        print_json({"schema": SCHEMA, "problems": list(problems), "left_out": list(left_out), **fixed})
    elif shown or board.left_out:
        say(check_text(shown, board.left_out, fold=not everything))
    elif sys.stdout.isatty():  # A hook or a scheduled job takes silence for success.
        say("No problems found.")
    has_warnings = bool(shown) or board.may_have_more_work
    if (strict and has_warnings) or any(problem.severity == "error" for problem in shown):
        raise SystemExit(1)
