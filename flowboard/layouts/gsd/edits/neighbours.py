"""The phases that a new one joins, and the places in the roadmap where its lines go."""

import re
from typing import NamedTuple

from flowboard.ids import is_backlog, order
from flowboard.layouts.gsd.edits.grids import Grid
from flowboard.layouts.gsd.edits.plan import OpenPlan, of_kind
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Landmark, Mention
from flowboard.text import words

# The heading that is written where every milestone has shipped.
UPCOMING = "## Upcoming Phases"
_UPCOMING = re.compile(r"\W*(?:next|upcoming) (?:milestone|phases)\W*", re.IGNORECASE)
_BACKLOG = re.compile(r"\W*backlog\b", re.IGNORECASE)
_AFTER_THE_PHASES = re.compile(r"\W*(?:progress|backlog)\b", re.IGNORECASE)


class Spot(NamedTuple):
    """New lines go after a `line`, and what sets them off from it goes `before` them. `level` is a new heading's."""

    line: int
    before: list[str]
    level: int = 3


class Neighbours:
    """The phases of a milestone that has not shipped, or those of the backlog, beside which a `number` is to stand."""

    def __init__(self, plan: OpenPlan, phases: list[PhaseFacts], number: str, milestone: str | None = None) -> None:
        self._plan, self.milestone, self.number = plan, milestone, number
        self._is_backlog = is_backlog(number)
        earlier = [facts for facts in phases if order(facts.entry.number) < order(number)]
        self.phases = [*reversed(earlier), *(facts for facts in phases if order(facts.entry.number) >= order(number))]

    def mentions(self, kind: str) -> list[Mention]:
        """Their lines of a kind that a new one may stand beside: the one just before it first."""
        found = (mention for facts in self.phases for mention in of_kind(facts, kind))
        usable = [it for it in found if self._is_open(it.scope) and (self._is_backlog or not it.backlog_heading)]
        firm = [mention for mention in usable if not mention.weak]
        return usable if kind == "row" else firm or usable

    def for_item(self) -> Spot | None:
        """Where its checklist line goes, if they have such lines."""
        plan, items = self._plan, self.mentions("checklist")
        if not items:
            return None
        first, last = plan.extent(items[0])
        above = plan.nearest_text(first, -1)
        is_loose = above < first - 1 and any(plan.extent(item)[1] == above for item in items[1:2])
        return Spot(last if self._comes_earlier(items[0]) else first - 1, [""] * is_loose)

    def for_section(self) -> Spot:
        """Where its section goes: beside theirs, else below their list, else in a part that is free for it."""
        plan = self._plan
        if sections := self.mentions("heading"):
            return self._beside(sections)
        listed = [*self.mentions("checklist"), *self.mentions("row")]
        parent = next(iter(plan.landmarks_in(listed[0].parent, listed[0].parent)), None) if listed else None
        if parent and parent.kind == "heading":
            return self._under(parent)
        if parent and parent.kind == "fold":
            return Spot(plan.end_of_part(parent), [""])
        return self._in_a_free_part()

    def for_rows(self) -> list[tuple[Grid, int]]:
        """The tables that get a row, each with the line that it goes after."""
        by_table: dict[int, list[Mention]] = {}
        for row in self.mentions("row"):
            by_table.setdefault(self._plan.landmark_above(row.line, "table").line, []).append(row)
        # Of the tables that one list is split into, only the nearest.
        found: dict[str, tuple[Grid, int]] = {}
        for line, rows in by_table.items():
            grid = Grid(self._plan, line)
            if self._lists_them(rows, is_first=not found):
                after = rows[0].line if self._comes_earlier(rows[0]) else rows[0].line - 1
                found.setdefault(words(grid.header), (grid, after))
        if self._is_backlog or any(_is_of_progress(grid) for grid, _ in found.values()):
            return list(found.values())
        return [*found.values(), *self._end_of_progress()]

    def _is_open(self, milestone: str | None) -> bool:
        return self._is_backlog or not self._plan.is_shipped(milestone)

    def _comes_earlier(self, mention: Mention) -> bool:
        return order(mention.number) < order(self.number)

    def _lists_them(self, rows: list[Mention], *, is_first: bool) -> bool:
        """Whether a table is a list of the phases, and does not only say something about some of them."""
        has_most = len({row.number for row in rows}) == len(rows) > len(self.phases) * 2 / 3
        if all(row.weak for row in rows):
            return has_most and len(rows) > 1
        return has_most or is_first

    def _end_of_progress(self) -> list[tuple[Grid, int]]:
        plan = self._plan
        grids = [Grid(plan, it.line) for it in plan.landmarks if it.kind == "table" and self._is_open(it.milestone)]
        for grid in filter(_is_of_progress, reversed(grids)):
            rows = [it for it in plan.mentions if it.line in grid.rows]
            later = [row.line for row in rows if is_backlog(row.number)]
            if not rows or not all(row.weak or row.backlog_heading for row in rows):
                return [(grid, later[0] - 1 if later else grid.rows.stop - 1)]
        return []

    def _beside(self, sections: list[Mention]) -> Spot:
        plan, nearest = self._plan, sections[0]
        first, last = plan.extent(nearest)
        model = next((section for section in sections if "." not in section.number), nearest)
        level = plan.opener(nearest if "." in self.number else model).level or 3
        beside = [it for it in plan.mentions if it.kind == "heading" and it.parent == nearest.parent]
        at = max(1, sum(it.line < nearest.line for it in beside))
        before = self._parting([plan.opener(section) for section in beside[at - 1 : at + 1]])
        return Spot(last if self._comes_earlier(nearest) else plan.before_closing(first - 1), before, level)

    def _parting(self, headings: list[Landmark]) -> list[str]:
        """What stands between most of these: a blank line, or a rule too."""
        plan = self._plan
        above = [plan.nearest_text(heading.line, -1) for heading in headings[1:] or headings]
        rules = [line for line in above if plan.is_rule(line)]
        return ["", plan.line(rules[0]), ""] if len(rules) * 2 > len(above) else [""]

    def _in_a_free_part(self) -> Spot:
        plan = self._plan
        phase_lines = {plan.opener(mention).line for mention in plan.mentions if mention.kind == "heading"}
        headings = [it for it in plan.landmarks if it.kind == "heading" and it.line not in phase_lines]
        headings = [it for it in headings if self._is_open(it.milestone)]
        named = _BACKLOG if self._is_backlog else _UPCOMING
        own = [it for it in headings if self.milestone and it.milestone == self.milestone]
        if home := next(iter(own or [it for it in headings if named.match(self._title(it))]), None):
            return self._under(home)
        if self._is_backlog:
            return self._new_part(len(plan.lines), "## Backlog")
        last_section = max(phase_lines, default=0)
        closing = (it for it in headings if it.level == 2 and _AFTER_THE_PHASES.match(self._title(it)))
        end = next((it.line - 1 for it in closing if it.line > last_section), len(plan.lines))
        return self._new_part(end, "## Phase Details" if self.phases else UPCOMING)

    def _under(self, heading: Landmark) -> Spot:
        return Spot(self._plan.end_of_part(heading, whole=False), [""], min(max(heading.level + 1, 3), 6))

    def _new_part(self, end: int, heading: str) -> Spot:
        parts = [it for it in self._plan.landmarks if it.level == 2]
        return Spot(self._plan.before_closing(end), [*self._parting(parts), heading, ""])

    def _title(self, heading: Landmark) -> str:
        return words(self._plan.line(heading.line))


def open_phases(plan: OpenPlan, milestone: str | None) -> list[PhaseFacts]:
    """The phases of a milestone that has not shipped, parked ones included, or those that lie in none."""
    phases = (facts for facts in plan.project.phases if not facts.shipped and not is_backlog(facts.entry.number))
    return [facts for facts in phases if facts.entry.milestone == milestone]


def _is_of_progress(grid: Grid) -> bool:
    return bool(grid.table.at.keys() & {"status", "plans"})
