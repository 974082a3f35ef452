"""The source for REQUIREMENTS.md, and each requirement traced to its phases and plans."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.listing import Files
from flowboard.layouts.gsd.documents.reports import document_lines
from flowboard.layouts.gsd.documents.requirements import StatedRequirement, stated_requirements
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.model import ParkedPhase, Phase, Problem, Requirement, RequirementState

LARGEST = 1024 * 1024


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note what the file states. One that cannot be read whole is reported, and nothing is traced."""
    if not names:
        return
    file = project.requirements_file = f"{files.base}/{names[0]}"
    fault = _why_unreadable(files, names[0])
    if not fault:
        lines = document_lines(files, names[0], LARGEST)
        project.requirements = stated_requirements(lines)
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
    citing_phases, citing_plans = _citations(phases)
    has_boxes = any(stated.boxed and not stated.later for stated in project.requirements)
    for stated in project.requirements:
        listed = [number for number in stated.phases if number in by_id or project.was_shipped(number)]
        own = tuple(dict.fromkeys([*citing_phases[stated.id], *listed]))
        is_later = stated.later or (has_boxes and not stated.boxed) or parked.intersection(stated.phases)
        if stated.dropped or (is_later and not own):
            continue
        unknown = [number for number in stated.phases if number not in listed and number not in parked]
        yield Requirement(
            id=stated.id,
            text=stated.text,
            state=_state(stated, [by_id.get(number) for number in own]),
            file=project.requirements_file,
            line=stated.line,
            phases=own,
            plans=tuple(citing_plans[stated.id]),
            unknown_phases=() if stated.met else tuple(dict.fromkeys(unknown)),
        )


def _citations(phases: Iterable[Phase]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The ids of the phases, and those of the plans, that name each requirement."""
    by_phases: dict[str, list[str]] = defaultdict(list)
    by_plans: dict[str, list[str]] = defaultdict(list)
    for phase in phases:
        for name in phase.requirements:
            by_phases[name].append(phase.id)
        for plan in phase.plans:
            for name in plan.requirements:
                by_phases[name].append(phase.id)
                by_plans[name].append(plan.id)
    return by_phases, by_plans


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
