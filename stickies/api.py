"""The public Python API. Everything else in these packages may change without notice."""

from __future__ import annotations

import os
from collections.abc import Sequence

from flowboard.edit.operations import Move
from flowboard.edit.requests import requested
from flowboard.edit.written import ChangedLine, Written
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.safe_write import Conflict
from flowboard.model import Board, Evidence, Milestone, ParkedPhase, Phase, Plan, Problem, Verdict
from renderers.records.board import board_record, dumps
from renderers.view import View
from stickies.services import editing
from stickies.services.project.first_plan import finder_for
from stickies.services.project.lifetime import Wanted, wanted_board
from stickies.services.project.project import find_project

__all__ = [
    "Board",
    "ChangedLine",
    "Conflict",
    "Evidence",
    "Milestone",
    "MoveRefused",
    "ParkedPhase",
    "Phase",
    "Plan",
    "Problem",
    "StickiesError",
    "Verdict",
    "Written",
    "edit_plan",
    "move_phase",
    "read_board",
    "render",
]


def read_board(
    project: str | os.PathLike[str] = ".",
    *,
    workstream: str | None = None,
    archives: bool = False,
    roadmap: str | None = None,
) -> Board:
    """The board of the project at or above a folder, or of its `roadmap`.

    With `archives` it has the archived phases too.
    """
    return wanted_board(find_project(project, workstream, roadmap), Wanted(everything=archives))


def render(board: Board, format: str = "markdown") -> str:
    """The board as `markdown` or `json`, or its phase graph as `dot`, `mermaid` or `svg`. No note is shown."""
    if format == "json":
        return dumps(board_record(View(board)))
    if format == "markdown":
        from renderers.markdown.board import board_markdown

        return board_markdown(View(board))
    if format in ("dot", "mermaid", "svg"):
        from renderers.graphs.formats import graph_bytes

        return graph_bytes(View(board), format).decode()
    raise StickiesError(f"There is no format {format!r}.", "Choose markdown, json, dot, mermaid or svg.")


def move_phase(
    project: str | os.PathLike[str],
    phase: str,
    column: str,
    *,
    workstream: str | None = None,
    roadmap: str | None = None,
    revision: str | None = None,
    dry_run: bool = False,
) -> Written:
    """Move a phase to `todo`, `doing` or `done`. Pass a board's `revision` to refuse a roadmap that has changed."""
    found = find_project(project, workstream, roadmap)
    return editing.apply(found, Move.typed(phase, column), revision=revision, dry_run=dry_run).written


def edit_plan(
    project: str | os.PathLike[str],
    action: str,
    *,
    workstream: str | None = None,
    roadmap: str | None = None,
    revision: str | None = None,
    dry_run: bool = False,
    **fields: str | bool | Sequence[str] | None,
) -> Written:
    """Change the plan, as `stickies card`, `task` and `tick` do. Where there is none, `add` starts one.

    These are the actions, each with its fields. Those in brackets may be left out.

        add          title [description, after, needs, to]
        rename       card, title
        needs        card, needs [remove]
        park         card [cancelled, reason]
        unpark       card
        order        card, before or after
        remove       card
        add_task     card, title
        rename_task  task, title
        remove_task  task
        tick         tasks [off]
    """
    operation = requested(action, fields)
    found = finder_for(action)(project, workstream, roadmap)
    return editing.apply(found, operation, revision=revision, dry_run=dry_run).written
