"""The plans and tasks that linked worktrees have finished, and that are open here. The hooks load this."""

from __future__ import annotations

import os

from flowboard.errors import StickiesError
from flowboard.git.checkout import Checkout, checkout_of
from stickies.services.project.project import Project, load_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from flowboard.files.disk import DiskFiles
    from flowboard.model import Board

MOST_WORKTREES = 20


def unmerged(project: Project, files: DiskFiles, checkout: Checkout, seconds: float) -> tuple[tuple[str, str], ...]:
    """The key of each, with its worktree's name."""
    found: dict[str, str] = {}
    tops = checkout.linked()[:MOST_WORKTREES]
    here = (of_other_board(project, "finished", _finished) or {}) if tops else {}
    for top in tops:
        root = os.path.normpath(os.path.join(top, os.path.relpath(project.root, checkout.top)))
        other = Project(root, project.location)
        finished = of_other_board(other, "finished", _finished) or {}
        ahead = {key: proof for key, proof in finished.items() if key not in here}
        there = checkout_of(os.path.join(other.root, other.base)) if ahead else None
        if not there:
            continue
        if all(ahead.values()):
            keys = _plans_finished(other, ahead, (checkout, there), seconds)
        else:
            keys = _tasks_finished(project, files, other, (checkout, there), seconds)
        found = dict.fromkeys(keys, os.path.basename(top)) | found
    return tuple(sorted(found.items()))


def of_other_board(project: Project, kind: str, of_board: Callable[[Board], object], *also: object) -> Any:
    """Something of another board, or None where it cannot be read. That board's own commands say why."""
    try:
        files = project.files()
        return project.remember(kind, files, lambda: of_board(load_board(project, files)), *also)
    except (StickiesError, OSError):
        return None


def _finished(board: Board) -> dict[str, str]:
    """Each finished plan's key, with the file that says so. A task has none, since it shares its file."""
    from flowboard.rules.upcoming import work_of

    plans = (plan for phase in board.current for plan in work_of(phase) if plan.done and plan.file)
    if board.traits.plans_are_boxes:
        return {f"{plan.key} {plan.title}": "" for plan in plans}
    return {plan.key: plan.summary or board.roadmap for plan in plans}


def _plans_finished(
    other: Project, plans: dict[str, str], checkouts: tuple[Checkout, Checkout], seconds: float
) -> list[str]:
    """The plans that a worktree finished itself, and did not merely keep from before they were reopened here."""
    here, there = checkouts

    def ask_git() -> object:
        from flowboard.git.recent import changed_apart

        return changed_apart(os.path.join(other.root, other.base), there.top, here.top, seconds)

    changed = other.remember("apart", other.files(), ask_git, here.stamps(), there.stamps())
    return [plan for plan, proof in plans.items() if changed is None or proof.removeprefix(f"{other.base}/") in changed]


def _tasks_finished(
    project: Project, files: DiskFiles, other: Project, checkouts: tuple[Checkout, Checkout], seconds: float
) -> list[str]:
    """The same for tasks, which may have other numbers and words there, and so are paired."""
    here, there = checkouts

    def compare() -> list[str]:
        from flowboard.git.recent import parting
        from flowboard.history.apart import finished_apart
        from stickies.services.project.commits import board_at

        try:
            base = board_at(other, commit) if (commit := parting(there.top, here.top, seconds)) else None
        except StickiesError:  # The plan was not committed then.
            base = None
        return finished_apart(load_board(project, files), load_board(other), base)

    also = (project.root, files.fingerprint(), here.stamps(), there.stamps())
    try:
        keys: list[str] = other.remember("tasks apart", other.files(), compare, also) if files.settled() else compare()
    except StickiesError:  # The board here cannot be read, which its own commands say.
        return []
    return keys
