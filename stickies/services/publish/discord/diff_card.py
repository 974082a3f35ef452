"""What `diff` posts."""

from __future__ import annotations

from renderers.comparison import Comparison
from renderers.discord.diff import diff_message, updates_message
from renderers.discord.message import Payload
from renderers.updates import Updates
from stickies.services.project.project import Project
from stickies.services.publish.discord.censor import Censor


def update_message(project: Project, compared: Comparison) -> Payload:
    """The comparison as a Discord message, without secrets or local folders."""
    return diff_message(compared, Censor(project.root).text)


def all_projects_message(updates: Updates) -> Payload:
    """The same for the updates of all projects."""
    return updates_message(updates, Censor().text)
