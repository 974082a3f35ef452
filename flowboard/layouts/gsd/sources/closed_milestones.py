"""The source for which milestones GSD has archived. It does that before the roadmap is made to say so."""

from __future__ import annotations

from flowboard.files.listing import Files
from flowboard.ids import Order, milestone_id, order, plain_id
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.model import Milestone, Phase


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note the ids of the archived milestones, which the files' names give."""
    project.closed_milestones = {milestone_id(name.rpartition("/")[2].rpartition("-")[0]) for name in names}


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
