"""Which command of Spec Kit, OpenSpec or Kiro comes next."""

from __future__ import annotations

import shlex

from flowboard.model import Board, Phase


def next_command(board: Board, phase: Phase | None, prefix: str | None) -> str | None:
    """The command that takes a feature further or, for None, the one that follows when all are done."""
    if board.layout == "speckit":
        return f"{prefix or '/speckit.'}{shlex.join(_spec_kit(phase))}"
    if board.layout == "openspec":
        return f"{prefix or '/opsx:'}{shlex.join(_openspec(board, phase))}"
    return shlex.join(["/spec", *(["run"] if phase.plans else []), _name(phase)]) if phase else None


def _spec_kit(phase: Phase | None) -> tuple[str, ...]:
    if not phase:
        return ("specify",)
    kinds = {document.kind for document in phase.documents}
    return "implement" if "TASKS" in kinds else "tasks" if "PLAN" in kinds else "plan", _folder(phase)


def _openspec(board: Board, phase: Phase | None) -> tuple[str, ...]:
    if phase:  # `continue` is not installed by default, and `propose` offers to go on with a change that exists.
        return "apply" if phase.plans else "propose", _name(phase)
    unarchived = (other for other in board.phases if _folder(other) == f"{board.roadmap}/{_name(other)}")
    return next((("archive", _name(other)) for other in unarchived), ("propose",))


def _folder(phase: Phase) -> str:
    return phase.file.rpartition("/")[0]


def _name(phase: Phase) -> str:
    return _folder(phase).rpartition("/")[2]
