"""Where the work is, by what was saved last."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from flowboard.graph import is_ready
from flowboard.ids import PhaseId, order
from flowboard.model import Activity, Board, Phase

# A save that spans this many cards is housekeeping.
HOUSEKEEPING = 3


class Focus(NamedTuple):
    """`last` is the card that was worked on last, and `current` the one to work on now.

    `touched` says when each was last worked on, latest first. `ahead` is a number that the work has reached and the
    plan does not have, with the file that shows it. Without `has_evidence`, `last` is merely in Doing, and nothing
    shows that anyone worked on it. Cards that are `due` are finished, and their tool has a last step for them.
    `stopped_at` is the tool's own note of where the work stopped, unless the work has passed it.
    """

    last: Phase | None
    current: Phase | None
    touched: Mapping[PhaseId, int]
    ahead: tuple[PhaseId, str] | None = None
    has_evidence: bool = True
    due: tuple[Phase, ...] = ()
    stopped_at: str | None = None


def touched_cards(board: Board, activity: Activity) -> dict[PhaseId, int]:
    """When each card's documents were last saved, latest first. A save that spans two is work on the later."""
    touched: dict[PhaseId, int] = {}
    for when, cards in _saves(board, activity):
        if len(cards) < HOUSEKEEPING:
            for card in sorted(cards, key=order, reverse=True):
                touched.setdefault(card, when)
    return touched


def saved_last(board: Board, activity: Activity, among: Sequence[Phase], *, with_housekeeping: bool) -> Phase | None:
    """The one of these cards that was saved last. Of several, one under way, else an open one.

    Where housekeeping counts, the cards that it saved are the only ones left for earlier saves to choose from.
    """
    ids, latest = {card.id for card in among}, set()
    for _, names in _saves(board, activity):
        is_housekeeping = len(names) >= HOUSEKEEPING
        if names & ids and (with_housekeeping or not is_housekeeping):
            ids = latest = names & ids
            if not is_housekeeping:
                break
    saved = (card for card in among if card.id in latest)
    return min(saved, key=lambda card: ("doing", "todo", "done").index(card.column), default=None)


def _saves(board: Board, activity: Activity) -> Iterator[tuple[int, set[PhaseId]]]:
    """When each save was made and which cards it changed, newest first."""
    start = len(board.folder) + 1
    owners = {document.path[start:]: phase.id for phase in board.current for document in phase.documents}
    for when, names in activity.saves:
        yield when, {owners[name] for name in names if name in owners}


def usual_focus(board: Board, activity: Activity) -> Focus:
    """The card of the latest save while it is under way, else the first in Doing, else the first that can start."""
    touched, cards = touched_cards(board, activity), oldest_first(board.current)
    by_id = {card.id: card for card in cards}
    latest = [by_id[name] for name in touched]
    for card in (*latest, *cards):
        if card.column == "doing" and not card.blocked:
            return Focus(card, card, touched, has_evidence=card.id in touched)
    just_finished = latest[0] if latest and latest[0].column == "done" else None
    return Focus(just_finished, next(filter(is_ready, cards), None), touched)


def oldest_first(cards: Sequence[Phase]) -> Sequence[Phase]:
    """The cards in the order of their work. Versions are often listed newest first."""
    numbers = [order(card.id) for card in cards if not card.is_named]
    is_newest_first = len(numbers) > 1 and numbers == sorted(numbers, reverse=True)
    return cards[::-1] if is_newest_first else cards
