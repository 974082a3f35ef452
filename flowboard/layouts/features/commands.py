"""Which of its tool's commands comes next for a feature."""

from __future__ import annotations

import shlex

from flowboard.layouts.features.tool import folder_of, name_of
from flowboard.model import Board, Phase

_USUAL = {"speckit": "/speckit.", "openspec": "/opsx:", "kiro": "/"}
_START = {"speckit": "specify", "openspec": "propose", "kiro": "spec"}


def start_command(board: Board, prefix: str | None) -> str:
    """The command that starts a new feature."""
    return (prefix or _USUAL[board.layout]) + _START[board.layout]


def next_command(board: Board, feature: Phase | None, prefix: str | None) -> str | None:
    """The command that takes a feature further or, for None, that follows when all are done."""
    words = {"speckit": _speckit, "openspec": _openspec, "kiro": _kiro}[board.layout](board, feature)
    return (prefix or _USUAL[board.layout]) + shlex.join(words) if words else None


def _speckit(board: Board, feature: Phase | None) -> tuple[str, ...]:
    if not feature:
        return ("specify",)
    kinds = {document.kind for document in feature.documents}
    if "TASKS" in kinds:
        return "implement", folder_of(feature)
    return "tasks" if "PLAN" in kinds else "plan", folder_of(feature)


def _openspec(board: Board, feature: Phase | None) -> tuple[str, ...]:
    if feature:  # `continue` is not installed by default, and `propose` offers to go on with a change that exists.
        return "apply" if feature.plans else "propose", name_of(feature)
    for change in board.phases:
        if folder_of(change) == f"{board.folder}/{name_of(change)}":
            return "archive", name_of(change)
    return ("propose",)


def _kiro(board: Board, feature: Phase | None) -> tuple[str, ...]:
    if not feature:
        return ()
    return ("spec", "run", name_of(feature)) if feature.plans else ("spec", name_of(feature))
