"""The source for a phase's VERIFICATION.md: whether it passed, its checks by hand and its gaps."""

from __future__ import annotations

import re

from flowboard.files.listing import Files
from flowboard.ids import canonical
from flowboard.items import ItemKind, OpenItem
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.documents.reports import ReportEntry, document_lines, headed_records, listed_records, section
from flowboard.layouts.gsd.facts.outcomes import result_outcome, verification_outcome
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts, Verification
from flowboard.model import Evidence, Problem

_CLOSED = ("passed", "set aside")
AWAITING = {"human_needed": "waiting for a human check", "gaps_found": "verification found gaps"}


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Give each phase its own verification, and tell it whether one is to be expected."""
    for facts in project.phases:
        if own := [name for name in facts.work.reports("VERIFICATION") if not _is_of_another(files, name, facts)]:
            facts.work.verification = _verification(files, min(reversed(own), key=_rank), facts)
    verifies_phases = project.verifier and bool(names)
    has_moved_on = False
    for facts in reversed(project.phases):
        facts.expects_verification = verifies_phases and not has_moved_on and not facts.work.verification
        has_moved_on |= facts.work.has_summaries or bool(facts.work.verification)


def _rank(path: str) -> tuple[int, bool]:
    """A sort key for a phase's reports: its own before a single plan's, which has more numbers, and a repeat first."""
    name = path[path.rindex("/") :].upper()
    return len(re.findall(r"[-/](?:\d|GAP)", name)), not re.search(r"[-/](?:RE|FINAL)-VERIFICATION", name)


def _is_of_another(files: Files, path: str, facts: PhaseFacts) -> bool:
    """Whether a report with no number in its name says inside that it is another phase's."""
    entry = None if path.rpartition("/")[2][0].isdecimal() else read_header(files, path).entry("phase")
    named = re.match(r"\W*(\d+(?:\.\d+)*)", entry.text) if entry else None
    if not (entry and named and facts.entry.number.replace(".", "").isdecimal()):
        return False
    if is_foreign := canonical(named[1]) != facts.entry.number:
        message = f"This report is about phase {canonical(named[1])}, so it does not count for phase {facts.entry.id}"
        fix = "Move it to its own phase's folder, or correct its `phase`."
        facts.work.problems.append(
            Problem(file=f"{files.base}/{path}", line=entry.line, message=message, fix=fix, phase=facts.entry.id)
        )
    return is_foreign


def _verification(files: Files, name: str, facts: PhaseFacts) -> Verification:
    header = facts.work.header(files, name)
    status = header.written_status or "unknown"
    outcome = verification_outcome(status)
    file = f"{files.base}/{name}"
    line = header.line_of("status")
    at = Evidence(file=file, line=line, says=f"Verification says {status}", kind="report")
    if outcome == "unknown":
        said = f"says “{status[:60]}”, which is not understood" if header.written_status else "has no status"
        message = f"The verification of phase {facts.entry.id} {said}"
        fix = "Set its `status` to passed, gaps_found or human_needed."
        facts.work.problems.append(Problem(file=file, line=line, message=message, fix=fix, phase=facts.entry.id))
    items = []
    if outcome in AWAITING and not header.entry("audit_acknowledged"):
        kind: ItemKind = "gap" if outcome == "gaps_found" else "check"
        records = _gaps(header) if kind == "gap" else _checks(files, name, header)
        items = [_item(kind, record, facts, file) for record in records or [ReportEntry(line, AWAITING[outcome], {})]]
    again = header.entry("re_verification")
    is_repeat = bool(again and again.text.strip().lower() not in ("false", "no", "null", ""))
    return Verification(status, outcome, at, items, header, is_repeat)


def _listed(header: Header, key: str) -> list[ReportEntry]:
    entry = header.entry(key)
    records = listed_records(entry.text.split("\n"), entry.line) if entry else []
    return [record for record in records if result_outcome(record.first("result", "status")) not in _CLOSED]


def _gaps(header: Header) -> list[ReportEntry]:
    return _listed(header, "gaps")


def _checks(files: Files, name: str, header: Header) -> list[ReportEntry]:
    """The checks in the front matter or, where it lists none, in the report's section for them."""
    if header.entry("human_verification") and (listed := _listed(header, "human_verification")):
        return listed
    found = section(document_lines(files, name), "human verification|manual verification")
    return [record for record in headed_records(*found) if record.number or record.fields] if found else []


def _item(kind: ItemKind, record: ReportEntry, facts: PhaseFacts, file: str) -> OpenItem:
    text = (
        record.title or record.first("test", "truth", "name", "description") or next(iter(record.fields.values()), "")
    )
    if kind == "gap" and text == record.first("truth"):
        text = record.unmet
    detail = record.first("expected") if kind == "check" else record.first("reason")
    return OpenItem(kind=kind, phase=facts.entry.id, text=text, detail=detail, file=file, line=record.line)
