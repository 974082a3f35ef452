"""What a project does where GSD leaves a choice, judged by its settings and its latest phases, archived or not."""

from __future__ import annotations

from itertools import islice

from flowboard.ids import order
from flowboard.layouts.gsd.facts.project import ProjectFacts


def skips_discussion(project: ProjectFacts) -> bool:
    """Whether the settings say so, or the latest planned phase was planned without a discussion."""
    return project.skips_discussion or any(not _has(names, "CONTEXT") for names in _latest(project, "PLAN", 1))


def verifies(project: ProjectFacts) -> bool:
    """Whether a phase that has been run gets a verification: one of the latest two did, or only one has been run."""
    latest = _latest(project, "SUMMARY", 2)
    return project.verifier and (len(latest) < 2 or any(_has(names, "VERIFICATION") for names in latest))


def _latest(project: ProjectFacts, kind: str, most: int) -> list[list[str]]:
    """The file names of the last phase folders that hold a kind of document."""
    folders = [*project.unclaimed, *(facts.work.folder for facts in project.phases if facts.work.folder)]
    folders.sort(key=lambda folder: (not folder.archive, order(folder.archive or ""), order(folder.name)), reverse=True)
    return list(islice((folder.files for folder in folders if _has(folder.files, kind)), most))


def _has(names: list[str], kind: str) -> bool:
    return any(name.upper().endswith(f"{kind}.MD") for name in names)
