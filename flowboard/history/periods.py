"""The part of a history that lies after a moment."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from flowboard.history.model import History


def since(history: History, moment: datetime) -> History:
    """What finished or shipped from then on, and what is still open. The first point is the last one before then."""
    first = max((at for at, point in enumerate(history.points) if point.when < moment), default=0)
    points = history.points[first:]
    return replace(
        history,
        points=points,
        gaps=tuple(gap._replace(after=gap.after - first) for gap in history.gaps if gap.after > first or not first),
        phases=tuple(phase for phase in history.phases if not phase.finished or phase.finished.when >= moment),
        milestones=tuple(milestone for milestone in history.milestones if milestone.seen.when >= moment),
        earlier=history.earlier if points[0].when >= moment else (),
        weeks=tuple(week for week in history.weeks if week.monday + timedelta(7) > moment.date()),
    )
