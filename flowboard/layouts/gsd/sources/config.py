"""The source for config.json, GSD's settings for the project."""

from __future__ import annotations

import json

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.limits import HEAD_BYTES
from flowboard.files.listing import Files
from flowboard.layouts.gsd.facts.project import ProjectFacts


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note the settings that change how the plan reads. GSD too takes its defaults where the file is broken."""
    try:
        settings = json.loads(decode(files.read(names[0], HEAD_BYTES)).readable()) if names else None
    except (OSError, ValueError, RecursionError, StickiesError):
        return
    if isinstance(settings, dict):
        project.hyphenated_ids = settings.get("phase_id_convention") == "milestone-prefixed"
        workflow = settings.get("workflow")
        project.skips_discussion = isinstance(workflow, dict) and workflow.get("skip_discuss") is True
        project.verifier = (workflow if isinstance(workflow, dict) else settings).get("verifier") is not False
