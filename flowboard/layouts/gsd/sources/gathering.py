"""The sources: the kinds of file in `.planning/` that the reader knows."""

from __future__ import annotations

from functools import lru_cache
from typing import Protocol

from flowboard.files.inputs import Inputs
from flowboard.files.listing import Files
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


class Source(Protocol):
    """What a module offers to be a source. Listing, caching, watching and git all follow from its patterns."""

    @property
    def PATTERNS(self) -> tuple[str, ...]:
        """Its files below the planning folder, as `Inputs` takes them."""

    def read(self, files: Files, names: list[str], project: ProjectFacts) -> None:
        """Add what the files with these names say to the facts. A fault in them is a problem, never an exception."""


# Each may use what those before it have read.
SOURCES: tuple[Source, ...] = (
    config,
    state,
    roadmap_phases,
    phase_work,
    verification,
    acceptance,
    loose_ends,
    requirements,
    closed_milestones,
)

PATTERNS = tuple(dict.fromkeys(pattern for source in SOURCES for pattern in source.PATTERNS))
INPUTS = Inputs(*PATTERNS)


def gather_facts(files: Files, roadmap: ParsedRoadmap, path: str) -> ProjectFacts:
    """Read every source."""
    project = ProjectFacts(roadmap, path)
    wanted: list[list[str]] = [[] for _ in SOURCES]
    for name in files.names():
        for at in _sources_of(name):
            wanted[at].append(name)
    for source, names in zip(SOURCES, wanted, strict=True):
        source.read(files, names, project)
    return project


@lru_cache(maxsize=16384)
def _sources_of(name: str) -> tuple[int, ...]:
    """The positions of the sources that want a file. A history asks this of the same names at every commit."""
    folder, _, file = name.rpartition("/")
    return tuple(at for at, inputs in _wanted_in(folder) if inputs.has(file))


@lru_cache(maxsize=1024)
def _wanted_in(folder: str) -> list[tuple[int, Inputs]]:
    if not folder:
        return [(at, Inputs(*source.PATTERNS)) for at, source in enumerate(SOURCES)]
    parent, _, name = folder.rpartition("/")
    return [(at, below) for at, inputs in _wanted_in(parent) if (below := inputs.inside(name))]
