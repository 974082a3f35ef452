"""The source for REQUIREMENTS.md, and each requirement traced to its phases and plans."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.listing import Files
from flowboard.layouts.gsd.documents.reports import document_lines
from flowboard.layouts.gsd.documents.requirements import requirement_lines, title_milestone
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.layouts.gsd.facts.requirements import StatedRequirement, stated_requirements
from flowboard.model import ParkedPhase, Phase, Problem, Requirement, RequirementState

LARGEST = 1024 * 1024

# A phase that names a requirement, with the id of the plan in which it does.
_Citation = tuple[Phase, str | None]


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note what the file states. One that cannot be read whole is reported, and nothing is traced."""
    if not names:
        return
    file = project.requirements_file = f"{files.base}/{names[0]}"
    fault = _why_unreadable(files, names[0])
    if not fault:
        lines = document_lines(files, names[0], LARGEST)
        project.requirements = stated_requirements(requirement_lines(lines), title_milestone(lines), project.milestones)
        fault = "It names no requirement" if any(lines) and not project.requirements else ""
    if fault:
        fix = "Write each as `- [ ] **AUTH-01**: text`."
        project.problems.append(Problem(file=file, line=1, message=f"{fault}, so none is traced", fix=fix))


def _why_unreadable(files: Files, name: str) -> str:
    try:
        data = files.read(name, LARGEST + 1)
        is_text = not decode(data, is_whole=False).is_binary
    except (OSError, StickiesError):
        return "It cannot be read as text"
    if len(data) > LARGEST:
        return "It is larger than 1 MB"
    return "" if is_text else "It is not text"


def trace(
    project: ProjectFacts, phases: Sequence[Phase], parked: Sequence[ParkedPhase]
) -> tuple[tuple[Requirement, ...], list[Problem]]:
    """The requirements of the work at hand, and where they and the roadmap disagree."""
    if not project.requirements:
        return (), []
    by_id = {phase.id: phase for phase in phases}
    traced = list(_traced(project, phases, by_id, {phase.id for phase in parked}))
    problems = [
        *_outside_the_roadmap(project, traced, by_id),
        *_left_open(project, traced, by_id),
        *_unknown_ids(project, by_id),
    ]
    return tuple(traced), problems


def _traced(
    project: ProjectFacts, phases: Sequence[Phase], by_id: dict[str, Phase], parked: set[str]
) -> Iterator[Requirement]:
    citations = _citations(phases)
    for stated in project.requirements:
        listed, unknown = _in_its_rows(stated, project, by_id)
        citing = _of_its_time(stated, citations[stated.id], [by_id[name] for name in listed if name in by_id])
        own = tuple(dict.fromkeys([*(phase.id for phase, _ in citing), *listed]))
        is_later = stated.later or parked.intersection(stated.phases)
        if stated.dropped or (is_later and not own):
            continue
        yield Requirement(
            id=stated.id,
            text=stated.text,
            state=_state(stated, [by_id.get(number) for number in own]),
            file=project.requirements_file,
            line=stated.line,
            phases=own,
            plans=tuple(plan for _, plan in citing if plan),
            unknown_phases=() if stated.met else tuple(number for number in unknown if number not in parked),
        )


def _in_its_rows(
    stated: StatedRequirement, project: ProjectFacts, by_id: dict[str, Phase]
) -> tuple[list[str], list[str]]:
    """The ids of the phases that its rows give it, and the numbers there that its milestone does not have."""
    listed, unknown = [], []
    for number in dict.fromkeys(stated.phases):
        phase, in_its_milestone = by_id.get(number), f"{stated.shipped_with}/{number}"
        is_shipped = phase.shipped if phase else project.was_shipped(number)
        if stated.shipped_with and stated.met and (in_its_milestone in by_id or (phase and not is_shipped)):
            listed.append(in_its_milestone)  # The number has been given to a later phase since.
        elif not (phase or is_shipped):
            unknown.append(number)
        elif not (stated.is_new and is_shipped and (phase or _is_of_a_shipped_milestone(number, project))):
            listed.append(number)
    return listed, unknown


def _is_of_a_shipped_milestone(number: str, project: ProjectFacts) -> bool:
    """Not every number below the roadmap's first is: some owners take finished phases out of the open milestone."""
    return project.milestones.has_shipped_number(number) or all(facts.shipped for facts in project.phases)


