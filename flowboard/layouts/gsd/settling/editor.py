"""Settling what waits for a person in GSD's documents. The roadmap and the verifications are never written."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC
from itertools import chain, count, takewhile

from flowboard.edit.editor import Editor, Occasion, Ways
from flowboard.edit.outcomes import Outcome
from flowboard.files.listing import Files, path_of
from flowboard.items import Action, OpenItem
from flowboard.layouts.gsd.facts.acceptance_tests import CHECK_TEXTS, checks_of
from flowboard.layouts.gsd.settling import closing, results
from flowboard.layouts.gsd.settling.page import Page
from flowboard.model import Board

_NEW_SESSION = """---
status: testing
phase: {folder}
source: [{source}]
started: {now}
updated: {now}
---

## Current Test

## Tests

## Summary

total: 0
passed: 0
issues: 0
pending: 0
skipped: 0
blocked: 0

## Gaps
"""


class ItemEditor(Editor):
    """It needs no roadmap, so that items can be closed between two milestones too."""

    def __init__(self, board: Board, files: Files, occasion: Occasion) -> None:
        super().__init__(board)
        self._files, self._occasion = files, occasion
        self._warnings: list[str] = []

    def settle(self, items: Sequence[OpenItem], action: Action, message: str) -> Ways:
        settlement = _Settlement(self.board, self._files, self._occasion)
        if action == "close":
            settlement.close(items)
        else:
            settlement.record(items, action, message)
        self._warnings = list(settlement.warnings(items, action, message))
        return [tuple(change for page in settlement.pages.values() for change in page.changes())]

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        return self._warnings


class _Settlement:
    """The documents of one write, by the paths that they had. Each is changed from the bottom up."""

    def __init__(self, board: Board, files: Files, occasion: Occasion) -> None:
        self._board, self._files = board, files
        self._today, self._now = occasion.today.isoformat(), f"{occasion.now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        self._taken = {path_of(files, name).lower() for name in files.names()}
        self.pages: dict[str, Page] = {}

    def close(self, items: Sequence[OpenItem]) -> None:
        for item in sorted(items, key=lambda item: -item.line):
            if item.kind == "todo":
                self._page(item.file).path = self._free(closing.complete_todo(self._page(item.file), self._today))
            elif item.kind == "debug":
                self._page(item.file).path = self._free(closing.resolve_debug_session(self._page(item.file), self._now))
            elif item.kind == "deferred":
                closing.resolve_deferred(self._page(item.file), item)
            elif item.kind == "concern":
                closing.remove_concern(self._page(item.file), item)
            elif item.file.lower().endswith("summary.md"):
                self._page(item.file).set_key("status", "complete")
            else:
                self.pages[item.file] = closing.quick_summary(item, self._today)
        for todo in (item for item in items if item.kind == "todo"):
            if self._board.position:
                closing.unlist_todo(self._page(self._board.position.file), todo)

    def record(self, items: Sequence[OpenItem], action: Action, message: str) -> None:
        for file in dict.fromkeys(item.file for item in items):
            own = [item for item in items if item.file == file]
            page, lines = self._tests_for(file, own)
            plans = next(phase.plans for phase in self._board.phases if phase.id == own[0].phase)
            fixes = tuple(plan.id for plan in plans if plan.closes_gaps and plan.done)
            results.record_all(page, lines, results.Result(action, message, _number_in(file), fixes))
            results.conclude(page, self._now, has_failed=action == "fail")

    def warnings(self, items: Sequence[OpenItem], action: Action, message: str) -> Iterator[str]:
        """Where GSD will not see things as the person does."""
        if action == "skip" and not message:
            yield "GSD takes a test that is skipped without a reason for unfinished. Give one with -m."
        for file in dict.fromkeys(item.file for item in items if item.kind == "deferred"):
            if closing.hides_others_from_gsd(self._page(file)):
                yield (
                    f"GSD takes the items under one heading of {file} for one, so its audit no longer lists the "
                    "others there. They stay in this inbox."
                )

    def _tests_for(self, file: str, items: list[OpenItem]) -> tuple[Page, list[int]]:
        """The UAT file that takes these checks' results, and their lines in it. Those that it lacks are added."""
        if file.lower().endswith("verification.md"):
            return self._session_for(file, items)
        page = self._page(file)
        sheet = results.tests_of(page)
        if sheet.tests or any(gap.line == items[0].line for gap in sheet.gaps):
            return page, [item.line for item in items]
        return page, results.add_tests(page, [("The acceptance test as a whole", "")])

    def _session_for(self, verification: str, items: list[OpenItem]) -> tuple[Page, list[int]]:
        """A new UAT file with all of a verification's open checks, as GSD's `execute-phase` writes it."""
        report = Page.opened(self._files, verification)
        written = {check.line: check for check in checks_of(report.header(), report.lines())}
        checks = [item for phase in self._board.phases for item in phase.open_items if item.file == verification]
        tests = []
        for item in checks:
            check = written.get(item.line)
            title = check.as_written(*CHECK_TEXTS) if check else ""
            tests.append((title or item.text, check.as_written("expected") if check else ""))
        folder, _, name = verification.rpartition("/")
        text = _NEW_SESSION.format(folder=folder.rpartition("/")[2], source=name, now=self._now)
        start = f"{folder}/{_number_in(verification)}"
        page = self.pages[verification] = Page.begun(self._free(f"{start}-UAT.md", f"{start}-HUMAN-UAT.md"), text)
        lines = results.add_tests(page, tests)
        return page, [line for item, line in zip(checks, lines, strict=True) if item in items]

    def _free(self, *paths: str) -> str:
        """The first of these that no file has, or else the first with a number."""
        numbered = (f"{paths[0][: -len('.md')]}-{number}.md" for number in count(2))
        free = next(path for path in chain(paths, numbered) if path.lower() not in self._taken)
        self._taken.add(free.lower())
        return free

    def _page(self, path: str) -> Page:
        if path not in self.pages:
            self.pages[path] = Page.opened(self._files, path)
        return self.pages[path]


def _number_in(file: str) -> str:
    """How the files of a report's folder begin: `03`, `02.1` or `ABC-07`."""
    *_, folder, name = file.split("/")
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(folder.split("-")[:2], name.split("-"), strict=False))
    shared = re.match(r".*\d[^-]*", "-".join(part for part, _ in pairs))
    return shared[0] if shared else folder.partition("-")[0]
