"""What `why` says of a card's plans and of one plan, for people and for agents."""

from __future__ import annotations

from flowboard.model import Evidence, Phase, Plan
from flowboard.rules.upcoming import Obstacles, PassedOver
from flowboard.text import first_few
from renderers.text import plain
from renderers.upcoming import why_passed_over
from renderers.view import View
from renderers.wording.cards import label, plan_status


def open_first(card: Phase) -> list[Plan]:
    """A card's plans, with the finished ones last."""
    return sorted(card.plans, key=lambda plan: plan.done)


def other_evidence(card: Phase) -> list[Evidence]:
    """The evidence, less what the list of its tasks says. What is about finished plans comes last."""
    listed = {(plan.file, plan.line) for plan in card.plans if card.traits.plans_are_boxes}
    about_plans = ("open plan", "finished plan")
    kept = (it for it in card.verdict.evidence if it.kind not in about_plans or (it.file, it.line) not in listed)
    return sorted(kept, key=lambda it: it.kind == "finished plan")


def group_of(plan: Plan) -> str:
    """The author's own names for the groups that it lies in."""
    outer, inner = plan.wave_name, plan.group or ""
    return plain(inner if outer in inner else " › ".join(filter(None, (outer, inner))))


def place_of_plan(card: Phase, plan: Plan) -> str:
    """`specs/002-glaze/tasks.md:14`. A plan with no file of its own is where its card is."""
    if not plan.file:
        return plain(f"{card.file}:{card.line}")
    return plain(f"{plan.file}:{plan.line}" if plan.line else plan.file)


def state_of(card: Phase, plan: Plan) -> str:
    """`done`, `in progress`, `open`, `after T003` and so on."""
    return "in progress" if plan.started and not plan.done else plan_status(card, plan)


def needed_by(view: View, plan: Plan) -> list[Plan]:
    """The plans that wait for it."""
    return [other for card in view.phases for other in card.plans if plan.id in other.waiting_on and not other.done]


def why_next_or_not(view: View, card: Phase, plan: Plan) -> str:
    """Why a plan is the one to take now, or is not, as a sentence."""
    agenda, noun = view.agenda, view.nouns.phase
    if plan.done:
        return "It is done."
    if agenda.current and agenda.current.id == card.id and agenda.plan == plan:
        why = "it is in progress" if plan.started else f"it is the first of the current {noun} that can be taken"
        return f"It is next, since {why}."
    return plain(f"It is not next, since {_hindrance(view, card, plan) or _precedence(view, card, plan)}.")


def _hindrance(view: View, card: Phase, plan: Plan) -> str | None:
    """What keeps an open plan from being taken at all."""
    held = [plan.id] if view.is_held(plan) else []
    if obstacle := Obstacles(held, dict(view.activity.unmerged)).of(plan):
        return f"it {why_passed_over(view, PassedOver(card, plan, obstacle)).rstrip('.')}"
    if card.column == "done":
        return f"{label(card, 60)} is in Done"
    if card.blocked:
        return f"{label(card, 60)} {view.why_waiting(card, 5)}"
    return f"it waits for {first_few(plan.waiting_on, 8)}" if plan.waiting_on else None


def _precedence(view: View, card: Phase, plan: Plan) -> str:
    """What comes before a plan that could be taken."""
    current, first = view.agenda.current, view.agenda.plan
    if not current or current.id != card.id:
        other = f": {label(current, 60)} is" if current else ""
        return f"{label(card, 60)} is not the current {view.nouns.phase}{other}"
    if not first:
        return "what comes before it waits for a merge"
    if plan in view.agenda.beside:
        return f"{first.id} is, but it can be done beside that"
    if first.started:
        return f"{first.id} is in progress"
    if first.wave_name and first.wave != plan.wave:
        return f"{first.id} comes before it, in “{first.wave_name}”"
    return f"{first.id} comes before it"
