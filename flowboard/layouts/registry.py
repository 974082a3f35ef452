"""The layouts: the ways in which a project can keep its plan. No other module imports one."""

from __future__ import annotations

from flowboard.layouts.features.layout import FEATURE_LAYOUTS
from flowboard.layouts.gsd.layout import GSD, GSD_SNAPSHOT
from flowboard.layouts.plain.layout import PLAIN, USUAL_FILE
from flowboard.layouts.protocol import Layout, Location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.model import Board

# Where a folder has several plans, the first wins. A plain roadmap can be any file, so it comes last.
LAYOUTS: list[Layout] = [GSD, GSD_SNAPSHOT, *FEATURE_LAYOUTS, PLAIN]


def layout_of(board: Board) -> Layout:
    """The layout that a board is in."""
    return next(layout for layout in LAYOUTS if layout.name == board.traits.name)


def outranks(one: Layout, other: Layout) -> bool:
    """Whether the one wins where a folder has both."""
    return LAYOUTS.index(one) < LAYOUTS.index(other)


def home_locations(workstream: str | None = None) -> list[Location]:
    """Where the layouts that have a folder of their own keep their plan, whether or not it is there now."""
    return list(filter(None, (layout.home_location(workstream) for layout in LAYOUTS)))


def first_location() -> Location:
    """Where a project that has no plan gets one."""
    return Location(PLAIN, "", USUAL_FILE)
