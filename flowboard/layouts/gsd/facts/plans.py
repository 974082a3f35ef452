"""A phase's plans, from its folder and its rows in the roadmap."""

from __future__ import annotations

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


def read_work(files: Files, entry: PhaseMentions, folder: PhaseFolder | None, rows: list[PlanRow]) -> PhaseFiles:
    """Join a phase's plan files, summaries and plan rows."""
    work, number = PhaseFiles(entry.id, folder), entry.number
    plans: dict[str, PlanFacts] = {}
    summaries: dict[str, str] = {}
    if folder:
        summaries = _read_folder(files, number, folder, work, plans)
        rows = [
            row._replace(name=without_slug(row.name, folder.name, number)) if folder.name in row.name else row
            for row in rows
        ]
    has_files = bool(plans)
    _add_rows(plans, rows, number, only_named=has_files or bool(summaries))
    work.needs_count = not has_files and all(row.ticked is None for plan in plans.values() for row in plan.rows)
    if list(summaries) == [_WHOLE_PHASE] and len(plans) == 1:  # A bare `03-SUMMARY.md` beside a single plan.
        summaries = {next(iter(plans)): summaries[_WHOLE_PHASE]}
    for key, name in summaries.items():
        is_a_plan_by_itself = not has_files and (key[:1].isdecimal() or (not key and not plans and len(summaries) == 1))
        if key in plans or is_a_plan_by_itself:
            plan = plans.setdefault(key, PlanFacts(key, plan_id(number, key)))
            _read_summary(files, name, plan, work)
    for plan in sorted(plans.values(), key=lambda plan: order(plan.key)):
        dropped = plan.superseded or plan.outcome == "dropped"
        dropped |= any(row.superseded for row in plan.rows) and not plan.executed
        (work.superseded if dropped else work.plans).append(plan)
    return work


def _read_summary(files: Files, name: str, plan: PlanFacts, work: PhaseFiles) -> None:
    header = work.header(files, name)
    plan.summary, plan.status = f"{files.base}/{name}", shortened(header.first("status"), _LONGEST_STATUS)
    plan.status_line = header.line_of("status") if plan.status else 1
    if not plan.status and header.own_status and summary_outcome(header.own_status[0]) == "unfinished":
        plan.status, plan.status_line = shortened(header.own_status[0], _LONGEST_STATUS), header.own_status[1]
    plan.outcome = summary_outcome(plan.status)
    if plan.outcome == "unknown":
        message = f"The summary of plan {plan.id} says “{plan.status}”, which is not understood, so it counts as done"
        fix = "Set its `status` to complete, or to partial or blocked."
        work.problems.append(
            Problem(file=plan.summary, line=plan.status_line, message=message, fix=fix, phase=work.phase)
        )


def _read_folder(
    files: Files, number: str, folder: PhaseFolder, work: PhaseFiles, plans: dict[str, PlanFacts]
) -> dict[str, str]:
    """Fill in `plans` from the plan files, and return the summaries by key."""
    found: dict[str, list[tuple[str, str, bool]]] = {"PLAN": [], "SUMMARY": []}
    for name in folder.files:
        kind, stem, renamed = file_name(name, folder, number)
        if kind in found:
            found[kind].append((stem, f"{folder.path}/{name}", renamed))
        work.documents.append(Document(kind=kind, path=f"{files.base}/{folder.path}/{name}"))
    # `02-PLAN.md` in phase 2 is the plan of the whole phase, unless its neighbours are `01-PLAN.md` and so on.
    bare = {canonical(stem) for stem, _, _ in found["PLAN"] + found["SUMMARY"] if stem.isdecimal()}
    own, whole = number, number if bare <= {number} else None
    if any(is_numbered_alone(stem, number) for stem, _, _ in found["PLAN"]):
        own, whole = "", None
    keys: dict[str, str] = {}
    for stem, path, renamed in sorted(found["PLAN"], key=lambda item: item[2]):
        key = _WHOLE_PHASE if is_number(stem, whole) else plan_key(stem, own)
        key = "1" if key == _WHOLE_PHASE and len(found["PLAN"]) == 1 else key
        if key in plans and renamed:
            continue
        if key in plans:
            key = f"{key}-{stem.rpartition('-')[2].upper()}"
        keys[stem.upper()] = key
        header = work.header(files, path)
        plans[key] = PlanFacts(key, plan_id(number, key), file=f"{files.base}/{path}", header=header)
        plans[key].superseded = renamed or header.status.startswith("superseded")
        if "gap_closure" in header.text and (flag := header.entry("gap_closure")):
            plans[key].closes_gaps = flag.values[:1] in (("true",), ("True",), ("yes",))
    summaries: dict[str, str] = {}
    for stem, path, _ in sorted(found["SUMMARY"], key=lambda item: item[0].upper() not in keys):
        if stem.upper() in keys:
            summaries[keys[stem.upper()]] = path
        elif not stem or is_number(stem, whole):
            summaries.setdefault(keys.get("", keys.get(padded(number), _WHOLE_PHASE)), path)
        else:
            summaries.setdefault(plan_key(stem, own), path)
    return {key: path for key, path in summaries.items() if ".superseded" not in path}


def _add_rows(plans: dict[str, PlanFacts], rows: list[PlanRow], number: str, *, only_named: bool) -> None:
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
