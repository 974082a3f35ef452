"""How GSD will see a phase after a move. It goes by the phase's folder, and never by the roadmap's marks."""

from __future__ import annotations

from dataclasses import replace

from flowboard.layouts.gsd.board.columns import executing
from flowboard.layouts.gsd.board.stages import stage
from flowboard.layouts.gsd.commands import gsd_id, next_command, phase_command
from flowboard.layouts.gsd.facts.project import PhaseFacts, PhaseFiles
from flowboard.model import Board, Phase


def gsd_disagreement(facts: PhaseFacts, board: Board, prefix: str) -> str | None:
    """Where GSD will not see the phase as the board now does: how it will, and the command that settles it."""
    phase, work = board.phase(facts.entry.id), facts.work
    if not gsd_id(phase.id):
        return None  # GSD does not see it at all.
    is_complete = work.outcome == "passed" and all(plan.executed for plan in work.plans if plan.file)
    has_begun = work.has_summaries or executing(facts)
    still = f"GSD will still count phase {phase.id} as"
    if is_complete and phase.column != "done":
        command = phase_command(board, phase, prefix, "plan-phase", "--force")
        return f"{still} complete: its verification passed. Run {command} to plan more work for it."
    command = next_command(board, replace(phase, stage=stage(facts, "doing")), prefix)
    if phase.column == "done" and not is_complete:
        return f"{still} {_short_of_complete(work, phase)}. Run {command}."
    if phase.column == "doing" and not has_begun:
        return f"{still} not started: no plan of it has been run. Run {command}."
    return None


def _short_of_complete(work: PhaseFiles, phase: Phase) -> str:
    """What GSD takes a Done phase for, and why."""
    if not work.has_summaries:
        return "unfinished: no plan of it has a summary"
    if work.outcome == "passed":
        return "unverified: a plan of it has no summary"
    if phase.verification:
        return f"unverified: its verification says {phase.verification}"
    return "unverified: it has no VERIFICATION.md"
