"""The one reader: planning files in, a board out."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.encoding import Source, decode
from flowboard.files.listing import Files, path_of
from flowboard.ids import PhaseId, is_backlog
from flowboard.layouts.gsd.board import workflow as habits
from flowboard.layouts.gsd.board.checks import Finding, disagreements, file_problems, finished_but_parked
from flowboard.layouts.gsd.board.columns import parked_because
from flowboard.layouts.gsd.board.dependencies import DependencyResolver
from flowboard.layouts.gsd.board.phases import build_phases
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.layouts.gsd.sources.closed_milestones import is_closed
from flowboard.layouts.gsd.sources.gathering import gather_facts
from flowboard.layouts.gsd.sources.requirements import trace
from flowboard.model import Board, Milestone, OpenItem, ParkedPhase, Phase

LARGEST_ROADMAP = 10 * 1024 * 1024
MOST_PHASES = 10_000

Parser = Callable[[str, str], ParsedRoadmap]


class Reading(NamedTuple):
    """A board, with what writeback needs: the roadmap's name and text, each phase's facts, and the repairs."""

    board: Board
    name: str
    source: Source
    facts: dict[PhaseId, PhaseFacts]
    findings: list[Finding]


def parse(text: str, path: str) -> ParsedRoadmap:
    """What a roadmap's text says."""
    from flowboard.layouts.gsd.roadmap.parser import (
        parse_roadmap,  # Loads mistletoe, which a cached parse does without.
    )

    return parse_roadmap(text, path)


def revision_of(data: bytes) -> str:
    """The short hash by which a caller tells whether the roadmap is still the one that it saw."""
    return hashlib.sha256(data).hexdigest()[:16]


def read(files: Files, parser: Parser = parse) -> Reading:
    """Read a set of planning files. Pass a `parser` that remembers its results to skip parsing a known roadmap."""
    name, path, data = roadmap_file(files)
    source = decode(data, path)
    roadmap = parser(source.readable(), path)
    if len(roadmap.mentions) > 4 * MOST_PHASES or len({m.number for m in roadmap.mentions}) > MOST_PHASES:
        raise StickiesError(f"{path} names over {MOST_PHASES:,} phases.", "Archive its shipped milestones.")
    project = gather_facts(files, roadmap, path)
    live, parked = _set_aside(project.phases)
    if not live and not parked and not project.milestones.latest_shipped:
        raise _no_phases(path, roadmap)
    parked_ids = {phase.id for phase in parked}
    merged = {facts.entry.id: into for facts in project.phases if (into := facts.merged_into)}
    phases, dependency_problems = build_phases(
        live, DependencyResolver(live, parked_ids, project.was_shipped, merged=merged), parked_ids, path
    )
    lines = source.lines()
    findings = [found for pair in zip(live, phases, strict=True) for found in disagreements(*pair, project, lines)]
    requirements, requirement_problems = trace(project, phases, parked)
    problems = [
        *requirement_problems,
        *(finding.problem for finding in findings),
        *file_problems(files, project, live),
        *finished_but_parked(project, parked),
        *project.problems,
        *dependency_problems,
    ]
    milestone = _shown_milestone(project, phases)
    board = Board(
        title=roadmap.title,
        phases=phases,
        milestones=tuple(project.milestones.by_id.values()),
        milestone=milestone,
        is_closed=milestone is not None and is_closed(milestone, phases, project),
        parked=tuple(parked),
        archived=tuple(project.archived),
        problems=tuple(sorted(problems, key=lambda problem: (problem.file != path, problem.file, problem.line))),
        roadmap=path,
        position=project.position,
        open_items=_still_open(project, phases),
        requirements=requirements,
        skips_discussion=habits.skips_discussion(project),
        verifies=habits.verifies(project),
        revision=revision_of(data),
    )
    return Reading(board, name, source, {facts.entry.id: facts for facts in live}, findings)


def read_without_roadmap(files: Files, title: str) -> Board:
    """A board with no phases, which holds what waits between two milestones."""
    path = f"{files.base}/ROADMAP.md"
    project = gather_facts(files, parse("", path), path)
    return Board(
        title=title,
        phases=(),
        roadmap=path,
        has_roadmap=False,
        position=project.position,
        open_items=_still_open(project, ()),
        requirements=trace(project, (), ())[0],
        problems=tuple(project.problems),
    )


def roadmap_file(files: Files) -> tuple[str, str, bytes]:
    """The roadmap's name among the files, its path in the project, and its bytes."""
    name = _roadmap_name(files)
    path = f"{files.base}/{name}"
    return name, path, file_bytes(files, name)


def _roadmap_name(files: Files) -> str:
    for name in files.names():
        if name.lower() == "roadmap.md":
            return name
    for name, why in files.skipped.items():
        if name.lower() in ("roadmap.md", ""):
            raise StickiesError(f"{files.base}/{name} {why}.", "Put a readable roadmap there.")
    raise NoRoadmap(f"There is no {files.base}/ROADMAP.md.", "Create one, or name the project with --project.")


def file_bytes(files: Files, name: str) -> bytes:
    """The whole of a roadmap or a task list, unless it is too large."""
    path = path_of(files, name)
    try:
        data = files.read(name, LARGEST_ROADMAP + 1)
    except OSError as error:
        raise StickiesError(f"Cannot read {path}: {error.strerror or error}.", "Check its permissions.") from error
    if len(data) > LARGEST_ROADMAP:
        raise StickiesError(f"{path} is larger than 10 MB, the most that is read.", "Archive its shipped milestones.")
    return data


def _no_phases(path: str, roadmap: ParsedRoadmap) -> StickiesError:
    causes = "".join(f"\n{path}:{problem.line}: {problem.message}. {problem.fix}" for problem in roadmap.problems[:3])
    return StickiesError(
        f"{path} names no phase. Looked for headings like `### Phase 1: Name`, checklist lines like "
        f"`- [ ] Phase 1: Name`, and a table whose first column is `Phase`.",
        f"Add one of those.{causes}",
    )


def _set_aside(phases: list[PhaseFacts]) -> tuple[list[PhaseFacts], list[ParkedPhase]]:
    has_backlog_numbers = any(is_backlog(facts.entry.number) for facts in phases)
    live, parked = [], []
    for facts in phases:
        entry = facts.entry
        if reason := parked_because(facts, has_backlog_numbers):
            parked.append(ParkedPhase(id=entry.id, title=entry.title, reason=reason, line=entry.main.line))
        else:
            live.append(facts)
    return live, parked


def _still_open(project: ProjectFacts, phases: tuple[Phase, ...]) -> tuple[OpenItem, ...]:
    """A pause ends with its phase, though its file often stays."""
    unfinished = {None, *(phase.id for phase in phases if phase.column != "done")}
    return tuple(item for item in project.open_items if item.kind != "paused" or item.phase in unfinished)


def _shown_milestone(project: ProjectFacts, phases: tuple[Phase, ...]) -> Milestone | None:
    """The milestone that the columns are about: that of the open cards, else the one under way, else the latest."""
    milestones = project.milestones
    if unshipped := [phase.milestone for phase in phases if not phase.shipped]:
        name = milestones.current if milestones.current in unshipped else next(filter(None, unshipped), None)
    else:
        name = milestones.under_way or milestones.latest_shipped
    return milestones.by_id.get(name or "")
