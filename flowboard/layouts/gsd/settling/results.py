"""Recording the result of a check by hand in a UAT file, as GSD's `verify-work` does."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from flowboard.items import Action
from flowboard.layouts.gsd.documents.reports import ReportEntry, ReportSection, section
from flowboard.layouts.gsd.facts.acceptance_tests import CLOSED, Sheet, recorded, sheet_of
from flowboard.layouts.gsd.settling.page import Page, quoted
from flowboard.patterns import verbose

_WORDS = {"pass": "pass", "fail": "issue", "skip": "skipped"}
# What belongs to a result, and goes when that is replaced.
_REMARKS = ("blocked_by", "blocked by", "reason")
_NO_GAPS = verbose(r"\W* (?: none | no[ ]gaps ) (?: [ ](?:yet|so[ ]far|found) )? \W* | \[\]", re.IGNORECASE)
_OF_CURRENT_TEST = verbose(r"(?: number | name | expected | awaiting ) : .* | \[ [^\]]* \]")
_NO_REASON = "It failed when it was checked by hand"
_COUNTED = {"passed": "passed", "failed": "issues", "pending": "pending", "set aside": "skipped"}


class Result(NamedTuple):
    """What became of a check. `phase` is its phase's number in file names, and `fixes` its finished gap plans."""

    action: Action
    message: str
    phase: str
    fixes: tuple[str, ...]

    @property
    def word(self) -> str:
        return _WORDS[self.action]

    @property
    def reported(self) -> str:
        return self.message or _NO_REASON

    def remarks(self) -> list[str]:
        """The fields that follow `result`."""
        if self.action == "fail":
            return [f"reported: {quoted(self.reported)}", "severity: major"]
        key = "reason" if self.action == "skip" else "note"
        return [f"{key}: {quoted(self.message)}"] if self.message else []


def tests_of(page: Page) -> Sheet:
    return sheet_of(page.lines(), page.header().written_status)


def record_all(page: Page, lines: list[int], result: Result) -> None:
    """Give a result to each test, or gap without a test, that begins on one of these lines."""
    sheet = tests_of(page)
    tests = [(place, test) for place, test in enumerate(sheet.tests, 1) if test.line in lines]
    own_gaps = [gap for _, test in tests if result.action != "fail" for gap in sheet.gaps_of(test)]
    resolved = {*lines, *(gap.line for gap in own_gaps if recorded(gap) not in CLOSED)}
    gaps = [gap for gap in sheet.gaps if gap.line in resolved]
    for entry in sorted([*gaps, *(test for _, test in tests)], key=lambda entry: -entry.line):
        if entry in gaps:
            _resolve(page, entry)
        else:
            _set_result(page, entry, result)
    if result.action == "fail":
        taken = {test.number for test in sheet.tests}
        numbers = {place: test.number or f"{place}{'b' * (str(place) in taken)}" for place, test in tests}
        _add_gaps(page, [line for place, test in tests for line in _gap(test, numbers[place], result)])


def _set_result(page: Page, test: ReportEntry, result: Result) -> None:
    if test.shape == "row":
        _set_cell(page, test, result)
        return
    is_ticked = test.sign is not None and result.action == "pass"
    key = next((key for key in ("result", "status") if key in test.places), "")
    if not key and (lines := [*([] if is_ticked else [f"result: {result.word}"]), *result.remarks()]):
        page.insert(test.end, [_indent_below(page, test) + line for line in lines])
    is_replaced = _counted_as(test) == "blocked" or (result.action == "skip" and result.message)
    outdated = [test.places[name][0] for name in _REMARKS if is_replaced and name in test.places]
    for first in sorted([*outdated, *test.places.get(key, ())[:1]], reverse=True):
        last = page.end_of(first) if page.line(first).rstrip("-+ ").endswith(("|", ">")) else first
        page.replace(first, last, [] if first in outdated else _result_lines(page.line(first), result))
    if is_ticked:
        page.replace(test.line, test.line, [re.sub(r"\[[^\]\\]{0,3}", "[x", page.line(test.line), count=1)])


def _result_lines(written: str, result: Result) -> list[str]:
    """A result with its remarks, labelled and indented as the line that it replaces."""
    label = re.match(r"(?P<indent>\s*(?:[-*] +)?)[^:：]*[:：][*_]*", written)
    assert label
    return [f"{label[0]} {result.word}", *(label["indent"] + remark for remark in result.remarks())]


def _set_cell(page: Page, test: ReportEntry, result: Result) -> None:
    """A failure's reason is in its gap."""
    remark = ": " + result.message.replace("|", "\\|") if result.message and result.action != "fail" else ""
    page.set_cell(test.line, test.cell, result.word + remark)


def _indent_below(page: Page, test: ReportEntry) -> str:
    """What goes before a field of a test: nothing under a heading, and an inner bullet under a box."""
    marker = re.match(r"(\s*)(\S+\s+)", page.line(test.line))
    return f"{marker[1]}{' ' * len(marker[2])}- " if marker and test.shape == "item" else ""


