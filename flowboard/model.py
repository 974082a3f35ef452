"""The board as frozen values: what the planning files say, with no clock and no notes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from flowboard.card_names import cards_named, holding
from flowboard.errors import StickiesError
from flowboard.ids import PhaseId, is_backlog, is_made_from, typed_phase_id
from flowboard.items import OpenItem
from flowboard.text import first_few
from flowboard.traits import Traits

Column = Literal["todo", "doing", "done"]
Place = Literal["todo", "doing", "done", "parked"]
Severity = Literal["error", "warning"]
Stage = Literal["discuss", "plan", "execute", "verify", "fix", "done"]
RequirementState = Literal["met", "doing", "planned", "unmapped"]
# One commit, or files saved together: when, in seconds since the epoch, and their names below the planning folder.
Save = tuple[int, tuple[str, ...]]
EvidenceKind = Literal["mark", "count", "open plan", "finished plan", "dropped plan", "report", "other"]
# A `mention` names a card again, as an overview does. A `heading` only sorts cards, and a `note` describes the board.
PartRole = Literal["file", "card", "mention", "heading", "note"]

COLUMNS: tuple[Column, ...] = ("todo", "doing", "done")
COLUMN_NAMES: dict[Column, str] = {"todo": "To-Do", "doing": "Doing", "done": "Done"}


def column_named(typed: str) -> Column | None:
    """The column that a person means by `todo`, `To-Do` or `Doing`."""
    name = typed.strip().lower().replace("-", "").replace(" ", "")
    return next((column for column in COLUMNS if column == name), None)


def no_such_column(typed: str, groups: list[str]) -> StickiesError:
    """The error for a name that is neither a column's nor one of these groups'."""
    others = f", or a group: {first_few(groups, 20)}" if groups else ""
    return StickiesError(f"There is no column {typed!r}.", f"Choose todo, doing or done{others}.")


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """One thing that a file says about a phase. `file` is relative to the project and `line` counts from 1."""

    file: str
    line: int
    says: str
    kind: EvidenceKind = "other"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A phase's column, the numbered rule that gave it, and everything that was weighed."""

    column: Column
    rule: int
    reason: str
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A fault in the planning files. A `stale` mark only lags behind, and `check --fix` repairs a `fixable` one.

    One with a `comment` says that the board is a guess, which that comment under its line would settle.
    """

    file: str
    line: int
    message: str
    severity: Severity = "warning"
    fix: str = ""
    fixable: bool = False
    phase: PhaseId | None = None
    stale: bool = False
    comment: str = ""


@dataclass(frozen=True, kw_only=True)
class LeftOut:
    """Lines that are on no card, and why. `fix` says how to put them on the board, or to settle that they stay off."""

    file: str
    line: int
    end_line: int
    title: str
    reason: str
    may_be_open: bool = False
    fix: str = ""


@dataclass(frozen=True, kw_only=True)
class Link:
    """A link that a card has. `url` is `http`, `https` or `mailto`, or else relative to the card's file."""

    text: str
    url: str


class Part(NamedTuple):
    """Some lines of the roadmap, and what they are to the board. `card` is the id of the card that they belong to."""

    line: int
    end_line: int
    role: PartRole
    card: PhaseId | None = None


@dataclass(frozen=True, kw_only=True)
class Requirement:
    """A requirement, with the phases and plans that name it. The roadmap does not have its `unknown_phases`."""

    id: str
    text: str
    state: RequirementState
    file: str
    line: int = 1
    phases: tuple[PhaseId, ...] = ()
    plans: tuple[str, ...] = ()
    unknown_phases: tuple[PhaseId, ...] = ()


class Activity(NamedTuple):
    """What goes on around a board. It is no part of one, and never reaches a committed file.

    `saves` are newest first. `unmerged` pairs a plan's `key` with the linked worktree in which it is finished.
    `workstreams` are the other ones, each with how much needs a person there.

    `prefix` begins the host's commands, and `commands` has each one's name there, by its verb, as far as that is known.
    `chosen` is the folder that the layout's own tool takes for current. Where its commands act on that card alone,
    `chosen_by` is what says so. `snoozes` have the `id` and the `state` of an item, and when it wakes.
    """

    saves: tuple[Save, ...] = ()
    unmerged: tuple[tuple[str, str], ...] = ()
    workstreams: tuple[tuple[str, int | None], ...] = ()
    prefix: str | None = None
    commands: tuple[tuple[str, str], ...] = ()
    chosen: str = ""
    chosen_by: str = ""
    snoozes: tuple[tuple[str, str, int], ...] = ()

    def wakes(self, item: OpenItem) -> int | None:
        """When an item's snooze ends. None where it has none, or has changed since."""
        return next((until for name, state, until in self.snoozes if (name, state) == (item.id, item.state)), None)


