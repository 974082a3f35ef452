"""The source for phase folders: it gives each phase its folder, its plans and its documents."""

from __future__ import annotations

import re
from collections import defaultdict

from flowboard.files.listing import Files
from flowboard.layouts.gsd.facts.folder_claims import is_vouched_for, strays, title_match
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, list_folders, match_folders, plan_readings, readings
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.facts.plans import read_work
from flowboard.layouts.gsd.facts.project import PhaseFacts, PhaseFiles, ProjectFacts
from flowboard.layouts.gsd.roadmap.records import PlanRow
from flowboard.model import ArchivedPhase, Problem


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Match the folders to the roadmap's phases, and join their files with the roadmap's plan rows."""
    entries = [facts.entry for facts in project.phases]
    known_as = project.milestones.known_as
    listed = [f._replace(archive=known_as(f.archive) or f.archive) if f.archive else f for f in list_folders(names)]
    folders, project.unclaimed = match_folders(entries, listed, project.milestones)
    project.archived = [_archived(folder, folder.archive) for folder in project.unclaimed if folder.archive]
    rows = _plan_rows(project, folders)
    for facts in project.phases:
        facts.work = _work(files, facts, folders.get(facts.entry), rows[facts.entry])
    project.has_folders = any(facts.work.has_summaries for facts in project.phases)
    _report_unclaimed(project, files.base)


def _work(files: Files, facts: PhaseFacts, folder: PhaseFolder | None, rows: list[PlanRow]) -> PhaseFiles:
    """The phase's work, without the files, or the whole folder, that belong to another phase."""
    entry = facts.entry
    if not folder:
        return read_work(files, entry, None, rows)

    def problem(name: str, message: str, fix: str) -> Problem:
        return Problem(file=f"{files.base}/{folder.path}/{name}", line=1, message=message, fix=fix, phase=entry.id)

    foreign = strays(folder, entry.number)
    work = read_work(files, entry, folder._replace(files=[name for name in folder.files if name not in foreign]), rows)
    for name in foreign:
        message = f"This file is named for another phase than {entry.id} {entry.title}, so it does not count"
        work.problems.append(problem(name, message, "Move it to its own phase's folder, or rename it."))
    match = 1.0 if facts.shipped else title_match(entry, folder)
    if match <= 0.5 and work.has_summaries and not is_vouched_for(entry, work):
        # What an earlier phase left is finished. Work that is half done is more likely this phase's, retitled.
        is_left_over = not match and all(plan.done for plan in work.plans)
        verdict = "it does not count" if is_left_over else "it may be left from another phase"
        work = read_work(files, entry, None, rows) if is_left_over else work
        message = f"The folder {folder.name} does not seem to be that of {entry.id} {entry.title}, so {verdict}"
        work.problems.append(
            problem(folder.files[0], message, "Archive the folder, or rename it if it is this phase's.")
        )
    work.doubtful_folder = match <= 0.5
    return work


def _plan_rows(project: ProjectFacts, folders: dict[PhaseMentions, PhaseFolder]) -> dict[PhaseMentions, list[PlanRow]]:
    """Each phase's plan rows. A row goes by its id, even where it was pasted under another phase."""
    entries = [facts.entry for facts in project.phases]
    owners = _RowOwners(entries)
    rows: dict[PhaseMentions, list[PlanRow]] = defaultdict(list)
    for entry in entries:
        own_files = folders[entry].files if entry in folders else []
        misplaced = []
        for row in (row for mention in entry.mentions for row in mention.rows):
            if owner := owners.of_listed(row, entry, own_files):
                rows[owner].append(row)
                if owner is not entry:
                    misplaced.append((row, owner))
        if misplaced and not project.milestones.is_shipped(entry.milestone):
            _report_misplaced(project, entry, *misplaced[0])
    for milestone, row in project.roadmap.stray_rows:
        if owner := owners.of_stray(row, milestone):
            rows[owner].append(row)
    return rows


class _RowOwners:
    """Finds the phase that a plan row belongs to, or None where the row only looks like a plan."""

    def __init__(self, entries: list[PhaseMentions]) -> None:
        self._by_place = {(entry.milestone, entry.number): entry for entry in entries}
        self._by_id = {entry.id: entry for entry in entries}

    def of_listed(self, row: PlanRow, under: PhaseMentions, own_files: list[str]) -> PhaseMentions | None:
        """The owner of a row that is listed `under` a phase, whose folder has `own_files`."""
        named = self._named_by(row, under.milestone)
        if named is under or not row.name or any(name.startswith(row.name) for name in own_files):
            return under
        if named and (row.certain or re.search(r"-0\d", row.name)):
            return named
        if row.certain or re.fullmatch(r"[\d.]{1,5}-0\d\w?", row.name):
            return under
        return None

    def of_stray(self, row: PlanRow, milestone: str | None) -> PhaseMentions | None:
        """The owner of a row that lies outside every phase."""
        is_surely_a_plan = row.name[0].isdecimal() and re.search(r"-0\d|PLAN", row.name)
        return self._named_by(row, milestone) if is_surely_a_plan else None

    def _named_by(self, row: PlanRow, milestone: str | None) -> PhaseMentions | None:
        for number, rest in plan_readings(row.name):
            entry = self._by_place.get((milestone, number)) or self._by_id.get(number)
            if entry and rest[:1].isdecimal():
                return entry
        return None


def _report_misplaced(project: ProjectFacts, under: PhaseMentions, row: PlanRow, owner: PhaseMentions) -> None:
    message = f"Plans of phase {owner.id} {owner.title} are listed under phase {under.id} {under.title}"
    fix = "Move or remove these rows."
    project.problems.append(Problem(file=project.path, line=row.line, message=message, fix=fix, phase=under.id))


def _report_unclaimed(project: ProjectFacts, base: str) -> None:
    for folder in project.unclaimed:
        plan = next((name for name in folder.files if name.upper().endswith("PLAN.MD")), None)
        numbers = [number for number, _ in readings(folder.name) if "-" not in number]
        if plan and not folder.archive and not any(map(project.was_shipped, numbers)):
            message = f"The plans in {folder.name} belong to no phase of the roadmap"
            fix = "Add the phase, or rename or remove the folder."
            project.problems.append(Problem(file=f"{base}/{folder.path}/{plan}", line=1, message=message, fix=fix))


def _archived(folder: PhaseFolder, milestone: str) -> ArchivedPhase:
    plans = sum(name.upper().endswith("PLAN.MD") for name in folder.files)
    summaries = sum(name.upper().endswith("SUMMARY.MD") for name in folder.files)
    number = next((number for number, _ in readings(folder.name) if "-" not in number and number[:1].isdecimal()), "")
    return ArchivedPhase(milestone=milestone, id=number, plans_done=min(plans, summaries), plans_total=plans)
