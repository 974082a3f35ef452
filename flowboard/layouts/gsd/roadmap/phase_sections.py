"""The body of a phase's section: its fields, success criteria and plan rows."""

from __future__ import annotations

import re

from flowboard.files.encoding import Span
from flowboard.layouts.gsd.dialect import status_in
from flowboard.layouts.gsd.roadmap.plan_rows import ITEM, plan_row, table_plan_row
from flowboard.layouts.gsd.roadmap.records import Field, Mention, PhaseMark
from flowboard.layouts.gsd.roadmap.tables import read_count
from flowboard.markdown.lines import Line
from flowboard.markdown.tables import Cell
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.languages import PLAIN_LABEL, SECTION_FIELDS, field_name
from flowboard.words.merges import find_merge

_FIELD = verbose(
    rf"""(?:\s*+[-+*>]\s)? \s*+
    (?: (?P<bold>\*\*|__) (?P<name>[^*_:]{{1,60}}+)
        (?: :\s?(?P=bold)                                           # **Goal:**
          | (?P=bold) (?:[ ]?\([^()]{{0,60}}\))? \s?:                 # **Success Criteria** (what must be true):
          | : )                                                     # **Status: done**
      | (?P<plain>{PLAIN_LABEL}) \s?[:：]
    ) \s*+""",
    re.IGNORECASE,
)
# A dependency is too costly to lose, so it is also read in italics or without its colon.
_LOOSE_FIELD = verbose(
    r"""(?:\s*+[-+*>]\s)? \s*+ (?P<mark>\*\*?|__?) (?P<name>[^*_:]{1,30}+) :? (?P=mark)  # _Depends on_
    \s*+ (?:[:—–-]\s*+)? (?=\S)"""
)
_NEXT_FIELD = verbose(
    r"""(?: [|·•][ ]\*\*[^*:]{1,30}                                 # | **Owner:**
      | \*\*(?:status|depends[ ]on|requirements|plans|goal) )       # **Plans**:
    (?: :\*\* | \*\*: )""",
    re.IGNORECASE,
)
_WAVE = re.compile(r"[\s#*_-]*+Wave +(\d{1,4})\b", re.IGNORECASE)
_PART = re.compile(r"\d|^(?:task|plan|step|feature|story)\b")


