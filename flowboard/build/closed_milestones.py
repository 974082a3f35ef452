"""The source for which milestones GSD has archived. It does that before the roadmap is made to say so."""

from __future__ import annotations

from flowboard.build.facts import ProjectFacts
from flowboard.files.listing import Files
from flowboard.ids import milestone_id

PATTERNS = ("milestones/*-roadmap.md",)


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note their ids, which the files' names give."""
    project.closed_milestones = {milestone_id(name.rpartition("/")[2].rpartition("-")[0]) for name in names}
