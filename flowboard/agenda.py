"""The one answer to "where was I, and what now?": the current phase, what waits, what is ready, and the command."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from flowboard import graph
from flowboard.ids import PhaseId, order
from flowboard.layouts.registry import layout_named
from flowboard.model import Activity, Board, OpenItem, Phase, Plan

NOTHING_KNOWN = Activity()


class Step(NamedTuple):
    """A phase that can be worked on now, its plans that wait for nothing, and the command that does it."""

    phase: Phase
    command: str
    plans: tuple[Plan, ...]


class Agenda(NamedTuple):
    """`command` is the one thing to run first, and is None when every open phase is blocked.

    `last` is the phase that was worked on last, and `current` the one to work on now. `left_behind` are the open
    phases that the work has gone past, which the three groups of steps hold too. `touched` says when each phase was
    last worked on, where that is known. `ahead` is a phase that the work has reached and the roadmap does not have.
    """

    needs_you: tuple[Step, ...]
    doing: tuple[Step, ...]
    ready: tuple[Step, ...]
    blocked: tuple[Phase, ...]
    command: str | None
    current: Phase | None = None
    last: Phase | None = None
    left_behind: tuple[Phase, ...] = ()
    paused: OpenItem | None = None
    touched: Mapping[PhaseId, int] = MappingProxyType({})
    ahead: tuple[PhaseId, str] | None = None

    @property
    def parallel(self) -> tuple[Step, ...]:
        """The phases that could be worked on side by side; empty unless there are at least two."""
        steps = tuple(step for step in self.doing + self.ready if step.phase not in self.left_behind)
        return steps if len(steps) > 1 else ()

    @property
    def task(self) -> Plan | None:
        """The current card's first open task, in the layouts whose plans are tasks."""
        ready = ready_plans(self.current) if self.current else ()
        return next((plan for plan in ready if plan.line), None)

    def focus(self, named: Sequence[Phase] = ()) -> Phase | None:
        """The first of `named` that is open or current, else the current phase, else the first that is blocked."""
        wanted = (phase for phase in named if phase.column != "done" or phase == self.current)
        return next(wanted, self.current) or next(iter(self.blocked), None)

    def command_for(self, phase: Phase) -> str | None:
        """The command that takes a phase further. One that is blocked, finished or waiting for a merge has none."""
        if self.current and phase.id == self.current.id:
            return self.command
        steps = (*self.needs_you, *self.doing, *self.ready)
        return next((step.command or None for step in steps if step.phase.id == phase.id), None)


def agenda(board: Board, activity: Activity = NOTHING_KNOWN) -> Agenda:
    """The board's current phases sorted by what can be done about them. Without `activity` it goes by the files."""
    layout, phases, elsewhere = layout_named(board.layout), board.current, dict(activity.unmerged)
    touched = _touched(board, activity)
    if board.has_tasks:
        last, current = _last_and_current_card(board, touched)
    else:
        last = _last_worked_on(board, touched)
        current = _current(board, last, bool(touched))
    paused = next((it for it in open_items(board, activity) if it.kind == "paused"), None)
    if paused and current and paused.phase not in (None, current.id):
        paused = None
    unmerged = {phase.id for phase in phases if elsewhere and _is_all_elsewhere(phase, elsewhere)}
    if current and current.id in unmerged and not paused:
        others = [p for p in phases if p.column != "done" and not p.blocked and p.id not in unmerged]
        current = min(others, key=lambda phase: phase.column != "doing", default=current)

    def step(phase: Phase) -> Step:
        command = None if phase.id in unmerged else layout.command(board, phase, activity.prefix)
        return Step(phase, command or "", ready_plans(phase, elsewhere))

    def steps(found: list[Phase]) -> tuple[Step, ...]:
        return tuple(map(step, sorted(found, key=lambda phase: (phase is not current, phase.column == "done"))))

    needs_you = steps([p for p in phases if p.needs_you])
    moving = [p for p in phases if not p.needs_you and (p is current or not p.blocked)]
    doing = steps([p for p in moving if p.column == "doing"])
    ready = steps([p for p in moving if graph.is_ready(p) or (p is current and p.column == "todo")])
    blocked = tuple(phase for phase in phases if phase.blocked and phase is not current)
    if paused or current or not blocked:
        unchecked = next((step.phase for step in needs_you if step.phase is last), None)
        command = layout.command(board, paused or current or unchecked, activity.prefix)
    else:
        command = None
    if current and current.id in unmerged and not paused:
        command = None
    earlier = phases[: phases.index(current)] if current and not board.has_tasks else ()
    passed = max((at for at, p in enumerate(phases[: len(earlier) + 1]) if p.plans_done or p is last), default=0)
    left_behind = tuple(phase for phase in earlier[:passed] if phase.column != "done")
    ahead = layout.ahead(board, activity.saves)
    return Agenda(needs_you, doing, ready, blocked, command, current, last, left_behind, paused, touched, ahead)


def ready_plans(phase: Phase, elsewhere: Mapping[str, str] | None = None) -> tuple[Plan, ...]:
    """The open plans that wait for nothing, but for those whose files are finished `elsewhere`."""
    if phase.blocked or phase.column == "done":
        return ()
    waiting = [plan for plan in phase.plans if not (plan.done or plan.blocked or plan.waiting_on)]
    if phase.layout != "gsd":  # Groups of tasks are done in order.
        return tuple(plan for plan in waiting if plan.wave in (None, phase.wave))
    return tuple(plan for plan in waiting if plan.file not in (elsewhere or {}))


