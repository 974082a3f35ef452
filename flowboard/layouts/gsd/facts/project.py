"""Everything that the files say, gathered before any verdict: of one plan, of one phase, and of the project."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from flowboard.files.listing import Files
from flowboard.ids import Order, order
from flowboard.items import OpenItem
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.facts.milestones import Milestones
from flowboard.layouts.gsd.facts.outcomes import SummaryOutcome, VerificationOutcome
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, readings
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.facts.requirements import StatedRequirement
from flowboard.layouts.gsd.roadmap.records import Count, ParsedRoadmap, PhaseMark, Place, PlanRow
from flowboard.model import ArchivedPhase, Document, Evidence, Milestone, Position, Problem
from flowboard.rules.dependencies import earlier_work_ends
from flowboard.words.states import State


@dataclass(slots=True, eq=False)
class PlanFacts:
    """What is known of one plan. `key` is its number within the phase, and paths are relative to the project."""

    key: str
    id: str
    rows: list[PlanRow] = field(default_factory=list)
    file: str | None = None
    header: Header | None = None
    summary: str | None = None
    outcome: SummaryOutcome | None = None
    status: str = ""
    status_line: int = 1
    superseded: bool = False
    closes_gaps: bool = False

    @property
    def ticked(self) -> bool:
        """Whether any row of the roadmap ticks it."""
        return any(row.ticked for row in self.rows)

    @property
    def halted(self) -> bool:
        """Whether its summary says that it is not finished. It then stays open, ticked or not."""
        return self.outcome == "unfinished"

    @property
    def executed(self) -> bool:
        """Whether a summary shows it as done."""
        return self.summary is not None and self.outcome in ("finished", "unknown")

    @property
    def done(self) -> bool:
        """Whether it counts as done."""
        return self.executed or (self.ticked and not self.halted)


class Verification(NamedTuple):
    """A phase's VERIFICATION.md. `status` is as written, and `is_repeat` means that it followed an earlier one."""

    status: str
    outcome: VerificationOutcome
    at: Evidence
    items: list[OpenItem]
    header: Header
    is_repeat: bool


@dataclass(slots=True, eq=False)
class PhaseFiles:
    """A phase's plans, documents and reports. `needs_count` means that no plan file or box tells how far it has got.

    `tests` are the acceptance tests that are still open, and `accepted` means that there were some and none is.
    `unchecked` are the verification's checks that no acceptance test has taken over.
    """

    phase: str = ""
    folder: PhaseFolder | None = None
    doubtful_folder: bool = False
    plans: list[PlanFacts] = field(default_factory=list)
    superseded: list[PlanFacts] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    verification: Verification | None = None
    tests: list[OpenItem] = field(default_factory=list)
    accepted: bool = False
    unchecked: list[OpenItem] = field(default_factory=list)
    has_unread_test: bool = False
    needs_count: bool = False

    @property
    def has_summaries(self) -> bool:
        """Whether any of its plans has been run."""
        return any(plan.summary for plan in self.plans)

    @property
    def outcome(self) -> VerificationOutcome | None:
        """What its verification amounts to, if it has one."""
        return self.verification.outcome if self.verification else None

    @property
    def fixed(self) -> bool:
        """Whether plans to close gaps have all been run, and its verification is from before them."""
        fixes = [plan.done for plan in self.plans if plan.closes_gaps]
        return bool(fixes) and all(fixes) and not (self.verification and self.verification.is_repeat)

    def reports(self, kind: str) -> list[str]:
        """The names of its own reports of a kind, such as `UAT`."""
        names = self.folder.files if self.folder else []
        own = [name for name in names if "/" not in name and f"-{name.upper()}".endswith(f"-{kind}.MD")]
        return [f"{self.folder.path}/{name}" for name in own if self.folder]

    def header(self, files: Files, name: str) -> Header:
        """Read the header of one of the phase's documents, noting what is wrong with it."""
        header = read_header(files, name)
        for line, message in header.problems:
            fix = "Repair the file; until then the board goes by its name."
            self.problems.append(
                Problem(file=f"{files.base}/{name}", line=line, message=message, fix=fix, phase=self.phase)
            )
        return header


