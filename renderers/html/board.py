"""What the board's templates need beyond a View: the phases picked, their segments and past."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from flowboard.ids import PHASE_ID, plain_id, typed_phase_id
from flowboard.model import COLUMNS, Column, ParkedPhase, Phase, Requirement
from renderers.view import View
from renderers.wording.durations import duration
from sticky_links.portable.lookup import folded

MOST_SEGMENTS = 40
# Older finished cards are folded, or they would push the rest of the page out of sight.
LATEST_DONE = 4
_ONE_PHASE = re.compile(rf"phase[\s_-]*{PHASE_ID}", re.IGNORECASE)


class Past(NamedTuple):
    """What git tells, as plain data. A change is a phase's id, its label and what happened. Times are POSIX."""

    chart: str | None = None
    changes: Sequence[Sequence[str]] | None = None
    doing_since: Mapping[str, float] = {}
    trouble: str | None = None

    def time_in_doing(self, phase: Phase, now: datetime) -> str | None:
        since = self.doing_since.get(phase.id) if phase.column == "doing" else None
        return None if since is None else duration(timedelta(seconds=now.timestamp() - since))


def narrowed(view: View, milestone: str | None) -> View:
    """The view of one milestone, of `all`, or else of the current phases."""
    if milestone != "all" and not any(known.id == milestone for known in view.board.milestones):
        return view
    notes = {phase.id: view.notes(phase) for phase in view.board.phases}
    task_notes = {task.id: view.notes_on(task) for phase in view.board.phases for task in phase.plans}
    other = View(view.board, notes, task_notes=task_notes, activity=view.activity)
    other.phases = tuple(phase for phase in view.board.phases if milestone in ("all", phase.milestone))
    return other


def in_column(view: View, column: Column, query: str) -> list[Phase]:
    """A column's phases that match a search. Done has the latest first, so that the work at hand is on top."""
    phases = [phase for phase in view.phases if phase.column == column and matches(view, phase, query)]
    return view.latest_first(phases) if column == "done" else phases


def shown_columns(view: View, *, live: bool) -> list[Column]:
    """Every column, where cards may be dropped on one. The shared page has only those that hold a card."""
    filled = {phase.column for phase in view.phases}
    return [column for column in COLUMNS if column in filled or live]


def first_tab(view: View, query: str) -> Column:
    """The column that a narrow screen opens on."""
    order: tuple[Column, ...] = ("doing", "todo", "done")
    return next((column for column in order if in_column(view, column, query)), "doing")


def matches(view: View, phase: Phase, query: str) -> bool:
    """Whether a search finds the phase by its texts, milestone, plans or notes. `Phase 10` finds that phase alone."""
    if not query:
        return True
    if _ONE_PHASE.fullmatch(query):
        return typed_phase_id(query) in (phase.id, plain_id(phase.id))
    plans = [f"{plan.id} {plan.title} {plan.wave_name} {plan.group or ''} {plan.description}" for plan in phase.plans]
    notes = [view.quote(note) or "" for note in view.notes(phase)]
    milestone = [known.label for known in view.board.milestones if known.id == phase.milestone]
    texts = [phase.id, phase.label, phase.goal, phase.stage or "", *phase.requirements, *milestone, *plans, *notes]
    texts += [phase.description, phase.group or "", *(link.text for link in phase.links)]
    return holds(" ".join(texts), query)


def found_elsewhere(shown: View, query: str) -> list[Phase]:
    """The phases that a search finds outside the milestone that is shown."""
    here = {phase.id for phase in shown.phases}
    return [phase for phase in shown.board.phases if query and phase.id not in here and matches(shown, phase, query)]


def parked_matches(view: View, query: str) -> list[ParkedPhase]:
    """The parked phases that a search finds."""
    if _ONE_PHASE.fullmatch(query):
        return list(filter(None, [view.board.parked_phase(query)]))
    return [it for it in view.board.parked if query and holds(f"{it.id} {it.title} {it.description}", query)]


def sought_requirements(view: View, query: str) -> list[Requirement]:
    """The requirements that a search finds by their id, text, phases or plans."""

    def text(it: Requirement) -> str:
        phases = (f"phase {view.by_id[name].label}" for name in it.phases if name in view.by_id)
        return " ".join([it.id, it.text, *phases, *it.plans])

    return [each for each in view.board.requirements if holds(text(each), query)]


def holds(text: str, query: str) -> bool:
    """Whether the text has every word of the query, whatever the case or accents."""
    text = folded(text)
    return all(word in text for word in folded(query).split())


def segments(view: View, phase: Phase) -> list[str]:
    """The states of a progress bar's segments: one for each plan, or to scale where there are very many.

    They are always in step with the phase's fraction.
    """
    total, done = phase.plans_total, phase.plans_done
    if len(phase.plans) == total <= MOST_SEGMENTS and sum(plan.done for plan in phase.plans) == done:
        return ["unmerged" if view.finished_in(plan) else view.plan_state(phase, plan) for plan in phase.plans]
    shown = min(total, MOST_SEGMENTS)
    return ["done" if at < done * shown // total else "later" for at in range(shown)]


def unmerged(view: View, phase: Phase) -> list[str]:
    """The ids of the plans that are finished only in a linked worktree."""
    return [plan.id for plan in phase.plans if view.finished_in(plan)]
