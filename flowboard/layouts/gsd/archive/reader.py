"""What the archives and the folders hold beyond the ordinary board. What has not changed is not read again."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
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
from flowboard.layouts.gsd.archive.log import MilestoneLog, read_log
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap
from flowboard.layouts.gsd.archive.releases import Releases
from flowboard.layouts.gsd.archive.unlisted import unlisted_phases
from flowboard.layouts.gsd.board.reader import parse
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, list_folders
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.layouts.gsd.sources import config
from flowboard.memo import no_memo
from flowboard.model import Milestone, Phase, Problem

_ROADMAP = re.compile(r"milestones/([^/]+)[-/]roadmap\.md", re.IGNORECASE)
_Answer = TypeVar("_Answer")
_Read = tuple[ParsedRoadmap, list[PhaseMentions]]


class Archive(NamedTuple):
    """`phases` are not on the ordinary board, and still have bare numbers for ids.

    `details` are the archived selves of phases that are on it, by their ids there.
    """

    title: str
    milestones: tuple[Milestone, ...]
    phases: tuple[Phase, ...]
    details: dict[PhaseId, Phase]
    problems: tuple[Problem, ...]


class ArchiveReader:
    """Reads one state of the files after another, and remembers each archive's cards for as long as it lives."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}

    def read(self, outline: CurrentRoadmap, files: Files, stamps: Stamps) -> Archive:
        """The archive that goes with a board. A file that cannot be read is a problem, and the rest still counts."""
        claimed = {phase.folder for phase in outline.phases}
        folders = list_folders(files.names())
        free = [folder for folder in folders if folder.path not in claimed]
        paths = {match[1].lower(): name for name in files.names() if (match := _ROADMAP.fullmatch(name))}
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

        def stamp(folder: PhaseFolder | None) -> Hashable:
            return folder and (folder.path, *((name, stamps[f"{folder.path}/{name}"]) for name in folder.files))

        hyphens = _has_hyphenated_ids(files)
        log = parsed(logs[0], read_log, MilestoneLog()) if logs else MilestoneLog()
        empty: _Read = ParsedRoadmap(), []
        read = {
            written: parsed(name, partial(self._roadmap, f"{files.base}/{name}", hyphens), empty)
            for written, name in paths.items()
        }
        archives = dict.fromkeys(folder.archive for folder in folders if folder.archive)
        texts = tuple((name, stamps[name]) for name in (*logs, *paths.values()))
        releases, named = self._once(
            (outline.milestones, outline.spans, texts, *archives), lambda: _shipped(outline, log, read, archives)
        )
        written_as = {releases.named(written) or written: written for written in paths}
        free = [folder._replace(archive=releases.named(folder.archive)) for folder in free]
        entries = archived_entries(named, outline, releases, free)

        groups: dict[tuple[str, str], list[ArchiveEntry]] = defaultdict(list)
        for entry in entries:
            groups[written_as[entry.archive], entry.milestone].append(entry)
        phases, details = [], {}
        for (written, milestone), group in groups.items():
            name, twins = paths[written], {entry.number: entry.twin.id for entry in group if entry.twin}
            key = (files.base, name, stamps[name], milestone, *((e.number, stamp(e.folder)) for e in group))
            for card in self._once(key, partial(archived_cards, files, name, read[written][0], group)):
                if card.id in twins:
                    details[twins[card.id]] = card
                else:
                    phases.append(card)
        for found in unlisted_phases(free, entries, outline, releases):
            if only := self._once((files.base, *found[1:], stamp(found.folder)), partial(unlisted_card, files, found)):
                phases.append(only)
        title = log.title or next((roadmap.title for roadmap, _ in read.values() if not roadmap.milestones), "")
        return Archive(title, tuple(releases.by_id.values()), tuple(phases), details, tuple(problems))

    def _roadmap(self, path: str, hyphens: bool, text: str) -> _Read:
        roadmap = parse(text, path, no_memo)
        return roadmap, named_in(roadmap, hyphens=hyphens)

    def _once(self, key: Hashable, compute: Callable[[], _Answer]) -> _Answer:
        if key not in self._answers:
            self._answers[key] = compute()
        answer: _Answer = self._answers[key]
        return answer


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
