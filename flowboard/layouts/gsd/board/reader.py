"""A planning folder's files in, a board out."""

from typing import NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.contents import encoding_problems, file_source, revision_of
from flowboard.files.encoding import Source
from flowboard.files.limits import MOST_CARDS
from flowboard.files.listing import Files
from flowboard.ids import PhaseId, is_backlog
from flowboard.items import OpenItem
from flowboard.layouts.gsd.board import workflow
from flowboard.layouts.gsd.board.checks import Fault, disagreements, file_problems, finished_but_parked
from flowboard.layouts.gsd.board.columns import parked_because
from flowboard.layouts.gsd.board.marks import MarkRewriter
from flowboard.layouts.gsd.board.phases import build_phases
from flowboard.layouts.gsd.board.stages import afterthoughts
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.layouts.gsd.places import ROADMAP, workstream_of
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.layouts.gsd.sources.closed_milestones import is_closed
from flowboard.layouts.gsd.sources.gathering import gather_facts
from flowboard.layouts.gsd.sources.requirements import trace
from flowboard.layouts.gsd.traits import TRAITS
from flowboard.memo import Memo
from flowboard.model import Board, Milestone, ParkedPhase, Phase


class GsdReading(NamedTuple):
    """A board, with what an edit needs: the roadmap's text and style, each phase's facts, and the repairs."""

    board: Board
    source: Source
    rewording: MarkRewriter
    facts: dict[PhaseId, PhaseFacts]
    findings: list[Fault]
    project: ProjectFacts


def parse(text: str, path: str, memo: Memo) -> ParsedRoadmap:
    """What a roadmap's text says."""

    def parse_afresh() -> ParsedRoadmap:
        from flowboard.layouts.gsd.roadmap.parser import parse_roadmap  # It loads mistletoe.

        return parse_roadmap(text, path)

    return memo(f"roadmap {path}", text, parse_afresh)


def read(files: Files, memo: Memo) -> GsdReading:
    """Read a set of planning files."""
    source = roadmap_source(files)
    path = source.name
    roadmap = parse(source.readable(), path, memo)
    if len(roadmap.mentions) > 4 * MOST_CARDS or len({mention.number for mention in roadmap.mentions}) > MOST_CARDS:
        raise StickiesError(f"{path} names over {MOST_CARDS:,} phases.", "Archive its shipped milestones.")
    project = gather_facts(files, roadmap, path)
    live, set_aside = _set_aside(project.phases)
    parked = list(set_aside.values())
    if not live and not parked and not project.milestones.latest_shipped:
        raise _no_phases(source, roadmap)
    phases, dependency_problems = build_phases(project, live, list(set_aside), files.base, memo)
    lines = source.lines()
    rewording = MarkRewriter(live)
    findings = [
        finding
        for facts, phase in zip(live, phases, strict=True)
        for finding in disagreements(facts, phase, project, lines, rewording)
    ]
    requirements, requirement_problems = trace(project, phases, parked)
    problems = [
        *encoding_problems(source),
        *requirement_problems,
        *(finding.problem for finding in findings),
        *file_problems(files, project, live, phases),
        *finished_but_parked(project, parked),
        *project.problems,
        *dependency_problems,
    ]
    milestone = _shown_milestone(project, phases)
    board = Board(
        title=roadmap.title,
        overview=roadmap.overview,
        phases=phases,
        traits=TRAITS,
        folder=files.base,
        roadmap=path,
        workstream=workstream_of(files.base),
        milestones=tuple(project.milestones.by_id.values()),
        milestone=milestone,
        is_closed=milestone is not None and is_closed(milestone, phases, project),
        parked=tuple(parked),
        archived=tuple(project.archived),
        problems=tuple(sorted(problems, key=lambda problem: (problem.file != path, problem.file, problem.line))),
        position=project.position,
        open_items=(*_still_open(project, phases), *_beside_phases(live, phases)),
        requirements=requirements,
        skips_discussion=workflow.skips_discussion(project),
        verifies=workflow.verifies(project),
        revision=revision_of(source.data),
    )
    return GsdReading(board, source, rewording, {facts.entry.id: facts for facts in live}, findings, project)


