"""The lifetime board: the ordinary board with every phase that only the archives and the folders know."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.listing import Files, SomeFiles, Stamps
from flowboard.ids import PhaseId, canonical, milestone_id, order, plain_id
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap, outline_of
from flowboard.layouts.gsd.archive.reader import Archive, ArchiveReader
from flowboard.layouts.gsd.board import reader
from flowboard.layouts.gsd.places import has_archives
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.memo import Memo
from flowboard.model import Board, Life, Lifetime, Phase

_READ = ("phases/", "milestones", "config.")


class LifeReader:
    """Reads one state of the files after another. With `lean`, what decides no column in an archive is passed over."""

    def __init__(self, memo: Memo, *, lean: bool = False) -> None:
        self._memo, self._lean, self._archives = memo, lean, ArchiveReader()

    def __call__(self, files: Files, stamps: Stamps, ordinary: Callable[[Files], Board]) -> Life:
        """Both boards. `ordinary` gives the ordinary board of a set of files."""
        if self._lean:
            files = SomeFiles(files, (name for name in files.names() if not _is_archived_test(name)))
        roadmap = self._roadmap(files)
        try:
            board = ordinary(files)
        except StickiesError as error:
            if roadmap.mentions or roadmap.problems or not has_archives(files.names()):
                raise
            board = replace(
                reader.read_without_roadmap(files, roadmap.title), has_roadmap=not isinstance(error, NoRoadmap)
            )
        outline = outline_of(board, roadmap, files.base)
        given = _inputs(outline, files, stamps)
        archive = self._memo(f"archive {files.base}", given, lambda: self._archives.read(outline, files, stamps))
        if not board.revision:
            if not archive.milestones:
                raise NoRoadmap(f"There is no {board.roadmap}, and no archive.", "Create a roadmap.")
            title, latest = board.title or archive.title, archive.milestones[-1]
            board = replace(board, title=title, milestones=archive.milestones, milestone=latest)
        whole = whole_board(board, archive)
        unlisted = tuple(phase for phase in whole.phases if phase.unlisted and not phase.shipped)
        totals = _totals(whole) if len(whole.phases) > len(board.current) + len(unlisted) else None
        if not (totals or unlisted):
            return Life(board, whole)
        return Life(*(replace(each, lifetime=totals, unlisted=unlisted) for each in (board, whole)))

    def _roadmap(self, files: Files) -> ParsedRoadmap:
        try:
            source = reader.roadmap_source(files)
        except NoRoadmap:
            return ParsedRoadmap()
        return reader.parse(source.readable(), source.name, self._memo)


def _is_archived_test(name: str) -> bool:
    """Acceptance tests are slow to read."""
    return name.endswith("UAT.md") and name.startswith("milestones/")


def _totals(whole: Board) -> Lifetime:
    return Lifetime(
        plans_done=sum(phase.plans_done for phase in whole.phases),
        plans_total=sum(phase.plans_total for phase in whole.phases),
        phases_done=sum(phase.column == "done" for phase in whole.phases),
        phases_total=len(whole.phases),
        milestones=sum(milestone.shipped for milestone in whole.milestones),
    )


def _inputs(outline: CurrentRoadmap, files: Files, stamps: Stamps) -> str:
    """All that an archive depends on. Work in the folders of the roadmap's own phases is not among it."""
    claimed = {phase.folder for phase in outline.phases if phase.folder}
    read = (name for name in files.names() if name[:10].lower().startswith(_READ))
    return ascii((outline, [(name, stamps[name]) for name in read if claimed.isdisjoint(_folders_above(name))]))


def _folders_above(name: str) -> Iterator[str]:
    while name := name.rpartition("/")[0]:
        yield name


