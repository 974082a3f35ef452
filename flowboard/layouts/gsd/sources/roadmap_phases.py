"""The source for ROADMAP.md: its mentions become the project's phases, each in its milestone."""

from __future__ import annotations

from flowboard.files.listing import Files
from flowboard.layouts.gsd.facts.phase_identity import group_mentions
from flowboard.layouts.gsd.facts.project import PhaseFacts, PhaseFiles, ProjectFacts
from flowboard.model import Evidence, Problem
from flowboard.text import alike


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """List the phases in order. The reader has parsed the file already, since writeback needs its text."""
    milestones = project.milestones
    entries = group_mentions(project.roadmap.mentions, milestones.is_shipped, hyphens=project.hyphenated_ids)
    for entry in milestones.place(entries):
        facts = PhaseFacts(entry, PhaseFiles(), entry.marks, _shipped(project, entry.milestone))
        if (position := project.position) and position.executing and position.phase == entry.id:
            facts.executing = Evidence(
                file=position.file, line=position.line, says="STATE.md says that it is executing"
            )
        project.phases.append(facts)
    _report_reopened(project)


def _report_reopened(project: ProjectFacts) -> None:
    """Report a milestone that is both shipped and in progress under another name, which may be new work."""
    shipped = {line.id: line for line in project.roadmap.milestones if line.state == "done" and line.name}
    open_in = {facts.entry.milestone for facts in project.phases if not facts.entry.says_done}
    for line in project.roadmap.milestones:
        earlier = shipped.get(line.id) if line.state == "doing" and line.id in open_in else None
        if earlier and not alike(line.name, earlier.name):
            message = f"{line.id} is in progress here and shipped on line {earlier.line}, so its phases count as done"
            fix = "Give new work a version of its own."
            project.problems.append(Problem(file=project.path, line=line.line, message=message, fix=fix))


def _shipped(project: ProjectFacts, milestone: str | None) -> Evidence | None:
    if not (milestone and project.milestones.is_shipped(milestone)):
        return None
    line = project.milestones.shipped_line(milestone)
    return Evidence(file=project.path, line=line, says=f"Its milestone {milestone} has shipped")
