"""Tables of phases, plans and milestones. Cells are found by their header and keep their spans."""

from __future__ import annotations

import re

from flowboard.files.encoding import Span
from flowboard.ids import PHASE_ID, canonical
from flowboard.layouts.gsd.dialect import status_in
from flowboard.layouts.gsd.roadmap.milestone_lines import milestone_line
from flowboard.layouts.gsd.roadmap.records import Count, Field, Mention, MilestoneLine, PhaseMark
from flowboard.markdown.body import ParseProblem
from flowboard.markdown.tables import Cell, split_row
from flowboard.patterns import verbose
from flowboard.text import DATE, words
from flowboard.words.icons import ICON, icon_state
from flowboard.words.languages import NAMES, PHASE, field_name
from flowboard.words.merges import find_merge
from flowboard.words.statuses import leading_phrase, trailing_marks

# A header that stands in for another: always, or only where the other is missing.
_REPLACES = {"plans done": "plans", "phase name": "name"}
_STANDS_IN = {"phase name": "phase", "progress": "plans", "description": "goal"}
_COVERAGE = re.compile(r"\W*(?:mapped|covered)\b", re.IGNORECASE)
_PHASE_CELL = verbose(
    rf"""(?P<icon>{ICON})? \W{{0,4}} (?:{PHASE}[ ]?)? (?!v\d) (?P<id>{PHASE_ID})    # ✅ Phase 3
    (?! [–—+,&/][ ]?\d+ (?:[.:,]|$|[ ][A-Z(])                                       # but not 3–5
      | [ ](?:[-–—+&/]|to)[ ]\d+ (?:[.:]|$)                                         # nor 3 to 5
      | \+ | \.x )                                                                  # nor 3+ or 3.x
    (?P<separator>[\s.:)—–-]*)""",
    re.IGNORECASE,
)
_FRACTION = verbose(
    r"""[\s*]*+ (?P<count>
        (?P<done>\d{1,4}) [ ]?/[ ]? (?P<total>\d{1,4})      # 2/3
      | (?P<alone>\d{1,4}) (?=[ ]plans?|$) )                # 3 plans
    """
)


