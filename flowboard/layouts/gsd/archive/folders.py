"""The folder that a card's documents lie in."""

from __future__ import annotations

import re

from flowboard.model import Phase

_FOLDER = re.compile(r".*?/(?:milestones/[^/]+-)?phases/[^/]+", re.IGNORECASE)


def folder_of(phase: Phase) -> str:
    """The path of the phase's folder in the project. It is empty for a phase that has no documents."""
    found = _FOLDER.match(phase.documents[0].path) if phase.documents else None
    return found[0] if found else ""
