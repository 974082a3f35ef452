"""What the saves show of the work: which of them are work at all, and which plans were written after the fact."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from flowboard.model import Board, Phase, Plan, Save
from flowboard.rules.focus import HOUSEKEEPING

_NUMBERED_OR_A_FIX = re.compile(r"-\d|fix|gap", re.IGNORECASE)


def without_late_documents(board: Board, saves: Sequence[Save]) -> tuple[Save, ...]:
    """The saves, less what was written for a Done phase once the work was in a later one. A new plan or run stays."""
    phases, start = board.current, len(board.folder) + 1
    places = {document.path[start:]: at for at, phase in enumerate(phases) for document in phase.documents}
    first = first_saves(board, saves)
    work = _plans_and_runs(board, first)
    kept, reached = [], 0
    for age, (when, names) in reversed(list(enumerate(saves))):
        saved = {places[name] for name in names if name in places}
        worked = {places[name] for name in names if name in places and work.get(name) == age}
        late = {at for at in saved - worked if at < reached and phases[at].column == "done"}
        if len(saved) >= HOUSEKEEPING:
            begun = (at for at in worked if any(first.get(plan.summary or "") == age for plan in phases[at].plans))
            reached = max(begun, default=reached)
            kept.append((when, names))
        else:
            reached = max(saved - late, default=reached)
            kept.append((when, tuple(name for name in names if places.get(name) not in late)))
    return tuple(reversed(kept))


def _plans_and_runs(board: Board, first: dict[str, int]) -> dict[str, int]:
    """For each summary and each plan that is still to be run, by its name, the place of the save that added it."""
    added, start = {}, len(board.folder) + 1
    for plan in (plan for phase in board.current for plan in _real_plans(phase)):
        path = plan.summary if plan.done else plan.file
        # The saves go back only so far. Where they lack a plan, its summary may be older than they make it seem.
        if path and path in first and (not plan.file or plan.file in first):
            added[path[start:]] = first[path]
    return added


def _real_plans(phase: Phase) -> Sequence[Plan]:
    """Its plans. Beside the numbered ones of a Done phase, a file such as `01-TEST-PLAN.md` is only a document."""
    if phase.column != "done" or not any(_NUMBERED_OR_A_FIX.search(plan.id) for plan in phase.plans):
        return phase.plans
    return [plan for plan in phase.plans if plan.done or plan.closes_gaps or _NUMBERED_OR_A_FIX.search(plan.id)]


def first_saves(board: Board, saves: Sequence[Save]) -> dict[str, int]:
    """For each path, the place of its earliest save among `saves`. A lower number is later."""
    return {f"{board.folder}/{name}": age for age, (_, names) in enumerate(saves) for name in names}


def to_run(phase: Phase) -> list[Plan]:
    """The plans that are written, and not done."""
    return [plan for plan in phase.plans if plan.file and not plan.done]


def has_fix_in_hand(board: Board, phase: Phase, saves: Sequence[Save]) -> bool:
    """Whether a plan is to be run that closes gaps, or that was added once the phase's other plans had been run."""
    waiting = [] if phase.shipped else [plan for plan in to_run(phase) if plan in _real_plans(phase)]
    if any(plan.closes_gaps for plan in waiting):
        return True
    first = first_saves(board, saves)
    written = _ages((plan.file for plan in waiting), first)
    run = _ages((plan.summary for plan in phase.plans), first)
    return bool(written) and phase.plans_done > 0 and min(written) < max(run, default=len(saves))


def _ages(paths: Iterable[str | None], first: dict[str, int]) -> list[int]:
    return [first[path] for path in paths if path in first]
