"""A board as every surface tells it: one fraction, one state and the same words for each phase."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from flowboard.agenda import NOTHING_KNOWN, Agenda, agenda, open_items
from flowboard.graph import is_ready
from flowboard.ids import PhaseId, is_made_from
from flowboard.layouts.registry import layout_named
from flowboard.model import COLUMN_NAMES, Activity, Board, Lifetime, Milestone, OpenItem, Phase, Plan, Problem
from renderers.needs import Attention, Entry, Need, by_phase, needs_of
from renderers.nouns import Nouns, nouns
from renderers.text import counted, fit, plain

if TYPE_CHECKING:
    from flowboard.history.changes import Change
    from flowboard.history.model import Gap, History, Point
    from sticky_links.portable.note import Note

State = Literal["done", "doing", "needs-you", "ready", "blocked"]

GLYPHS: dict[State, str] = {"done": "✓", "doing": "▶", "needs-you": "!", "ready": "○", "blocked": "⊘"}
LONGEST_TITLE = 120


class _Counts(NamedTuple):
    plans_done: int
    plans_total: int
    phases_done: int
    phases_total: int
    percent: int


class Progress(_Counts):
    nouns = Nouns()  # Not a field, since the fields are promised keys of the JSON.

    def bar(self, width: int = 10) -> str:
        filled = self.percent * width // 100
        return "█" * filled + "░" * (width - filled)

    @property
    def text(self) -> str:
        return _counts(self, self.nouns) if self.phases_total else "no phases"

    @property
    def with_percent(self) -> str:
        """The counts for a surface that has no bar: `14/20 plans · 3/6 phases · 62%`."""
        return f"{self.text} · {self.percent}%" if self.phases_total else self.text


class View:
    """`notes` are the ones that this surface may tell of, by phase. Only those in `readable` are quoted.

    `unlinked` are the notes of no phase. A view for a committed file has no `activity`.
    """

    def __init__(
        self,
        board: Board,
        notes: Mapping[PhaseId, Sequence[Note]] | None = None,
        readable: Iterable[str] | None = None,
        *,
        unlinked: Sequence[Note] = (),
        activity: Activity = NOTHING_KNOWN,
    ) -> None:
        self.board, self.phases = board, board.current
        self.nouns = nouns(board.layout)
        self.by_id = {phase.id: phase for phase in board.phases}
        self.activity, self._unmerged = activity, dict(activity.unmerged)
        self._notes, self._unlinked = notes or {}, unlinked
        self._readable = None if readable is None else frozenset(readable)

    @property
    def title(self) -> str:
        """`Harbour · v1.1 Offline mode`."""
        parts = (self.board.title, self.board.milestone.label if self.board.milestone else "")
        return plain(" · ".join(fit(part, LONGEST_TITLE) for part in parts if part)) or "Board"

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
        return f"Every {self.nouns.phase} is parked." if self.board.parked else "There are no phases yet."

    @cached_property
    def progress(self) -> Progress:
        return progress(self.phases)

    @cached_property
    def agenda(self) -> Agenda:
        return agenda(self.board, self.activity)

    @property
    def has_graph(self) -> bool:
        """Whether a graph is worth showing unasked. Outside GSD, few cards state what they need."""
        return any(phase.depends_on or not self.board.has_tasks for phase in self.phases)

    @property
    def next_task(self) -> str | None:
        """The task to do next, or the card where it has none, with its id and place. GSD has a command instead."""
        card, task = self.agenda.current, self.agenda.task
        if not (card and self.board.has_tasks):
            return None
        subject = task or card
        return plain(f"{subject.id} {fit(subject.title, 72)} ({subject.file}:{subject.line})")

    def inbox(self, *, everything: bool = False) -> list[Entry]:
        """What waits for a person: in the planning files, and in blocker notes whether linked or not."""
        command = layout_named(self.board.layout).command
        items = open_items(self.board, self.activity, everything=everything)
        entries = [Entry(item, command(self.board, item, self.activity.prefix)) for item in items]
        linked = {note.id: (note, phase.id) for phase in self.board.phases[::-1] for note in self.notes(phase)}
        for note, phase in (*linked.values(), *((note, None) for note in self._unlinked)):
            if note.category == "blocker":
                item = OpenItem(kind="blocker", text=self.quote(note) or "A blocker note", file="", phase=phase)
                entries.append(Entry(item, f"stickies dismiss {note.id[:8]}", note))
        return entries

    def finished_in(self, plan: Plan) -> str | None:
        """The linked worktree in which an open plan is finished."""
        return None if plan.done else self._unmerged.get(plan.file or "")

    @property
    def lifetime_line(self) -> str:
        """`In all: 136/140 plans · 63/67 phases · 17 milestones shipped`, or nothing where the columns hold it all."""
        if not (totals := self.board.lifetime):
            return ""
        shipped = f" · {counted(totals.milestones, 'milestone')} shipped" if totals.milestones else ""
        return f"In all: {_counts(totals, self.nouns)}{shipped}"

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
        """All that needs a person, each once: what the phases need, and the pauses and blocker notes of no phase."""
        return needs_of(self.inbox(), self.agenda.needs_you, self._blocked, self.by_id)

    @cached_property
    def _blocked(self) -> list[Attention]:
        linked = ((phase, note) for phase in self.phases for note in self.blockers(phase))
        return [Attention(phase, self.quote(note) or "has a blocker note", note) for phase, note in linked]

    @cached_property
    def shipped(self) -> list[tuple[Milestone, list[Phase]]]:
        """The shipped milestones that are not in the columns, newest first, with their phases."""
        shown = {phase.milestone for phase in self.phases if phase.shipped}
        members: dict[str | None, list[Phase]] = {}
        for phase in self.board.phases:
            members.setdefault(phase.milestone, []).append(phase)
        folded = [m for m in reversed(self.board.milestones) if m.shipped and m.id not in shown]
        found = [(milestone, members.get(milestone.id, [])) for milestone in folded]
        if None not in shown and (unplaced := [phase for phase in members.get(None, []) if phase.shipped]):
            found.append((Milestone(id="Earlier", name="work"), unplaced))
        return [] if self.board.scope == "milestone" else found

    @cached_property
    def problems(self) -> list[Problem]:
        """The problems of unshipped phases and of the files as a whole, the most pressing first."""
        shipped = {phase.id for phase in self.board.phases if phase.shipped}
        return by_urgency(problem for problem in self.board.problems if problem.phase not in shipped)

    def notes(self, phase: Phase) -> Sequence[Note]:
        return self._notes.get(phase.id, ())

    def blockers(self, phase: Phase) -> list[Note]:
        return [note for note in self.notes(phase) if note.category == "blocker"]

    def quote(self, note: Note) -> str | None:
        """A note's text, if this surface may show it."""
        return plain(note.content) if self._readable is None or note.id in self._readable else None

    def waiting(self, phase: Phase, most: int = 1) -> str:
        """`after 11 Conflict screen`, or `blocked` where only its status says so."""
        names = [label(self.by_id[other], 32) for other in phase.waiting_on[:most]]
        more = f" +{len(phase.waiting_on) - most} more" if phase.waiting_on[most:] else ""
        return f"after {', '.join(names)}{more}" if names else "blocked"

    def details(self, phase: Phase) -> list[str]:
        """The short facts after a title: `2/4`, `wave 2`, `⛔ after 11 Conflict screen`, `2 notes`."""
        if phase.column == "done":
            found = [f"✓ done {fraction(phase)}" if phase.plans_total else "✓ done"]
        else:
            found = [fraction(phase), *([f"wave {phase.wave}"] if phase.wave is not None else [])]
            found += [phase.stage] if phase.stage else []
            if phase.layout == "plain" and phase.has_status and not phase.plans_total:
                found = []  # Most cards of a plain roadmap never have tasks.
        if phase.is_named:
            found.append(plain(phase.id))
        if self.board.milestone and phase.milestone and phase.milestone != self.board.milestone.id:
            found.append(plain(phase.milestone))
        if phase.unlisted and not phase.shipped:
            found.append("not in the roadmap")
        if phase.inserted:
            found.append("inserted")
        if phase.blocked:
            found.append(f"⛔ {self.waiting(phase)}")
        elif phase.needs_you:
            found.append("👀 needs you")
        elif is_ready(phase) and not self.blockers(phase) and (phase.depends_on or not self.board.has_tasks):
            found.append("ready")
        if self.blockers(phase):
            found.append("🚩 blocker")
        if notes := self.notes(phase):
            found.append(f"🟨 {counted(len(notes), 'note')}")
        return found