class Table:
    """A table's header, which says what its rows are about."""

    def __init__(self, header: str) -> None:
        cells = split_row(header, 0)
        self.width = len(cells)
        self.at: dict[str, int] = {}
        for index, cell in enumerate(cells):
            if (name := field_name(words(cell.text))) in NAMES:
                self.at.setdefault(name, index)
        self.at |= {name: self.at[other] for other, name in _REPLACES.items() if other in self.at}
        self.at = {name: self.at[other] for other, name in _STANDS_IN.items() if other in self.at} | self.at
        if self.at.get("name") == self.at.get("phase"):
            self.at.pop("name", None)
        before_phase = {name for name, index in self.at.items() if index < self.at.get("phase", 0)}
        self.of_phases = self.at.get("phase") == len(before_phase & {"number", "milestone", "status", "wave"})
        self.of_plans = self.at.get("plans") == 0
        self.of_milestones = self.at.get("milestone") == 0 and not self.of_phases

    def cells(self, text: str, line: int) -> tuple[dict[str, Cell], ParseProblem | None]:
        """A row's cells by header, and what is wrong with the row."""
        cells, at, problem = split_row(text, line), self.at, None
        if len(cells) == self.width - 1 and text.rstrip().endswith("|") and not text.lstrip().startswith("|"):
            cells.append(Cell("", Span(line, len(text), len(text))))  # With no outer pipes, the last cell is empty.
        if self.of_phases and (missing := self._missing(cells)):
            gap = at[missing]
            at = {name: index - 1 if index > gap else index for name, index in at.items() if index != gap}
            message = f"This table row has no {missing.capitalize()} cell, so the others are shifted"
            problem = ParseProblem(line, message, "Add the cell.")
        elif len(cells) != self.width:
            message = f"This table row has {len(cells)} cells, but its header has {self.width}"
            problem = ParseProblem(line, message, "Add the missing cell, or write a | inside a cell as \\|.")
        return {name: cells[index] for name, index in at.items() if index < len(cells)}, problem

    def _missing(self, cells: list[Cell]) -> str | None:
        """The cell that a row has lost, as tools sometimes lose one, so that its neighbour stands in its place."""
        text = {name: cells[index].text for name, index in self.at.items() if index < len(cells)}
        if "/" in text.get("milestone", "")[:5] and self.at.get("plans") == self.at["milestone"] + 1:
            return "milestone"
        if text.get("plans", "")[:1].isalpha() and self.at.get("status") == self.at["plans"] + 1:
            in_plans, in_status = (leading_phrase(text.get(name, "")).state for name in ("plans", "status"))
            return "plans" if in_plans in ("done", "doing", "planned") and in_status == "unknown" else None
        return None

    def phase(self, cells: dict[str, Cell], line: int) -> Mention | None:
        """The phase of a row. It is weak in a table that only says more about phases named elsewhere."""
        if "phase" not in cells:
            return None
        named = words(cells["phase"].text)
        found = _PHASE_CELL.match(named)
        if "number" in cells and not (found and named.lower().startswith("phase")):
            found, title = _PHASE_CELL.match(words(cells["number"].text)), named
        else:
            title = named[found.end() :] if found else ""
        if not found:
            return None
        title = words(cells["name"].text) if "name" in cells else title
        title = title[: min((start for start, _, _ in trailing_marks(title, 0)), default=len(title))]
        title = title[: merge.start] if (merge := find_merge(title)) else title
        mention = Mention("row", canonical(found["id"]), title.replace("(INSERTED)", "").strip(), line)
        mention.struck = cells["phase"].text.startswith("~~")
        mention.weak = not (self.at.keys() & {"name", "status", "plans"} or (title and "goal" in self.at))
        if found["separator"] == " " and found["id"][-1].isalpha():
            mention.weak = True  # "3D viewer" is a title.
        if found["icon"] and (at := cells["phase"].text.find(found["icon"])) >= 0:
            start = cells["phase"].span.start + at
            span = Span(line, start, start + len(found["icon"]))
            mention.marks.append(PhaseMark("cell", icon_state(found["icon"]), span, found["icon"]))
        _read_cells(mention, cells)
        return mention

    def milestone(self, cells: dict[str, Cell], line: int) -> MilestoneLine | None:
        """The milestone of a row."""
        text = {name: cell.text for name, cell in cells.items()}
        state = leading_phrase(text.get("status", "")).state
        status = {"done": "shipped", "doing": "in progress"}.get(state, "")
        sentence = "{} {} (Phases {}) — {} {}".format(
            text.get("milestone", ""), text.get("name", ""), text.get("phases", ""), status, text.get("completed", "")
        )
        return milestone_line(sentence, line, expected=True)


def _read_cells(mention: Mention, cells: dict[str, Cell]) -> None:
    status = cells.get("status")
    if not status and (progress := cells.get("progress")) and not read_count(progress.text, progress.span):
        status = progress if status_in(progress.text).state != "unknown" else None
    if status and not _COVERAGE.match(status.text):
        mention.marks.append(PhaseMark("cell", status_in(status.text).state, status.span, status.text))
    if (plans := cells.get("plans")) and (count := read_count(plans.text, plans.span)):
        mention.counts.append(count)
    if completed := cells.get("completed"):
        mention.completed = (completed.span, completed.text)
        if date := DATE.search(completed.text):
            mention.fields["completed"] = Field(date[0], mention.line)
    if "milestone" in cells and (named := milestone_line(cells["milestone"].text, mention.line, expected=True)):
        mention.milestone = named.id if named.id.startswith("v") else None
    for name in ("status", "phase", "name", "plans", "completed", "notes"):
        if (cell := cells.get(name)) and (merge := find_merge(cell.text)) and (merge.plain or name != "notes"):
            start = 0 if name == "status" else merge.start
            span = Span(mention.line, cell.span.start + start, cell.span.end)
            mention.merge(merge.into, PhaseMark("cell", "parked", span, cell.text[start:]))
            break
    for name in ("depends on", "goal", "requirements"):
        if name in cells:
            mention.fields[name] = Field(cells[name].text, mention.line)


def read_count(text: str, span: Span) -> Count | None:
    """The count, `2/3` or `3 plans`, that a cell or a Plans field begins with."""
    if not (found := _FRACTION.match(text)):
        return None
    where = Span(span.line, span.start + found.start("count"), span.start + found.end("count"))
    if found["alone"]:
        return Count(None, int(found["alone"]), where)
    return Count(int(found["done"]), int(found["total"]), where)