def read_without_roadmap(files: Files, title: str) -> Board:
    """A board with no phases, which holds what waits between two milestones."""
    path = f"{files.base}/{ROADMAP}"
    project = gather_facts(files, ParsedRoadmap(), path)
    return Board(
        title=title,
        phases=(),
        traits=TRAITS,
        folder=files.base,
        roadmap=path,
        workstream=workstream_of(files.base),
        has_roadmap=False,
        position=project.position,
        open_items=_still_open(project, ()),
        requirements=trace(project, (), ())[0],
        problems=tuple(project.problems),
    )


def roadmap_source(files: Files) -> Source:
    """The roadmap's text, whatever the letter case of its name."""
    for name in files.names():
        if name.lower() == ROADMAP.lower():
            return file_source(files, name)
    for name, why in files.skipped.items():
        if name.lower() in (ROADMAP.lower(), ""):
            raise StickiesError(f"{files.base}/{name} {why}.", "Put a readable roadmap there.")
    raise NoRoadmap(f"There is no {files.base}/{ROADMAP}.", "Create one, or name the project with --project.")


def _no_phases(source: Source, roadmap: ParsedRoadmap) -> StickiesError:
    path = source.name
    problems = [*encoding_problems(source), *(problem.in_file(path) for problem in roadmap.problems)]
    causes = "".join(f"\n{path}:{problem.line}: {problem.message}. {problem.fix}" for problem in problems[:3])
    return StickiesError(
        f"{path} names no phase. Looked for headings like `### Phase 1: Name`, checklist lines like "
        f"`- [ ] Phase 1: Name`, and a table whose first column is `Phase`.",
        f"Add one of those.{causes}",
    )


def _set_aside(phases: list[PhaseFacts]) -> tuple[list[PhaseFacts], dict[PhaseFacts, ParkedPhase]]:
    has_backlog_numbers = any(is_backlog(facts.entry.number) for facts in phases)
    live, parked = [], {}
    for facts in phases:
        entry = facts.entry
        if reason := parked_because(facts, has_backlog_numbers):
            parked[facts] = ParkedPhase(
                id=entry.id,
                title=entry.title,
                reason=reason,
                line=entry.main.line,
                documents=tuple(facts.work.documents),
            )
        else:
            live.append(facts)
    return live, parked


def _still_open(project: ProjectFacts, phases: tuple[Phase, ...]) -> tuple[OpenItem, ...]:
    """The project's open items, less the pauses of finished phases, whose files often stay.

    STATE.md's wait is left out too where its phase's own reports say what is awaited, or that it has been seen to.
    """
    finished = {phase.id for phase in phases if phase.column == "done"}
    unfinished = {None, *(phase.id for phase in phases if phase.id not in finished)}
    told = {phase.id for phase in phases if phase.open_items}
    told |= {facts.entry.id for facts in project.phases if facts.work.accepted and facts.entry.id in finished}
    items = (item for item in project.open_items if item.kind != "paused" or item.phase in unfinished)
    return tuple(item for item in items if item.kind != "halted" or item.phase not in told)


def _beside_phases(live: list[PhaseFacts], phases: tuple[Phase, ...]) -> list[OpenItem]:
    return [item for facts, phase in zip(live, phases, strict=True) for item in afterthoughts(facts, phase.column)]


def _shown_milestone(project: ProjectFacts, phases: tuple[Phase, ...]) -> Milestone | None:
    """The milestone that the columns are about: that of the open cards, else the one under way, else the latest."""
    milestones = project.milestones
    if unshipped := [phase.milestone for phase in phases if not phase.shipped]:
        name = milestones.current if milestones.current in unshipped else next(filter(None, unshipped), None)
    else:
        name = milestones.under_way or milestones.latest_shipped
    return milestones.by_id.get(name or "")
