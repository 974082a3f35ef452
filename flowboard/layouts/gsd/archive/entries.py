"""Which phases the archived roadmaps add to the roadmap's own, and which folder each has.

An archive is often a copy of the whole roadmap of its day, so it also names earlier work and work that came later.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from flowboard.ids import is_backlog
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap, Listed
from flowboard.layouts.gsd.archive.releases import Releases
from flowboard.layouts.gsd.facts.milestones import Milestones
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, match_folders, readings
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions, group_mentions
from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
from flowboard.text import alike

Pair = frozenset[str]


@dataclass(eq=False)
class ArchiveEntry:
    """A phase in the archived roadmap of the milestone `archive`. `twin` is the same phase in ROADMAP.md."""

    archive: str
    milestone: str
    named: PhaseMentions
    title: str
    finished: bool
    twin: Listed | None = None
    folder: PhaseFolder | None = None

    @property
    def number(self) -> str:
        return self.named.number


def named_in(roadmap: ParsedRoadmap, *, hyphens: bool) -> list[PhaseMentions]:
    """The phases of an archived roadmap, each with the milestone that the file itself gives it."""
    milestones = Milestones(roadmap, None)
    return milestones.place(group_mentions(roadmap.mentions, milestones.is_shipped, hyphens=hyphens))


def archived_entries(
    named: Sequence[ArchiveEntry], outline: CurrentRoadmap, releases: Releases, free: list[PhaseFolder]
) -> list[ArchiveEntry]:
    """Each archived phase once. `named` are the `candidates`, and `free` the folders that the board has not claimed."""
    entries = [entry for entry in _each_once(named, outline, releases, free) if not entry.twin or entry.twin.done]
    _give_folders(entries, free, releases)
    later = {title.casefold() for _, title in outline.parked} | {phase.title.casefold() for phase in outline.phases}
    later |= {entry.title.casefold() for entry in entries if entry.finished}
    return [entry for entry in entries if entry.twin or entry.folder or not _was_put_off(entry, releases, later)]


def _each_once(
    named: Sequence[ArchiveEntry], outline: CurrentRoadmap, releases: Releases, free: list[PhaseFolder]
) -> list[ArchiveEntry]:
    """Copies of the entries, without those that repeat another, and each with its twin."""
    folders: dict[str, list[PhaseFolder]] = defaultdict(list)
    for folder in free:
        for number, _ in readings(folder.name):
            folders[number].append(folder)
    listed: dict[str, list[Listed]] = defaultdict(list)
    for phase in outline.phases:
        listed[phase.number].append(phase)
    kept: dict[str, list[ArchiveEntry]] = defaultdict(list)
    retold = _retold(named)
    # A milestone's own archive speaks first, and the others fill in for one that has none.
    for entry in map(replace, sorted(named, key=lambda entry: entry.archive != entry.milestone)):
        sharing, own = kept[entry.number], folders[entry.number]
        if repeated := next((other for other in sharing if _is_repeat(entry, other, releases, own, retold)), None):
            was_carried_over = not repeated.finished and not own and entry.archive == entry.milestone
            if not was_carried_over:
                continue
            sharing.remove(repeated)
        twins = (phase for phase in listed[entry.number] if all(other.twin != phase for other in sharing))
        entry.twin = next((phase for phase in twins if _is_twin(entry, phase, releases, own)), None)
        sharing.append(entry)
    return [entry for sharing in kept.values() for entry in sharing]


def candidates(named: Mapping[str, list[PhaseMentions]], releases: Releases) -> Iterator[ArchiveEntry]:
    """What each archive, by its milestone, says of shipped phases."""
    for archive in sorted(named, key=releases.rank.__getitem__):
        for phase in named[archive]:
            finished = _shows_finished_work(phase)
            is_of_unknown_milestone = phase.milestone and not releases.named(phase.milestone)
            if is_backlog(phase.number) or (is_of_unknown_milestone and not finished):
                continue
            milestone = _milestone_of(phase, archive, releases, finished=finished)
            if releases.is_shipped(milestone) and releases.rank[milestone] <= releases.rank[archive]:
                yield ArchiveEntry(archive, milestone, phase, phase.title, finished)


def _shows_finished_work(phase: PhaseMentions) -> bool:
    has_ticked_plan = any(row.ticked for mention in phase.mentions for row in mention.rows)
    return phase.says_done or has_ticked_plan or any(count.done for count in phase.counts)


def _milestone_of(phase: PhaseMentions, archive: str, releases: Releases, *, finished: bool) -> str:
    """The one that the archive gives a phase, unless the milestones' ranges say otherwise."""
    stated = releases.named(phase.milestone) or archive
    spanning = releases.spanning(phase.number)
    is_undisputed = phase.milestone and not releases.has_range(stated)
    if not spanning or stated in spanning or is_undisputed:
        return stated
    if earlier := releases.up_to(archive, spanning):
        return earlier[-1]
    # Finished work whose number a later milestone has too means that numbering started again.
    return stated if finished and not releases.has_range(stated) else spanning[0]


def _retold(named: Sequence[ArchiveEntry]) -> set[Pair]:
    """The pairs of milestones that claim several phases with the same numbers and titles.

    Where numbering starts again, one "Foundation" may recur by chance. More mean that an archive counts from the start.
    """
    claims: dict[tuple[str, str], set[str]] = defaultdict(set)
    for entry in named:
        if entry.title:
            claims[entry.number, entry.title.casefold()].add(entry.milestone)
    shared = Counter(frozenset(pair) for milestones in claims.values() for pair in combinations(milestones, 2))
    return {pair for pair, count in shared.items() if count > 1}


def _is_repeat(
    entry: ArchiveEntry, other: ArchiveEntry, releases: Releases, folders: list[PhaseFolder], retold: set[Pair]
) -> bool:
    if entry.milestone == other.milestone:
        return True
    if not alike(entry.title, other.title):
        return False
    both = frozenset((entry.milestone, other.milestone))
    both_span_it = both <= set(releases.spanning(entry.number)) and both not in retold
    both_have_folders = both <= {folder.archive for folder in folders}
    return not both_have_folders and not (both_span_it and other.finished)


def _is_twin(entry: ArchiveEntry, phase: Listed, releases: Releases, folders: list[PhaseFolder]) -> bool:
    if entry.milestone == phase.milestone:
        return True
    if not alike(entry.title, phase.title):
        return False
    if any(folder.archive == entry.milestone for folder in folders):
        return phase.shipped and not phase.folder
    both_span_it = {entry.milestone, phase.milestone} <= set(releases.spanning(entry.number))
    return not entry.finished or (phase.done and not both_span_it)


def _give_folders(entries: list[ArchiveEntry], free: list[PhaseFolder], releases: Releases) -> None:
    seeking = {
        PhaseMentions(entry.number, entry.named.mentions, entry.milestone): entry
        for entry in entries
        if not (entry.twin and entry.twin.folder)
    }
    for phase, folder in match_folders(list(seeking), free, releases.milestones)[0].items():
        seeking[phase].folder = folder


def _was_put_off(entry: ArchiveEntry, releases: Releases, later: set[str]) -> bool:
    """Whether a phase that left no folder was only planned when its roadmap was archived."""
    if entry.finished:
        return False
    is_outside = entry.milestone not in releases.spanning(entry.number)
    is_open = bool(entry.named.marks) or releases.has_range(entry.milestone)
    return entry.title.casefold() in later or (is_outside and is_open)
