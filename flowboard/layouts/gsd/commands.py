"""Which GSD command comes next, by the routing of GSD's own `progress`, and how it is spelled."""

from __future__ import annotations

import re
import shlex

from flowboard.items import OpenItem
from flowboard.layouts.hosts import UNKNOWN
from flowboard.model import Board, Phase

USUAL_PREFIX = UNKNOWN.usual["gsd"]


def command_for(board: Board, subject: Phase | OpenItem | None, prefix: str | None) -> str | None:
    """What takes a phase further, deals with an item or, for None, follows when every phase is done."""
    if isinstance(subject, OpenItem):
        return _item_command(board, subject, prefix or USUAL_PREFIX)
    return next_command(board, subject, prefix or USUAL_PREFIX)


def next_command(board: Board, phase: Phase | None, prefix: str) -> str:
    """The command that takes a phase further or, for None, the one that closes or opens a milestone."""
    if phase and phase.stage == "discuss" and board.skips_discussion and not phase.open_items:
        return spelled(board, prefix, "plan-phase", phase.id)
    if phase:
        return spelled(board, prefix, *_phase_command(phase))
    # An empty milestone gets its roadmap in the same way as a new one.
    return spelled(board, prefix, "new-milestone" if board.between_milestones else "complete-milestone")


def _item_command(board: Board, item: OpenItem, prefix: str) -> str | None:
    """The command that deals with something that waits. A concern or a deferred item is settled in its file.

    A check, a gap and a halted plan have their phase's command, so that every surface gives the same one.
    """
    *_, folder, name = f"/{item.file}".split("/")
    phase = next((phase for phase in board.phases if phase.id == item.phase), None)
    if phase and item in phase.open_items:
        return next_command(board, phase, prefix)
    words = {
        "paused": ("resume-work",),
        "todo": ("capture", "--list"),
        "debug": ("debug", "continue", name.rpartition(".")[0]),
        "quick": ("quick", "resume", re.sub(r"^\d{6,8}-[a-z\d]{3}-|^\d+-", "", folder)),
    }.get(item.kind)
    return spelled(board, prefix, *words) if words else None


def spelled(board: Board, prefix: str, name: str, *arguments: str) -> str:
    """A command as it is typed, for the board's workstream."""
    workstream = ["--ws", board.workstream] if board.workstream else []
    return prefix + shlex.join([name, *arguments, *workstream])


def _phase_command(phase: Phase) -> tuple[str, ...]:
    """The name and the arguments of the command for a phase's stage and open items."""
    kinds = {item.kind for item in phase.open_items}
    to_run = [plan for plan in phase.plans if plan.file and not plan.done]
    is_fixing = phase.stage == "fix" or (phase.stage == "done" and "gap" in kinds)
    if "halted" in kinds and phase.stage != "fix":
        return "execute-phase", phase.id
    if is_fixing and any(plan.closes_gaps for plan in to_run):
        return "execute-phase", phase.id, "--gaps-only"
    if is_fixing:
        return "plan-phase", phase.id, "--gaps"
    if phase.stage == "discuss" and "check" in kinds:
        return "verify-work", phase.id
    if phase.stage in ("verify", "done") and not (kinds or phase.verification):
        return "execute-phase", phase.id  # It resumes at the verification, and runs no plan again.
    verbs = {"discuss": "discuss-phase", "plan": "plan-phase", "execute": "execute-phase"}
    return verbs.get(phase.stage or _stage_of_old_snapshot(phase), "verify-work"), phase.id


def _stage_of_old_snapshot(phase: Phase) -> str:
    if phase.needs_you or 0 < phase.plans_done == phase.plans_total:
        return "verify"
    if any(plan.file for plan in phase.plans):
        return "execute"
    return "plan" if phase.plans else "discuss"
