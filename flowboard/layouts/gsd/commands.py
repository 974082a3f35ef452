"""Which GSD command comes next, by the routing of GSD's own `progress`, and how it is spelled."""

from __future__ import annotations

import re
import shlex

from flowboard.ids import PhaseId, canonical, plain_id
from flowboard.items import OpenItem
from flowboard.layouts.gsd.saves import to_run
from flowboard.layouts.hosts import UNKNOWN
from flowboard.model import Board, ParkedPhase, Phase

USUAL_PREFIX = UNKNOWN.usual["gsd"]

_FOLDER_ID = re.compile(r"[A-Za-z]*\d+[A-Za-z]?(?:\.\d+)*")
# GSD takes 2 for 02, but neither 2.1 for 02.01 nor B7 for B07.
_KEPT_ZERO = re.compile(r"[A-Za-z.]0\d")


def command_for(board: Board, subject: Phase | OpenItem | None, prefix: str | None) -> str | None:
    """What takes a phase further, deals with an item or, for None, follows when every phase is done."""
    if isinstance(subject, OpenItem):
        return _item_command(board, subject, prefix or USUAL_PREFIX)
    return next_command(board, subject, prefix or USUAL_PREFIX)


def next_command(board: Board, phase: Phase | None, prefix: str) -> str | None:
    """The command that takes a phase further or, for None, the one that closes or opens a milestone."""
    if phase:
        return phase_command(board, phase, prefix, *_next_step(board, phase))
    # An empty milestone gets its roadmap in the same way as a new one.
    return spelled(board, prefix, "new-milestone" if board.between_milestones else "complete-milestone")


def phase_command(board: Board, phase: Phase, prefix: str, name: str, *flags: str) -> str | None:
    """A command that acts on one phase. None where GSD would take its number for another."""
    number = gsd_id(phase.id, phase.folder)
    return spelled(board, prefix, name, number, *flags) if number else None


def gsd_id(phase_id: PhaseId, folder: str = "") -> str | None:
    """What GSD calls a phase. It knows no milestone in an id, so a number means only the phase that holds it now."""
    if phase_id != plain_id(phase_id):
        return None
    written = _FOLDER_ID.match(folder.rpartition("/")[2])
    keeps_zeros = written and canonical(written[0]) == phase_id and _KEPT_ZERO.search(written[0])
    return written[0] if written and keeps_zeros else phase_id


def why_no_command(board: Board, phase: Phase | None) -> str | None:
    """The reason that a phase has no command, if it is that another holds its number."""
    if not phase or gsd_id(phase.id):
        return None
    number = plain_id(phase.id)
    cards: list[Phase | ParkedPhase] = [*board.phases, *board.parked]
    holder = next((card.label for card in cards if card.id == number), "another phase")
    return f"No GSD command reaches {phase.label}: GSD takes {number} for {holder}. Renumber one of them."


def _item_command(board: Board, item: OpenItem, prefix: str) -> str | None:
    """The command that deals with something that waits. A concern or a deferred item is settled in its file.

    A check, a gap and a halted plan have their phase's command, so that every surface gives the same one.
    """
    *_, folder, name = f"/{item.file}".split("/")
    phase = next((phase for phase in board.phases if phase.id == item.phase), None)
    if phase and item in phase.open_items:
        return next_command(board, phase, prefix)
    if phase and item.kind == "check":
        return phase_command(board, phase, prefix, "verify-work")
    if phase and item.kind == "halted" and phase.column != "done":
        return next_command(board, phase, prefix)
    words = {
        "halted": ("resume-work",),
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


def _next_step(board: Board, phase: Phase) -> tuple[str, ...]:
    """The name and the flags of the command for a phase's stage and open items."""
    kinds = {item.kind for item in phase.open_items}
    waiting = [] if phase.shipped and "gap" not in kinds else to_run(phase)
    stage = phase.stage or _stage_of_old_snapshot(phase)
    if "halted" in kinds and stage != "fix":
        return ("execute-phase",)
    if waiting and stage in ("fix", "done"):
        return ("execute-phase", "--gaps-only") if any(plan.closes_gaps for plan in waiting) else ("execute-phase",)
    if stage == "fix" or (stage == "done" and "gap" in kinds):
        return "plan-phase", "--gaps"
    if stage == "discuss" and "check" in kinds:
        return ("verify-work",)
    if phase.stage == "discuss" and board.skips_discussion and not kinds:
        return ("plan-phase",)
    if phase.stage in ("verify", "done") and not (kinds or phase.verification):
        return ("execute-phase",)  # It resumes at the verification, and runs no plan again.
    verbs = {"discuss": "discuss-phase", "plan": "plan-phase", "execute": "execute-phase"}
    return (verbs.get(stage, "verify-work"),)


def _stage_of_old_snapshot(phase: Phase) -> str:
    if phase.needs_you or 0 < phase.plans_done == phase.plans_total:
        return "verify"
    if any(plan.file for plan in phase.plans):
        return "execute"
    return "plan" if phase.plans else "discuss"
