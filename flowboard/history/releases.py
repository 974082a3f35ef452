"""The milestones that shipped between two boards."""

from flowboard.ids import milestone_id
from flowboard.model import Board, Milestone


def newly_shipped(before: Board, after: Board) -> list[Milestone]:
    """The milestones that have shipped between two boards, however each spells them."""
    known = {milestone_id(milestone.id) for milestone in before.milestones if milestone.shipped}
    return [
        milestone for milestone in after.milestones if milestone.shipped and milestone_id(milestone.id) not in known
    ]
