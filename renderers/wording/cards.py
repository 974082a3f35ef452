"""The words that every surface uses for a phase, a plan, an open item and a problem."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from flowboard.ids import is_made_from
from flowboard.items import OpenItem
from flowboard.model import Milestone, Paper, Phase, Plan, Problem
from renderers.text import counted, fit, plain

# What only comes after other work is `later`. To be `blocked`, something must say so.
State = Literal["done", "doing", "needs-you", "ready", "later", "blocked"]

GLYPHS: dict[State, str] = {"done": "✓", "doing": "▶", "needs-you": "!", "ready": "○", "later": "○", "blocked": "⊘"}
LONGEST_TITLE = 120


def label(phase: Phase, width: int = LONGEST_TITLE) -> str:
    """A phase's id and title, on one line of at most `width` cells."""
    return fit(plain(phase.label), width)


def plan_label(plan: Plan, width: int = 72) -> str:
    """A plan's id and title, on one line of at most `width` cells."""
    return fit(plain(f"{_number_of(plan)} {plan.title}".strip()), width)


def plan_name(phase: Phase, plan: Plan) -> str:
    """The least that names a plan beside its card: its number, or else the start of its title."""
    if not phase.traits.plans_are_boxes:
        return plain(plan.id)
    return plain(_number_of(plan)) or fit(plain(plan.title), 40)


def _number_of(plan: Plan) -> str:
    """Its id without its card's, or nothing where that is made of its title's words."""
    name = plan.id.rpartition("/")[2]
    return "" if is_made_from(name, plan.title) else name


def fraction(phase: Phase) -> str:
    """A phase's finished plans, as `2/4`, or words where it has none."""
    if phase.plans_total:
        return f"{phase.plans_done}/{phase.plans_total}"
    if phase.traits.plans_are_boxes:
        return "no tasks" if phase.has_status else "no status recorded"
    return "no plans" if phase.column == "done" else "not planned"


def shows_fraction(phase: Phase) -> bool:
    """Whether its fraction is worth showing. Where most cards never have plans, having none goes without saying."""
    return bool(phase.plans_total) or (phase.traits.expects_plans and not papers(phase))


def papers(phase: Phase) -> tuple[Paper, ...]:
    """A card's documents, while one is still to be written and it has no tasks to count."""
    is_telling = phase.column == "todo" and not phase.plans_total and not all(it.is_written for it in phase.papers)
    return phase.papers if is_telling else ()


def papers_text(phase: Phase) -> str:
    """`✓ spec ✓ plan ☐ tasks`."""
    return " ".join(f"{'✓' if paper.is_written else '☐'} {fit(plain(paper.name), 20)}" for paper in papers(phase))


def standing(phase: Phase) -> str:
    """Its fraction or, before it has tasks, how far its documents have come."""
    return papers_text(phase) or fraction(phase)


def comes_after(phase: Phase) -> bool:
    """Whether it waits for another card to be finished."""
    return bool(phase.waiting_on or phase.may_wait_on)


def is_marked_blocked(phase: Phase) -> bool:
    """Whether it is blocked by its own word, and does not merely come after another card."""
    return phase.says_blocked or (phase.blocked and not comes_after(phase))


def state(phase: Phase) -> State:
    """The one state that decides a phase's symbol and colour."""
    if phase.needs_you:
        return "needs-you"
    if phase.column == "done":
        return "done"
    if is_marked_blocked(phase):
        return "blocked"
    if phase.column == "doing":
        return "doing"
    return "later" if comes_after(phase) else "ready"


def plan_state(phase: Phase, plan: Plan) -> State:
    """The state that decides a plan's symbol and colour."""
    if plan.done:
        return "done"
    if plan.blocked:
        return "blocked"
    if plan.started and phase.column != "done":
        return "doing"
    return "later" if plan.waiting_on or phase.blocked else "ready"


def recorded(state: str) -> str:
    """A state as JSON has it, where all that cannot be begun is `blocked`."""
    return "blocked" if state == "later" else state


def plan_status(phase: Phase, plan: Plan) -> str:
    """Where a plan stands: `done`, `ready`, `after 11-03`, `later`, `in progress` or `blocked`."""
    if plan_state(phase, plan) == "doing":
        return "in progress"
    if plan.waiting_on and not plan.done:
        more = f" +{len(plan.waiting_on) - 3}" if plan.waiting_on[3:] else ""
        names = [name.removeprefix(f"{phase.id}/") if not phase.shows_id else name for name in plan.waiting_on[:3]]
        return plain(f"{'blocked, ' if plan.blocked else ''}after {', '.join(names)}{more}")
    may_wait = not plan.depends_on or plan.wave not in (None, phase.wave)
    if not phase.traits.states_needs and may_wait and plan_state(phase, plan) == "ready":
        return "open"  # A task that states no need may still have one, and a later group waits for an earlier.
    return "open" if phase.column == "done" and not plan.done else plan_state(phase, plan)


def shipped_line(milestone: Milestone, phases: Sequence[Phase]) -> str:
    """A shipped milestone on one line: `v1.0 Paper charts · 9 phases · shipped 2026-05-08`."""
    parts = [milestone.label]
    if phases:
        parts.append(counted(len(phases), "phase"))
    if milestone.shipped:
        parts.append(f"shipped {milestone.shipped_on or ''}".strip())
    return plain(" · ".join(parts))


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


def by_urgency(problems: Iterable[Problem]) -> list[Problem]:
    """Errors, then other warnings, then stale marks."""
    return sorted(problems, key=lambda problem: (problem.severity != "error", problem.stale))


def problem_count(problems: Sequence[Problem]) -> str:
    """`2 problems and 5 stale marks`."""
    stale = sum(problem.stale for problem in problems)
    kinds = ((len(problems) - stale, "problem"), (stale, "stale mark"))
    return " and ".join(counted(number, noun) for number, noun in kinds if number)
