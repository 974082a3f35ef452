"""A board with its notes and recent activity, as every surface tells it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from flowboard.agenda import NOTHING_KNOWN, Agenda, agenda
from flowboard.graph import is_ready
from flowboard.ids import PhaseId
from flowboard.items import OpenItem
from flowboard.layouts.registry import layout_of
from flowboard.memo import Memo, no_memo
from flowboard.model import Activity, Board, Milestone, Phase, Plan, Problem
from flowboard.rules.focus import oldest_first
from flowboard.rules.upcoming import Obstacles, is_held_up
from flowboard.text import first_few
from flowboard.waiting import needs_a_person, open_items
from renderers.inbox import InboxLine, Past, Present, note_line
from renderers.needs import Attention, Need, by_phase, needs_of
from renderers.text import counted, fit, plain
from renderers.wording.cards import (
    LONGEST_TITLE,
    State,
    by_urgency,
    comes_after,
    fraction,
    is_marked_blocked,
    label,
    papers_text,
    plan_name,
    plan_state,
    plan_status,
    shows_fraction,
    state,
)
from renderers.wording.details import Detail
from renderers.wording.groups import group_remark, wave_at_hand
from renderers.wording.progress import Progress, progress, totals_text
from renderers.wording.tasks import in_full

if TYPE_CHECKING:
    from sticky_links.portable.note import Note

LONGEST_TASK = 600


class View:
    """A board with its notes and recent activity, and the facts that renderers draw from them.

    `notes` are the ones that this surface may tell of, by phase. Only those in `readable` are quoted.
    `task_notes` are those among them that are on a task or about a whole card, by its id. `unlinked` are the notes of
    no phase. A view for a committed file has no `activity`, and one for other people no `present`. `memo` keeps the
    answers about its graphs.
    """

    def __init__(
        self,
        board: Board,
        notes: Mapping[PhaseId, Sequence[Note]] | None = None,
        readable: Iterable[str] | None = None,
        *,
        unlinked: Sequence[Note] = (),
        task_notes: Mapping[str, Sequence[Note]] | None = None,
        activity: Activity = NOTHING_KNOWN,
        present: Present | None = None,
        memo: Memo = no_memo,
    ) -> None:
        self.board, self.phases, self.traits, self.memo = board, board.current, board.traits, memo
        self.nouns = board.traits.nouns
        self.by_id = {phase.id: phase for phase in board.phases}
        self.activity, self._unmerged = activity, dict(activity.unmerged)
        self.present = present
        self._notes, self._unlinked, self._task_notes = notes or {}, unlinked, task_notes or {}
        self._readable = None if readable is None else frozenset(readable)

    @property
    def title(self) -> str:
        """`Harbour · v1.1 Offline mode`."""
        parts = (self.board.title, self.board.milestone.label if self.board.milestone else "")
        return plain(" · ".join(fit(part, LONGEST_TITLE) for part in parts if part)) or plain(self.board.roadmap)

    @property
    def why_empty(self) -> str | None:
        """Why the columns hold no card, as a sentence. None where they hold one."""
        milestone = self.board.milestone
        if self.phases:
            return None
        if milestone and milestone.shipped and self.board.scope == "milestone":
            return f"No planning file names the phases of {fit(plain(milestone.label), LONGEST_TITLE)}."
        if not self.board.has_roadmap:
            return f"Between milestones: there is no {plain(self.board.roadmap)} until the next one is begun."
        if milestone and not milestone.shipped:
            return f"{fit(plain(milestone.label), LONGEST_TITLE)} has no phases yet."
        if self.board.milestones:
            return "Every milestone has shipped. The next one has no phases yet."
        if self.board.left_out and (self.board.may_have_more_work or not self.board.parked):
            return f"Nothing in {plain(self.board.roadmap)} was read as a {self.nouns.phase} for the columns."
        return f"Every {self.nouns.phase} is parked." if self.board.parked else f"There are no {self.nouns.phase}s yet."

    @property
    def all_done(self) -> str:
        """The sentence for a board on which no card is open."""
        if self.board.may_have_more_work:
            return f"No {self.nouns.phase} is open, but {plain(self.board.roadmap)} may hold more work."
        return f"Every {self.nouns.phase} is done."

    @property
    def all_waiting(self) -> str:
        """The sentence for a board on which no open card can go ahead."""
        return f"Every open {self.nouns.phase} is blocked or waits for another"

    @cached_property
    def progress(self) -> Progress:
        return progress(self.board, self.phases)

    @cached_property
    def agenda(self) -> Agenda:
        return agenda(self.board, self.activity, self._held)

    @cached_property
    def _held(self) -> frozenset[str]:
        return frozenset(task for task, notes in self._task_notes.items() if any(map(_is_blocker, notes)))

    @property
    def has_graph(self) -> bool:
        """Whether a graph is worth showing unasked."""
        return any(phase.depends_on or self.traits.states_needs for phase in self.phases)

    @property
    def next_task(self) -> str | None:
        """The task to do next, whole, with its id and place, where plans are boxes."""
        task = self.agenda.task
        return plain(f"{task.id} {fit(in_full(task).title, LONGEST_TASK)} ({task.file}:{task.line})") if task else None

    def inbox(self, *, everything: bool = False, snoozed: bool = False) -> list[InboxLine]:
        """What waits for a person, in the planning files and in notes. It has the `snoozed` only if asked."""
        command = layout_of(self.board).command
        items = open_items(self.board, self.activity, everything=everything)
        entries = [*(InboxLine(item, command(self.board, item, self.activity)) for item in items), *self._note_lines]
        entries = [entry._replace(wakes=self.activity.wakes(entry.item)) for entry in entries]
        return [entry for entry in entries if snoozed or not entry.wakes]

    def dated(self, entries: Sequence[InboxLine]) -> list[InboxLine]:
        """The entries with their pasts, for which git may be asked."""
        pasts = dict(self.present.pasts([it.item for it in entries if not it.note])) if self.present else {}
        for entry in entries:
            if entry.note:
                pasts[entry.item.id] = Past(int(datetime.fromisoformat(entry.note.created_at).timestamp()))
        return [entry._replace(past=pasts.get(entry.item.id)) for entry in entries]

    @cached_property
    def _note_lines(self) -> list[InboxLine]:
        """Each note once: with the card that it is about, or else the first that it names, or with none."""
        now, everyones = (self.present.now, self.present.everyones) if self.present else (None, ())
        linked = {note.id: (note, phase) for phase in self.board.phases[::-1] for note in self.notes(phase)}
        linked |= {note.id: (note, phase) for phase in self.phases[::-1] for note in self.notes(phase)}
        linked |= {note.id: (note, phase) for phase in self.phases[::-1] for note in self._about(phase)}
        notes = (*linked.values(), *((note, None) for note in (*self._unlinked, *everyones)))
        lines = (
            note_line(note, phase, self.told(phase, note, "has a blocker note" if phase else "A blocker note"), now)
            for note, phase in notes
        )
        return [line for line in lines if line]

    def _about(self, phase: Phase) -> list[Note]:
        """The notes that are on a card or its tasks, and do not merely name it."""
        names = (phase.id, *(task.id for task in phase.plans)) if self._task_notes else ()
        return [note for name in names for note in self._task_notes.get(name, ()) if note in self.notes(phase)]

    def finished_in(self, plan: Plan) -> str | None:
        """The linked worktree in which an open plan is finished."""
        return None if plan.done else self._unmerged.get(plan.key)

    @property
    def lifetime_line(self) -> str:
        """`In all: 63 of 67 phases and 136 of 140 plans done · 17 milestones shipped`, if the columns hold less."""
        if not (totals := self.board.lifetime):
            return ""
        shipped = f" · {counted(totals.milestones, 'milestone')} shipped" if totals.milestones else ""
        return f"In all: {totals_text(totals, self.nouns)}{shipped}"

    @property
    def requirements_line(self) -> str:
        """`Requirements: 5 of 12 met, 3 under way, 1 in no phase`, or nothing where there are none."""
        states: list[str] = [requirement.state for requirement in self.board.requirements]
        names = (("doing", "under way"), ("planned", "planned"), ("unmapped", "in no phase"))
        rest = "".join(f", {states.count(state)} {name}" for state, name in names if state in states)
        return f"Requirements: {states.count('met')} of {len(states)} met{rest}" if states else ""

    @cached_property
    def needs_you(self) -> list[Attention]:
        """What each phase needs. Unfinished phases first."""
        return by_phase(self.needs, self._blocked)

    @cached_property
    def pauses(self) -> list[OpenItem]:
        return [item for item in open_items(self.board, self.activity) if item.kind == "paused"]

    @cached_property
    def needs(self) -> list[Need]:
        """All that needs a person, each once: what the phases need, pauses, blocker notes and notes that are due."""
        return needs_of(self.inbox(), self.agenda.needs_you, self.by_id)

    @cached_property
    def _blocked(self) -> list[Attention]:
        linked = ((phase, note) for phase in self.phases for note in self.notes(phase) if _is_blocker(note))
        return [Attention(phase, self.told(phase, note, "has a blocker note"), note) for phase, note in linked]

    @cached_property
    def shipped(self) -> list[tuple[Milestone, list[Phase]]]:
        """The shipped milestones that are not in the columns, newest first, with their phases."""
        if self.board.scope == "milestone":
            return []
        shown = {phase.milestone for phase in self.phases if phase.shipped}
        members: dict[str | None, list[Phase]] = {}
        for phase in self.board.phases:
            members.setdefault(phase.milestone, []).append(phase)
        folded = [m for m in reversed(self.board.milestones) if m.shipped and m.id not in shown]
        found = [(milestone, members.get(milestone.id, [])) for milestone in folded]
        unplaced = [phase for phase in members.get(None, []) if phase.shipped]
        if unplaced and None not in shown:
            found.append((Milestone(id="Earlier", name="work"), unplaced))
        return found

    @cached_property
    def problems(self) -> list[Problem]:
        """The findings that are faults."""
        return [problem for problem in self.findings if not problem.comment]

    @cached_property
    def guesses(self) -> list[Problem]:
        """The findings that say where the board is a guess."""
        return [problem for problem in self.findings if problem.comment]

    @cached_property
    def findings(self) -> list[Problem]:
        """What `check` says of unshipped phases and of the files as a whole, the most pressing first."""
        shipped = {phase.id for phase in self.board.phases if phase.shipped}
        return by_urgency(problem for problem in self.board.problems if problem.phase not in shipped)

    def in_order_of_work(self, phases: Sequence[Phase]) -> Sequence[Phase]:
        """Finished phases, with the one that was most likely finished last at the end."""
        return phases if self.traits.has_milestones else oldest_first(phases)

    def latest_first(self, finished: Sequence[Phase]) -> list[Phase]:
        return list(reversed(self.in_order_of_work(finished)))

    def problems_of(self, phase: Phase) -> list[Problem]:
        return self._problems_by_phase.get(phase.id, [])

    @cached_property
    def _problems_by_phase(self) -> dict[PhaseId | None, list[Problem]]:
        found: dict[PhaseId | None, list[Problem]] = {}
        for problem in self.board.problems:
            if not problem.comment:
                found.setdefault(problem.phase, []).append(problem)
        return found

    def plan(self, phase: Phase, plan_id: str) -> Plan | None:
        """One of a phase's plans, by its id."""
        return self._plans.get((phase.id, plan_id))

    @cached_property
    def _plans(self) -> dict[tuple[PhaseId, str], Plan]:
        return {(phase.id, plan.id): plan for phase in self.board.phases for plan in reversed(phase.plans)}

    def notes(self, phase: Phase) -> Sequence[Note]:
        return self._notes.get(phase.id, ())

    def notes_on(self, task: Plan) -> Sequence[Note]:
        """The notes that are on one task, or on a card that is its own task."""
        return self._task_notes.get(task.id, ())

    def tasks_with(self, phase: Phase, note: Note) -> list[Plan]:
        """The tasks of a card that one of its notes is on."""
        return [task for task in phase.plans if note in self.notes_on(task)] if self._task_notes else []

    def notes_on_plan(self, phase: Phase, plan: Plan) -> list[Note]:
        """Those of a card's notes that are on one of its plans."""
        return [note for note in self.notes_on(plan) if note in self.notes(phase)]

    def notes_on_card(self, phase: Phase) -> list[Note]:
        """Those that are on none."""
        return [note for note in self.notes(phase) if not self.tasks_with(phase, note)]

    def is_held(self, task: Plan) -> bool:
        """Whether an open task has a blocker note."""
        return not task.done and task.id in self._held

    def held_up(self, phase: Phase) -> str:
        """`2 tasks blocked`, or nothing where none has a blocker note."""
        held = sum(map(self.is_held, phase.plans)) if self._held else 0
        return f"{counted(held, self.nouns.plan)} blocked" if held else ""

    def blockers(self, phase: Phase) -> list[Note]:
        """The notes that hold a whole card up: its own blockers and, once no task is free, those of its open tasks."""
        found = [(note, self.tasks_with(phase, note)) for note in self.notes(phase) if _is_blocker(note)]
        is_stuck = bool(found) and is_held_up(phase, Obstacles(self._held))
        return [note for note, tasks in found if not tasks or (is_stuck and any(map(self.is_held, tasks)))]

    def state(self, phase: Phase) -> State:
        """A card's state, where a blocker note keeps it from being begun."""
        return "blocked" if state(phase) in ("ready", "later") and self.blockers(phase) else state(phase)

    def plan_state(self, phase: Phase, plan: Plan) -> State:
        """The same for a plan."""
        return "blocked" if self.is_held(plan) else plan_state(phase, plan)

    def plan_status(self, phase: Phase, plan: Plan) -> str:
        """Where a plan stands, in words."""
        return "has a blocker" if self.is_held(plan) else plan_status(phase, plan)

    def is_remarkable(self, plan: Plan) -> bool:
        """Whether there is more to say of an open task than that it is open."""
        return not plan.done and bool(plan.started or plan.blocked or plan.waiting_on or self.is_held(plan))

    def at_hand(self, phase: Phase, most: int) -> list[Plan]:
        """A card's first open plans. Those that are in progress or have a blocker are among them wherever they lie."""
        waiting = [plan for plan in phase.plans if not plan.done]
        first = sorted(range(len(waiting)), key=lambda at: not (waiting[at].started or self.is_held(waiting[at])))
        return [waiting[at] for at in sorted(first[:most])]

    def told(self, phase: Phase | None, note: Note, otherwise: str = "") -> str:
        """A card's note after the tasks that it is on: `task T014: No keys`. A private one says `otherwise`."""
        said = self.quote(note) or otherwise
        if not (phase and said and (tasks := self.tasks_with(phase, note))):
            return said
        names = [f"{plan_name(phase, task)} (done)" if task.done else plan_name(phase, task) for task in tasks]
        noun = f"{self.nouns.plan}s" if tasks[1:] else self.nouns.plan
        return f"{noun} {first_few(names, 3)}: {said}"

    def quote(self, note: Note) -> str | None:
        """A note's text, if this surface may show it."""
        return plain(note.content) if self._readable is None or note.id in self._readable else None

    def waiting(self, phase: Phase, most: int = 1, width: int = 32) -> str:
        """`after 11 Conflict screen`, or `blocked` where only its status says so."""
        if phase.may_wait_on and not phase.waiting_on:
            return f"after {' or '.join(label(self.by_id[other], width) for other in phase.may_wait_on[: most + 1])}"
        names = [label(self.by_id[other], width) for other in phase.waiting_on[:most]]
        more = f" +{len(phase.waiting_on) - most} more" if phase.waiting_on[most:] else ""
        return f"after {', '.join(names)}{more}" if names else "blocked"

    def why_waiting(self, phase: Phase, most: int) -> str:
        """`is marked as blocked`, `comes after 11 Conflict screen`, or both."""
        reasons = ["is marked as blocked"] if is_marked_blocked(phase) else []
        if comes_after(phase):
            reasons.append(f"comes {self.waiting(phase, most)}")
        return ", and ".join(reasons)

    def hold_ups(self, phase: Phase) -> list[Detail]:
        """That it is marked as blocked, and what it comes after."""
        found = [Detail("blocked", "blocked")] if is_marked_blocked(phase) else []
        return [*found, Detail("after", self.waiting(phase))] if comes_after(phase) else found

    def held_by(self, phase: Phase) -> str:
        """The same in words: `blocked`, `after 11 Conflict screen`, or both."""
        return ", ".join(detail.text for detail in self.hold_ups(phase))

    def details(self, phase: Phase) -> list[Detail]:
        """The short facts after a title: `2/4`, `wave 2`, `after 11 Conflict screen`, `2 notes`."""
        return [*self._progress_of(phase), *self._place_of(phase), *self._needs_of(phase)]

    def public_details(self, phase: Phase) -> list[Detail]:
        """The details for a surface on which nobody types an id."""
        return [detail for detail in self.details(phase) if detail.kind != "id"]

    def _progress_of(self, phase: Phase) -> Iterator[Detail]:
        if phase.column == "done":
            yield Detail("done", f"done {fraction(phase)}" if phase.plans_total else "done")
            return
        if shows_fraction(phase):
            yield Detail("plans", fraction(phase))
        elif papers := papers_text(phase):
            yield Detail("papers", papers)
        if wave := wave_at_hand(phase):
            yield Detail("wave", wave)
        if phase.stage:
            yield Detail("stage", f"to {phase.stage}")

    def _place_of(self, phase: Phase) -> Iterator[Detail]:
        if not phase.shows_id:
            yield Detail("id", plain(f"id: {phase.id}"))
        if self.board.milestone and phase.milestone and phase.milestone != self.board.milestone.id:
            yield Detail("milestone", plain(phase.milestone))
        if group := group_remark(self.board, phase):
            yield Detail("group", fit(plain(group), 60))
        if phase.unlisted and not phase.shipped:
            yield Detail("remark", "not in the roadmap")
        if phase.inserted:
            yield Detail("remark", "inserted")

    def _needs_of(self, phase: Phase) -> Iterator[Detail]:
        if phase.blocked:
            yield from self.hold_ups(phase)
        elif needs_a_person(phase, self.activity):
            yield Detail("needs-you", "needs you")
        elif is_ready(phase) and not self.blockers(phase) and (phase.depends_on or self.traits.states_needs):
            yield Detail("ready", "ready")
        if self.blockers(phase):
            yield Detail("blocker", "blocker")
        elif held := self.held_up(phase):
            yield Detail("blocker", held)
        if notes := self.notes(phase):
            yield Detail("notes", counted(len(notes), "note"))


def _is_blocker(note: Note) -> bool:
    return note.category == "blocker"
