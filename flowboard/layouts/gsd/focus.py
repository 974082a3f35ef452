"""Which phase is current. It follows the work, and not the lowest open number."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from flowboard.ids import PhaseId, canonical, is_backlog, order, plain_id
from flowboard.model import Activity, Board, Phase, Save
from flowboard.rules.focus import Focus, touched_cards

_BEFORE_VERIFYING = re.compile(r"^\W*in.progress|ready (?:for|to) verif|^verifying", re.IGNORECASE)


def focus(board: Board, activity: Activity) -> Focus:
    """Where the work is, by the latest saves, STATE.md and the phases' folders."""
    touched = touched_cards(board, activity)
    last = _last_worked_on(board, touched)
    current = None if board.between_milestones else _current(board, last, is_witnessed=bool(touched))
    return Focus(last, current, touched, _ahead(board, activity.saves))


def _last_worked_on(board: Board, touched: Mapping[PhaseId, int]) -> Phase | None:
    """By the latest save, else by STATE.md unless the files have gone past it, else the furthest that has begun."""
    if touched:
        return next(phase for phase in board.current if phase.id == next(iter(touched)))
    stated = _stated(board)
    if stated and stated.column != "done" and (stated.column == "doing" or stated.documents):
        return stated
    return next((phase for phase in reversed(board.current) if _has_begun(phase) and not phase.blocked), None)


def _has_begun(phase: Phase) -> bool:
    return phase.column == "doing" or (phase.column == "done" and phase.plans_done > 0)


def _stated(board: Board) -> Phase | None:
    return next((phase for phase in board.current if board.position and phase.id == board.position.phase), None)


def _current(board: Board, last: Phase | None, *, is_witnessed: bool) -> Phase | None:
    """The phase of the latest work while it is open, then the next one that can be worked on.

    Where a save `is_witnessed`, the owner's choice outweighs a dependency, and a tick made ahead of the verification.
    """
    phases, by_id = board.current, {phase.id: phase for phase in board.phases}
    if last and (stated := _gone_on_to(board, last)):
        return stated
    if last and is_witnessed and _goes_on(board, last, by_id):
        return last
    start = phases.index(last) if last else 0
    for phase in (*phases[start:], *phases[:start]):
        if phase.column != "done" and (not phase.blocked or (is_witnessed and _awaits_only_checks(phase, by_id))):
            return phase
    return None


def _gone_on_to(board: Board, last: Phase) -> Phase | None:
    """The later phase that STATE.md names, if the last one is finished or only lacks a check by hand."""
    stated = _stated(board)
    if not stated or stated.column == "done" or board.current.index(stated) <= board.current.index(last):
        return None
    lacks_only_a_check = last.stage == "verify" and last.verification == "passed"
    return stated if lacks_only_a_check or (last.column == "done" and not stated.blocked) else None


def _goes_on(board: Board, last: Phase, by_id: Mapping[PhaseId, Phase]) -> bool:
    """Whether the phase that was saved last is still the one, although it is ticked or waits for another."""
    if last.column == "done":
        return _is_unchecked(board, last)
    is_planned_ahead = last.stage == "execute" and any(not by_id[name].plans_done for name in last.waiting_on)
    return bool(last.waiting_on) and not is_planned_ahead


def _awaits_only_checks(phase: Phase, by_id: Mapping[PhaseId, Phase]) -> bool:
    """The work has gone past a phase that only lacks a check, so that one holds up nothing more."""
    return bool(phase.waiting_on) and all(by_id[name].stage == "verify" for name in phase.waiting_on)


def _is_unchecked(board: Board, phase: Phase) -> bool:
    """Whether it has been run and not verified, or not put to the acceptance test that the phases before it were."""
    if phase.shipped or not _has(phase, "SUMMARY") or _has(phase, "UAT"):
        return False
    if not _has(phase, "VERIFICATION") and (board.verifies or _is_still_stated(board, phase)):
        return True
    before = [each for each in takewhile(lambda each: each.id != phase.id, board.phases) if _has(each, "SUMMARY")]
    return bool(before) and all(_has(each, "UAT") for each in before[-2:])


def _has(phase: Phase, kind: str) -> bool:
    return any(document.kind == kind for document in phase.documents)


def _is_still_stated(board: Board, phase: Phase) -> bool:
    """Whether STATE.md says that this phase is being executed, or is about to be verified."""
    position = board.position
    if not position or position.phase != phase.id:
        return False
    return position.executing or bool(_BEFORE_VERIFYING.search(position.status))


def _ahead(board: Board, saves: Sequence[Save]) -> tuple[PhaseId, str] | None:
    """A number above all of the roadmap's, in STATE.md or on the phase folder that was saved last."""
    known = [plain_id(name) for name in (*(it.id for it in board.phases), *(it.id for it in board.parked))]
    highest = max((order(name) for name in known if not is_backlog(name)), default=None)
    if not highest or all(phase.shipped for phase in board.phases):
        return None
    latest = next((name for _, names in saves for name in names if name.startswith("phases/")), "phases/")
    folder = latest.split("/")[1]
    claims = [(canonical(folder.partition("-")[0]), f"{board.folder}/phases/{folder}")]
    if board.position:
        claims.append((board.position.phase or "", board.position.file))
    for number, file in claims:
        if number.replace(".", "").isdecimal() and not is_backlog(number) and order(number) > highest:
            return number, file
    return None
