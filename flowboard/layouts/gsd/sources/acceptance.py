"""The source for a phase's UAT.md: the acceptance tests that are pending, or failed and not yet closed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from flowboard.files.listing import Files
from flowboard.items import RESULTS, OpenItem
from flowboard.layouts.gsd.documents.headers import read_header
from flowboard.layouts.gsd.documents.reports import ReportEntry, cut_short, document_lines
from flowboard.layouts.gsd.facts.acceptance_tests import UNDER_WAY, CheckNames, recorded, sheet_of
from flowboard.layouts.gsd.facts.outcomes import result_outcome
from flowboard.layouts.gsd.facts.phase_folders import readings
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.model import Problem
from flowboard.patterns import verbose
from flowboard.text import likeness

_UNFINISHED = "The acceptance test is not finished"
# Statuses by which a person closes a whole session, whatever its tests still say. `complete` only means answered.
_SIGNED_OFF = ("resolved", "passed", "approved", "accepted", "closed", "fixed", "verified", "superseded", "skipped")
_SESSION = verbose(
    r"(?:^|-) uat (?: - (?! .* (?:plan|summary|verification|research|context|review) \.md$ ) .* )? \.md$", re.I
)
_FAILED = ("fail", "issues", "gaps", "rejected")


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Give each phase the open tests of its own UAT files, and the verification's checks that none of them has."""
    _report_unclaimed(files, project)
    for facts in project.phases:
        work = facts.work
        check_names = CheckNames(f"{files.base}/{work.folder.path}" if work.folder else "")
        sessions = [_Session(files, name, facts, check_names) for name in _sessions_of(facts)]
        for session in sessions:
            work.tests += [item for item, gaps in session.open if not _has_later_work(item, gaps, session, sessions)]
        if not any(item.kind == "gap" for item in work.tests):
            project.debug_sessions |= {name: facts.entry.id for session in sessions for name in session.diagnoses()}
        work.accepted = bool(sessions) and all(session.is_over for session in sessions) and not work.tests
        if work.verification and work.outcome == "human_needed" and not any(map(_stands_for_checks, sessions)):
            tried = {key for session in sessions for key in session.keys}
            work.unchecked = [item for item in work.verification.items if item.key not in tried]


def _sessions_of(facts: PhaseFacts) -> list[str]:
    folder = facts.work.folder
    return [f"{folder.path}/{name}" for name in folder.files if _is_session(name)] if folder else []


def _is_session(name: str) -> bool:
    """Whether a file has UAT as a word of its name, as `03-UAT-mobile.md` has, and is no other kind of document."""
    return "uat" in name.lower() and bool(_SESSION.search(name)) and "/" not in name


def _report_unclaimed(files: Files, project: ProjectFacts) -> None:
    """The reports that say that they are open, in folders of which no card would tell."""
    for folder in project.unclaimed:
        if folder.archive or any(
            project.was_shipped(number) for number, _ in readings(folder.name) if "-" not in number
        ):
            continue
        for name in (name for name in folder.files if _is_session(name) or name.lower().endswith("verification.md")):
            status = read_header(files, f"{folder.path}/{name}").written_status
            if status.startswith((*UNDER_WAY, *_FAILED, "human", "diagnosed")):
                message, fix = f"It says {status[:40]}, and belongs to no phase of the roadmap", "Add the phase."
                project.problems.append(
                    Problem(file=f"{files.base}/{folder.path}/{name}", line=1, message=message, fix=fix)
                )


