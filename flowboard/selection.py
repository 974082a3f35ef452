"""The part of a lifetime board that a person asks for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from flowboard.errors import StickiesError
from flowboard.ids import milestone_id
from flowboard.model import Board, Milestone

_MOST_LISTED = 40


def milestone_named(milestones: Sequence[Milestone], typed: str) -> Milestone:
    """The milestone that a person means by `v1.2`, `1.2` or `V1.2.0`."""
    for milestone in milestones:
        if milestone_id(milestone.id) == milestone_id(typed):
            return milestone
    known = ", ".join(milestone.id for milestone in milestones[-_MOST_LISTED:])
    fix = f"Choose one of: {known}." if known else "This project has none: leave out --milestone."
    raise StickiesError(f"There is no milestone {typed[:80]!r}.", fix)


def selected(whole: Board, milestone: str | None) -> Board:
    """A lifetime board set to show everything or, in its columns, one milestone."""
    if milestone is None:
        return replace(whole, scope="all")
    wanted = milestone_named(whole.milestones, milestone)
    own = {phase.id for phase in whole.phases if phase.milestone == wanted.id}
    requirements = tuple(it for it in whole.requirements if wanted == whole.milestone or own.intersection(it.phases))
    parked = () if wanted.shipped else whole.parked
    return replace(whole, scope="milestone", milestone=wanted, requirements=requirements, parked=parked, unlisted=())
