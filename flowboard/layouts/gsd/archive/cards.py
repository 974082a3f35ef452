"""Archived and unlisted phases as cards, by the sources and rules that read ROADMAP.md."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from flowboard.files.listing import Files, SomeFiles
from flowboard.layouts.gsd.archive.entries import ArchiveEntry
from flowboard.layouts.gsd.archive.unlisted import Unlisted
from flowboard.layouts.gsd.board.columns import parked_because
from flowboard.layouts.gsd.board.phases import build_phases
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder
from flowboard.layouts.gsd.roadmap.records import EARLIER, Mention, MilestoneLine, ParsedRoadmap
from flowboard.layouts.gsd.sources.gathering import gather_facts
from flowboard.memo import no_memo
from flowboard.model import Evidence, Phase

_EVERY_NUMBER = (("0", "999999"),)


def archived_cards(
    files: Files, name: str, roadmap: ParsedRoadmap, entries: Sequence[ArchiveEntry]
) -> tuple[Phase, ...]:
    """The cards for one milestone's entries in the archived roadmap `name`. Parked phases have none."""
    milestone = entries[0].milestone
    mentions = [replace(m, milestone=milestone, after=None) for entry in entries for m in entry.named.mentions]
    line = next((line.line for line in roadmap.milestones if line.id == milestone), 1)
    own = ParsedRoadmap(
        mentions=mentions,
        milestones=[_shipped(milestone, line)],
    )
    own.stray_rows += [(milestone, row) for _, row in roadmap.stray_rows]
    return _cards(_only(files, (entry.folder for entry in entries if entry.folder)), own, f"{files.base}/{name}")


def unlisted_card(files: Files, found: Unlisted) -> Phase | None:
    """The card for a folder. Its `file` is the folder's first document."""
    milestone = found.milestone or EARLIER
    mention = Mention("heading", found.number, found.title, 1, milestone=milestone)
    own = ParsedRoadmap(
        mentions=[mention], milestones=[_shipped(milestone, 1)._replace(state="done" if found.shipped else "doing")]
    )
    path = f"{files.base}/{found.folder.path}/{found.folder.files[0]}"
    for phase in _cards(_only(files, [found.folder]), own, path):
        origin = Evidence(file=path, line=1, says=f"No roadmap names it: it is known by its folder {found.folder.name}")
        verdict = replace(phase.verdict, evidence=(origin, *phase.verdict.evidence[2 if found.shipped else 1 :]))
        if found.shipped and not found.milestone:
            verdict = replace(verdict, reason="Its number lies among those of earlier work")
        return replace(phase, verdict=verdict, milestone=found.milestone, unlisted=True)
    return None


def _shipped(milestone: str, line: int) -> MilestoneLine:
    return MilestoneLine(milestone, "", line, "done", None, _EVERY_NUMBER)


def _cards(files: Files, roadmap: ParsedRoadmap, path: str) -> tuple[Phase, ...]:
    project = gather_facts(files, roadmap, path)
    live = [facts for facts in project.phases if facts.work.has_summaries or not parked_because(facts, False)]
    return build_phases(project, live, [], files.base, no_memo)[0]


def _only(files: Files, folders: Iterable[PhaseFolder]) -> Files:
    """Only some phases' folders, and the project's settings."""
    settings = ["config.json"] if "config.json" in files.names() else []
    return SomeFiles(files, [*settings, *(f"{folder.path}/{name}" for folder in folders for name in folder.files)])