def _resolve(page: Page, gap: ReportEntry) -> None:
    if "status" in gap.places:
        first = gap.places["status"][0]
        page.replace(first, first, [re.sub(r"(?i)(status[*_]*[:：][*_]*).*", r"\1 resolved", page.line(first))])


def _gap(test: ReportEntry, number: str, result: Result) -> list[str]:
    """A test with no number is found again by its title. `tested_after` keeps earlier fixes from closing the gap."""
    truth = test.as_written("expected") if test.number else ""
    return [
        f"- gap_id: G-{result.phase}-{number}",
        f"  truth: {quoted(truth or test.title)}",
        "  status: failed",
        f"  reason: {quoted(f'User reported: {result.reported}')}",
        "  severity: major",
        f"  test: {number}",
        *([f"  tested_after: [{', '.join(result.fixes)}]"] if result.fixes else []),
        "  artifacts: []",
        "  missing: []",
    ]


def _add_gaps(page: Page, gaps: list[str]) -> None:
    if not (found := section(page.lines(), "gaps")):
        page.insert(page.last_filled(), ["", "## Gaps", "", *gaps])
        return
    last = _end_of(page, found)
    if last >= found.line and _NO_GAPS.fullmatch(page.line(last)):
        page.replace(last, last, gaps)
    else:
        page.insert(last, gaps if tests_of(page).gaps else ["", *gaps])


def add_tests(page: Page, tests: list[tuple[str, str]]) -> list[int]:
    """Add a pending test for each title and what it expects, and give their lines."""
    if not section(page.lines(), "tests"):
        page.insert(page.last_filled(), ["", "## Tests"])
    last, lines = _end_of(page, section(page.lines(), "tests")), []
    for number, (title, expected) in enumerate(tests, 1):
        lines += ["", f"### {number}. {title}", f"expected: {expected}".rstrip(), "result: [pending]"]
    page.insert(last, lines)
    return [number for number, line in enumerate(lines, last + 1) if line.startswith("### ")]


def conclude(page: Page, now: str, *, has_failed: bool) -> None:
    """Bring the counts, the current test and the status up to date. A plain checklist gets a status only at the end."""
    sheet, was = tests_of(page), page.header().written_status
    counts = Counter(map(_counted_as, sheet.tests))
    lacks_reason = any(_counted_as(test) == "skipped" and not _has_reason(test) for test in sheet.tests)
    pending = next((test for test in sheet.tests if _counted_as(test) == "pending"), None)
    _set_counts(page, {"total": len(sheet.tests)} | {name: counts[name] for name in (*_COUNTED.values(), "blocked")})
    _set_current_test(page, pending)
    status = "diagnosed" if was == "diagnosed" and not has_failed and sheet.gaps else "complete"
    if pending or counts["blocked"] or lacks_reason:
        status = "partial"
    if page.header().text or status != "partial":
        page.set_key("status", status)
        page.set_key("updated", now)


def _counted_as(test: ReportEntry) -> str:
    is_blocked = test.first("result", "status").strip("[ ").lower().startswith("blocked")
    return "blocked" if is_blocked else _COUNTED.get(recorded(test), "pending")


def _has_reason(test: ReportEntry) -> bool:
    return bool(test.first("reason") or test.first("result", "status").split()[1:] or not test.first("result"))


def _set_counts(page: Page, counts: dict[str, int]) -> None:
    found = section(page.lines(), "summary")
    for number, line in enumerate(found.lines, found.line) if found else ():
        count = re.match(r"\W*(?P<name>[A-Za-z]+)[*_]*:[*_ ]*(?P<count>\d+)", line)
        if count and count["name"].lower() in counts:
            written, new = page.line(number), counts[count["name"].lower()]
            page.replace(number, number, [f"{written[: count.start('count')]}{new}{written[count.end() :]}"])


def _set_current_test(page: Page, test: ReportEntry | None) -> None:
    lines = page.lines()
    if not (found := section(lines, "current test")):
        return
    new = ["[testing complete]"]
    if test:
        expected = test.as_written("expected") or test.title
        name = test.as_written("") or test.title
        new = [
            f"number: {test.number or 1}",
            f"name: {name}",
            "expected: |",
            f"  {expected}",
            "awaiting: user response",
        ]
    own = takewhile(lambda line: not line.startswith("#"), found.lines)
    filled = [number for number, line in enumerate(own, found.line) if line.strip("- ")]
    starts = [number for number in filled if _OF_CURRENT_TEST.fullmatch(lines[number - 1])]
    for number in reversed(starts):  # What a person has written among GSD's own lines stays.
        page.replace(number, page.end_of(number), new if number == starts[0] else [])
    if not filled:
        page.insert(found.line - 1, ["", *new])


def _end_of(page: Page, found: ReportSection | None) -> int:
    """A section's last line that holds anything, or else its heading."""
    return page.last_filled(found.line, found.line + len(found.lines) - 1) if found else page.last_filled()
