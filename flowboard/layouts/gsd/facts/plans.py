"""A phase's plans, from its folder and its rows in the roadmap."""

from collections.abc import Iterator
from typing import NamedTuple

from flowboard.files.listing import Files
from flowboard.ids import canonical, order
from flowboard.layouts.gsd.facts.outcomes import summary_outcome
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.facts.plan_names import (
    file_name,
    is_number,
    is_numbered_alone,
    padded,
    plan_id,
    plan_key,
    without_slug,
)
from flowboard.layouts.gsd.facts.project import PhaseFiles, PlanFacts
from flowboard.layouts.gsd.roadmap.records import PlanRow
from flowboard.model import Document, Problem
from flowboard.text import shortened

_WHOLE_PHASE = ""
_LONGEST_STATUS = 80


class _PlanFile(NamedTuple):
    """A plan or summary on disk. `stem` is its name without that word, and `superseded` is what its name says."""

    stem: str
    path: str
    superseded: bool


class _Numbering(NamedTuple):
    """How a folder's files are numbered: the phase number that they begin with, and the name of the whole phase."""

    prefix: str
    whole_phase: str | None


def read_work(files: Files, entry: PhaseMentions, folder: PhaseFolder | None, rows: list[PlanRow]) -> PhaseFiles:
    """Join a phase's plan files, summaries and plan rows."""
    number = entry.number
    work = PhaseFiles(entry.id, folder)
    plans: dict[str, PlanFacts] = {}
    summaries: dict[str, str] = {}
    if folder:
        plans, summaries = _read_folder(files, number, folder, work)
        rows = [_without_folder_name(row, folder, number) for row in rows]
    has_files = bool(plans)
    _add_rows(plans, rows, number, only_named=has_files or bool(summaries))
    work.needs_count = not has_files and all(row.ticked is None for plan in plans.values() for row in plan.rows)
    for key, name in _summaries_of_plans(summaries, plans, has_files).items():
        plan = plans.setdefault(key, PlanFacts(key, plan_id(number, key)))
        _read_summary(files, name, plan, work)
    for plan in sorted(plans.values(), key=lambda plan: order(plan.key)):
        if _is_dropped(plan):
            work.superseded.append(plan)
        else:
            work.plans.append(plan)
    return work


def _without_folder_name(row: PlanRow, folder: PhaseFolder, number: str) -> PlanRow:
    if folder.name not in row.name:
        return row
    return row._replace(name=without_slug(row.name, folder.name, number))


def _summaries_of_plans(summaries: dict[str, str], plans: dict[str, PlanFacts], has_files: bool) -> dict[str, str]:
    """The summaries that count, by their plan's key. Where no plan file is kept, a summary stands for its plan."""
    if list(summaries) == [_WHOLE_PHASE]:  # A bare `03-SUMMARY.md`.
        if not plans:
            return summaries
        if len(plans) == 1:
            return {next(iter(plans)): summaries[_WHOLE_PHASE]}
    return {key: name for key, name in summaries.items() if key in plans or (not has_files and key[:1].isdecimal())}


def _is_dropped(plan: PlanFacts) -> bool:
    """Whether a plan is set aside: by its file, by its summary or, unless it has been run, by its row."""
    if plan.superseded or plan.outcome == "dropped":
        return True
    return any(row.superseded for row in plan.rows) and not plan.executed


def _read_summary(files: Files, name: str, plan: PlanFacts, work: PhaseFiles) -> None:
    header = work.header(files, name)
    plan.summary = f"{files.base}/{name}"
    plan.status = shortened(header.first("status"), _LONGEST_STATUS)
    plan.status_line = header.line_of("status") if plan.status else 1
    if not plan.status and header.own_status and summary_outcome(header.own_status[0]) == "unfinished":
        status, plan.status_line = header.own_status
        plan.status = shortened(status, _LONGEST_STATUS)
    plan.outcome = summary_outcome(plan.status)
    if plan.outcome == "unknown":
        message = f"The summary of plan {plan.id} says “{plan.status}”, which is not understood, so it counts as done"
        fix = "Set its `status` to complete, or to partial or blocked."
        work.problems.append(
            Problem(file=plan.summary, line=plan.status_line, message=message, fix=fix, phase=work.phase)
        )


