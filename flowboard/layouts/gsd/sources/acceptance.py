"""The source for a phase's UAT.md: the acceptance tests that are pending, or failed and not yet closed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.files.listing import Files
from flowboard.items import OpenItem
from flowboard.layouts.gsd.documents.headers import Header
from flowboard.layouts.gsd.documents.reports import (
    ReportEntry,
    document_lines,
    headed_records,
    listed_records,
    section,
    table_records,
)
from flowboard.layouts.gsd.facts.outcomes import TestOutcome, result_outcome
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.model import Problem

# Statuses by which a person closes a whole session, whatever its tests still say. `complete` only means answered.
_SIGNED_OFF = ("resolved", "passed", "approved", "accepted", "closed", "fixed", "verified", "superseded", "skipped")
_UNDER_WAY = ("testing", "partial", "pending", "in_progress")
_FAILED = ("fail", "issues", "gaps", "rejected")


class _Session(NamedTuple):
    """One UAT file, with the tests that it leaves open by itself."""

    header: Header
    items: list[OpenItem]
    is_over: bool


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Give each phase the open tests of its own UAT files."""
    for facts in project.phases:
        sessions = [_session(files, name, facts) for name in facts.work.reports("UAT")]
        for session in sessions:
            is_fixed = _has_later_work(session, sessions, facts)
            facts.work.tests += [item for item in session.items if item.kind == "check" or not is_fixed]
        is_over = all(session.is_over for session in sessions)
        facts.work.accepted = bool(sessions) and is_over and not facts.work.tests


def _session(files: Files, name: str, facts: PhaseFacts) -> _Session:
    header = facts.work.header(files, name)
    status = header.written_status
    if status.startswith(_SIGNED_OFF) or header.entry("audit_acknowledged"):
        return _Session(header, [], is_over=True)
    file = f"{files.base}/{name}"
    lines = document_lines(files, name)
    tests = _tests(lines)
    listed = section(lines, "gaps")
    gaps = listed_records(*listed) if listed else []
    items = []
    for test in tests:
        outcome = _outcome(test, gaps)
        if outcome in ("pending", "failed"):
            items.append(_item(test, outcome, facts, file))
        elif outcome == "unknown":
            _report_unread(test, facts, file)
    items += [_item(gap, "failed", facts, file) for gap in _gaps_without_test(gaps, tests)]
    if not tests and not items:
        items = _by_status_alone(header, facts, file)
    return _Session(header, items, is_over=not status.startswith(_UNDER_WAY) or bool(tests))


def _report_unread(test: ReportEntry, facts: PhaseFacts, file: str) -> None:
    facts.work.has_unread_test = True
    message = f"The result “{test.first('result')[:60]}” of this test is not understood"
    fix = "Write pass, issue, skipped or [pending]."
    facts.work.problems.append(Problem(file=file, line=test.line, message=message, fix=fix, phase=facts.entry.id))


def _gaps_without_test(gaps: list[ReportEntry], tests: list[ReportEntry]) -> Iterator[ReportEntry]:
    """The open gaps that no failed test stands for. A test and its gap are one item."""
    failed = {test.number for test in tests if _outcome(test, []) == "failed"}
    for gap in gaps:
        number = gap.first("test")
        has_its_test = number in failed if number else bool(failed)
        if not has_its_test and result_outcome(gap.first("status")) == "failed":
            yield gap


def _by_status_alone(header: Header, facts: PhaseFacts, file: str) -> list[OpenItem]:
    """What a file that lists no test leaves open: the session as a whole, if its status says so."""
    line = header.line_of("status")
    if header.written_status.startswith(_FAILED):
        return [_item(ReportEntry(line, "The acceptance test failed", {}), "failed", facts, file)]
    if header.written_status.startswith(_UNDER_WAY):
        return [_item(ReportEntry(line, "The acceptance test is not finished", {}), "pending", facts, file)]
    return []


def _tests(lines: list[str]) -> list[ReportEntry]:
    """The tests under headings of their own, as GSD writes them, or else the rows of a table of results."""
    headed = [
        record._replace(fields=record.fields | {"result": record.first("result", "status")})
        for record in headed_records(lines, 1)
        if "result" in record.fields or (record.number and "status" in record.fields)
    ]
    return headed or [row for row in table_records(lines) if row.first("result")]


def _outcome(test: ReportEntry, gaps: list[ReportEntry]) -> TestOutcome:
    """What a test's result amounts to. A failed one has passed once all its gaps are closed."""
    outcome = result_outcome(test.first("result") or "pending")
    own = [result_outcome(gap.first("status")) for gap in gaps if test.number and gap.first("test") == test.number]
    is_closed = outcome == "failed" and own and all(status in ("passed", "set aside") for status in own)
    return "passed" if is_closed else outcome


def _item(record: ReportEntry, outcome: TestOutcome, facts: PhaseFacts, file: str) -> OpenItem:
    is_check = outcome == "pending"
    return OpenItem(
        kind="check" if is_check else "gap",
        phase=facts.entry.id,
        text=(record.title or record.unmet or record.first("expected")) + (_obstacle(record) if is_check else ""),
        detail=record.first("expected") if is_check else record.first("reported", "reason"),
        file=file,
        line=record.line,
    )


def _obstacle(test: ReportEntry) -> str:
    """` (blocked by server: it is not deployed)`, or nothing for a test that is merely pending."""
    if not (blocked := re.match(r"\W*blocked\b\W*(?P<why>.*?)[\])]?$", test.first("result"), re.IGNORECASE)):
        return ""
    said = "blocked"
    if by := test.first("blocked_by", "blocked by"):
        said += f" by {by}"
    if why := test.first("reason") or blocked["why"]:
        said += f": {why}"
    return f" ({said})"


def _has_later_work(session: _Session, sessions: list[_Session], facts: PhaseFacts) -> bool:
    """Whether its failures were dealt with: by fixes that it did not test, a later session, or a later verification."""
    source = session.header.entry("source")
    tested = source.text.upper() if source and "SUMMARY" in source.text.upper() else ""
    fixes = [plan for plan in facts.work.plans if plan.closes_gaps and plan.id.upper() not in tested]
    if fixes:
        return all(plan.done for plan in fixes)
    when = _moment(session.header, "updated", "started")
    report = facts.work.verification
    later = [_moment(other.header, "updated", "started") for other in sessions if _is_retest(other, session)]
    if report and report.outcome == "passed" and report.is_repeat:
        later.append(_moment(report.header, "verified"))
    return bool(when) and any(moment > when for moment in later)


def _is_retest(other: _Session, session: _Session) -> bool:
    """Whether another session tried the tests again. One that only repeats a verification's checks did not."""
    source = other.header.entry("source")
    return other is not session and other.is_over and not (source and "VERIFICATION" in source.text.upper())


def _moment(header: Header, *keys: str) -> str:
    """The first of these timestamps, in a form that sorts."""
    entries = filter(None, map(header.entry, keys))
    found = next(filter(None, (re.search(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d)?", entry.text) for entry in entries)), None)
    return found[0].replace(" ", "T") if found else ""