def progress(phases: Sequence[Phase]) -> Progress:
    """How far these phases are. `percent` is the mean of their shares, and stays below 100 while one is open."""
    done, total = sum(phase.plans_done for phase in phases), sum(phase.plans_total for phase in phases)
    finished = sum(phase.column == "done" for phase in phases)
    planned = [phase for phase in phases if phase.column != "done" and phase.plans_total]
    whole = math.lcm(*(phase.plans_total for phase in planned))  # A common denominator, as floats would round.
    shares = finished * whole + sum(min(whole, whole * phase.plans_done // phase.plans_total) for phase in planned)
    percent = 100 * shares // (whole * len(phases)) if phases else 0
    found = Progress(done, total, finished, len(phases), percent if finished == len(phases) else min(percent, 99))
    found.nouns = nouns(phases[0].layout) if phases else found.nouns
    return found


def _counts(totals: Progress | Point | Lifetime, said: Nouns) -> str:
    plans = f"{totals.plans_done}/{totals.plans_total} {said.plan}s · " if totals.plans_total else ""
    return f"{plans}{totals.phases_done}/{totals.phases_total} {said.phase}s"


def by_urgency(problems: Iterable[Problem]) -> list[Problem]:
    """Errors, then other warnings, then stale marks."""
    return sorted(problems, key=lambda problem: (problem.severity != "error", problem.stale))


def problem_count(problems: Sequence[Problem]) -> str:
    """`2 problems and 5 stale marks`."""
    stale = sum(problem.stale for problem in problems)
    kinds = ((len(problems) - stale, "problem"), (stale, "stale mark"))
    return " and ".join(counted(number, noun) for number, noun in kinds if number)


def label(phase: Phase, width: int = LONGEST_TITLE) -> str:
    """A phase's id and title, on one line of at most `width` cells."""
    return fit(plain(phase.label), width)


def plan_label(plan: Plan, width: int = 72) -> str:
    """A plan's id and title, on one line of at most `width` cells."""
    name = plan.id.rpartition("/")[2] if plan.line else plan.id  # A task is shown under its card.
    name = "" if plan.line and is_made_from(name, plan.title) else name
    return fit(plain(f"{name} {plan.title}".strip()), width)


def item_detail(item: OpenItem) -> str:
    """What a check should show, or what more is known of another item."""
    if not item.detail or item.detail == item.text:
        return ""
    return plain(f"Expect: {item.detail}" if item.kind == "check" else item.detail)


def item_text(item: OpenItem) -> str:
    """An open item on one line: `Pull the cable. Expect: it resumes.`"""
    detail = item_detail(item)
    return f"{plain(item.text).rstrip('.')}. {detail}" if detail else plain(item.text)


def item_lines(phase: Phase, most: int, width: int = 200) -> list[str]:
    """A phase's first checks and gaps, where they say more than that it needs a person, and a count of the rest."""
    items = [item for item in phase.open_items if item.text != phase.needs_you]
    more = [f"+{len(items) - most} more"] if items[most:] else []
    return [*(fit(item_text(item), width) for item in items[:most]), *more]


def fraction(phase: Phase) -> str:
    """A phase's finished plans, as `2/4`, or words where it has none."""
    if phase.plans_total:
        return f"{phase.plans_done}/{phase.plans_total}"
    if phase.layout != "gsd":
        return "no tasks" if phase.has_status else "no status recorded"
    return "no plans" if phase.column == "done" else "not planned"


def state(phase: Phase) -> State:
    """The one state that decides a phase's symbol and colour."""
    if phase.needs_you:
        return "needs-you"
    if phase.column == "done":
        return "done"
    if phase.blocked:
        return "blocked"
    return "doing" if phase.column == "doing" else "ready"


def plan_state(phase: Phase, plan: Plan) -> State:
    """The state that decides a plan's symbol and colour."""
    if plan.done:
        return "done"
    return "blocked" if plan.blocked or plan.waiting_on or phase.blocked else "ready"


def plan_status(phase: Phase, plan: Plan) -> str:
    """Where a plan stands: `done`, `ready`, `after 11-03` or `blocked`."""
    if plan.waiting_on and not plan.done:
        more = f" +{len(plan.waiting_on) - 3}" if plan.waiting_on[3:] else ""
        return plain(f"after {', '.join(plan.waiting_on[:3])}{more}")
    if plan.line and not plan.depends_on and plan_state(phase, plan) == "ready":
        return "open"  # A task that states no need may still have one.
    return "open" if phase.column == "done" and not plan.done else plan_state(phase, plan)


def shipped_line(milestone: Milestone, phases: Sequence[Phase]) -> str:
    """A shipped milestone on one line: `v1.0 Paper charts · 9 phases · shipped 2026-05-08`."""
    count = [counted(len(phases), "phase")] if phases else []
    return plain(
        " · ".join(
            [milestone.label, *count, *([f"shipped {milestone.shipped_on or ''}".strip()] if milestone.shipped else [])]
        )
    )


def what_happened(change: Change) -> str:
    """What became of the phase, without its name: `To-Do → Doing`, `finished 11-03 (3/4)`."""
    phase = change.phase
    if change.was:
        return f"{COLUMN_NAMES[change.was]} → {COLUMN_NAMES[phase.column]}"
    if change.kind == "added":
        return f"added to {COLUMN_NAMES[phase.column]}"
    if change.kind == "renamed":
        return f"was {fit(plain(change.formerly or ''), 60)}"
    if change.kind == "needs_you":
        return plain(phase.needs_you or "")
    if change.plans:
        names = plain(", ".join(plan.id for plan in change.plans[:5])) + (", …" if change.plans[5:] else "")
        return f"finished {names} ({fraction(phase)})"
    if change.kind in ("plans", "replanned"):
        return f"now at {fraction(phase)}" if phase.plans_total else "no longer planned"
    return change.kind


def change_line(change: Change) -> str:
    """A change on one line, with the phase's name."""
    return f"{label(change.phase, 60)}: {what_happened(change)}"


def totals_line(history: History) -> str:
    """The latest progress, and the commits and days that a history covers."""
    first, last = history.points[0], history.points[-1]
    days = " to ".join(dict.fromkeys(f"{point.when:%Y-%m-%d}" for point in (first, last)))
    return f"{_counts(last, nouns(history.layout))} · {counted(len(history.points), 'commit')}, {days}"


def gap_line(gap: Gap) -> str:
    """A run of commits whose roadmap could not be read, and why."""
    until = f"to {gap.until:%Y-%m-%d}" if gap.until else "onwards"
    return plain(f"{gap.when:%Y-%m-%d} {until}, {counted(gap.commits, 'commit')} from {gap.commit[:7]}: {gap.reason}")