def _read_folder(
    files: Files, number: str, folder: PhaseFolder, work: PhaseFiles
) -> tuple[dict[str, PlanFacts], dict[str, str]]:
    """List a folder's documents in `work`, and return its plans and the paths of its summaries, both by key."""
    found: dict[str, list[_PlanFile]] = {"PLAN": [], "SUMMARY": []}
    for name in folder.files:
        kind, stem, superseded = file_name(name, folder, number)
        if kind in found:
            found[kind].append(_PlanFile(stem, f"{folder.path}/{name}", superseded))
        work.documents.append(Document(kind=kind, path=f"{files.base}/{folder.path}/{name}"))
    numbering = _numbering(found["PLAN"], found["SUMMARY"], number)
    plans: dict[str, PlanFacts] = {}
    key_by_stem: dict[str, str] = {}
    for key, plan_file in _keyed_plans(found["PLAN"], numbering):
        key_by_stem[plan_file.stem.upper()] = key
        plans[key] = _read_plan(files, plan_file, key, number, work)
    return plans, _keyed_summaries(found["SUMMARY"], key_by_stem, numbering, number)


def _numbering(plans: list[_PlanFile], summaries: list[_PlanFile], number: str) -> _Numbering:
    if any(is_numbered_alone(plan.stem, number) for plan in plans):
        return _Numbering(prefix="", whole_phase=None)
    # `02-PLAN.md` in phase 2 is the plan of the whole phase, unless its neighbours are `01-PLAN.md` and so on.
    bare_numbers = {canonical(file.stem) for file in plans + summaries if file.stem.isdecimal()}
    return _Numbering(prefix=number, whole_phase=number if bare_numbers <= {number} else None)


def _keyed_plans(plans: list[_PlanFile], numbering: _Numbering) -> Iterator[tuple[str, _PlanFile]]:
    """Each plan file with its key. A superseded file gives way to another that has the same key."""
    taken = set()
    for plan in sorted(plans, key=lambda plan: plan.superseded):
        key = _WHOLE_PHASE if is_number(plan.stem, numbering.whole_phase) else plan_key(plan.stem, numbering.prefix)
        if key == _WHOLE_PHASE and len(plans) == 1:
            key = "1"
        if key in taken:
            if plan.superseded:
                continue
            key = f"{key}-{plan.stem.rpartition('-')[2].upper()}"
        taken.add(key)
        yield key, plan


def _read_plan(files: Files, plan_file: _PlanFile, key: str, number: str, work: PhaseFiles) -> PlanFacts:
    header = work.header(files, plan_file.path)
    plan = PlanFacts(key, plan_id(number, key), file=f"{files.base}/{plan_file.path}", header=header)
    plan.superseded = plan_file.superseded or header.status.startswith("superseded")
    if "gap_closure" in header.text and (flag := header.entry("gap_closure")):
        plan.closes_gaps = flag.values[:1] in (("true",), ("True",), ("yes",))
    return plan


def _keyed_summaries(
    summaries: list[_PlanFile], key_by_stem: dict[str, str], numbering: _Numbering, number: str
) -> dict[str, str]:
    """The path of each plan's summary. One that is named exactly like its plan's file wins."""
    paths: dict[str, str] = {}
    for stem, path, _ in sorted(summaries, key=lambda summary: summary.stem.upper() not in key_by_stem):
        if stem.upper() in key_by_stem:
            paths[key_by_stem[stem.upper()]] = path
        elif not stem or is_number(stem, numbering.whole_phase):
            key = key_by_stem.get("", key_by_stem.get(padded(number), _WHOLE_PHASE))
            paths.setdefault(key, path)
        else:
            paths.setdefault(plan_key(stem, numbering.prefix), path)
    return {key: path for key, path in paths.items() if ".superseded" not in path}


def _add_rows(plans: dict[str, PlanFacts], rows: list[PlanRow], number: str, *, only_named: bool) -> None:
    """Give each plan its rows in the roadmap, adding the plans that have no file. Rows with no id go by position."""
    if all(row.placeholder for row in rows):  # Beside real rows, `01-02: TBD` is a plan still to be written.
        return
    by_file = {plan.file.rpartition("/")[2][:-3].upper(): key for key, plan in plans.items() if plan.file}
    named = [(by_file.get(row.name.upper()) or plan_key(row.name, number) or "1", row) for row in rows if row.name]
    if not named and not only_named:
        named = [(str(position), row) for position, row in enumerate(rows, 1)]
    for key, row in named:
        if key not in plans:
            plans[key] = PlanFacts(key, plan_id(number, key))
        plans[key].rows.append(row)
