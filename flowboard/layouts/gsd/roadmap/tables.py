"""Tables of phases, plans and milestones. Cells are found by their header and keep their spans."""

from __future__ import annotations

import re

from flowboard.files.encoding import Span
from flowboard.ids import PHASE_ID, canonical
from flowboard.layouts.gsd.dialect import status_in
from flowboard.layouts.gsd.roadmap.leftovers import without_leftovers
from flowboard.layouts.gsd.roadmap.literal_signs import guarded_words, unguarded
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
_MAY_COME_BEFORE_PHASE = {"number", "milestone", "status", "wave"}
_COVERAGE = re.compile(r"\W*(?:mapped|covered)\b", re.IGNORECASE)
_PHASE_CELL = verbose(
    rf"""(?P<icon>{ICON})? \W{{0,4}} (?:{PHASE}[ ]?)? (?!v\d) (?P<id>{PHASE_ID})    # ✅ Phase 3
    (?! [–—+,&/][ ]?\d+ (?:[.:,]|$|[ ][A-Z(—–])                                     # but not 3–5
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
        self.at = _column_positions(cells)
        before_phase = {name for name, index in self.at.items() if index < self.at.get("phase", 0)}
        self.of_phases = self.at.get("phase") == len(before_phase & _MAY_COME_BEFORE_PHASE)
        self.of_plans = self.at.get("plans") == 0
        self.of_milestones = self.at.get("milestone") == 0 and not self.of_phases

    def cells(self, text: str, line: int) -> tuple[dict[str, Cell], ParseProblem | None]:
        """A row's cells by header, and what is wrong with the row."""
        cells = split_row(text, line)
        at = self.at
        problem = None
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
        found, title = _id_and_title(cells)
        if not found:
            return None
        title = _without_marks(guarded_words(without_leftovers(cells["name"].text)) if "name" in cells else title)
        mention = Mention("row", canonical(found["id"]), unguarded(title.strip()), line)
        _add_places(mention, cells, found["id"])
        mention.struck = cells["phase"].text.startswith("~~")
        defines_phases = self.at.keys() & {"name", "status", "plans"} or (title and "goal" in self.at)
        may_be_a_title = found["separator"] == " " and found["id"][-1].isalpha()  # 3D viewer
        mention.weak = may_be_a_title or not defines_phases
        if found["icon"]:
            _add_icon(mention, cells["phase"], found["icon"])
        _add_status(mention, cells)
        _add_fields(mention, cells)
        _add_merge(mention, cells)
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


def _column_positions(header: list[Cell]) -> dict[str, int]:
    """The position of each column that the reader knows, by the reader's name for it."""
    at: dict[str, int] = {}
    for index, cell in enumerate(header):
        if (name := field_name(words(cell.text))) in NAMES:
            at.setdefault(name, index)
    at |= {name: at[other] for other, name in _REPLACES.items() if other in at}
    at = {name: at[other] for other, name in _STANDS_IN.items() if other in at} | at
    if at.get("name") == at.get("phase"):
        at.pop("name", None)
    return at


def _id_and_title(cells: dict[str, Cell]) -> tuple[re.Match[str] | None, str]:
    """A row's id, from its `#` cell unless its Phase cell spells one out, and the rest of its Phase cell."""
    text = guarded_words(without_leftovers(cells["phase"].text))
    found = _PHASE_CELL.match(text)
    if _is_numbered_apart(cells):
        return _PHASE_CELL.match(words(cells["number"].text)), text
    return found, text[found.end() :] if found else ""


def _is_numbered_apart(cells: dict[str, Cell]) -> bool:
    if "number" not in cells:
        return False
    text = words(cells["phase"].text)
    return not (text.lower().startswith("phase") and _PHASE_CELL.match(text))


def _add_places(mention: Mention, cells: dict[str, Cell], number: str) -> None:
    """Record where a row's number and title are written."""
    is_apart = _is_numbered_apart(cells)
    cell = cells["number" if is_apart else "phase"]
    if number not in cell.text:
        return
    start = cell.span.start + cell.text.index(number)
    mention.number_at = Span(mention.line, start, start + len(number))
    title = cells.get("name") or (cells["phase"] if is_apart else None)
    mention.title_at = title.span.start if title else mention.number_at.end


def _without_marks(title: str) -> str:
    if marks := trailing_marks(title, 0):
        title = title[: min(start for start, _, _ in marks)]
    merge = find_merge(title)
    return title[: merge.start] if merge else title


def _add_icon(mention: Mention, cell: Cell, icon: str) -> None:
    if icon in cell.text:
        start = cell.span.start + cell.text.index(icon)
        span = Span(mention.line, start, start + len(icon))
        mention.marks.append(PhaseMark("cell", icon_state(icon), span, icon))


def _add_status(mention: Mention, cells: dict[str, Cell]) -> None:
    """Record the Status cell or, in a table with none, a Progress cell that holds a status."""
    cell = cells.get("status")
    if not cell and (progress := cells.get("progress")) and _holds_status(progress):
        cell = progress
    if cell and not _COVERAGE.match(cell.text):
        mention.marks.append(PhaseMark("cell", status_in(cell.text).state, cell.span, cell.text))


def _holds_status(cell: Cell) -> bool:
    return not read_count(cell.text, cell.span) and status_in(cell.text).state != "unknown"


def _add_fields(mention: Mention, cells: dict[str, Cell]) -> None:
    if (plans := cells.get("plans")) and (count := read_count(plans.text, plans.span)):
        mention.counts.append(count)
    if completed := cells.get("completed"):
        mention.completed = (completed.span, completed.text)
        if date := DATE.search(completed.text):
            mention.fields["completed"] = Field(date[0], mention.line)
    if "milestone" in cells and (named := milestone_line(cells["milestone"].text, mention.line, expected=True)):
        mention.milestone = named.id if named.id.startswith("v") else None
    for name in ("depends on", "goal", "requirements"):
        if name in cells:
            mention.fields[name] = Field(cells[name].text, mention.line)


def _add_merge(mention: Mention, cells: dict[str, Cell]) -> None:
    """Record the first cell that says "merged into Phase 12". A note must plainly be about the whole phase."""
    for name in ("status", "phase", "name", "plans", "completed", "notes"):
        cell = cells.get(name)
        if not cell or not (merge := find_merge(cell.text)):
            continue
        if merge.plain or name != "notes":
            start = 0 if name == "status" else merge.start
            span = Span(mention.line, cell.span.start + start, cell.span.end)
            mention.merge(merge.into, PhaseMark("cell", "parked", span, cell.text[start:]))
            return


def read_count(text: str, span: Span) -> Count | None:
    """The count, `2/3` or `3 plans`, that a cell or a Plans field begins with."""
    if not (found := _FRACTION.match(text)):
        return None
    where = Span(span.line, span.start + found.start("count"), span.start + found.end("count"))
    if found["alone"]:
        return Count(None, int(found["alone"]), where)
    return Count(int(found["done"]), int(found["total"]), where)
