"""`stickies graph`."""

from __future__ import annotations

from pathlib import Path

import click

from flowboard.model import Board
from stickies.cli import board_options
from stickies.cli.output import finish, warn
from stickies.services.project.lifetime import board_holding, wanted_board
from stickies.services.project.project import Project
from stickies.services.publish.outputs import generated
from stickies.services.views import Showing

_SUFFIXES = {".svg": "svg", ".png": "png", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid"}


@click.command()
@board_options.project
@click.option(
    "--phase", metavar="ID", shell_complete=board_options.phase_ids, help="Draw one phase's plans, by wave or group."
)
@click.option("--plans", is_flag=True, help="Draw all plans, grouped by phase.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["svg", "png", "dot", "mermaid"], case_sensitive=False),
    help="Choose the format (default: by the file's suffix, else svg).",
)
@click.option(
    "-o",
    "--out",
    metavar="FILE",
    help="Write to this file, or print with - (default: graph.svg or graph.png; dot and mermaid are printed).",
)
@board_options.force
@board_options.notes
@board_options.at
@board_options.scope
def command(
    folder: str | None,
    workstream: str | None,
    phase: str | None,
    plans: bool,
    kind: str | None,
    out: str | None,
    force: bool,
    notes: Showing | None,
    at: str | None,
    everything: bool,
    milestone: str | None,
) -> None:
    """Draw the dependencies between phases or plans."""
    from renderers.graphs.formats import graph_bytes  # It loads graphviz, which `--help` must not wait for.

    if phase and milestone is not None:
        raise click.UsageError("Leave out --milestone. To name a reused number, write --phase v1.0/7.")
    if phase and plans:
        raise click.UsageError("Choose either --phase or --plans.")
    wanted = board_options.wanted(at, everything, milestone)
    project = board_options.open_project(folder, workstream)
    kind = kind or _SUFFIXES.get(Path(out or "").suffix.lower(), "svg")
    board = board_holding(project, phase, at) if phase else wanted_board(project, wanted)
    view = board_options.open_view(project, at, notes or "committed", board=board)
    data = graph_bytes(view, kind, phase=phase, plans=plans)
    if missing := _missing_arrows(board, phase, plans):
        warn([missing])
    _deliver(project, data, kind, out, force=force)


def _deliver(project: Project, data: bytes, kind: str, out: str | None, *, force: bool) -> None:
    """Print the graph, or write it to its file."""
    if out == "-" or (out is None and kind in ("dot", "mermaid")):
        click.echo(data, nl=False)
    else:
        path = Path(out).expanduser() if out else Path(project.root, f"graph.{kind}")
        finish([generated(project, path, data, force=force)])


def _missing_arrows(board: Board, phase: str | None, plans: bool) -> str | None:
    """Why the graph has no arrows, if it has none."""
    if board.traits.states_needs:
        return None
    cards = [board.phase(phase)] if phase else board.phases
    if not (phase or plans):
        said = "The roadmap states no dependency, so the graph has no arrows. State one with `Depends on: ID`."
        return None if any(card.depends_on for card in cards) else said
    said = "The roadmap states no dependency between these tasks, so no arrow joins them, and they are shown in order."
    return None if any(plan.depends_on for card in cards for plan in card.plans) else said
