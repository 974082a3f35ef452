"""One walk through ROADMAP.md that records every mention of a phase or milestone, with its place."""

from __future__ import annotations

import re
from typing import Literal

from flowboard.ids import milestone_id
from flowboard.layouts.gsd.roadmap.milestone_lines import milestone_line
from flowboard.layouts.gsd.roadmap.milestone_spellings import unify_spellings
from flowboard.layouts.gsd.roadmap.overview import overview
from flowboard.layouts.gsd.roadmap.phase_lines import BULLET, checklist_mention, heading_mention
from flowboard.layouts.gsd.roadmap.phase_sections import PhaseSection
from flowboard.layouts.gsd.roadmap.plan_rows import plan_row
from flowboard.layouts.gsd.roadmap.records import EARLIER, Landmark, Mention, MilestoneLine, ParsedRoadmap
from flowboard.layouts.gsd.roadmap.scopes import Scopes
from flowboard.layouts.gsd.roadmap.spans import relocate
from flowboard.layouts.gsd.roadmap.tables import Table
from flowboard.markdown.blocks import outline
from flowboard.markdown.body import ParseProblem, body_of, unclosed_problems
from flowboard.markdown.lines import LONGEST_LINE, Line, Page
from flowboard.markdown.normal_forms import plain_spaces_and_colons
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.depends_on import read_dependencies

_NOT_PROGRESS = re.compile(r"coverage|traceab|\brisks?\b|research|requirement.{0,10}map", re.IGNORECASE)
_GATE = re.compile(r"criteria|\bgates?\b|acceptance|definition of done", re.IGNORECASE)
_LABEL_END = r"(?: :\*\* | \*\*: )"
_MILESTONE_FIELD = verbose(rf"\*\* (?:current[ ]|active[ ])? milestone {_LABEL_END} \s*", re.IGNORECASE)
_MILESTONE_STATUS = verbose(rf"\*\* (?: status | phases | shipped(?=.{{0,30}}\d{{4}}) ) {_LABEL_END}", re.IGNORECASE)
_SPEAKS_OF_PHASES = re.compile(r"\b[Pp]hases")
_TAG = re.compile(r"<(/?)(details|summary)\b[^<>]{0,200}>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:b|strong|h[1-6])>")
_BULLET = re.compile(BULLET)
_CONFLICT = re.compile(r"<{7} \S")
_TITLE = re.compile(r"^(?:project )?roadmap\s*[:—–-]\s*|\s*[:—–-]?\s*\broadmap$", re.IGNORECASE)


def parse_roadmap(text: str, name: str) -> ParsedRoadmap:
    """Read a roadmap's text. `name` is for error messages."""
    text = body_of(text, name)
    lines = [line[:LONGEST_LINE] for line in plain_spaces_and_colons(text).split("\n")]
    kinds, unclosed, _ = outline(lines, name)
    page = Page(lines, kinds)
    walk = _Walk()
    for line in page.lines():
        walk.read(line)
    walk.roadmap.overview = overview(page)
    relocate(walk.roadmap, page, text.split("\n"))
    walk.roadmap.problems += unclosed_problems(unclosed)
    unify_spellings(walk.roadmap)
    for mention in walk.roadmap.mentions:
        if field := mention.fields.get("depends on"):
            mention.fields["depends on"] = field._replace(needs=read_dependencies(field.text))
    return walk.roadmap


