"""The source for a phase's VERIFICATION.md: whether it passed, its checks by hand and its gaps."""

from __future__ import annotations

import re

from flowboard.files.listing import Files
from flowboard.ids import canonical
from flowboard.items import RESULTS, ItemKind, OpenItem
from flowboard.layouts.gsd.documents.headers import read_header
from flowboard.layouts.gsd.documents.reports import ReportEntry, document_lines
from flowboard.layouts.gsd.facts.acceptance_tests import CHECK_TEXTS, CheckNames, checks_of, open_records
from flowboard.layouts.gsd.facts.outcomes import verification_outcome
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts, Verification
from flowboard.model import Evidence, Problem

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
    outcome = "unknown" if header.is_in_conflict else verification_outcome(status)
    file = f"{files.base}/{name}"
    line = header.line_of("status")
    at = Evidence(file=file, line=line, says=f"Verification says {status}", kind="report")
    if outcome == "unknown" and not header.is_in_conflict:
        said = f"says “{status[:60]}”, which is not understood" if header.written_status else "has no status"
        message = f"The verification of phase {facts.entry.id} {said}"
        fix = "Set its `status` to passed, gaps_found or human_needed."
        facts.work.problems.append(Problem(file=file, line=line, message=message, fix=fix, phase=facts.entry.id))
    items = []
    if outcome in AWAITING and not header.entry("audit_acknowledged"):
        kind: ItemKind = "gap" if outcome == "gaps_found" else "check"
        records = open_records(header, "gaps") if kind == "gap" else checks_of(header, document_lines(files, name))
        names = CheckNames(file.rpartition("/")[0] if kind == "check" else file)
        for record in records or [ReportEntry(line, AWAITING[outcome])]:
            text = _text(kind, record)
            item = OpenItem(
                kind=kind,
                phase=facts.entry.id,
                text=text,
                detail=record.first("expected" if kind == "check" else "reason"),
                file=file,
                line=record.line,
                key=names.key(text),
                dated=header.moment("verified"),
                actions=RESULTS if kind == "check" else (),
            )
            items.append(item)
    again = header.entry("re_verification")
    is_repeat = bool(again and again.text.strip().lower() not in ("false", "no", "null", ""))
    return Verification(status, outcome, at, items, header, is_repeat)


def _text(kind: ItemKind, record: ReportEntry) -> str:
    text = record.title or record.first(*CHECK_TEXTS) or next(iter(record.fields.values()), "")
    return record.unmet if kind == "gap" and text == record.first("truth") else text
