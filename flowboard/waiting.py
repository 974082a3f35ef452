"""Which of a board's items still wait for a person."""

from flowboard.items import OpenItem
from flowboard.layouts.registry import layout_of
from flowboard.model import Activity, Board, Phase


def open_items(board: Board, activity: Activity, *, everything: bool = False) -> list[OpenItem]:
    """What waits, snoozed or not. Shipped milestones are left out unless `everything` is asked for."""
    shown = {phase.id for phase in board.phases if everything or not phase.shipped}
    items = [*(item for phase in board.phases for item in phase.open_items), *board.open_items]
    items = [item for item in items if item.phase is None or item.phase in shown]
    stops = [item for item in board.open_items if item.kind in ("paused", "halted")]
    resumed = [stop for stop in stops if _was_resumed(stop, board, activity) or _is_passed(stop, board, activity)]
    items = [item for item in items if item not in resumed]
    # One pause is written to two files.
    kept = list({item.phase: item for item in reversed(items) if item.kind == "paused"}.values())
    return [item for item in items if item.kind != "paused" or item in kept]


def _is_passed(wait: OpenItem, board: Board, activity: Activity) -> bool:
    """Whether it is a "Stopped at" that no longer holds."""
    if not board.position or wait.text not in (board.position.stopped_at, board.position.other_stop):
        return False
    return wait.kind == "halted" and wait.text != layout_of(board).focus(board, activity).stopped_at


def _was_resumed(pause: OpenItem, board: Board, activity: Activity) -> bool:
    """Whether a plan was written or run after the file was that tells of a pause, or of a wait."""
    plans = {path for phase in board.phases for plan in phase.plans for path in (plan.file, plan.summary)}
    has_moved_on = False
    for _, names in activity.saves:
        paths = {f"{board.folder}/{name}" for name in names}
        if pause.file in paths:
            return has_moved_on
        has_moved_on |= not plans.isdisjoint(paths)
    return False


def needs_a_person(phase: Phase, activity: Activity) -> bool:
    """Whether a phase waits for a person, who has not snoozed all that it waits for."""
    is_snoozed = bool(phase.open_items) and all(map(activity.wakes, phase.open_items))
    return bool(phase.needs_you) and not is_snoozed