@dataclass(frozen=True, kw_only=True)
class Position:
    """Where STATE.md says that the work stands. It can lag behind the other files.

    `other_stop` is the front matter's "Stopped at", where `stopped_at` is the body's and differs.
    """

    file: str
    line: int = 1
    phase: PhaseId | None = None
    status: str = ""
    executing: bool = False
    stopped_at: str = ""
    last_activity: str | None = None
    other_stop: str = ""


@dataclass(frozen=True, kw_only=True)
class Document:
    """A Markdown file in a phase's folder. `kind` is PLAN, SUMMARY, VERIFICATION, CONTEXT and so on."""

    kind: str
    path: str


@dataclass(frozen=True, kw_only=True)
class Plan:
    """One unit of a phase's work. `waiting_on` holds the unfinished plans among `depends_on`.

    A task has its `line` in `file`. An `implied` one has no mark, and counts only because its neighbours have one.
    `group` is the heading or parent task that it lies under within its card, and `description` is what is under it.

    Tasks are done wave by wave. Where a wave is one of the author's groups, it has their `wave_name`. A `started` task
    is in progress, and the file says that those of one `batch` can be done side by side. Its `other_needs` are
    those that `depends_on` cannot hold, such as a whole card, an archived plan or a name that nothing has.
    """

    id: str
    title: str = ""
    done: bool = False
    blocked: bool = False
    wave: int | None = None
    depends_on: tuple[str, ...] = ()
    waiting_on: tuple[str, ...] = ()
    requirements: tuple[str, ...] = ()
    file: str | None = None
    summary: str | None = None
    closes_gaps: bool = False
    line: int | None = None
    implied: bool = False
    group: str | None = None
    description: str = ""
    wave_name: str = ""
    started: bool = False
    batch: int | None = None
    other_needs: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What tells it from every other plan of its project."""
        return f"{self.file} {self.id}"


class Uncounted(NamedTuple):
    """A task that is no plan: it `holds` the plans with these ids, or else is optional or set aside.

    An optional one may be `part_of` plans, which it can finish.
    """

    id: str
    title: str
    holds: tuple[str, ...] = ()
    is_optional: bool = False
    part_of: tuple[str, ...] = ()


class Paper(NamedTuple):
    """One of the documents that a tool writes for each card in turn, by the tool's word for it, such as `spec`."""

    name: str
    is_written: bool


@dataclass(frozen=True, kw_only=True)
class Phase:
    """A card on the board. `waiting_on` holds the unfinished phases that block it.

    Where a name that it depends on fits several, it is blocked by those that it `may_wait_on`. One that has
    dependencies `says_blocked` if its own status does so too. `written_needs` are the words that state them.

    `line` is in `file`. An `unlisted` phase is known only by its folder, since no roadmap names it. Without
    `has_status`, nothing in its files says where it stands. `folder` holds its documents, and goes with it when it is
    renumbered or archived.

    `description` is plain text, with a line for each paragraph and a `- ` before each list item. `group` is the
    author's own section. `former_ids` are those by which an earlier release may have known it, and `inner_ids`
    the longest by which it may have known the items under it as cards. Its `former_title` was its whole line.
    """

    id: PhaseId
    title: str
    verdict: Verdict
    traits: Traits
    line: int = 1
    milestone: str | None = None
    shipped: bool = False
    inserted: bool = False
    goal: str = ""
    requirements: tuple[str, ...] = ()
    criteria: tuple[str, ...] = ()
    plans: tuple[Plan, ...] = ()
    plans_done: int = 0
    plans_total: int = 0
    depends_on: tuple[PhaseId, ...] = ()
    waiting_on: tuple[PhaseId, ...] = ()
    may_wait_on: tuple[PhaseId, ...] = ()
    blocked: bool = False
    verification: str | None = None
    needs_you: str | None = None
    completed: str | None = None
    documents: tuple[Document, ...] = ()
    file: str = ""
    unlisted: bool = False
    stage: Stage | None = None
    open_items: tuple[OpenItem, ...] = ()
    has_status: bool = True
    folder: str = ""
    description: str = ""
    links: tuple[Link, ...] = ()
    group: str | None = None
    former_ids: tuple[str, ...] = ()
    former_title: str = ""
    inner_ids: tuple[str, ...] = ()
    papers: tuple[Paper, ...] = ()
    uncounted: tuple[Uncounted, ...] = ()
    is_archived: bool = False
    says_blocked: bool = False
    written_needs: str = ""

    @property
    def layout(self) -> str:
        """The name of its layout."""
        return self.traits.name

    @property
    def column(self) -> Column:
        return self.verdict.column

    @property
    def label(self) -> str:
        """The number with its title, as every surface names a phase."""
        return f"{self.id} {self.title}".strip() if self.shows_id else self.title

    @property
    def shows_id(self) -> bool:
        """Whether its id is worth showing before its title. A folder's whole name with its stamp or number is not."""
        is_its_folders_name = self.traits.has_word_ids and self.folder.endswith(f"/{self.id}")
        return not (self.is_named or (is_its_folders_name and self.id.partition("-")[0].isdecimal() and "-" in self.id))

    @property
    def is_named(self) -> bool:
        """Whether its id is only its title's words, as that of a card with no number is."""
        return self.traits.has_word_ids and is_made_from(self.id, self.title)

    @property
    def wave(self) -> int | None:
        """The earliest wave that still has an open plan."""
        return min((plan.wave for plan in self.plans if not plan.done and plan.wave is not None), default=None)


