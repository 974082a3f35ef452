"""Two boards compared, in the words and the order that every format of `diff` shares."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from flowboard.history.changes import Change, Kind, changes
from flowboard.history.releases import newly_shipped
from flowboard.identity.matching import Renames
from flowboard.model import Board, Milestone, Phase
from renderers.needs import Attention
from renderers.text import counted, plain
from renderers.view import View
from renderers.wording.cards import fraction, is_marked_blocked, label, plan_label, shows_fraction
from renderers.wording.changes import was, what_happened
from renderers.wording.progress import Progress, progress
from renderers.wording.short_names import short_name

if TYPE_CHECKING:
    from datetime import datetime

    from flowboard.git.repository import Commit

MOST_NEXT = 3

_WHOLE = sys.maxsize
# A phase is told once, under the first of these that happened to it.
_HEADINGS: dict[Kind, str] = {
    "needs_you": "Needs you",
    "moved": "Moved",
    "plans": "In progress",
    "added": "Added",
    "blocked": "Blocked",
    "unblocked": "No longer waiting",
    "replanned": "Replanned",
    "renamed": "Renamed",
    "parked": "Parked",
    "removed": "Removed",
    "archived": "Archived",
}
_FINISHED = "Finished"
_QUICK = "Quick tasks"
_LATER = "Now waiting for other work"
_DONE_BEFORE = "Its work was finished earlier."
_NOT_LISTED = "No planning file lists its phases, so they are not counted."


class Side(NamedTuple):
    """One end of a comparison: its name, its board, and the `whole` board with the archived phases.

    The working tree has no commit. `since` is the moment that was asked for, where it is later than the commit.
    """

    name: str
    board: Board
    whole: Board
    commit: Commit | None = None
    since: datetime | None = None

    @property
    def label(self) -> str:
        if not self.commit:
            return self.name
        return self.commit.label if self.commit.id.startswith(self.name) else f"{self.name} ({self.commit.id[:7]})"

    @property
    def day(self) -> str:
        """What it is called for a reader who does not know the repository."""
        return f"{self.since or self.commit.when:%Y-%m-%d}" if self.commit else "today"


class ChangedPhase(NamedTuple):
    """A phase, what became of it, and the plans that it finished. Titles are whole."""

    name: str
    detail: str = ""
    plans: tuple[str, ...] = ()


class ChangeGroup(NamedTuple):
    """The changed phases under one heading. `remark` stands in where there are none."""

    heading: str
    items: list[ChangedPhase]
    remark: str = ""


class Totals(NamedTuple):
    """What was finished, or for milestones shipped, between the two ends."""

    plans: int
    phases: int
    milestones: int


@dataclass(frozen=True)
class Comparison:
    """What changed between two ends of a project's history.

    `outlook` is the later board, for an update that closes with what needs you and what is next. `renames` are
    the titles that are known to have been changed, and `quick_tasks` those of the work on no card that was finished.
    One that `is_public` is for other readers, and has no command and nothing that needs you. `name` stands in for the
    board's own title. A pull request `starts` the board where its base has none, or `deletes` it.
    """

    before: Side
    after: Side
    outlook: View | None = None
    renames: Renames = ()
    quick_tasks: Mapping[str, str] = field(default_factory=dict)
    is_public: bool = False
    name: str = ""
    starts: bool = False
    deletes: bool = False

    @cached_property
    def changes(self) -> list[Change]:
        found = changes(self.before.whole, self.after.whole, self.renames)
        return [change for change in found if not (self.is_public and change.kind == "needs_you")]

    @cached_property
    def shipped(self) -> list[Milestone]:
        return newly_shipped(self.before.whole, self.after.whole)

    @cached_property
    def totals(self) -> Totals:
        phases = sum(map(_finishes_a_phase, self.changes))
        return Totals(sum(change.gained for change in self.changes), phases, len(self.shipped))

    @property
    def title(self) -> str:
        board = self.after.board
        return View(replace(board, title=self.name or board.title)).title

    @property
    def finished(self) -> str:
        """`19 plans, 8 phases, 3 milestones`, or nothing."""
        nouns = self.after.board.traits.nouns
        kinds, numbers = (nouns.plan, nouns.phase, "milestone", "quick task"), (*self.totals, len(self.quick_tasks))
        return ", ".join(counted(number, noun) for number, noun in zip(numbers, kinds, strict=True) if number)

    @property
    def headline(self) -> str:
        """`Finished 19 plans, 8 phases, 3 milestones`."""
        if self.finished:
            return f"Finished {self.finished}"
        nouns = self.after.board.traits.nouns
        return "Nothing was finished" if self.sections else f"No {nouns.phase} or {nouns.plan} changed."

    @property
    def period(self) -> str:
        if self.is_public:
            return f"From {self.before.day} to {self.after.day}"
        return plain(f"From {self.before.label} to {self.after.label}")

    @property
    def standing(self) -> str:
        """Where the columns stand now, and the project as a whole where that is more."""
        old, new = View(self.before.board), View(self.after.board)
        whole = progress(self.after.whole, self.after.whole.phases)
        if not new.phases or all(phase.shipped for phase in new.phases):
            return f"In all, {whole.text}" if whole.phases_total else ""
        is_same_milestone = old.phases and not self.shipped and (old.board.milestone is None or old.title == new.title)
        text = f"Now {new.progress.text}"
        if is_same_milestone and _tally(old.progress) != _tally(new.progress):
            text += f" (was {_tally(old.progress)})"
        if _tally(whole) != _tally(new.progress):
            text += f"; in all, {_tally(whole)}"
        return text

    @cached_property
    def sections(self) -> list[ChangeGroup]:
        """What shipped, newest first, and then each other phase that changed. Quick tasks follow what was finished."""
        shipped = {milestone.id: _shipped_heading(milestone, self.before) for milestone in reversed(self.shipped)}
        first, *others = _HEADINGS.values()
        headings = (first, *shipped.values(), _FINISHED, _QUICK, *others, _LATER)
        found: dict[str, list[ChangedPhase]] = {name: [] for name in headings}
        found[_QUICK] = [ChangedPhase(plain(title)) for title in self.quick_tasks.values()]
        view = View(self.after.whole)
        for own in self._changes_by_phase():
            heading = _heading(own, shipped)
            found[heading].append(_item(own, heading, view, is_shipped=heading in shipped.values()))
        listed = {phase.milestone for phase in self.after.whole.phases}
        remarks = {heading: _DONE_BEFORE if name in listed else _NOT_LISTED for name, heading in shipped.items()}
        groups = []
        for heading, items in found.items():
            if items:
                groups.append(ChangeGroup(heading, items))
            elif heading in remarks:
                groups.append(ChangeGroup(heading, [], remarks[heading]))
        return groups

    def _changes_by_phase(self) -> list[list[Change]]:
        by_phase: dict[int, list[Change]] = {}
        for change in self.changes:
            if not (self.outlook and change.kind == "needs_you"):  # The outlook tells it.
                by_phase.setdefault(id(change.phase), []).append(change)
        return list(by_phase.values())

    @cached_property
    def closing(self) -> list[ChangeGroup]:
        """What needs you and what is next, if the update is to say so."""
        if not (view := self.outlook):
            return []
        needs = [ChangedPhase(_name(item.phase), plain(item.why)) for item in self.needs_you]
        agenda = view.agenda
        untold = [step for step in agenda.needs_you if self.is_public and step.phase.column != "done"]
        ahead = [step.phase for step in (*untold, *agenda.doing, *agenda.ready) if step.phase not in agenda.left_behind]
        ahead.sort(key=lambda phase: phase is not agenda.current)
        upcoming = [ChangedPhase(_name(phase), _fraction(phase)) for phase in ahead[:MOST_NEXT]]
        return [ChangeGroup(name, items) for name, items in (("Needs you", needs), ("Next", upcoming)) if items]

    @property
    def needs_you(self) -> list[Attention]:
        """What needs you now, if the update is to say so."""
        return self.outlook.needs_you if self.outlook and not self.is_public else []

    @property
    def command(self) -> str | None:
        """The command to run next, if the update is to say so."""
        if not self.outlook or self.is_public:
            return None
        return plain(self.outlook.agenda.command or "") or None


def _tally(counts: Progress) -> str:
    return f"{counts.phases_done} of {counts.phases_total} done"


def _finishes_a_phase(change: Change) -> bool:
    return change.kind in ("moved", "added") and change.phase.column == "done" and not change.is_old_work


def _fraction(phase: Phase) -> str:
    return fraction(phase) if shows_fraction(phase) else ""


def _name(phase: Phase, under: str | None = None) -> str:
    return short_name(label(phase, _WHOLE), under)


def _shipped_heading(milestone: Milestone, before: Side) -> str:
    """A shipped milestone's heading. The files may tell of a release long after the date that they give it."""
    began, day = before.since or (before.commit and before.commit.when), milestone.shipped_on
    is_late = day and began and day < f"{began:%Y-%m-%d}"[: len(day)]
    when = f"{day}, recorded in this period" if is_late else day
    return plain(f"Shipped {milestone.label}" + (f" ({when})" if when else ""))


