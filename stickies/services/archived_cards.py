"""Why a card that only the archives or its folder know cannot be edited. An editor reads the roadmap alone."""

from __future__ import annotations

from contextlib import suppress

from flowboard.edit.operations import Operation
from flowboard.errors import MoveRefused, StickiesError
from flowboard.model import Board, Phase
from stickies.services.project.lifetime import load_life
from stickies.services.project.project import Project


def refusal_for(project: Project, operation: Operation) -> MoveRefused | None:
    """The refusal of an operation that names such a card, or None if it names none."""
    try:
        board, whole = load_life(project)
    except StickiesError:
        return None
    for typed in operation.cards_named():
        if not _card(board, typed) and (card := _card(whole, typed)):
            return _refusal(whole, card, is_subject=typed == getattr(operation, "card", None))
    return None


def _card(board: Board, typed: str) -> Phase | None:
    with suppress(StickiesError):
        return board.phase(typed)
    return None


def _refusal(board: Board, card: Phase, *, is_subject: bool) -> MoveRefused:
    noun = board.traits.nouns.phase
    name = f"{noun.capitalize()} {card.label}"
    if not card.shipped:
        return MoveRefused(f"{name} has a folder, but {board.roadmap} does not name it.", "Write it in there first.")
    shipped = f"{name} shipped with {card.milestone}" if card.milestone else f"{name} is archived"
    fix = f"Add a new {noun} for more work." if is_subject else f"Name a {noun} that is in {board.roadmap}."
    return MoveRefused(f"{shipped}, and history does not move.", fix)