def _citations(phases: Iterable[Phase]) -> dict[str, list[_Citation]]:
    """For each id, the phases that name it, in the roadmap or in a plan."""
    found: dict[str, list[_Citation]] = defaultdict(list)
    for phase in phases:
        for name in phase.requirements:
            found[name].append((phase, None))
        for plan in phase.plans:
            for name in plan.requirements:
                found[name].append((phase, plan.id))
    return found


def _of_its_time(stated: StatedRequirement, citing: list[_Citation], listed: list[Phase]) -> list[_Citation]:
    """Milestones reuse ids. So for new work, a shipped phase that names the id meant an earlier requirement."""
    is_open_work = any(not phase.shipped for phase in (*listed, *(phase for phase, _ in citing)))
    if stated.is_new or (is_open_work and not stated.shipped_with):
        return [(phase, plan) for phase, plan in citing if not phase.shipped or phase in listed]
    return citing


def _state(stated: StatedRequirement, phases: list[Phase | None]) -> RequirementState:
    """Only its own mark makes a requirement met. A phase that is None has been archived."""
    if stated.met:
        return "met"
    if not phases:
        return "unmapped"
    return "planned" if all(phase and phase.column == "todo" for phase in phases) else "doing"


def _outside_the_roadmap(
    project: ProjectFacts, traced: list[Requirement], by_id: dict[str, Phase]
) -> Iterator[Problem]:
    """The requirements that are in no phase, or in one that the roadmap does not have."""
    file = project.requirements_file
    unmapped = [each for each in traced if each.state == "unmapped"]
    if unmapped[1:] and all(phase.shipped for phase in by_id.values()):  # GSD writes them before the new roadmap.
        message = f"{len(unmapped)} requirements are in no phase, since the next milestone has no phases yet"
        yield Problem(file=file, line=unmapped[0].line, message=message, fix="Write its roadmap.")
        traced = [each for each in traced if each.state != "unmapped"]
    for each in traced:
        if each.unknown_phases:
            named = _listed(list(each.unknown_phases))
            message = f"Requirement {each.id} is given to phase {named}, which is not in the roadmap"
            yield Problem(file=file, line=each.line, message=message, fix="Correct the number, or add the phase.")
        elif each.state == "unmapped":
            fix = "Add it to a phase's Requirements line, or move it under a heading for future work."
            yield Problem(file=file, line=each.line, message=f"Requirement {each.id} is in no phase", fix=fix)


def _left_open(project: ProjectFacts, traced: list[Requirement], by_id: dict[str, Phase]) -> Iterator[Problem]:
    """The requirements that are not met although all their phases are Done, reported at the last of those."""
    done = {phase.id for phase in by_id.values() if phase.column == "done"}
    by_last_phase: dict[str, list[Requirement]] = defaultdict(list)
    for each in traced:
        if each.state == "doing" and not each.unknown_phases and done.issuperset(each.phases):
            by_last_phase[each.phases[-1]].append(each)
    for name, left in by_last_phase.items():
        message = f"Phase {name} is Done, but leaves open {_listed([each.id for each in left])}"
        fix = "Tick what is met, and give the rest to another phase."
        yield Problem(
            file=project.requirements_file, line=left[0].line, message=message, fix=fix, phase=name, stale=True
        )


def _unknown_ids(project: ProjectFacts, by_id: dict[str, Phase]) -> Iterator[Problem]:
    """The phases that name requirements which the file does not have."""
    known = {stated.id for stated in project.requirements}
    file_name = project.requirements_file.rpartition("/")[2]
    for phase in by_id.values():
        unknown = [name for name in phase.requirements if name not in known]
        # The file is begun afresh for each milestone, so a finished phase may rightly name only ids that are gone.
        is_earlier = phase.shipped or (phase.column == "done" and len(unknown) == len(phase.requirements))
        if unknown and not is_earlier:
            message = f"Phase {phase.id} names {_listed(unknown)}, which {file_name} does not have"
            fix = "Correct the id, or add the requirement."
            yield Problem(file=project.path, line=phase.line, message=message, fix=fix, phase=phase.id)


def _listed(ids: list[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5} more" if ids[5:] else "")
