"""What the board's templates need beyond a View: the phases picked, their segments and past."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from flowboard.model import COLUMN_NAMES, COLUMNS, Column, Document, ParkedPhase, Phase, Plan, Requirement
from renderers.html import search
from renderers.html.search import Searchable
from renderers.view import View
from renderers.wording.durations import duration

MOST_SEGMENTS = 40
# Older finished cards are folded, or they would push the rest of the page out of sight.
LATEST_DONE = 4
MOST_MATCHES = 4
MOST_DOCUMENTS = 12
REQUIREMENT_STATES = {"unmapped": "In no phase", "doing": "Under way", "planned": "Planned", "met": "Met"}

_Card = TypeVar("_Card", bound=Phase | ParkedPhase)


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
    """A column's phases that match a search, the best first. Otherwise Done has the latest on top."""
    phases = [phase for phase in view.phases if phase.column == column]
    return _sought(view, view.latest_first(phases) if column == "done" else phases, query)


def shown_columns(view: View, *, live: bool) -> list[Column]:
    """Every column, where cards may be dropped on one. The shared page has only those that hold a card."""
    filled = {phase.column for phase in view.phases}
    return [column for column in COLUMNS if column in filled or live]


def first_tab(view: View, query: str) -> Column:
    """The column that a narrow screen opens on: that of the best match, if there is a search."""
    order: tuple[Column, ...] = ("doing", "todo", "done")
    firsts = [phase for column in order for phase in in_column(view, column, query)[:1]]
    return next((phase.column for phase in _sought(view, firsts, query)), "doing")


def matches(view: View, phase: Phase, query: str) -> bool:
    """Whether a search finds the phase by its texts, milestone, plans or notes. `Phase 10` finds that phase alone."""
    return bool(_sought(view, [phase], query))


def holds(text: str, query: str) -> bool:
    """Whether a search finds a text."""
    return search.rank(Searchable(text), query) is not None


def best_matches(shown: View, query: str) -> list[Phase | ParkedPhase]:
    """What a search finds outside the columns, and by its title inside them, the best first.

    There are none where the columns say it all: they hold every match, and the best has no documents to offer.
    """
    if not query.strip():
        return []
    here = {phase.id for phase in shown.phases}
    titled = [it for it in shown.phases if search.rank(_searchable(shown, it), query) not in (None, search.ELSEWHERE)]
    others: list[Phase | ParkedPhase] = [*parked_matches(shown, query), *found_elsewhere(shown, query)]
    best = _sought(shown, [*titled, *others], query)
    return best if any(card.id not in here for card in best) or any(map(readable, best[:1])) else []


def found_elsewhere(shown: View, query: str) -> list[Phase]:
    """The phases that a search finds outside the milestone that is shown, the best and then the latest first."""
    here = {phase.id for phase in shown.phases}
    return _sought(shown, [it for it in reversed(shown.board.phases) if query and it.id not in here], query)


def parked_matches(view: View, query: str) -> list[ParkedPhase]:
    """The parked phases that a search finds."""
    return _sought(view, view.board.parked if query else (), query)


def readable(card: Phase | ParkedPhase) -> list[Document]:
    """A card's documents that the drawer can show."""
    return [document for document in card.documents if document.path.lower().endswith(".md")]


def file_name(document: Document) -> str:
    """A document's name, with as many of its folders as its kind has."""
    return "/".join(document.path.split("/")[-1 - document.kind.count("/") :])


def whereabouts(view: View, phase: Phase) -> str:
    """Where a card that was found lies: `Done · v1.0 Pots`."""
    remark = "not in the roadmap" if phase.unlisted and not phase.shipped else ""
    return " · ".join(filter(None, (COLUMN_NAMES[phase.column], _milestone_of(view, phase), remark)))


def _sought(view: View, cards: Sequence[_Card], query: str) -> list[_Card]:
    return search.found(cards, query, lambda card: _searchable(view, card))


def _searchable(view: View, card: Phase | ParkedPhase) -> Searchable:
    printed = [card.label, card.former_title, view.nouns.phase]
    inside = [card.id, card.description, *(link.text for link in card.links)]
    if isinstance(card, ParkedPhase):
        return Searchable(card.title, [*printed, "parked", card.reason], inside, [card.id], card.id)
    printed += [card.group or "", "inserted" * card.inserted, *{plan.wave_name for plan in card.plans}]
    inside += [card.goal, card.stage or "", card.needs_you or "", _milestone_of(view, card), *card.requirements]
    inside += [f"{plan.id} {plan.title} {plan.group or ''} {plan.description}" for plan in card.plans]
    inside += [view.quote(note) or "" for note in view.notes(card)]
    return Searchable(card.title, printed, inside, [card.id, f"{card.milestone}/{card.id}"], card.id)


def _milestone_of(view: View, phase: Phase) -> str:
    return next((known.label for known in view.board.milestones if known.id == phase.milestone), "")


def sought_requirements(view: View, query: str) -> list[Requirement]:
    """The requirements that a search finds by their id, text, state, phases or plans."""

    def searchable(it: Requirement) -> Searchable:
        phases = (f"phase {view.by_id[name].label if name in view.by_id else name}" for name in it.phases)
        printed = [it.id, REQUIREMENT_STATES[it.state], *phases, *it.plans]
        return Searchable(it.text, printed, phases=it.phases, id=it.id)

    return search.found(view.board.requirements, query, searchable)


def segments(view: View, phase: Phase) -> list[str]:
    """The states of a progress bar's segments: one for each plan, or to scale where there are very many.

    They are always in step with the phase's fraction.
    """
    total, done = phase.plans_total, phase.plans_done
    if len(phase.plans) == total <= MOST_SEGMENTS and sum(plan.done for plan in phase.plans) == done:
        return ["unmerged" if view.finished_in(plan) else view.plan_state(phase, plan) for plan in phase.plans]
    shown = min(total, MOST_SEGMENTS)
    return ["done" if at < done * shown // total else "later" for at in range(shown)]


def unmerged(view: View, phase: Phase) -> list[Plan]:
    """The plans that are finished only in a linked worktree."""
    return [plan for plan in phase.plans if view.finished_in(plan)]


def first_held(view: View, phase: Phase) -> Plan | None:
    """The first of its tasks that a blocker note holds up."""
    return next(filter(view.is_held, phase.plans), None)
