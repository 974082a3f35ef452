"""What the templates need to show notes, and projects in brief."""

import os
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from flowboard.model import Board, Phase
from renderers.html.needs import next_steps, reason
from renderers.html.search import Searchable
from renderers.inbox import note_line
from renderers.needs import Need
from renderers.projects import Brief
from renderers.view import View
from renderers.wording.cards import plan_label
from renderers.wording.durations import ago, due
from sticky_links.links import Links, ids_named, phase_tag
from sticky_links.pins import pin_on
from sticky_links.portable.note import Note
from sticky_links.portable.times import EPOCH, moment_of
from sticky_links.tasks import CardTask, TaskNames

MOST_NOTES = 300


class ListedNote(NamedTuple):
    """A note on the page of notes, with the links of its project's notes.

    `elsewhere` names the project of a note that is another project's, and `unknown` its phases that do not exist.
    """

    note: Note
    links: Links
    elsewhere: str
    unknown: Sequence[str] = ()

    @property
    def phases(self) -> Sequence[Phase]:
        return self.links.phases(self.note.id)

    def searchable(self, now: datetime) -> Searchable:
        """All that is printed on it."""
        note = self.note
        printed = [
            note.importance,
            note.category,
            footer(note, self.elsewhere, now),
            getattr(note, "context_regex", ""),
        ]
        printed += [*(f"#{tag}" for tag in note.tags), *(f"phase {phase.label}" for phase in self.phases)]
        printed += [*map(plan_label, self.links.tasks(note.id)), due(note.due_at, now) if note.due_at else ""]
        return Searchable(note.content, printed, phases=[phase.id for phase in self.phases], id=note.id)


class ProjectSummary(NamedTuple):
    """A project on the page of all projects. It has no view where it has no roadmap, or `trouble` reading it.

    `needs_you` are those of its view and its notes, and `workstreams` count the needs of its other boards.
    """

    brief: Brief
    notes: list[Note]
    now: datetime
    view: View | None
    trouble: str | None
    needs_you: Sequence[Need]
    workstreams: Sequence[tuple[str, int | None]]
    is_gone: bool

    @property
    def root(self) -> str:
        return self.brief.root

    @property
    def name(self) -> str:
        return os.path.basename(self.root) or self.root

    def searchable(self) -> Searchable:
        """All that is printed on it, and its path."""
        steps = next_steps(self.view)[:2] if self.view else []
        phases = [*(need.phase for need in self.needs_you if need.phase), *(step.phase for step in steps)]
        printed = [self.view.title if self.view else "", self.brief.command, self.trouble, *self.brief.doubts]
        printed += [*map(reason, self.needs_you), *(note.content for note in important(self.notes, self.now))]
        printed += [*(f"phase {phase.label}" for phase in phases), *(name for name, _ in self.workstreams)]
        return Searchable(self.name, printed, [self.root], [phase.id for phase in phases])


def footer(note: Note, elsewhere: str, now: datetime) -> str:
    """A note's last line: how it was closed, whose it is, and where and when it was written."""
    state = {"stale": "expired", "dismissed": "dismissed"}.get(note.state(now))
    origin = "committed" if note.committed else note.origin
    age = None if note.created_at == EPOCH else ago(note.created_at, now)
    parts = (state, note.dismiss_reason, "global" if note.is_global else elsewhere, origin, age)
    return " · ".join(part for part in parts if part and part != "unknown")


def important(notes: Sequence[Note], now: datetime) -> list[Note]:
    """The P1 notes that are no business of "Needs you", where a blocker or a due note stands unless it is snoozed."""
    return [note for note in notes if note.importance == "P1" and not note_line(note, None, "", now)]


def unknown_phases(board: Board | None, note: Note, linked: Sequence[Phase] = ()) -> list[str]:
    """The phases that a note names and the project does not have. A tag counts only if it says `phase`."""
    named = ids_named(note.replace(tags=[tag for tag in note.tags if tag.lstrip("#").lower().startswith("phase")]))
    if not board or len(named) <= len(linked):
        return []
    known = {name for phase in board.phases for name in (phase.id, f"{phase.milestone}/{phase.id}")}
    return [name for name in named if name not in known and not board.parked_phase(name)]


def tags_for(board: Board, phase: Phase) -> str:
    """The tags of a note that is added to a phase, as they would be typed."""
    return ",".join(filter(None, (phase_tag(phase), pin_on(board, phase).tag)))


def task_tags(board: Board, phase: Phase) -> dict[str, str]:
    """The same for each of its plans, by id."""
    names = TaskNames(board)
    return {plan.id: ",".join(names.tags(CardTask(phase, plan))) for plan in phase.plans}


def project_choices(roots: Sequence[str]) -> list[tuple[str, str]]:
    """Each project with its folder's name, or with its whole path where two share a name."""
    names = Counter(map(os.path.basename, roots))
    return [(root, name if (name := os.path.basename(root)) and names[name] == 1 else root) for root in roots]


def local_time(stamp: str | None) -> str:
    """A stamp as it would be typed for a due date."""
    try:
        return moment_of(stamp).astimezone().isoformat(timespec="minutes")[:16] if stamp else ""
    except (OverflowError, OSError, ValueError):  # The first or last day of the calendar has no local time.
        return stamp or ""
