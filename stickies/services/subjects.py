"""The card or the plan that a person asks about."""

from __future__ import annotations

from contextlib import suppress

from flowboard.errors import StickiesError
from flowboard.model import Board, Phase, Plan
from renderers.view import View


def card_or_plan(view: View, typed: str) -> tuple[Phase, Plan | None]:
    """The card with this name, or else the plan, as `2/T014` or `T014`. Of several, the current card's is meant."""
    try:
        return view.board.phase(typed), None
    except StickiesError as error:
        no_card = error
    from sticky_links.tasks import TaskNames

    tasks, card = TaskNames(view.board), typed.rpartition("/")[0]
    if not (_has_card(view.board, card) if card else tasks.has(typed.strip())):
        raise no_card
    current = view.agenda.current
    if not card and current and tasks.has(typed.strip(), current.id):
        return tasks.typed(f"{current.id}/{typed.strip()}")
    return tasks.typed(typed)


def _has_card(board: Board, typed: str) -> bool:
    with suppress(StickiesError):
        return bool(board.card(typed))
    return False
