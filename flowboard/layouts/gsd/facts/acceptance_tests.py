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

_NO_TESTS = verbose(
    r"""\W* (?: gaps | summary | notes | issues | legend | deferred | current[ ]test
    | pre-?req | pre-?cond | set-?[ ]?up\W*$ | before[ ]you )
    """,
    re.IGNORECASE,
)
_CHOICE = verbose(r"\W* (?: pass(?:ed)? | fail(?:ed)? | skip(?:ped)? | blocked | n/a ) \W*  # - [ ] Pass", re.I)


class Sheet(NamedTuple):
    """What a UAT file lists."""

    tests: list[ReportEntry]
    gaps: list[ReportEntry]

    def gaps_of(self, test: ReportEntry) -> list[ReportEntry]:
        """The gaps that give a test's number or, where it has none, its words."""
        if test.number:
            return [gap for gap in self.gaps if gap.first("test") == test.number]
        by_title = [gap for gap in self.gaps if gap.first("truth") == test.title]
        return by_title or [gap for gap in self.gaps if gap.first("truth") == (test.first("expected") or None)]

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
    """The tests under headings of their own, as GSD writes them, the rows of tables, and the boxes."""
    headed, aside = headed_records(lines, 1), _lines_of_no_tests(lines)
    boxes = [box for box in _boxes(lines, headed) if box.line not in aside]
    tests = [record for record in headed if _has_result(record)]
    rows = _rows(lines, tests, aside)
    if not status.startswith("complete") and (tests or not rows):
        unanswered = (record for record in headed if record.number and record.line not in aside)
        tests += [record for record in unanswered if _lacks_result(record, lines, tests[:1], boxes, status)]
    numbers = Counter(test.number for test in tests)
    for test in (test for test in tests if numbers[test.number] > 1):
        test.number = ""  # Where the numbering starts again, a gap's number names no one test.
    listed = section(lines, "gaps")
    return Sheet(sorted([*tests, *rows, *boxes], key=lambda test: test.line), listed_records(*listed) if listed else [])


def _lines_of_no_tests(lines: list[str]) -> set[int]:
    """The lines in sections such as Summary and Prerequisites."""
    found, within = set(), 0
    for number, line in enumerate(lines, 1):
        level = _level(line)
        if level and (not within or level <= within):
            within = level if level > 1 and _NO_TESTS.match(line) else 0
        if within:
            found.add(number)
    return found


def _level(line: str) -> int:
    return len(line) - len(line.lstrip("#"))


def _rows(lines: list[str], headed: list[ReportEntry], aside: set[int]) -> list[ReportEntry]:
    """The rows with a result. Beside tests under headings, only those that are no part or repeat of one."""
    rows = table_records(lines)
    if not (headed and rows):
        return rows
    taken = aside.union(*(range(test.line, test.end + 1) for test in headed))
    titles = {test.title.casefold() for test in headed}
    own = (row for row in rows if row.line not in taken and row.title.casefold() not in titles)
    return [row for row in own if recorded(row) != "unknown"]


def _has_result(record: ReportEntry) -> bool:
    return "result" in record.fields or bool(record.number and "status" in record.fields)


def _lacks_result(
    record: ReportEntry, lines: list[str], others: list[ReportEntry], boxes: list[ReportEntry], status: str
) -> bool:
    """Whether it says what to expect, or stands beside `others` in a session under way, and has no result."""
    level = _level(lines[record.line - 1])
    is_alike = status.startswith(UNDER_WAY) and any(level and _level(lines[it.line - 1]) == level for it in others)
    if _has_result(record) or not (is_alike or any(key.startswith("expected") for key in record.fields)):
        return False
    after = bisect_right(boxes, record.line, key=lambda box: box.line)
    return not any(box.line <= record.end for box in boxes[after : after + 1])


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
    found = [(box, above) for box, above in found if not _has_result(above)]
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