def _heading(own: list[Change], shipped: dict[str, str]) -> str:
    """The one heading under which a phase with these changes is told."""
    phase, kinds = own[0].phase, {change.kind for change in own}
    if phase.milestone in shipped and not kinds & {"parked", "removed"}:
        return shipped[phase.milestone]
    if "needs_you" in kinds and not phase.shipped:
        return _HEADINGS["needs_you"]
    if phase.column == "done" and ("plans" in kinds or any(map(_finishes_a_phase, own))):
        return _FINISHED
    if phase.column == "doing" and kinds & {"moved", "added"} and not any(change.was == "done" for change in own):
        return _HEADINGS["plans"]
    kind = next(kind for kind in _HEADINGS if kind in kinds)
    return _LATER if kind == "blocked" and not is_marked_blocked(phase) else _HEADINGS[kind]


def _item(own: list[Change], heading: str, view: View, *, is_shipped: bool) -> ChangedPhase:
    phase = own[0].phase
    said = [detail for change in own if (detail := _detail(change, heading, view))]
    plans = tuple(plan_label(plan, _WHOLE) for change in own for plan in change.plans)
    return ChangedPhase(_name(phase, phase.milestone if is_shipped else None), " · ".join(dict.fromkeys(said)), plans)


def _detail(change: Change, heading: str, view: View) -> str:
    """What the heading does not say already."""
    phase = change.phase
    if change.kind == "plans":
        return _gain(phase, change.gained)
    if change.kind == "blocked":
        return view.held_by(phase)
    if change.kind == "renamed":
        return f"{was(change)} {plain(short_name(change.formerly or ''))}"
    if phase.column == "done" and change.kind != "needs_you":
        return ""
    if change.kind == "added":
        return "new" if heading != _HEADINGS["added"] else _fraction(phase)
    if change.was == "todo":
        return "started"
    is_told = change.kind == "unblocked" or change.kind == what_happened(change)
    return "" if is_told and heading == _HEADINGS[change.kind] else what_happened(change)


def _gain(phase: Phase, gained: int) -> str:
    is_all = phase.column == "done" and gained == phase.plans_total
    return counted(gained, phase.traits.nouns.plan) + ("" if is_all else f", now at {fraction(phase)}")
