"""The headings and `<details>` blocks that are open at a line of the roadmap, and the milestone that they name."""

import re
from typing import NamedTuple

from flowboard.layouts.gsd.roadmap.records import Field, MilestoneLine

_SHELF = re.compile(
    r"\W*(?:backlog|deferred|cancell?ed|icebox|parked|parking lot|out of scope|wish ?list)\b", re.IGNORECASE
)
_SHIPPED_LIST = re.compile(r"\W*(?:completed|shipped|archived|previous|past) (?:milestones|releases)", re.IGNORECASE)
_DETAILS = 0
_MOST_OPEN = 100


class OpenHeading(NamedTuple):
    """An open heading, or at level 0 an open `<details>`, which only its closing tag ends."""

    level: int
    line: int
    text: str = ""
    milestone: str | None = None
    shipped: bool = False


class Scopes:
    """What is open at the line being read."""

    def __init__(self) -> None:
        self._open: list[OpenHeading] = []
        self._closed_milestone: OpenHeading | None = None

    @property
    def innermost(self) -> OpenHeading:
        """The scope that was opened last."""
        return self._open[-1] if self._open else OpenHeading(1, 0)

    @property
    def milestone(self) -> str | None:
        """The milestone of the nearest scope that names one."""
        return next((scope.milestone for scope in reversed(self._open) if scope.milestone), None)

    @property
    def after(self) -> str | None:
        """The milestone whose heading has been followed only by phase headings of its own level."""
        return self._closed_milestone.milestone if self._closed_milestone else None

    @property
    def backlog_heading(self) -> Field | None:
        """The open heading that sets work aside, such as Backlog."""
        return next((Field(scope.text, scope.line) for scope in self._open if _SHELF.match(scope.text)), None)

    @property
    def in_details(self) -> bool:
        """Whether a `<details>` is open."""
        return any(scope.level == _DETAILS for scope in self._open)

    @property
    def in_shipped_fold(self) -> bool:
        """Whether a shipped milestone's `<details>` is open."""
        return any(scope.shipped for scope in self._open)

    @property
    def lists_shipped(self) -> bool:
        """Whether a heading such as Completed Milestones is open."""
        return any(_SHIPPED_LIST.match(scope.text) for scope in self._open)

    @property
    def lists_milestones(self) -> bool:
        """Whether the innermost heading is over a list of milestones."""
        return bool(re.search(r"(?i)milestones|releases", self.innermost.text))

    def reach_heading(self, level: int, *, of_phase: bool) -> None:
        """Close the headings that a new one ends."""
        while self._open and self._open[-1].level >= level:
            closed = self._open.pop()
            if closed.milestone and closed.level == level:
                self._closed_milestone = closed
        before = self._closed_milestone
        if before and level <= before.level and not (of_phase and level == before.level):
            self._closed_milestone = None

    def open_heading(self, level: int, line: int, text: str, milestone: MilestoneLine | None) -> None:
        """Enter a heading that names no phase."""
        if milestone and milestone.state == "doing":
            # A milestone under way does not lie inside a shipped one: its `</details>` was forgotten.
            self._open = [scope for scope in self._open if not scope.shipped]
        self._open.append(OpenHeading(level, line, text if level > 1 else "", milestone.id if milestone else None))

    def open_details(self, line: int) -> None:
        """Enter a `<details>`."""
        if len(self._open) < _MOST_OPEN:
            self._open.append(OpenHeading(_DETAILS, line))

    def name_details(self, text: str, milestone: MilestoneLine) -> None:
        """Give the innermost `<details>` the milestone of its `<summary>`."""
        self._open[-1] = OpenHeading(_DETAILS, self._open[-1].line, text, milestone.id, milestone.state == "done")
        self._closed_milestone = None

    def close_details(self) -> int | None:
        """Close the innermost `<details>`, and return the line that opened it."""
        while self.in_details:
            closed, self._closed_milestone = self._open.pop(), None
            if closed.level == _DETAILS:
                return closed.line
        return None
