"""The tests and the gaps in a UAT file, and the checks in a verification, however they are laid out."""

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from flowboard.layouts.gsd.documents.headers import Header
from flowboard.layouts.gsd.documents.reports import (
    ReportEntry,
    headed_records,
    item_records,
    listed_records,
    section,
    table_records,
)
from flowboard.layouts.gsd.facts.outcomes import TestOutcome, result_outcome
from flowboard.patterns import verbose
from flowboard.words.boxes import box_state

UNDER_WAY = ("testing", "partial", "pending", "in_progress")
CLOSED: tuple[TestOutcome, ...] = ("passed", "set aside")
# The fields in which a verification's check may have its text. The first is the title.
CHECK_TEXTS = ("", "test", "truth", "name", "description")

_NO_TESTS = verbose(r"\W* (?: gaps | pre-?req | pre-?cond | set-?[ ]?up | before[ ]you | legend | deferred )", re.I)
_CHOICE = verbose(r"\W* (?: pass(?:ed)? | fail(?:ed)? | skip(?:ped)? | blocked | n/a ) \W*  # - [ ] Pass", re.I)


class Sheet(NamedTuple):
    """What a UAT file lists."""

    tests: list[ReportEntry]
    gaps: list[ReportEntry]

    def gaps_of(self, test: ReportEntry) -> list[ReportEntry]:
        """The gaps that give a test's number or, where it has none, its words."""
        if test.number:
            return [gap for gap in self.gaps if gap.first("test") == test.number]
        return [gap for gap in self.gaps if gap.first("truth") in (test.title, test.first("expected") or None)]

    def outcome(self, test: ReportEntry) -> TestOutcome:
        """What a test's result amounts to. A failed one has passed once all its gaps are closed."""
        outcome = recorded(test)
        own = [result_outcome(gap.first("status")) for gap in self.gaps_of(test)] if outcome == "failed" else []
        return "passed" if own and all(status in CLOSED for status in own) else outcome


def recorded(test: ReportEntry) -> TestOutcome:
    """What a test itself says: by its tick, else by its result."""
    if test.sign is not None and box_state(test.sign) == "done":
        return "passed"
    if test.sign is not None and test.written[""].startswith("~~"):
        return "set aside"
    return result_outcome(test.first("result", "status") or "pending")


def sheet_of(lines: list[str], status: str) -> Sheet:
    """The tests under headings of their own, as GSD writes them, or else the rows of a table, and the boxes."""
    listed = section(lines, "gaps")
    headed = headed_records(lines, 1)
    boxes = _boxes(lines, headed)
    tests = [record for record in headed if _has_result(record)]
    rows = [] if tests else table_records(lines)
    if not (tests or rows) or status.startswith(UNDER_WAY):
        tests += boxes
    if not (rows or status.startswith("complete")):
        tests += [record for record in headed if _lacks_result(record, boxes)]
    tests += rows
    return Sheet(sorted(tests, key=lambda test: test.line), listed_records(*listed) if listed else [])


def _has_result(record: ReportEntry) -> bool:
    return "result" in record.fields or bool(record.number and "status" in record.fields)


def _lacks_result(record: ReportEntry, boxes: list[ReportEntry]) -> bool:
    """Whether it is a test that says what to expect, and has nothing yet for what happened."""
    is_a_test = record.number and record.first("expected") and not _has_result(record)
    return bool(is_a_test) and not any(record.line < box.line <= record.end for box in boxes)


def _boxes(lines: list[str], headed: list[ReportEntry]) -> list[ReportEntry]:
    """The boxes that are tests. Those that offer Pass or Fail give their heading its result instead."""
    starts = [record.line for record in headed]
    found: list[tuple[ReportEntry, ReportEntry]] = []
    for box in (item for item in item_records(lines, 1) if item.sign is not None):
        at = bisect_right(starts, box.line)
        above = headed[at - 1] if at else ReportEntry(0, "")
        for key in [key for key, (line, _) in above.places.items() if box.line < line <= box.end]:
            del above.fields[key], above.places[key]  # It is the box's own.
        if not _CHOICE.fullmatch(box.title):
            found.append((box, above))
        elif "result" not in above.places and (recorded(box) == "passed" or "result" not in above.fields):
            above.fields["result"] = box.title if recorded(box) == "passed" else "pending"
    found = [(box, above) for box, above in found if not (_has_result(above) or _NO_TESTS.match(above.title))]
    titles = Counter(box.title for box, _ in found)
    for box, above in found:
        if above.title and (above.number or titles[box.title] > 1):
            box.title = f"{above.title}: {box.title}"
    return [box for box, _ in found]


def checks_of(header: Header, lines: list[str]) -> list[ReportEntry]:
    """A verification's open checks: in its front matter or, where that lists none, in its section for them."""
    if listed := open_records(header, "human_verification"):
        return listed
    if not (found := section(lines, "human verification|manual verification")):
        return []
    headed = [record for record in headed_records(*found) if record.number or record.fields]
    records = headed or table_records(*found, every_table=True) or item_records(*found)
    return [record for record in records if recorded(record) not in CLOSED]


def open_records(header: Header, key: str) -> list[ReportEntry]:
    """The entries of a list in the front matter that have not been closed."""
    entry = header.entry(key)
    records = listed_records(entry.text.split("\n"), entry.line) if entry else []
    return [record for record in records if recorded(record) not in CLOSED]


class CheckNames:
    """Keys for a phase's checks. A check keeps its key when it is copied from the verification to a UAT file."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._seen: Counter[str] = Counter()

    def key(self, title: str) -> str:
        """The key of the next check with this title."""
        name = "".join(filter(str.isalnum, title.casefold()))[:200]
        self._seen[name] += 1
        return f"{self._folder} {name} {self._seen[name]}"