class PhaseSection:
    """Reads the lines below a phase's heading into its mention."""

    def __init__(self, mention: Mention, level: int) -> None:
        self.mention, self.level = mention, level
        self._field: str | None = None
        self._wave: int | None = None
        self._in_part = False
        self._plans_indent: int | None = None

    @property
    def in_criteria(self) -> bool:
        """Whether the lines being read are success criteria."""
        return self._field == "success criteria"

    def subheading(self, text: str) -> None:
        """Take in a deeper heading, which names what follows. A task's or plan's Status line is not the phase's."""
        self._field = field_name(words(text.lstrip("# ")))
        self._in_part = bool(_PART.search(self._field))
        if wave := _WAVE.match(text):
            self._field, self._wave = "plans", int(wave[1])

    def read(self, source: Line) -> None:
        """Take in a line of text or a list item."""
        text, line = source.text, source.number
        item = ITEM.match(text)
        if item and self._plan(text, line):
            return
        found = _FIELD.match(text)
        if wave := _WAVE.match(text):
            self._field, self._wave = "plans", int(wave[1])
        elif found and (not item or field_name(found["name"] or found["plain"]) in SECTION_FIELDS):
            self._fields(text, line, found)  # `- **AUTH-01**: …` belongs to the field above it instead.
        elif not found and (loose := _LOOSE_FIELD.match(text)) and field_name(loose["name"]) == "depends on":
            self._field = "depends on"
            self._set(self._field, text[loose.end() :].rstrip(), Span(line, loose.end(), len(text)))
        elif item or source.kind == "item":
            self._item(text[item.end() :] if item else text, line)
        elif source.follows or self._field not in self.mention.fields:
            self._wrapped(text, line)
        else:
            self._field = None

    def table_row(self, cells: dict[str, Cell], line: int) -> None:
        """Take in a row of a table of plans."""
        if row := table_plan_row(cells, line, self._wave):
            self.mention.rows.append(row)

    def _plan(self, text: str, line: int) -> bool:
        """Record the item if it is a plan. What is nested in a plan is its tasks."""
        indent = len(text) - len(text.lstrip())
        is_task = self._plans_indent is not None and indent > self._plans_indent
        in_plans = self._field == "plans" and not is_task
        row = plan_row(text, line, self._wave, in_plans=in_plans, in_criteria=self.in_criteria)
        if not row or (self.in_criteria and not (row.certain or re.search(r"-0\d", row.name))):
            return False
        self._plans_indent = indent
        self.mention.rows.append(row)
        return True

    def _fields(self, text: str, line: int, found: re.Match[str] | None) -> None:
        while found:
            name, start = field_name(found["name"] or found["plain"]), found.end()
            following = _NEXT_FIELD.search(text, start)
            value = text[start : following.start() if following else None].rstrip()
            self._field = name
            self._set(name, value, Span(line, start, start + len(value)))
            found = _FIELD.match(text, text.index("**", following.start())) if following else None

    def _set(self, name: str, value: str, span: Span) -> None:
        """Record a field. Only the first of a name counts, but dependencies add up."""
        fields = self.mention.fields
        if self._in_part and name in ("status", "depends on"):
            self._field = None
        elif name == "depends on" and name in fields:
            self._extend(name, "\n", value, span.line)  # Prerequisites, and then Depends on.
        elif name in fields:
            self._field = name if name == "plans" else None
        elif name == "status":
            self._set_status(value, span)
        elif name == "plans":
            self._set_plans(value, span)
        else:
            fields[name] = Field(value, span.line)

    def _set_status(self, value: str, span: Span) -> None:
        if not value:
            self.mention.fields["empty status"] = Field(value, span.line)
            return
        self.mention.fields["status"] = Field(value, span.line)
        self.mention.marks.append(PhaseMark("status", status_in(value).state, span, value))
        if merge := find_merge(value):
            self.mention.merge(merge.into, PhaseMark("status", "parked", span, value))

    def _set_plans(self, value: str, span: Span) -> None:
        self.mention.fields["plans"] = Field(value, span.line)
        if count := read_count(value, span):
            self.mention.counts.append(count)
        elif value:
            self._field = None  # After `TBD` or `None`, boxes are not plans.

    def _item(self, text: str, line: int) -> None:
        if self._field == "success criteria":
            self.mention.criteria.append(words(text))
        elif self._field in ("depends on", "requirements"):
            self._extend(self._field, "\n", text, line)

    def _wrapped(self, text: str, line: int) -> None:
        """Take in a line that continues the field above it."""
        if self._field == "success criteria" and self.mention.criteria and len(self.mention.criteria[-1]) < 2000:
            self.mention.criteria[-1] += " " + words(text)
        elif self._field == "status" and "status" not in self.mention.fields:
            self._set("status", text.strip(), Span(line, len(text) - len(text.lstrip()), len(text.rstrip())))
        elif self._field in ("goal", "requirements") or (self._field == "depends on" and self._goes_on(text)):
            self._extend(self._field, " ", text.strip(), line)

    def _goes_on(self, text: str) -> bool:
        """Whether a line continues the dependencies, rather than beginning a sentence about something else."""
        so_far = self.mention.fields.get("depends on", Field("", 0)).text
        is_unfinished = not so_far or so_far.endswith((",", "and", "Phase")) or so_far.count("(") > so_far.count(")")
        return is_unfinished or not text.lstrip()[:1].isupper()

    def _extend(self, name: str, joint: str, text: str, line: int) -> None:
        before = self.mention.fields.get(name, Field("", line))
        if len(before.text) < 5000:
            self.mention.fields[name] = Field(before.text + joint + text if before.text else text, before.line)
