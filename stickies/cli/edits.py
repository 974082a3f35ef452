"""What the commands that change the plan share: their options, and how they carry out an operation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

import click

from flowboard.edit.operations import Operation
from stickies.cli import board_options
from stickies.cli.output import print_json, report
from stickies.services import editing
from stickies.services.project.first_plan import finder_for


def edit_command(build: Callable[..., Operation]) -> Callable[..., None]:
    """Turn a function from arguments to an operation into one that carries it out and reports it."""

    @board_options.project
    @board_options.dry_run
    @board_options.revision
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @wraps(build)
    def run(
        folder: str | None, workstream: str | None, dry_run: bool, revision: str | None, as_json: bool, **own: Any
    ) -> None:
        operation = build(**own)
        project = board_options.open_project(folder, workstream, finder_for(operation.name))
        written = editing.apply(project, operation, revision=revision, dry_run=dry_run).written
        if as_json:
            print_json(asdict(written))
        else:
            report(written)

    return run
