"""The sources: the kinds of file in `.planning/` that the reader knows."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from flowboard.files.inputs import Inputs
from flowboard.files.listing import Files
from flowboard.layouts.gsd import places
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.layouts.gsd.sources import (
    acceptance,
    closed_milestones,
    config,
    loose_ends,
    phase_work,
    requirements,
    roadmap_phases,
    state,
    verification,
)

# Adds what the files with these names say to the facts. A fault in them is a problem, never an exception.
Read = Callable[[Files, list[str], ProjectFacts], None]

# Each may use what those before it have read.
SOURCES: tuple[tuple[tuple[str, ...], Read], ...] = (
    (places.CONFIG, config.read),
    (places.STATE, state.read),
    (places.PHASE_LIST, roadmap_phases.read),
    (places.PHASE_WORK, phase_work.read),
    (places.VERIFICATIONS, verification.read),
    (places.ACCEPTANCE_TESTS, acceptance.read),
    (places.LOOSE_ENDS, loose_ends.read),
    (places.REQUIREMENTS, requirements.read),
    (places.ARCHIVES, closed_milestones.read),
)


def gather_facts(files: Files, roadmap: ParsedRoadmap, path: str) -> ProjectFacts:
    """Read every source."""
    project = ProjectFacts(roadmap, path)
    wanted: list[list[str]] = [[] for _ in SOURCES]
    for name in files.names():
        for at in _sources_of(name):
            wanted[at].append(name)
    for (_, read), names in zip(SOURCES, wanted, strict=True):
        read(files, names, project)
    return project


@lru_cache(maxsize=16384)
def _sources_of(name: str) -> tuple[int, ...]:
    """The positions of the sources that want a file. A history asks this of the same names at every commit."""
    folder, _, file = name.rpartition("/")
    return tuple(at for at, inputs in _wanted_in(folder) if inputs.has(file))


@lru_cache(maxsize=1024)
def _wanted_in(folder: str) -> list[tuple[int, Inputs]]:
    if not folder:
        return [(at, Inputs(*patterns)) for at, (patterns, _) in enumerate(SOURCES)]
    parent, _, name = folder.rpartition("/")
    return [(at, below) for at, inputs in _wanted_in(parent) if (below := inputs.inside(name))]
