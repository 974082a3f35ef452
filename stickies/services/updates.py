"""What `diff` tells: two ends of a project compared, to print or to post."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from flowboard.errors import NoRoadmap
from renderers.comparison import Comparison, Side
from renderers.view import View
from stickies.services.history import committed_sides, last_side
from stickies.services.lifetime import load_life
from stickies.services.project import Project

if TYPE_CHECKING:
    from renderers.discord.message import Payload


def comparison(project: Project, refs: Sequence[str], since: str | None, now: datetime) -> Comparison:
    """Two commits, or one and the working tree. An update `since` a time also looks ahead. It holds no notes."""
    before, *later = committed_sides(project, refs, since, now)
    after = later[0] if later else _working_tree(project)
    if since is None or after.commit:
        return Comparison(before, after)
    from stickies.services.activity import activity_of

    return Comparison(before, after, View(after.board, activity=activity_of(project)))


def _working_tree(project: Project) -> Side:
    try:
        return Side("the working tree", *load_life(project))
    except NoRoadmap:
        if last := last_side(project):
            return last
        raise


def update_message(project: Project, compared: Comparison) -> Payload:
    """The comparison as a Discord message, without secrets or local folders."""
    from renderers.discord.diff import diff_message
    from stickies.services.discord.censor import Censor

    return diff_message(compared, Censor(project.root).text)
