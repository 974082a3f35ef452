"""A GSD plan as an edit sees it: its phases, parked or not, and the lines that each of them takes up."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from flowboard.edit.outcomes import Card
from flowboard.edit.patch import Patch
from flowboard.errors import MoveRefused
from flowboard.files.listing import Files
from flowboard.layouts.gsd.board.reader import GsdReading
from flowboard.layouts.gsd.commands import spelled
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, list_folders, readings
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Landmark, Mention
from flowboard.patterns import verbose

# What closes a file or a part of it, and is no part of the phase that happens to stand above it.
_CLOSING_LINE = verbose(
    r"""\s* (?: (?: [-*_][ ]* ){3,}                                             # a rule
    | <!--.*--> | \[[^\]]+\]:[ ]\S+.*                                           # a comment, or a link's definition
    | [*_]{0,2} (?:roadmap[ ])? (?:last[ ])? (?:created|updated|generated) [*_:]* [ ] .* \d{4} .*
    | (?P<mark>[*_]) [^*_\s] .* \b\d{4}-\d\d-\d\d\b .* (?P=mark)                # *Milestone begun: 2026-03-02*
    | (?P<lone>[*_]) (?:milestone|version) : [ ] [^*_]+ (?P=lone)               # *Milestone: v1.3 Lids*
    )? \s*""",
    re.IGNORECASE,
)
_STARTS_A_BLOCK = re.compile(r"\s*(?:[-+*]\s|\d{1,9}[.)]\s|[#<>|*_]|---|```|~~~)")


class OpenPlan:
    """`prefix` is how GSD's commands begin on this host."""

    def __init__(self, reading: GsdReading, files: Files, prefix: str) -> None:
        self.board, self.project, self.files = reading.board, reading.project, files
        self.author = reading.rewording.author
        self.lines = [line.rstrip("\r\n") for line in reading.source.lines()]
        self.mentions = self.project.roadmap.mentions
        self.landmarks = self.project.roadmap.landmarks
        self.phases = {facts.entry.id: facts for facts in self.project.phases}
        self._source, self._prefix = reading.source, prefix

    def patch(self) -> Patch:
        """A change that changes nothing yet."""
        return Patch(self._source)

    def command(self, name: str, *arguments: str) -> str:
        """One of GSD's commands, as it is typed here."""
        return spelled(self.board, self._prefix, name, *arguments)

    def line(self, number: int) -> str:
        """A line's text. What lies beyond either end of the file is blank."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def where(self, line: int) -> str:
        """A line's place, for a message."""
        return f"{self.board.roadmap}:{line}"

    def facts_of(self, card: Card) -> PhaseFacts:
        """The facts of a phase that is to be changed, whose lines must be known to be its own."""
        facts = self.phases[card.id]
        holder = self.phases.get(facts.entry.number, facts).entry
        is_a_rival = any(rival is facts.entry.main for rival in holder.rivals)
        if not facts.shipped and (facts.entry.rivals or is_a_rival):
            lines = sorted({holder.main.line, *(rival.line for rival in holder.rivals)})
            raise MoveRefused(
                f"Two open phases have the number {holder.number} ({', '.join(map(self.where, lines))}).",
                "Renumber one of them first.",
            )
        return facts

    def unshipped(self, card: Card) -> PhaseFacts:
        """The facts of a phase that is to be changed, and is not yet history."""
        facts = self.facts_of(card)
        if facts.shipped:
            raise MoveRefused(
                f"Phase {card.label} lies in {facts.entry.milestone}, which has shipped "
                f"({self.where(facts.shipped.line)}), and history does not change.",
                "Add a new phase for more work.",
            )
        return facts

    def is_shipped(self, milestone: str | None) -> bool:
        """Whether there is such a milestone, and it has shipped."""
        return self.project.milestones.is_shipped(milestone)

    @cached_property
    def folders(self) -> list[PhaseFolder]:
        """Every phase folder, even one that holds only GSD's `.gitkeep`."""
        return list_folders(self.files.names())

    def folders_of(self, facts: PhaseFacts) -> Iterator[PhaseFolder]:
        """The folders that GSD takes for a phase's: those with its number, unless another phase's work is in them."""
        taken = {other.work.folder.path for other in self.project.phases if other is not facts and other.work.folder}
        for folder in self.folders:
            is_numbered_so = any(number == facts.entry.number for number, _ in readings(folder.name))
            is_its_own = facts.work.folder and facts.work.folder.path == folder.path
            if is_its_own or (is_numbered_so and not folder.archive and folder.path not in taken):
                yield folder

    def number_as_written(self, mention: Mention) -> str:
        """With its padding and its letter case."""
        at = mention.number_at
        return self.line(at.line)[at.start : at.end] if at else mention.number

    # Extents.

    def landmarks_in(self, first: int, last: int) -> list[Landmark]:
        """Those from one line to another."""
        start = bisect_left(self.landmarks, first, key=lambda it: it.line)
        return self.landmarks[start : bisect_right(self.landmarks, last, key=lambda it: it.line)]

    def opener(self, mention: Mention) -> Landmark:
        """The heading or the fold that opens a phase's section."""
        return self.landmark_above(mention.line, "heading", "fold")

    def landmark_above(self, line: int, *kinds: str) -> Landmark:
        """The nearest of these kinds, on a line or above it. There must be one."""
        end = bisect_right(self.landmarks, line, key=lambda it: it.line)
        return next(self.landmarks[at] for at in reversed(range(end)) if self.landmarks[at].kind in kinds)

    def extent(self, mention: Mention) -> tuple[int, int]:
        """The first and last line of a section, of a checklist item with what is nested in it, or of a row."""
        if mention.kind == "row":
            return mention.line, mention.line
        if mention.kind == "checklist":
            return mention.line, self._end_of_item(mention.line)
        opener = self.opener(mention)
        if opener.kind == "fold":
            return opener.line, self._end_of_fold(opener)
        return opener.line, self._end_of_section(mention, opener)

    def end_of_part(self, heading: Landmark, *, whole: bool = True) -> int:
        """The last line under a heading. Unless it is to be `whole`, that is before the next heading of any level."""
        depth = 0
        for mark in self.landmarks_in(heading.line + 1, len(self.lines)):
            is_next = mark.kind == "heading" and not depth and (mark.level <= heading.level or not whole)
            is_other_milestone = mark.kind == "fold" and mark.milestone != heading.milestone
            depth += {"fold": 1, "unfold": -1}.get(mark.kind, 0)
            if is_next or is_other_milestone or depth < 0:
                return self.before_closing(mark.line - 1)
        return self.before_closing(len(self.lines))

    def before_closing(self, line: int) -> int:
        """The last line up to this one that is not blank, a rule or a footer."""
        while line > 1 and _CLOSING_LINE.fullmatch(self.line(line)[:1000]) and not self._is_underline(line):
            line -= 1
        return line

    def nearest_text(self, line: int, step: int) -> int:
        """The next line that is not blank, going up for -1 and down for 1."""
        line += step
        while 0 < line <= len(self.lines) and not self.line(line).strip():
            line += step
        return line

    def is_rule(self, line: int) -> bool:
        """Whether a line is a `---`."""
        return any(mark.kind == "rule" for mark in self.landmarks_in(line, line))

    def _is_underline(self, line: int) -> bool:
        return self.line(line).strip().startswith("--") and not self.is_rule(line)

    def _end_of_item(self, first: int) -> int:
        indent, last = _indent(self.line(first)), first
        while (below := self.nearest_text(last, 1)) <= len(self.lines):
            text = self.line(below)
            is_wrapped = below == last + 1 and not _STARTS_A_BLOCK.match(text) and not self.landmarks_in(below, below)
            if not (_indent(text) > indent or is_wrapped) or text.lstrip().startswith("</"):
                break
            if any(other.line == below and not other.weak for other in self.mentions):
                break
            last = below
        return last

    def _end_of_fold(self, fold: Landmark) -> int:
        depth = 0
        for mark in self.landmarks_in(fold.line, len(self.lines)):
            depth += {"fold": 1, "unfold": -1}.get(mark.kind, 0)
            if not depth:
                return mark.line
        return len(self.lines)

    def _start_of_listing(self, mention: Mention, earliest: int) -> int:
        """The first line of the section, table or list that a mention opens, with a heading directly above that."""
        if mention.kind == "heading":
            return self.opener(mention).line
        tables = [it.line for it in self.landmarks_in(earliest, mention.line) if it.kind == "table"]
        start = tables[-1] if tables and mention.kind == "row" else mention.line
        above = self.landmarks_in(max(earliest, self.nearest_text(start, -1)), start - 1)
        return above[0].line if above and above[0].kind == "heading" else start

    def _end_of_section(self, mention: Mention, heading: Landmark) -> int:
        """It ends before another phase is listed, and at a rule below which nothing is known to be its own."""
        last = self.end_of_part(heading)
        own = max([mention.line, *(it.line for it in mention.fields.values()), *(it.line for it in mention.rows)])
        others = (it for it in self.mentions if mention.line < it.line <= last and it.number != mention.number)
        if other := next((it for it in others if not it.weak), None):
            last = self.before_closing(self._start_of_listing(other, own + 1) - 1)
        below = self.landmarks_in(own + 1, last)
        own = max([own, *(it.line for it in below if it.kind != "rule")])
        rule = next((it for it in below if it.kind == "rule" and it.line > own), None)
        return max(mention.line, self.before_closing(rule.line) if rule else last)


def of_kind(facts: PhaseFacts, kind: str) -> list[Mention]:
    """A phase's headings, checklist lines or rows, the firm ones first."""
    return sorted((it for it in facts.entry.mentions if it.kind == kind), key=lambda it: it.weak)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