class _Walk:
    """Reads a roadmap line by line, keeping track of the headings, sections and table that are open."""

    def __init__(self) -> None:
        self.roadmap = ParsedRoadmap()
        self._scopes = Scopes()
        self._sections: list[PhaseSection] = []
        self._listed: PhaseSection | None = None
        self._table: Table | None = None
        self._summary: str | None = None

    def read(self, source: Line) -> None:
        text, line, kind = source.text, source.number, source.kind
        if kind == "indented" and not (self._scopes.in_details or _TAG.match(text.lstrip())):
            return
        if _CONFLICT.match(text):
            conflict = ParseProblem(line, "A merge conflict begins here", "Resolve it.", is_error=True)
            self.roadmap.problems.append(conflict)
        if ("<" in text or self._summary is not None) and self._tags(text, line):
            return
        self._by_kind(source)
        if kind in ("row", "indented") and _ends_details(text):
            self._close_details(line)

    def _by_kind(self, source: Line) -> None:
        text, line, kind = source.text, source.number, source.kind
        if kind == "heading":
            self._heading(source)
            self._landmark("heading", line, source.level)
        elif kind == "header":
            self._table = Table(text)
            if self._table.of_phases:
                self._landmark("table", line)
        elif kind == "row":
            self._row(text, line)
        elif kind == "text" and text.startswith("|") and self._table and self._table.of_phases:
            self._row(text, line, detached=True)
        elif kind == "rule":
            self._landmark("rule", line)
        else:
            self._body(source)

    def _landmark(self, kind: Literal["heading", "fold", "unfold", "rule", "table"], line: int, level: int = 0) -> None:
        self.roadmap.landmarks.append(Landmark(kind, line, self._scopes.milestone, level))

    def _tags(self, text: str, line: int) -> bool:
        """Follow `<details>` and `<summary>`, and say whether the line holds nothing else."""

        if self._summary is None and not _TAG.match(text.lstrip()):
            return False
        position = 0
        for tag in _TAG.finditer(text):
            closes, name = tag[1], tag[2].lower()
            if name == "details" and closes:
                self._close_details(line)
            elif name == "details":
                self._scopes.open_details(line)
                self._landmark("fold", line)
            elif not closes:
                self._summary, position = "", tag.end()
            elif self._summary is not None:
                self._name_details(self._summary + text[position : tag.start()], line, position)
                self._summary = None
        if self._summary is not None:
            self._summary = None if self._summary.count("\n") > 3 else f"{self._summary}{text[position:]}\n"
        return True

    def _close_details(self, line: int) -> None:
        if opened := self._scopes.close_details():
            self._sections = [section for section in self._sections if section.mention.line < opened]
            self._listed = None
        self._landmark("unfold", line)

    def _name_details(self, summary: str, line: int, start: int) -> None:
        """Take in a `<summary>`, which may name a phase or a milestone. Its text begins at column `start`."""
        if self._scopes.innermost.level:
            return
        # Read as a heading in which every character keeps its column, so that its marks can be edited.
        heading = "###".ljust(max(start, 4)) + _INLINE_TAG.sub(lambda tag: " " * len(tag[0]), summary)
        may_be_unnumbered = not self._sections or bool(_SPEAKS_OF_PHASES.search(summary))
        if mention := heading_mention(heading.replace("\n", " "), line):
            if not start or "\n" in summary:  # Its columns are not those of this line.
                mention.marks, mention.number_at = [], None
            self._open_section(mention, 6)
        elif found := milestone_line(summary, line, expected=not self._sections, fold=may_be_unnumbered):
            if found.id == EARLIER and self._scopes.milestone:
                return  # The finished phases of the milestone that it lies in.
            self.roadmap.milestones.append(found)
            self._scopes.name_details(words(summary), found)
            self.roadmap.landmarks[-1] = self.roadmap.landmarks[-1]._replace(milestone=found.id)
            self._sections = []

    def _heading(self, source: Line) -> None:
        text, line, level = source.text, source.number, source.level
        if not level:
            return
        mention = heading_mention(text, line)
        if mention and source.underlined:
            mention.line += 1  # What is written below a heading goes below its underline.
        self._listed = self._table = None
        self._sections = [section for section in self._sections if section.level < level]
        self._scopes.reach_heading(level, of_phase=mention is not None)
        if mention and not self._is_subheading(mention):
            self._open_section(mention, level)
        elif self._sections:
            self._sections[-1].subheading(text)
        else:
            title = words(text.lstrip().lstrip("#"))
            if level == 1 and not self.roadmap.title:
                self.roadmap.title = _TITLE.sub("", title[:300])
            if found := self._listed_milestone(title, line):
                self.roadmap.milestones.append(found)
            self._scopes.open_heading(level, line, title, found)

    def _is_subheading(self, mention: Mention) -> bool:
        """Whether a heading such as "Phase 2 notes" lies inside the section of that very phase."""
        return mention.weak and any(section.mention.number == mention.number for section in self._sections)

    def _open_section(self, mention: Mention, level: int) -> None:
        mention.after = self._scopes.after
        self._add(mention)
        self._sections.append(PhaseSection(mention, level))

    def _listed_milestone(self, text: str, line: int) -> MilestoneLine | None:
        scopes = self._scopes
        expected = scopes.lists_milestones or self._repeats_a_milestone(text)
        found = milestone_line(f"{text} (shipped)" if scopes.lists_shipped else text, line, expected=expected)
        return found._replace(tentative=True) if found and scopes.backlog_heading and found.state != "done" else found

    def _repeats_a_milestone(self, text: str) -> bool:
        """Whether a line such as `1.1 Glaze` has the version and name of a milestone, and is no numbered section."""
        number = re.search(r"\d+(?:\.\d+)+", text[:30])
        wanted = milestone_id(number[0]) if number else None
        known = self.roadmap.milestones[:100] if wanted else []
        return any(milestone_id(line.id) == wanted and line.name and line.name in text for line in known)

    def _row(self, text: str, line: int, *, detached: bool = False) -> None:
        if not (table := self._table):
            return
        cells, problem = table.cells(text, line)
        if table.of_plans and self._sections:
            self._sections[-1].table_row(cells, line)
        elif table.of_milestones and (milestone := table.milestone(cells, line)):
            self.roadmap.milestones.append(milestone)
        elif table.of_phases and (mention := table.phase(cells, line)):
            if _NOT_PROGRESS.search(self._scopes.innermost.text) and "plans" not in table.at:
                mention.weak, mention.marks = True, []
            if detached:
                problem = ParseProblem(line, "This row is cut off from its table", "Remove the lines between them.")
            if problem:
                self.roadmap.problems.append(problem)
            self._add(mention)

    def _body(self, source: Line) -> None:
        text, line = source.text, source.number
        bullet = _BULLET.match(text)
        may_name = bullet and not (self._sections and self._sections[-1].in_criteria)
        plain_bullets = bool(may_name and not self._sections and self._scopes.in_shipped_fold)
        if may_name and (mention := checklist_mention(text, line, plain_bullets=plain_bullets)):
            mention.weak |= bool(self._sections or _GATE.search(self._scopes.innermost.text))
            self._add(mention)
            self._listed = None if self._sections else PhaseSection(mention, 0)
        elif self._sections:
            self._sections[-1].read(source)
        elif self._listed and text[0] in " \t":
            self._listed.read(source)
        else:
            self._listed = None
            self._outside_phases(text if bullet else text.lstrip(), line, bullet)

    def _outside_phases(self, text: str, line: int, bullet: re.Match[str] | None) -> None:
        if bullet and (row := plan_row(text, line)):
            self.roadmap.stray_rows.append((self._scopes.milestone, row))
            return
        found = self._milestone_item(text[bullet.end() :], line) if bullet else self._milestone_field(text, line)
        if found:
            self.roadmap.milestones.append(found)

    def _milestone_item(self, text: str, line: int) -> MilestoneLine | None:
        """The milestone of a list item. A version alone counts only under a heading about milestones."""
        found = self._listed_milestone(text, line)
        is_version_alone = found and found.state == "unknown" and not found.ranges
        if is_version_alone and "milestone" not in self._scopes.innermost.text.lower():
            return None
        return found

    def _milestone_field(self, text: str, line: int) -> MilestoneLine | None:
        """The milestone of a `**Milestone:**` field, or what a field such as Status says of the one above it."""
        if field := _MILESTONE_FIELD.match(text):
            return milestone_line(text[field.end() :], line, expected=True)
        above = self._scopes.innermost.milestone
        if not (above and _MILESTONE_STATUS.match(text)):
            return None
        said = re.sub(r"(?i)^status:", "", words(text))
        found = milestone_line(f"{above} — {said}", line)
        return found._replace(name="") if found else None

    def _add(self, mention: Mention) -> None:
        mention.scope = self._scopes.milestone
        mention.milestone = mention.milestone or mention.scope
        mention.parent = self._scopes.innermost.line
        mention.backlog_heading = self._scopes.backlog_heading
        self.roadmap.mentions.append(mention)


def _ends_details(text: str) -> bool:
    return text.rstrip().lower().endswith("</details>") and "<details" not in text
