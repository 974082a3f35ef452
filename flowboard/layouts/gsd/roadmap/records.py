"""What a roadmap says, line by line, before it is known which phase each line is about."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from flowboard.files.encoding import Span
from flowboard.markdown.body import ParseProblem
from flowboard.words.references import Dependencies
from flowboard.words.states import State

Place = Literal["box", "remark", "cell", "heading", "status"]

# Stands for the milestone of shipped phases that are listed only under "Completed milestones" or "v1.0-v2.8".
EARLIER = "earlier"


class PhaseMark(NamedTuple):
    """A status as written: a checklist's box or a remark on that line, a table cell, a heading, a Status line."""

    place: Place
    state: State
    span: Span
    text: str


class Count(NamedTuple):
    """The roadmap's own count of plans: `2/3`, or `3 plans` with `done` unknown."""

    done: int | None
    total: int
    span: Span


class PlanRow(NamedTuple):
    """A plan as the roadmap lists it. `name` is like `01-02-slug`, and empty for a row with no id.

    `ticked` is None where the row has no way to say. A `certain` row can be nothing but a plan.
    """

    name: str
    title: str
    line: int
    ticked: bool | None
    box: Span | None = None
    wave: int | None = None
    superseded: bool = False
    certain: bool = False
    placeholder: bool = False


class Field(NamedTuple):
    """The text of a field, such as Goal, and the line that it begins on. `needs` is what a `Depends on` field says."""

    text: str
    line: int
    needs: Dependencies | None = None


@dataclass
class Mention:
    """A heading with its section, a checklist line or a table row that names a phase.

    A `weak` one only counts where nothing firmer of its kind names the phase. `after` is the milestone
    whose heading merely comes before this one at the same level. `merged_into` is the number of the phase that took
    its work over, which holds even if it is ticked. Its number is written at `number_at`, and its title from the column
    `title_at` of that line. `scope` is the milestone whose heading or fold it lies in, whatever a cell says.
    """

    kind: Literal["heading", "checklist", "row"]
    number: str
    title: str
    line: int
    weak: bool = False
    inserted: bool = False
    struck: bool = False
    milestone: str | None = None
    after: str | None = None
    parent: int = 0
    backlog_heading: Field | None = None
    marks: list[PhaseMark] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    rows: list[PlanRow] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    criteria: list[str] = field(default_factory=list)
    completed: tuple[Span, str] | None = None
    merged_into: str | None = None
    number_at: Span | None = None
    title_at: int = 0
    scope: str | None = None

    @property
    def is_new(self) -> bool:
        """Whether it is the stub that GSD appends at the end of the file, below whichever heading is last."""
        return "goal" in self.fields and self.fields["goal"].text.lower().startswith("[to be planned")

    def merge(self, into: str, mark: PhaseMark) -> None:
        """Record that another phase took this one over. The mark replaces any that was read from the same words."""
        if into != self.number:
            line, start, end = mark.span
            self.marks = [m for m in self.marks if m.span.line != line or m.span.end <= start or m.span.start >= end]
            self.marks.append(mark)
            self.merged_into = into

    @property
    def says_done(self) -> bool:
        """Whether any of its marks says done."""
        return any(mark.state == "done" for mark in self.marks)


class MilestoneLine(NamedTuple):
    """A list item, heading, `<summary>` or table row that names a milestone.

    A `tentative` one, such as `v2 Ideas`, is a milestone only if phases lie in it. `closed` is set where the line
    says that the milestone has been archived, or that this is still to be done.
    """

    id: str
    name: str
    line: int
    state: State
    date: str | None
    ranges: tuple[tuple[str, str], ...]
    tentative: bool = False
    closed: bool | None = None


class Landmark(NamedTuple):
    """A line that begins or ends a part of the roadmap. `milestone` is the one that is open below it.

    A `fold` is a `<details>`, an `unfold` its end, and a `table` the header of a table of phases.
    """

    kind: Literal["heading", "fold", "unfold", "rule", "table"]
    line: int
    milestone: str | None
    level: int = 0


@dataclass(slots=True)
class ParsedRoadmap:
    """Everything read from ROADMAP.md. It depends on the text alone, so it can be cached by content."""

    title: str = ""
    overview: str = ""
    mentions: list[Mention] = field(default_factory=list)
    milestones: list[MilestoneLine] = field(default_factory=list)
    stray_rows: list[tuple[str | None, PlanRow]] = field(default_factory=list)
    problems: list[ParseProblem] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)
