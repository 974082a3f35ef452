"""The source for which milestones GSD has archived. The roadmap may say "shipped" after that, or before it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.limits import LARGEST_FILE
from flowboard.files.listing import Files
from flowboard.ids import Order, milestone_id, order, plain_id
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.layouts.gsd.places import archived_milestone
from flowboard.layouts.gsd.roadmap.log import read_log
from flowboard.layouts.gsd.roadmap.records import EARLIER
from flowboard.model import Milestone, Phase


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note the ids of the archived milestones, which the files' names give, and whether the last is still to close."""
    project.closed_milestones = {milestone_id(written) for written in map(archived_milestone, names) if written}
    milestones = project.milestones
    latest = milestones.latest_shipped
    if latest and latest != EARLIER and not milestones.under_way and _awaits_closing(latest, files, names, project):
        milestones.by_id[latest] = replace(milestones.by_id[latest], awaits_closing=True)


def _awaits_closing(name: str, files: Files, names: list[str], project: ProjectFacts) -> bool:
    """Whether a shipped milestone is not put away, although the roadmap says that it is to be, or earlier ones were."""
    said = project.milestones.said_closed(name)
    if said or any(_is_archive_of(name, archive) for archive in project.closed_milestones):
        return False
    logged = _logged(files, names)
    if milestone_id(name) in logged:
        return False
    folders = [phase.work.folder for phase in project.phases if phase.entry.milestone == name]
    has_work_to_put_away = bool(folders) and not any(folder and folder.archive for folder in folders)
    return said is False or (has_work_to_put_away and bool(project.closed_milestones or logged))


def _is_archive_of(name: str, archive: str) -> bool:
    """An archive's name may go on after the version: `v1.1-screw-lids`."""
    return milestone_id(name) in (archive, milestone_id(archive.partition("-")[0]))


def _logged(files: Files, names: list[str]) -> set[str]:
    """The milestones in MILESTONES.md. The reader of the archives reports it if that cannot be read."""
    for name in names:
        if name.lower() == "milestones.md":
            with suppress(OSError, StickiesError):
                text = decode(files.read(name, LARGEST_FILE), name).readable()
                return {milestone_id(line.id) for line in read_log(text).lines}
    return set()


def is_closed(milestone: Milestone, phases: tuple[Phase, ...], project: ProjectFacts) -> bool:
    """Whether it has been archived, or overtaken: a higher version with higher phase numbers has shipped since."""
    if milestone_id(milestone.id) in project.closed_milestones:
        return True
    highest = max((order(plain_id(phase.id)) for phase in phases if not phase.shipped), default=None)
    if highest is None:
        return False
    return any(
        name.startswith("v") and order(name) > order(milestone.id) and first > highest
        for name, first in _first_numbers(phases, project).items()
    )


def _first_numbers(phases: tuple[Phase, ...], project: ProjectFacts) -> dict[str, Order]:
    """The lowest phase number of each shipped or archived milestone."""
    shipped = [(order(plain_id(phase.id)), phase.milestone or "") for phase in phases if phase.shipped]
    shipped += [(order(phase.id), phase.milestone) for phase in project.archived]
    return {name: number for number, name in sorted(shipped, reverse=True)}