def whole_board(board: Board, archive: Archive) -> Board:
    """The board with the archive's phases, shipped work first. The board's own phases keep their ids and columns."""
    if not (archive.phases or archive.details or archive.problems) and archive.milestones == board.milestones:
        return board
    rank = {milestone.id: index for index, milestone in enumerate(archive.milestones)}
    added = _with_ids(archive.phases, board, rank)
    listed = [_filled(p, archive.details[p.id]) if p.id in archive.details else p for p in board.phases]
    shipped = sorted(
        (phase for phase in (*listed, *added) if phase.shipped),
        key=lambda phase: (rank.get(phase.milestone or "", -1), order(plain_id(phase.id))),
    )
    phases = [*shipped, *(phase for phase in (*listed, *added) if not phase.shipped)]
    if any("/" in phase.id for phase in phases):
        own = {phase.id for phase in board.phases if phase.depends_on}
        by_number: dict[str, list[Phase]] = defaultdict(list)
        for phase in phases:
            by_number[plain_id(phase.id)].append(phase)
        phases = [phase if phase.id in own else _with_real_needs(phase, by_number, rank) for phase in phases]
    problems = (*board.problems, *archive.problems)
    return replace(board, phases=tuple(phases), milestones=archive.milestones, archived=(), problems=problems)


def _with_ids(phases: tuple[Phase, ...], board: Board, rank: dict[str, int]) -> list[Phase]:
    """The latest phase with a number keeps it, and the others become `v1.0/7`, or else go by their folders' names."""
    taken = {phase.id for phase in board.phases} | {phase.id for phase in board.parked}
    places = {(phase.milestone, plain_id(phase.id)) for phase in board.phases}
    named: list[Phase] = []
    for phase in sorted(
        phases, key=lambda p: (not p.milestone, p.shipped, -rank.get(p.milestone or "", -1), p.unlisted)
    ):
        name = phase.id
        if name in taken:
            folder = canonical(phase.folder.rpartition("/")[2]) if (phase.milestone, name) in places else ""
            name = f"{phase.milestone or 'unplaced'}/{folder or name}"
        while name in taken:
            name += "+"
        taken.add(name)
        places.add((phase.milestone, plain_id(name)))
        named.append(phase if name == phase.id else replace(phase, id=name))
    return sorted(named, key=lambda phase: order(plain_id(phase.id)))


def _filled(phase: Phase, archived: Phase) -> Phase:
    """A roadmap keeps one line of a shipped phase, and its archive has the rest."""
    titles = {plan.id: plan.title for plan in archived.plans}
    has_more = not phase.documents and (archived.documents or archived.plans_done >= phase.plans_done)
    work = archived if has_more else phase
    return replace(
        phase,
        goal=phase.goal or archived.goal,
        requirements=phase.requirements or archived.requirements,
        criteria=phase.criteria or archived.criteria,
        depends_on=phase.depends_on or archived.depends_on,
        written_needs=phase.written_needs or archived.written_needs,
        completed=phase.completed or archived.completed,
        verification=phase.verification or archived.verification,
        plans=tuple(
            replace(plan, title=titles[plan.id]) if titles.get(plan.id, plan.title) not in ("", plan.title) else plan
            for plan in work.plans
        ),
        plans_done=work.plans_done,
        plans_total=work.plans_total,
        documents=work.documents,
        folder=work.folder,
    )


def _with_real_needs(phase: Phase, by_number: dict[str, list[Phase]], rank: dict[str, int]) -> Phase:
    """A number in an archive means the phase of that milestone, or else of the latest one before it.

    Dates can be out of order, so failing that it means a shipped phase that came first by all other signs.
    """

    def meant(number: PhaseId) -> PhaseId:
        limit, sharing = rank.get(phase.milestone or "", len(rank)), by_number.get(number, [])
        earlier = [other for other in sharing if rank.get(other.milestone or "", -1) <= limit]
        if found := earlier or [other for other in sharing if other.shipped and came_first(other)]:
            return found[-1].id
        return "" if any(other.id == number for other in sharing) else number

    def came_first(other: Phase) -> bool:
        """By its version or, where it alone has its number, since the numbering runs on from its milestone."""
        if order(milestone_id(other.milestone or "")) < order(milestone_id(phase.milestone or "")):
            return True
        restarts = any(each.milestone == other.milestone for each in by_number[plain_id(phase.id)])
        return len(by_number[plain_id(other.id)]) == 1 and not restarts

    needs = tuple(filter(None, map(meant, phase.depends_on)))
    return phase if needs == phase.depends_on else replace(phase, depends_on=needs)
