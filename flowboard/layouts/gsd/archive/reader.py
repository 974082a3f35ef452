"""What the archives and the folders hold beyond the ordinary board. What has not changed is not read again."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.limits import LARGEST_FILE
from flowboard.files.listing import Files, Stamps
from flowboard.ids import PhaseId
from flowboard.layouts.gsd import places
from flowboard.layouts.gsd.archive.cards import archived_cards, unlisted_card
from flowboard.layouts.gsd.archive.entries import ArchiveEntry, archived_entries, candidates, named_in
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap
from flowboard.layouts.gsd.archive.releases import Releases
from flowboard.layouts.gsd.archive.unlisted import unlisted_phases
from flowboard.layouts.gsd.board.reader import parse
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, list_folders
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.layouts.gsd.roadmap.log import MilestoneLog, read_log
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.layouts.gsd.sources import config
from flowboard.memo import no_memo
from flowboard.model import Milestone, Phase, Problem

_Answer = TypeVar("_Answer")
_Read = tuple[ParsedRoadmap, list[PhaseMentions]]


class Archive(NamedTuple):
    """What the archives add to a board.

    `phases` are not on the ordinary board, and still have bare numbers for ids.
    `details` are the archived selves of phases that are on it, by their ids there.
    """

    title: str
    milestones: tuple[Milestone, ...]
    phases: tuple[Phase, ...]
    details: dict[PhaseId, Phase]
    problems: tuple[Problem, ...]


class _ArchiveTexts(NamedTuple):
    """MILESTONES.md and the archived roadmaps. `paths` and `roadmaps` go by the milestone as its file spells it."""

    log: MilestoneLog
    paths: dict[str, str]
    roadmaps: dict[str, _Read]
    stamps: Hashable
    problems: tuple[Problem, ...]

    @property
    def title(self) -> str:
        """The project's name. A roadmap that names a milestone has that in its title."""
        titles = (roadmap.title for roadmap, _ in self.roadmaps.values() if not roadmap.milestones)
        return self.log.title or next(titles, "")


class ArchiveReader:
    """Reads one state of the files after another, and remembers each archive's cards for as long as it lives."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}

    def read(self, outline: CurrentRoadmap, files: Files, stamps: Stamps) -> Archive:
        """The archive that goes with a board. A file that cannot be read is a problem, and the rest still counts."""
        folders = list_folders([name for name in files.names() if name.lower().endswith(".md")])
        texts = self._texts(files, stamps)
        archives = dict.fromkeys(folder.archive for folder in folders if folder.archive)
        releases, named = self._once(
            (outline.milestones, outline.spans, texts.stamps, *archives),
            lambda: _shipped(outline, texts.log, texts.roadmaps, archives),
        )
        claimed = {phase.folder for phase in outline.phases}
        free = [it._replace(archive=releases.named(it.archive)) for it in folders if it.path not in claimed]
        entries = archived_entries(named, outline, releases, free)
        phases, details = [], {}
        for card, twin in self._cards(entries, releases, texts, files, stamps):
            if twin:
                details[twin] = card
            else:
                phases.append(card)
        for found in unlisted_phases(free, entries, outline, releases):
            key = (files.base, *found[1:], _stamp(found.folder, stamps))
            if only := self._once(key, partial(unlisted_card, files, found)):
                phases.append(only)
        return Archive(texts.title, tuple(releases.by_id.values()), tuple(phases), details, texts.problems)

    def _texts(self, files: Files, stamps: Stamps) -> _ArchiveTexts:
        paths = {written: name for name in files.names() if (written := places.archived_milestone(name))}
        logs = [name for name in files.names() if name.lower() == "milestones.md"]
        problems: list[Problem] = []

        def parsed(name: str, parser: Callable[[str], _Answer], otherwise: _Answer) -> _Answer:
            try:
                return self._once((name, stamps[name]), lambda: parser(_text(files, name)))
            except (OSError, StickiesError) as error:
                why = error.cause.removesuffix(".") if isinstance(error, StickiesError) else error.strerror
                message = f"This archive cannot be read, so its phases may be missing: {why}"
                problems.append(Problem(file=f"{files.base}/{name}", line=1, message=message, fix="Repair the file."))
                return otherwise

        hyphens = _has_hyphenated_ids(files)
        log = parsed(logs[0], read_log, MilestoneLog()) if logs else MilestoneLog()
        empty: _Read = ParsedRoadmap(), []
        roadmaps = {
            written: parsed(name, partial(self._roadmap, f"{files.base}/{name}", hyphens), empty)
            for written, name in paths.items()
        }
        own_stamps = tuple((name, stamps[name]) for name in (*logs, *paths.values()))
        return _ArchiveTexts(log, paths, roadmaps, own_stamps, tuple(problems))

    def _cards(
        self, entries: list[ArchiveEntry], releases: Releases, texts: _ArchiveTexts, files: Files, stamps: Stamps
    ) -> Iterator[tuple[Phase, PhaseId | None]]:
        """Each entry's card, with the id of its twin on the ordinary board if it has one."""
        written_as = {releases.named(written) or written: written for written in texts.paths}
        groups: dict[tuple[str, str], list[ArchiveEntry]] = defaultdict(list)
        for entry in entries:
            groups[written_as[entry.archive], entry.milestone].append(entry)
        for (written, milestone), group in groups.items():
            name, roadmap = texts.paths[written], texts.roadmaps[written][0]
            twins = {entry.number: entry.twin.id for entry in group if entry.twin}
            work = tuple((entry.number, _stamp(entry.folder, stamps)) for entry in group)
            key = (files.base, name, stamps[name], milestone, work)
            for card in self._once(key, partial(archived_cards, files, name, roadmap, group)):
                yield card, twins.get(card.id)

    def _roadmap(self, path: str, hyphens: bool, text: str) -> _Read:
        roadmap = parse(text, path, no_memo)
        return roadmap, named_in(roadmap, hyphens=hyphens)

    def _once(self, key: Hashable, compute: Callable[[], _Answer]) -> _Answer:
        if key not in self._answers:
            self._answers[key] = compute()
        answer: _Answer = self._answers[key]
        return answer


def _stamp(folder: PhaseFolder | None, stamps: Stamps) -> Hashable:
    return folder and (folder.path, *((name, stamps[f"{folder.path}/{name}"]) for name in folder.files))


def _shipped(
    outline: CurrentRoadmap, log: MilestoneLog, read: dict[str, _Read], folders: Iterable[str]
) -> tuple[Releases, list[ArchiveEntry]]:
    releases = Releases(outline, log, {written: roadmap for written, (roadmap, _) in read.items()}, folders)
    named = {releases.named(written) or written: phases for written, (_, phases) in read.items()}
    return releases, list(candidates(named, releases))


def _text(files: Files, name: str) -> str:
    data = files.read(name, LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise StickiesError("It is larger than 10 MB.")
    return decode(data, "It").readable()


def _has_hyphenated_ids(files: Files) -> bool:
    project = ProjectFacts(ParsedRoadmap(), "")
    config.read(files, [name for name in files.names() if name.lower() in places.CONFIG], project)
    return project.hyphenated_ids