def open_items(board: Board, activity: Activity = NOTHING_KNOWN, *, everything: bool = False) -> list[OpenItem]:
    """What waits for a person. Shipped milestones are left out unless `everything` is asked for."""
    shown = {phase.id for phase in board.phases if everything or not phase.shipped}
    items = [*(item for phase in board.phases for item in phase.open_items), *board.open_items]
    items = [item for item in items if item.phase is None or item.phase in shown]
    pauses = [item for item in items if item.kind == "paused" and not _was_resumed(item, board, activity)]
    # One pause is written to two files.
    kept = list({pause.phase: pause for pause in reversed(pauses)}.values())
    return [item for item in items if item.kind != "paused" or item in kept]


def _was_resumed(pause: OpenItem, board: Board, activity: Activity) -> bool:
    """Whether a plan was written or run after the pause was."""
    base = board.roadmap.rpartition("/")[0]
    plans = {path for phase in board.phases for plan in phase.plans for path in (plan.file, plan.summary)}
    has_moved_on = False
    for _, names in activity.saves:
        paths = {f"{base}/{name}" for name in names}
        if pause.file in paths:
            return has_moved_on
        has_moved_on |= not plans.isdisjoint(paths)
    return False


def _touched(board: Board, activity: Activity) -> dict[PhaseId, int]:
    """Latest first. A save that spans three phases is housekeeping, and one that spans two is work on the later."""
    start = len(board.folder) + 1
    owners = {doc.path[start:]: phase.id for phase in board.current for doc in phase.documents}
    touched: dict[PhaseId, int] = {}
    for when, names in activity.saves:
        if len(found := {owners[name] for name in names if name in owners}) < 3:
            for name in sorted(found, key=order, reverse=True):
                touched.setdefault(name, when)
    return touched


def _last_worked_on(board: Board, touched: Mapping[PhaseId, int]) -> Phase | None:
    """By the latest save, else by STATE.md unless the files have gone past it, else the furthest that has begun."""
    phases = board.current
    if touched:
        return next(phase for phase in phases if phase.id == next(iter(touched)))
    begun = [phase for phase in phases if phase.column == "doing" or (phase.column == "done" and phase.plans_done)]
    stated = _stated(board)
    if stated and stated.column != "done" and (stated.column == "doing" or stated.documents):
        return stated
    return next((phase for phase in reversed(begun) if not phase.blocked), None)


def _last_and_current_card(board: Board, touched: Mapping[PhaseId, int]) -> tuple[Phase | None, Phase | None]:
    """The card of the latest save while it is under way, else the first in Doing, else the first that can start."""
    cards = board.current
    numbered = [order(card.id) for card in cards if not card.is_named]
    if len(numbered) > 1 and numbered == sorted(numbered, reverse=True):  # Versions are often listed newest first.
        cards = cards[::-1]
    by_id = {card.id: card for card in cards}
    latest = [by_id[name] for name in touched]
    free = [card for card in (*latest, *cards) if card.column == "doing" and not card.blocked]
    current = next(iter(free), None) or next(filter(graph.is_ready, cards), None)
    return next(iter(free or [card for card in latest[:1] if card.column == "done"]), None), current


def _stated(board: Board) -> Phase | None:
    return next((phase for phase in board.current if board.position and phase.id == board.position.phase), None)


def _current(board: Board, last: Phase | None, is_witnessed: bool) -> Phase | None:
    """The phase of the latest work while it is open, then the next one that can be worked on.

    Where a save `is_witnessed`, the owner's choice outweighs a dependency, and a tick made ahead of the verification.
    """
    phases, by_id = board.current, {phase.id: phase for phase in board.phases}

    def awaited(phase: Phase) -> list[Phase]:
        return [by_id[name] for name in phase.waiting_on if name in by_id]

    stated = _stated(board)
    if board.between_milestones:
        return None
    is_stated_later = last and stated and stated.column != "done" and phases.index(stated) > phases.index(last)
    if last and stated and is_stated_later and last.stage == "verify" and last.verification == "passed":
        return stated  # It only lacks a check by hand, and the owner has gone on.
    if last and last.column == "done":
        if stated and is_stated_later and not stated.blocked:
            return stated
        if is_witnessed and layout_named(board.layout).is_unchecked(board, last):
            return last
    if last and is_witnessed and last.column != "done" and last.waiting_on:
        is_planned_ahead = last.stage == "execute" and any(not other.plans_done for other in awaited(last))
        if not is_planned_ahead:
            return last
    start = phases.index(last) if last else 0
    for phase in (*phases[start:], *phases[:start]):
        # The work has gone past a phase that only lacks a check, so that one holds up nothing more.
        is_passed = is_witnessed and phase.waiting_on and all(other.stage == "verify" for other in awaited(phase))
        if phase.column != "done" and (is_passed or not phase.blocked):
            return phase
    return None


def _is_all_elsewhere(phase: Phase, elsewhere: Mapping[str, str]) -> bool:
    """Whether its only plans that could run are finished in other worktrees, so that it waits for a merge."""
    return bool(ready_plans(phase)) and not ready_plans(phase, elsewhere)