@dataclass(frozen=True, kw_only=True)
class ParkedPhase:
    """A deferred, cancelled or backlog phase: listed apart and never counted."""

    id: PhaseId
    title: str
    reason: str
    line: int = 1
    description: str = ""
    links: tuple[Link, ...] = ()
    former_ids: tuple[str, ...] = ()
    former_title: str = ""
    documents: tuple[Document, ...] = ()

    @property
    def label(self) -> str:
        """Its number, if it has one, with its title."""
        return self.title if is_made_from(self.id, self.title) else f"{self.id} {self.title}".strip()


@dataclass(frozen=True, kw_only=True)
class ArchivedPhase:
    """A phase that the roadmap no longer names, counted by the files in its milestone's archive."""

    milestone: str
    id: PhaseId
    plans_done: int
    plans_total: int


@dataclass(frozen=True, kw_only=True)
class Milestone:
    """A release. `id` is its version, such as `v1.1`, or `m2` for one that is only called Milestone 2.

    One that `awaits_closing` is marked as shipped, but has yet to be archived.
    """

    id: str
    name: str = ""
    shipped: bool = False
    shipped_on: str | None = None
    awaits_closing: bool = False

    @property
    def label(self) -> str:
        is_numbered = self.id.startswith("m") and self.id[1:2].isdecimal()
        return " ".join(filter(None, (f"Milestone {self.id[1:]}" if is_numbered else self.id, self.name)))


@dataclass(frozen=True, kw_only=True)
class Lifetime:
    """The totals of a project's whole life, archives included. `milestones` counts those that have shipped."""

    plans_done: int
    plans_total: int
    phases_done: int
    phases_total: int
    milestones: int


