"""The one answer to "where was I, and what now?": the current phase, what waits, what is ready, and the command."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from flowboard.ids import PhaseId
from flowboard.items import OpenItem
from flowboard.layouts.registry import layout_of
from flowboard.model import Activity, Board, Phase, Plan
from flowboard.rules.upcoming import Obstacles, PassedOver, beside, is_held_up, passed_over, ready_plans
from flowboard.waiting import needs_a_person, open_items

NOTHING_KNOWN = Activity()


class Step(NamedTuple):
    """A phase that can be worked on now, its plans that wait for nothing, and the command that does it."""

    phase: Phase
    command: str
    plans: tuple[Plan, ...]


class Agenda(NamedTuple):
    """What can be done on a board now, and the one `command` to run first. That is None when all is blocked.

    `last` is the phase that was worked on last, and `current` the one to work on now. `left_behind` are the open
    phases that the work has gone past, which the three groups of steps hold too. `touched` says when each phase was
    last worked on, where that is known. `ahead` is a phase that the work has reached and the roadmap does not have.
    `has_evidence` says whether anything shows that someone worked on `last`.

    `plan` is the current phase's next plan or task, `beside` those that can be done at the same time, and
    `passed_over` those that would have come before it. Phases that are `due` are finished, and have a last command,
    such as one that archives them. `caution` is what to know before running the command. `stopped_at` is the
    tool's own note of where the work stopped, unless the work has passed it.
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
    has_evidence: bool = True
    plan: Plan | None = None
    beside: tuple[Plan, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    due: tuple[Step, ...] = ()
    caution: str | None = None
    stopped_at: str | None = None

    @property
    def parallel(self) -> tuple[Step, ...]:
        """The phases that could be worked on side by side; empty unless there are at least two."""
        steps = tuple(step for step in self.doing + self.ready if step.phase not in self.left_behind)
        return steps if len(steps) > 1 else ()

    @property
    def task(self) -> Plan | None:
        """The next plan, in the layouts whose plans are tasks."""
        return self.plan if self.current and self.current.traits.plans_are_boxes else None

    def is_due(self, phase: Phase) -> bool:
        """Whether a phase is finished, and waits for its last command."""
        return any(step.phase.id == phase.id for step in self.due)

    def focus(self, named: Sequence[Phase] = ()) -> Phase | None:
        """The first of `named` that is open or current, else the current phase, else the first that is blocked."""
        wanted = (phase for phase in named if phase.column != "done" or phase == self.current)
        return next(wanted, self.current) or next(iter(self.blocked), None)

    def command_for(self, phase: Phase) -> str | None:
        """The command that takes a phase further. One that is blocked, finished or waiting for a merge has none."""
        if self.current and phase.id == self.current.id:
            return self.command
        steps = (*self.needs_you, *self.doing, *self.ready, *self.due)
        return next((step.command or None for step in steps if step.phase.id == phase.id), None)


def agenda(board: Board, activity: Activity = NOTHING_KNOWN, held: Collection[str] = ()) -> Agenda:
    """The board's current phases sorted by what can be done about them. Without `activity` it goes by the files.

    `held` are the ids of the tasks that have a blocker note.
    """
    layout = layout_of(board)
    phases = board.current
    last, wanted, touched, ahead, has_evidence, due, stopped_at = layout.focus(board, activity)
    paused = _pause_at(board, activity, wanted)
    obstacles = Obstacles(frozenset(held), dict(activity.unmerged))
    held_up = {phase.id for phase in phases if is_held_up(phase, obstacles)}
    current = wanted
    if wanted and wanted.id in held_up and not paused:
        current = _instead(phases, held_up) or wanted
    ready_now = ready_plans(current, obstacles) if current else ()
    tried = _tried(phases, wanted, current, held_up)

    def step(phase: Phase) -> Step:
        is_out_of_reach = phase.id in held_up or (activity.chosen_by and phase is not current)
        command = None if is_out_of_reach else layout.command(board, phase, activity)
        return Step(phase, command or "", tuple(plan for plan in ready_plans(phase, obstacles) if plan.id != phase.id))

    needs_you, doing, ready = _workable(phases, current, activity)
    blocked = tuple(phase for phase in phases if phase.blocked and phase is not current)
    is_stuck = current.id in held_up if current else bool(blocked)
    command = None
    if paused or not is_stuck:
        command = layout.command(board, _first_subject(paused, current, last), activity)
    return Agenda(
        needs_you=tuple(map(step, needs_you)),
        doing=tuple(map(step, doing)),
        ready=tuple(map(step, ready)),
        blocked=blocked,
        command=command,
        current=current,
        last=last,
        left_behind=_left_behind(phases, current, last) if current and board.traits.has_milestones else (),
        paused=paused,
        touched=touched,
        ahead=ahead,
        has_evidence=has_evidence,
        plan=next(iter(ready_now), None),
        beside=beside(current, ready_now) if current else (),
        passed_over=tuple(plan for phase in tried for plan in passed_over(phase, obstacles)),
        due=tuple(map(step, due)),
        caution=layout.caution(board, current, activity),
        stopped_at=stopped_at,
    )


def _workable(
    phases: Sequence[Phase], current: Phase | None, activity: Activity
) -> tuple[list[Phase], list[Phase], list[Phase]]:
    """The phases that need a person, those under way and those ready to begin, each with the current one first."""
    needs_you, doing, ready = [], [], []
    for phase in sorted(phases, key=lambda phase: (phase is not current, phase.column == "done")):
        can_move = phase is current or not phase.blocked
        if needs_a_person(phase, activity):
            needs_you.append(phase)
        elif can_move and phase.column == "doing":
            doing.append(phase)
        elif can_move and phase.column == "todo":
            ready.append(phase)
    return needs_you, doing, ready


def _first_subject(paused: OpenItem | None, current: Phase | None, last: Phase | None) -> OpenItem | Phase | None:
    """What to deal with first: a pause, else the current phase, else the last one if it needs a person."""
    unchecked = last if last and last.needs_you else None
    return paused or current or unchecked


def _pause_at(board: Board, activity: Activity, current: Phase | None) -> OpenItem | None:
    """The first pause, unless it is that of another phase than the current one."""
    pauses = (item for item in open_items(board, activity) if item.kind == "paused")
    paused = next((item for item in pauses if not activity.wakes(item)), None)
    is_elsewhere = paused and current and paused.phase not in (None, current.id)
    return None if is_elsewhere else paused


def _instead(phases: Sequence[Phase], held_up: set[PhaseId]) -> Phase | None:
    """What can be worked on while other phases are held up: one that is under way, or else the first."""
    others = [phase for phase in phases if phase.column != "done" and not phase.blocked and phase.id not in held_up]
    return min(others, key=lambda phase: phase.column != "doing", default=None)


def _tried(phases: Sequence[Phase], wanted: Phase | None, current: Phase | None, held_up: set[PhaseId]) -> list[Phase]:
    """The phases in which the next plan was looked for, ending with the current one."""
    if not (wanted and current):
        return []
    skipped = [phase for phase in phases if phase.id in held_up] if wanted.id in held_up else []
    return list({phase.id: phase for phase in (wanted, *skipped, current)}.values())


def _left_behind(phases: Sequence[Phase], current: Phase, last: Phase | None) -> tuple[Phase, ...]:
    """The open phases before the furthest one that has been worked on, up to the current one."""
    reached = phases[: phases.index(current) + 1]
    furthest = max((at for at, phase in enumerate(reached) if phase.plans_done or phase is last), default=0)
    return tuple(phase for phase in phases[:furthest] if phase.column != "done")