@dataclass(eq=False)
class PhaseFacts:
    """All that the files say of one phase, from which its column is decided.

    `shipped` is the line that says its milestone has shipped, and `executing` the line of STATE.md that says it is
    executing. `expects_verification` means that it has none, the project verifies its phases, and no later one has run.
    """

    entry: PhaseMentions
    work: PhaseFiles
    marks: list[PhaseMark]
    shipped: Evidence | None
    executing: Evidence | None = None
    expects_verification: bool = False

    def mark(self, state: State, *places: Place) -> PhaseMark | None:
        """The first mark that says `state`, in one of `places` if any are given."""
        for mark in self.marks:
            if mark.state == state and (not places or mark.place in places):
                return mark
        return None

    @property
    def merged_into(self) -> str | None:
        """The number of the phase that took over its work, if one did."""
        return next((mention.merged_into for mention in self.entry.mentions if mention.merged_into), None)

    @cached_property
    def own_count(self) -> Count | None:
        """The roadmap's count that has got furthest."""
        return max(self.entry.counts, key=lambda count: (count.done or 0, count.total), default=None)

    @cached_property
    def progress(self) -> tuple[int, int]:
        """Plans done and plans in all. With no plan listed, the roadmap's own count stands in."""
        plans = self.work.plans
        done = sum(plan.done for plan in plans)
        count = self.own_count
        if not count or self.work.superseded:
            return done, len(plans)
        is_one_summary_for_all = bool(plans) and not plans[0].key
        if is_one_summary_for_all and count.done is None:
            return done, len(plans)
        total = max(len(plans), count.total)
        if self.work.needs_count:
            return min(total, max(done, count.done or 0)), total
        if count.done == done == len(plans):
            return done, total  # `1/3` beside one finished plan file means that two are still to be written.
        return done, len(plans)


@dataclass(eq=False)
class ProjectFacts:
    """What the sources have read so far. `path` is the roadmap's, and `unclaimed` are the folders of no phase.

    `debug_sessions` leads from the name of each session that diagnosed a gap, since closed, to that gap's phase.
    """

    roadmap: ParsedRoadmap
    path: str
    hyphenated_ids: bool = False
    verifier: bool = True
    stated_milestone: Milestone | None = None
    position: Position | None = None
    skips_discussion: bool = False
    open_items: list[OpenItem] = field(default_factory=list)
    requirements: list[StatedRequirement] = field(default_factory=list)
    debug_sessions: dict[str, str] = field(default_factory=dict)
    closed_milestones: set[str] = field(default_factory=set)
    requirements_file: str = ""
    has_folders: bool = False
    phases: list[PhaseFacts] = field(default_factory=list)
    unclaimed: list[PhaseFolder] = field(default_factory=list)
    archived: list[ArchivedPhase] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @cached_property
    def milestones(self) -> Milestones:
        """The milestones of the roadmap and of STATE.md."""
        return Milestones(self.roadmap, self.stated_milestone)

    def was_shipped(self, number: str) -> bool:
        """Whether a number that the roadmap does not list belongs to earlier, shipped work."""
        is_earlier = order(number) < self._first_open
        return is_earlier or number in self._archived_numbers or self.milestones.has_shipped_number(number)

    @cached_property
    def _archived_numbers(self) -> set[str]:
        return {number for folder in self.unclaimed if folder.archive for number, _ in readings(folder.name)}

    @cached_property
    def _first_open(self) -> Order:
        """The number below which everything is earlier work, if the roadmap gives reason to think so."""
        has_shipped = any(milestone.shipped for milestone in self.milestones.by_id.values()) or self._archived_numbers
        first = min((order(facts.entry.number) for facts in self.phases if not facts.shipped), default=order("999"))
        return earlier_work_ends(first, has_shipped=bool(has_shipped))
