"""The card or the plan that a person asks about."""

from contextlib import suppress

from flowboard.errors import StickiesError
from flowboard.model import Board, Phase, Plan
from flowboard.rules.tasks import MOST_NAMED
from flowboard.text import first_few


def card_or_plan(board: Board, typed: str, current: Phase | None) -> tuple[Phase, Plan | None]:
    """The card with this name, or else the plan, as `2/T014` or `T014`. Of several, the `current` card's is meant."""
    try:
        return board.phase(typed), None
    except StickiesError as error:
        no_card = error
    prefix, _, name = typed.strip().rpartition("/")
    card = None
    with suppress(StickiesError):
        card = board.phase(prefix) if prefix else None
    if prefix and not card:
        raise no_card
    among = [(own, plan) for own in ([card] if card else board.phases) for plan in own.plans]
    found = [(own, plan) for own, plan in among if _name(plan) == name.casefold()]
    found = [(own, plan) for own, plan in found if current and own.id == current.id] or found
    if len(found) == 1:
        return found[0]
    noun = board.traits.nouns.plan
    if found:
        raise StickiesError(f"{len(found)} {noun}s are called {typed!r}.", f"Choose one of: {_listed(found)}.")
    if parts := [(own, plan) for own, plan in among if _name(plan).startswith(f"{name.casefold()}.")]:
        raise StickiesError(f"{typed!r} only holds other {noun}s.", f"Choose one of: {_listed(parts)}.")
    if card:
        raise StickiesError(
            f"{card.label} has no {noun} {name!r} that counts.", f"Ask about {card.id} to see them all."
        )
    raise no_card


def _name(plan: Plan) -> str:
    return plan.id.rpartition("/")[2].casefold()


def _listed(found: list[tuple[Phase, Plan]]) -> str:
    return first_few([f"{card.id}/{plan.id.rpartition('/')[2]}" for card, plan in found], MOST_NAMED)
