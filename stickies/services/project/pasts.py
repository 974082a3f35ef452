"""Since when each item has waited."""

from collections.abc import Sequence

from flowboard.items import OpenItem
from flowboard.model import Board
from renderers.inbox import Past


def pasts_of(root: str, board: Board, items: Sequence[OpenItem]) -> dict[str, Past]:
    return {}
