"""What the archives need to know of the ordinary board. They are read again only when this changes, or they do."""

from typing import NamedTuple

from flowboard.ids import PhaseId, plain_id
from flowboard.layouts.gsd.roadmap.records import MilestoneLine, ParsedRoadmap
from flowboard.model import Board, Milestone


class Listed(NamedTuple):
    """A phase that ROADMAP.md names. `folder` is the path of its folder below the planning folder, or empty."""

    id: PhaseId
    title: str
    milestone: str | None
    shipped: bool
    done: bool
    folder: str

    @property
    def number(self) -> str:
        return plain_id(self.id)


class CurrentRoadmap(NamedTuple):
    """The phases and milestones of ROADMAP.md.

    `spans` are its lines that give a milestone's phase numbers, and `parked` holds ids and titles.
    """

    phases: tuple[Listed, ...]
    parked: tuple[tuple[PhaseId, str], ...]
    milestones: tuple[Milestone, ...]
    current: str | None
    spans: tuple[MilestoneLine, ...]


def outline_of(board: Board, roadmap: ParsedRoadmap, base: str) -> CurrentRoadmap:
    """The outline of a board that was read from this roadmap, in the planning folder `base`."""
    phases = (
        Listed(p.id, p.title, p.milestone, p.shipped, p.column == "done", p.folder.removeprefix(f"{base}/"))
        for p in board.phases
    )
    return CurrentRoadmap(
        tuple(phases),
        tuple((phase.id, phase.title) for phase in board.parked),
        board.milestones,
        board.milestone.id if board.milestone and not board.milestone.shipped else None,
        tuple(line._replace(line=1) for line in roadmap.milestones if line.ranges),
    )