class _Session:
    """One UAT file. `open` are the tests that it leaves open by itself, each with its gaps."""

    def __init__(self, files: Files, name: str, facts: PhaseFacts, names: CheckNames) -> None:
        self.facts, self.header = facts, facts.work.header(files, name)
        self._file, self._names = f"{files.base}/{name}", names
        status, source = self.header.written_status, self.header.entry("source")
        self.source = source.text.upper() if source else ""
        self.when = self.header.moment("updated", "started")
        lines = document_lines(files, name)
        self._sheet = sheet_of(lines, status)
        facts.work.problems += (unread := cut_short(files, name, facts.entry.id))
        facts.work.has_unread_test |= bool(unread) or self.header.is_in_conflict
        self.keys = [names.key(test.title) for test in self._sheet.tests]
        is_signed_off = status.startswith(_SIGNED_OFF) or bool(self.header.entry("audit_acknowledged"))
        self.open = [] if is_signed_off else [*self._open_tests(), *self._gaps_without_test()]
        self.is_over = is_signed_off or bool(self._sheet.tests) or not status.startswith(UNDER_WAY)
        if is_signed_off or self._sheet.tests or self.open:
            return
        self.open = list(self._by_status_alone(status))
        has_prose = any(line.strip("- ") and line[0] != "#" for line in lines[self.header.text.count("\n") + 1 :])
        is_empty = not (any(lines) or self.header.problems)
        if (has_prose or is_empty) and not (self.open or self._sheet.gaps or status.startswith("complete")):
            self.is_over = False
            self._report(1, "No test can be read in it", "Give each test a `result:` or a box, or set its `status`.")

    def has_tried(self, item: OpenItem) -> bool:
        """Whether it has a test like this one, or does not list its tests."""
        return not self._sheet.tests or any(likeness(test.title, item.text) > 0.6 for test in self._sheet.tests)

    def diagnoses(self) -> list[str]:
        """The names of the debug sessions that its gaps give."""
        return [name for gap in self._sheet.gaps for name in re.findall(r"([^/]+)\.md", gap.first("debug_session"))]

    def _open_tests(self) -> Iterator[tuple[OpenItem, list[ReportEntry]]]:
        for test, key in zip(self._sheet.tests, self.keys, strict=True):
            outcome = self._sheet.outcome(test)
            if outcome == "pending":
                yield self._check(test, key), []
            elif outcome == "failed":
                gaps = self._sheet.gaps_of(test)
                yield self._gap(test, key, gaps), gaps
            elif outcome == "unknown":
                message = f"The result “{test.first('result', 'status')[:60]}” of this test is not understood"
                self._report(test.line, message, "Write pass, issue, skipped or [pending].")

    def _gaps_without_test(self) -> Iterator[tuple[OpenItem, list[ReportEntry]]]:
        """The open gaps that no failed test stands for. A test and its gap are one item."""
        failed = [test for test in self._sheet.tests if recorded(test) == "failed"]
        theirs = {gap.line for test in failed for gap in self._sheet.gaps_of(test)}
        numbers = {test.number for test in self._sheet.tests if test.number}
        passed = {test.number for test in self._sheet.tests if recorded(test) == "passed"}
        for gap in self._sheet.gaps:
            number, key = gap.first("test"), self._names.key(gap.title or gap.unmet)
            has_its_test = gap.line in theirs or (failed and number not in numbers)
            if not has_its_test and result_outcome(gap.first("status")) == "failed":
                hint = f"test {number}, which found it, has passed" if number and number in passed else ""
                yield replace(self._gap(gap, key, []), hint=hint), [gap]

    def _by_status_alone(self, status: str) -> Iterator[tuple[OpenItem, list[ReportEntry]]]:
        """What a file that lists no test leaves open: the session as a whole, if its status says so."""
        line = self.header.line_of("status")
        if status.startswith(_FAILED):
            yield self._gap(ReportEntry(line, "The acceptance test failed"), self._names.key(_UNFINISHED), []), []
        elif status.startswith(UNDER_WAY):
            yield self._check(ReportEntry(line, _UNFINISHED), self._names.key(_UNFINISHED)), []

    def _report(self, line: int, message: str, fix: str) -> None:
        work = self.facts.work
        work.has_unread_test = True
        work.problems.append(Problem(file=self._file, line=line, message=message, fix=fix, phase=self.facts.entry.id))

    def _check(self, test: ReportEntry, key: str) -> OpenItem:
        return OpenItem(
            kind="check",
            phase=self.facts.entry.id,
            text=(test.title or test.first("expected")) + _obstacle(test),
            detail=test.first("expected"),
            file=self._file,
            line=test.line,
            key=key,
            dated=self.header.moment("started"),
            actions=RESULTS,
        )

    def _gap(self, record: ReportEntry, key: str, gaps: list[ReportEntry]) -> OpenItem:
        """A failed test or a gap. A test that has no room for the reason has it in its gap."""
        reasons = (entry.first("reported", "reason") for entry in (record, *gaps))
        return OpenItem(
            kind="gap",
            phase=self.facts.entry.id,
            text=record.title or record.unmet or record.first("expected"),
            detail=next(filter(None, reasons), "").removeprefix("User reported: "),
            file=self._file,
            line=record.line,
            key=key,
            actions=("pass", "skip"),
        )


def _obstacle(test: ReportEntry) -> str:
    """` (blocked by server: it is not deployed)`, or nothing for a test that is merely pending."""
    if not (blocked := re.match(r"\W*blocked\b\W*(?P<why>.*?)[\])]?$", test.first("result", "status"), re.IGNORECASE)):
        return ""
    said = "blocked"
    if by := test.first("blocked_by", "blocked by"):
        said += f" by {by}"
    if why := test.first("reason") or blocked["why"]:
        said += f": {why}"
    return f" ({said})"


def _stands_for_checks(session: _Session) -> bool:
    """Whether it stands for the verification's checks, under whatever titles. One that ended before it cannot."""
    work = session.facts.work
    verified = work.verification.header.moment("verified") if work.verification else ""
    is_earlier = session.when and session.when[:10] < verified[:10]
    is_under_way = any(item.kind == "check" for item, _ in session.open)
    return is_under_way or (not is_earlier and ("VERIFICATION" in session.source or work.accepted))


def _has_later_work(item: OpenItem, gaps: list[ReportEntry], session: _Session, sessions: list[_Session]) -> bool:
    """Whether a failure was dealt with: by fixes that were not tested, a later session, or a later verification."""
    if item.kind == "check":
        return False
    work = session.facts.work
    tested = session.source if "SUMMARY" in session.source else ""
    tested += " ".join(gap.first("tested_after").upper() for gap in gaps)
    fixes = [plan for plan in work.plans if plan.closes_gaps and plan.id.upper() not in tested]
    if fixes:
        return all(plan.done for plan in fixes)
    later = [other.when for other in sessions if _is_retest(other, session) and other.has_tried(item)]
    if work.verification and work.outcome == "passed" and work.verification.is_repeat:
        later.append(work.verification.header.moment("verified"))
    return bool(session.when) and any(moment > session.when for moment in later)


def _is_retest(other: _Session, session: _Session) -> bool:
    """Whether another session tried the tests again. One that only repeats a verification's checks did not."""
    return other is not session and other.is_over and "VERIFICATION" not in other.source
