"""Which phase is current. It follows the work, and not the lowest open number."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from flowboard.ids import PhaseId, canonical, is_backlog, order, plain_id
from flowboard.layouts.gsd.commands import gsd_id
from flowboard.layouts.gsd.saves import has_fix_in_hand, to_run, without_late_documents
from flowboard.layouts.gsd.stops import stopped_at
from flowboard.model import Activity, Board, Phase, Save
from flowboard.rules.focus import Focus, touched_cards

_BEFORE_VERIFYING = re.compile(r"^\W*in.progress|ready (?:for|to) verif|^verifying", re.IGNORECASE)


def focus(board: Board, activity: Activity) -> Focus:
    """Where the work is, by the latest saves, STATE.md and the phases' folders."""
    saves = without_late_documents(board, activity.saves)
    touched = touched_cards(board, activity._replace(saves=saves))
    last = _last_worked_on(board, touched)
    current = None
    if fixing := _being_fixed(board, last, touched, saves):
        last = current = fixing
    elif not board.between_milestones:
        current = _current(board, last, has_saves=bool(touched))
    stop = stopped_at(board, [phase for phase in (last, current) if phase], saves)
    return Focus(last, current, touched, _beyond_the_roadmap(board, activity.saves), stopped_at=stop)


def _being_fixed(
    board: Board, last: Phase | None, touched: Mapping[PhaseId, int], saves: Sequence[Save]
) -> Phase | None:
    """The Done phase with a fix to run, if it is the last one or its fix was saved along with that."""
    if not last or board.between_milestones:
        return None
    files = {document.path for document in last.documents} if touched else set()
    each_save = ({f"{board.folder}/{name}" for name in names} for _, names in saves)
    latest = next((paths for paths in each_save if paths & files), set())
    beside = [phase for phase in board.current if any(it.closes_gaps and it.file in latest for it in to_run(phase))]
    done = (phase for phase in (last, *(beside if not last.plans_done else ())) if phase.column == "done")
    return next((phase for phase in done if has_fix_in_hand(board, phase, saves)), None)


def _last_worked_on(board: Board, touched: Mapping[PhaseId, int]) -> Phase | None:
    """By the latest save, else by STATE.md unless the files have gone past it, else the furthest that has begun."""
    if touched:
        return next(phase for phase in board.current if phase.id == next(iter(touched)))
    stated = _stated_phase(board)
    if stated and stated.column != "done" and (stated.column == "doing" or stated.documents):
        return stated
    return next((phase for phase in reversed(board.current) if _has_begun(phase) and not phase.blocked), None)


def _has_begun(phase: Phase) -> bool:
    return phase.column == "doing" or (phase.column == "done" and phase.plans_done > 0)


def _stated_phase(board: Board) -> Phase | None:
    return next((phase for phase in board.current if board.position and phase.id == board.position.phase), None)


def _current(board: Board, last: Phase | None, *, has_saves: bool) -> Phase | None:
    """The phase of the latest work while it is open, then the next one that can be worked on.

    Saves show what the owner chose to work on. That outweighs a dependency, and a tick made before the verification.
    """
    phases = board.current
    by_id = {phase.id: phase for phase in board.phases}
    if last and (later := _gone_on_to(board, last) or _after_acceptance(board, last)):
        return later
    if last and has_saves and _goes_on(board, last, by_id):
        return last
    start = phases.index(last) if last else 0
    for phase in (*phases[start:], *phases[:start]):
        if phase.column != "done" and (not phase.blocked or (has_saves and _awaits_only_checks(phase, by_id))):
            return phase
    return None


def _gone_on_to(board: Board, last: Phase) -> Phase | None:
    """The later phase that STATE.md names, if the last one is finished or only lacks a check by hand."""
    stated = _stated_phase(board)
    if not stated or stated.column == "done" or board.current.index(stated) <= board.current.index(last):
        return None
    lacks_only_a_check = last.stage == "verify" and last.verification == "passed"
    return stated if lacks_only_a_check or (last.column == "done" and not stated.blocked) else None


def _after_acceptance(board: Board, last: Phase) -> Phase | None:
    """The next phase that can start, if the last one has passed its acceptance test and lacks only its tick."""
    tests = {document.path for document in last.documents if document.kind == "UAT"}
    is_in_doubt = last.open_items or any(problem.file in tests for problem in board.problems)
    if last.stage != "verify" or not tests or is_in_doubt:
        return None
    later = (phase for phase in board.current[board.current.index(last) + 1 :] if phase.column != "done")
    return next((phase for phase in later if not phase.blocked or phase.waiting_on == (last.id,)), None)


def _goes_on(board: Board, last: Phase, by_id: Mapping[PhaseId, Phase]) -> bool:
    """Whether the phase that was saved last is still the one, although it is ticked or waits for another."""
    if last.column == "done":
        return _is_unchecked(board, last)
    is_planned_ahead = last.stage == "execute" and any(not by_id[name].plans_done for name in last.waiting_on)
    return bool(last.waiting_on) and not is_planned_ahead


def _awaits_only_checks(phase: Phase, by_id: Mapping[PhaseId, Phase]) -> bool:
    """Whether all that a phase waits for is the verification of others, which the work has gone past."""
    return bool(phase.waiting_on) and all(by_id[name].stage == "verify" for name in phase.waiting_on)


def _is_unchecked(board: Board, phase: Phase) -> bool:
    """Whether it has been run and not verified, or not put to the acceptance test that the phases before it were."""
    if phase.shipped or not gsd_id(phase.id) or not _has_document(phase, "SUMMARY") or _has_document(phase, "UAT"):
        return False
    if not _has_document(phase, "VERIFICATION") and (board.verifies or _is_still_stated(board, phase)):
        return True
    before = [
        each for each in takewhile(lambda each: each.id != phase.id, board.phases) if _has_document(each, "SUMMARY")
    ]
    return bool(before) and all(_has_document(each, "UAT") for each in before[-2:])


def _has_document(phase: Phase, kind: str) -> bool:
    return any(document.kind == kind for document in phase.documents)


def _is_still_stated(board: Board, phase: Phase) -> bool:
    """Whether STATE.md says that this phase is being executed, or is about to be verified."""
    position = board.position
    if not position or position.phase != phase.id:
        return False
    return position.executing or bool(_BEFORE_VERIFYING.search(position.status))


def _beyond_the_roadmap(board: Board, saves: Sequence[Save]) -> tuple[PhaseId, str] | None:
    """A phase number above all of the roadmap's, and the folder or file that names it."""
    known = [plain_id(phase.id) for phase in board.phases] + [plain_id(phase.id) for phase in board.parked]
    highest = max((order(name) for name in known if not is_backlog(name)), default=None)
    if not highest or all(phase.shipped for phase in board.phases):
        return None
    for number, file in _numbers_at_work(board, saves):
        if number.replace(".", "").isdecimal() and not is_backlog(number) and order(number) > highest:
            return number, file
    return None


def _numbers_at_work(board: Board, saves: Sequence[Save]) -> Iterator[tuple[PhaseId, str]]:
    """The number of the phase folder that was saved last, and then that in STATE.md, each with its path."""
    saved = (name for _, names in saves for name in names)
    if latest := next((name for name in saved if name.startswith("phases/")), None):
        folder = latest.split("/")[1]
        yield canonical(folder.partition("-")[0]), f"{board.folder}/phases/{folder}"
    if board.position and board.position.phase:
        yield board.position.phase, board.position.file
