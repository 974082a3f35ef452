"""The board for features that also work without one, such as notes and handoffs."""

from __future__ import annotations

from contextlib import contextmanager

from flowboard.errors import NoRoadmap, StickiesError
from stickies.services.project.project import find_project, load_board

TYPE_CHECKING = False  # The hooks load this module.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from flowboard.model import Board

LEFT_OUT = "The board is left out."
NO_LINKS = "Linked phases are not shown."


def board_or_none(folder: str, warn: Callable[[str], None], consequence: str) -> Board | None:
    """The board at or above a folder, or None. One that is there but cannot be read is warned of."""
    with board_is_optional(warn, consequence):
        return load_board(find_project(folder))
    return None


@contextmanager
def board_is_optional(warn: Callable[[str], None], consequence: str) -> Iterator[None]:
    """Leave the block quietly where there is no roadmap, and with a warning where it cannot be read."""
    try:
        yield
    except NoRoadmap:
        return
    except StickiesError as error:
        warn(f"{consequence} {error}")