@dataclass(frozen=True, kw_only=True)
class Board:
    """Every phase that the roadmap names, in order. `revision` identifies the roadmap's bytes.

    Its files were read from `folder`. `roadmap` is the main one or, where there is none, that folder itself.
    `open_items` wait outside the phases' reports. `skips_discussion` and `verifies` are the project's habits.
    Once the archives have been read, `unlisted` are the open milestones' folders that no roadmap names, and `lifetime`
    is set if there is more than the columns hold. `scope` is how much of the project was asked for.

    Where one file is the whole plan, each of its lines is in one of `parts` or is `left_out`. `description` and `links`
    stand above its cards, and `groups` are the sections that can hold To-Do cards, in the author's order.
    Elsewhere, `overview` is what the roadmap says of the project. Only a reader who does not know it is shown that.
    """

    title: str
    phases: tuple[Phase, ...]
    traits: Traits
    folder: str
    roadmap: str
    workstream: str = ""
    milestones: tuple[Milestone, ...] = ()
    milestone: Milestone | None = None
    parked: tuple[ParkedPhase, ...] = ()
    archived: tuple[ArchivedPhase, ...] = ()
    problems: tuple[Problem, ...] = ()
    revision: str = ""
    from_snapshot: bool = False
    position: Position | None = None
    open_items: tuple[OpenItem, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    skips_discussion: bool = False
    verifies: bool = False
    has_roadmap: bool = True
    is_closed: bool = False
    lifetime: Lifetime | None = None
    unlisted: tuple[Phase, ...] = ()
    scope: Literal["current", "all", "milestone"] = "current"
    description: str = ""
    links: tuple[Link, ...] = ()
    groups: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    overview: str = ""

    @property
    def layout(self) -> str:
        """The name of its layout."""
        return self.traits.name

    @property
    def has_tasks(self) -> bool:
        """A released name for `traits.plans_are_boxes`."""
        return self.traits.plans_are_boxes

    @property
    def may_have_more_work(self) -> bool:
        """Whether something that is left out may be open, so that the cards cannot show that all is done."""
        return any(part.may_be_open for part in self.left_out)

    @property
    def between_milestones(self) -> bool:
        """Whether no phase is open, and its milestone has shipped and needs no closing, is archived or is overtaken."""
        if self.milestone and self.milestone.awaits_closing:
            return False
        return all(phase.shipped or (self.is_closed and phase.column == "done") for phase in self.current)

    @property
    def current(self) -> tuple[Phase, ...]:
        """The phases in the columns: those not yet shipped or, when all are, those of the board's milestone."""
        if self.scope == "milestone" and self.milestone:
            return tuple(phase for phase in self.phases if phase.milestone == self.milestone.id)
        phases = [phase for phase in self.phases if phase.shipped or not phase.unlisted]
        unshipped = tuple(phase for phase in phases if not phase.shipped)
        if unshipped or not phases:
            return unshipped
        shown = self.milestone.id if self.milestone else phases[-1].milestone
        return tuple(phase for phase in phases if phase.milestone == shown)

    def column(self, column: str) -> tuple[Phase, ...]:
        """The current phases in a column, named as `doing`, `Doing` or `To-Do`. Any other name has none."""
        wanted = column_named(column)
        return tuple(phase for phase in self.current if phase.column == wanted)

    def phase(self, typed: str) -> Phase:
        """The phase that a person means by `3`, `03`, `phase-3` or `v1.0/3`."""
        wanted = typed_phase_id(typed)
        for phase in sorted(self.phases, key=lambda phase: phase.id != typed):  # `phase-1` may be an id itself.
            if phase.id in (typed, wanted) or f"{phase.milestone}/{phase.id}" == wanted:
                return phase
        noun = self.traits.nouns.phase
        if parked := self.parked_phase(typed):
            name = parked.label if self.traits.has_word_ids else f"{noun.capitalize()} {parked.label}"
            how = f"edit {self.roadmap}:{parked.line}"
            if "unpark" in self.traits.operations and not is_backlog(parked.id):
                how = f"run `stickies card unpark {parked.id}`"
            raise StickiesError(f"{name} is parked ({parked.reason}), so it has no column.", f"To schedule it, {how}.")
        meant = cards_named(self.phases, typed) if self.traits.has_word_ids else []
        if len(meant) == 1:
            return meant[0]
        if not meant and (holder := holding(self.phases, typed.strip().casefold())):
            raise StickiesError(f"{typed!r} is an item of the {noun} “{holder.label}”.", f"Name that: {holder.id}.")
        known = first_few([phase.id for phase in meant or self.current], 20)
        fix = f"Choose one of: {known}." if known else "It has none in its columns."
        raise StickiesError(f"{self.roadmap} has no {noun} {typed!r}.", fix)

    def card(self, typed: str) -> Phase | ParkedPhase:
        """The card that a person means, whether or not it is parked."""
        return self.parked_phase(typed) or self.phase(typed)

    def parked_phase(self, typed: str) -> ParkedPhase | None:
        """The parked phase that a person means, unless one in the columns has that very id."""
        if any(phase.id == typed.strip() for phase in self.phases if self.traits.has_word_ids):
            return None
        by_id = (phase for phase in self.parked if typed_phase_id(phase.id) == typed_phase_id(typed))
        formerly = (phase for phase in self.parked if typed.strip().casefold() in phase.former_ids[:1])
        cards: list[Phase | ParkedPhase] = [*self.phases, *self.parked]
        titled = [phase for phase in cards if phase.title.casefold() == typed.strip().casefold()]
        by_title = (phase for phase in titled if len(titled) == 1 and isinstance(phase, ParkedPhase))
        return next(by_id, None) or next(formerly, None) or next(by_title, None)


class Life(NamedTuple):
    """The ordinary board and the lifetime board of the same files. Between milestones the first has no phases."""

    board: Board
    whole: Board
