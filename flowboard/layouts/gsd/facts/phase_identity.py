"""Which mentions are about the same phase, where numbers are repeated, reused or only look like ids."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from flowboard.ids import PhaseId
from flowboard.layouts.gsd.roadmap.records import Count, Field, Mention, PhaseMark
from flowboard.text import alike, likeness

_TITLE_ORDER = {"heading": 0, "checklist": 1, "row": 2}
_RANGE = re.compile(r"[\d.]+-[\d.]+")
_OWN_FIELDS = frozenset({"goal", "plans", "status", "depends on"})
_MOST_COMPARED = 20

_IsShipped = Callable[[str | None], bool]


@dataclass(slots=True, eq=False)
class PhaseMentions:
    """One phase with all its mentions. `rivals` are the mentions of other open phases that have its number."""

    number: str
    mentions: list[Mention]
    milestone: str | None = None
    id: PhaseId = ""
    rivals: list[Mention] = field(default_factory=list)

    @property
    def main(self) -> Mention:
        """The mention that defines the phase: its heading, else its checklist line, else its row."""
        return min(self.mentions, key=lambda mention: (not mention.title, mention.weak, _TITLE_ORDER[mention.kind]))

    @property
    def title(self) -> str:
        return self.main.title

    @property
    def marks(self) -> list[PhaseMark]:
        return [mark for mention in self.mentions for mark in mention.marks]

    @property
    def counts(self) -> list[Count]:
        return [count for mention in self.mentions for count in mention.counts]

    @property
    def says_done(self) -> bool:
        return any(mention.says_done for mention in self.mentions)

    def names_folder(self, name: str) -> bool:
        """Whether a Folder field ties it to this folder, whatever its title."""
        field = self.field("folder")
        return bool(field and name in re.split(r"[\s`/]+", field.text))

    def field(self, name: str) -> Field | None:
        """A field from the phase's section or, failing that, from a table."""
        holders = [mention for mention in self.mentions if name in mention.fields]
        return min(holders, key=lambda mention: _TITLE_ORDER[mention.kind]).fields[name] if holders else None


def group_mentions(mentions: list[Mention], is_shipped: _IsShipped, *, hyphens: bool) -> list[PhaseMentions]:
    """The roadmap's phases. With `hyphens`, `2-10` is known to be an id and never a range."""
    by_number: dict[str, list[Mention]] = defaultdict(list)
    for mention in _with_real_ids(mentions, hyphens):
        by_number[mention.number].append(mention)
    in_milestones = {number: _by_milestone(named, is_shipped) for number, named in by_number.items()}
    restarted = _numbering_restarts(by_number, in_milestones, is_shipped)
    phases: list[PhaseMentions] = []
    for number, named in by_number.items():
        entries = in_milestones[number]
        for mention in named:
            if mention.milestone is None:
                _home_for(mention, entries, restarted, is_shipped).mentions.append(mention)
        for entry in entries:
            _drop_lookalikes(entry)
            if not all(map(_is_weak_row, entry.mentions)):
                phases.append(entry)
    return phases


def _with_real_ids(mentions: list[Mention], hyphens: bool) -> list[Mention]:
    """The mentions whose numbers are ids.

    Among plain numbers, `1-4` is a range, `OAuth2` is a title and `P1` is phase 1, unless they are defined as phases.
    """
    has_plain = any(mention.number.isdecimal() for mention in mentions)
    outside_tables = [mention for mention in mentions if mention.kind != "row"]
    declared = {mention.number for mention in outside_tables}
    with_section = {mention.number for mention in outside_tables if _has_own_fields(mention)}

    def is_id(number: str) -> bool:
        if not any(map(str.isdecimal, number)):
            return number in with_section or not has_plain
        if not number[0].isdecimal():
            return number in declared or not has_plain
        if hyphens or not _RANGE.fullmatch(number):
            return True
        return number in (with_section if has_plain else declared)

    kept = []
    for mention in mentions:
        if is_id(mention.number):
            kept.append(mention)
        elif mention.number[0] == "P" and mention.number[1:] in declared:
            kept.append(replace(mention, number=mention.number[1:]))
    if all(map(_is_weak_row, kept)):
        return [replace(mention, weak=False) for mention in kept]  # Their table is all that the roadmap has.
    return kept


def _by_milestone(named: list[Mention], is_shipped: _IsShipped) -> list[PhaseMentions]:
    """The phases that one number names inside milestones: one for each, unless two list the same work."""
    groups: dict[str, PhaseMentions] = {}
    for mention in named:
        if mention.milestone:
            group = groups.setdefault(mention.milestone, PhaseMentions(mention.number, [], mention.milestone))
            group.mentions.append(mention)
    entries: list[PhaseMentions] = []
    for group in groups.values():
        twins = (entry for entry in entries[-_MOST_COMPARED:] if _is_same_phase(entry, group, is_shipped))
        if twin := next(twins, None):
            _merge(twin, group, is_shipped)
        else:
            entries.append(group)
    return entries


def _merge(entry: PhaseMentions, later: PhaseMentions, is_shipped: _IsShipped) -> None:
    """Add to a phase what a second milestone says of it. A shipped milestone's word on unfinished work is dropped."""
    if is_shipped(entry.milestone) and not is_shipped(later.milestone) and not entry.says_done:
        entry.mentions = later.mentions
        entry.milestone = later.milestone
        return
    if is_shipped(later.milestone) and not is_shipped(entry.milestone) and not later.says_done:
        return
    entry.mentions += later.mentions
    if later.mentions[0].kind == "row":
        entry.milestone = later.milestone


def _is_same_phase(one: PhaseMentions, other: PhaseMentions, is_shipped: _IsShipped) -> bool:
    """Whether two milestones list the same work.

    Each may have a `Phase 1: Foundation` of its own; then each lists it, and the older has finished it.
    """
    both_list_it = {mention.kind for mention in one.mentions} & {mention.kind for mention in other.mentions}
    finished = any(is_shipped(entry.milestone) and (entry.says_done or not entry.marks) for entry in (one, other))
    return alike(one.title, other.title) and not (both_list_it and finished)


def _numbering_restarts(
    by_number: dict[str, list[Mention]], in_milestones: dict[str, list[PhaseMentions]], is_shipped: _IsShipped
) -> bool:
    """Whether phases outside any milestone mostly reuse shipped numbers for other titles."""
    votes = []
    for number, entries in in_milestones.items():
        if not entries or not all(is_shipped(entry.milestone) for entry in entries):
            continue
        for mention in by_number[number][:_MOST_COMPARED]:
            if mention.milestone is None and not mention.weak and mention.title:
                votes.append(not _has_title_of_any(mention, entries))
    return bool(votes) and sum(votes) * 2 >= len(votes)


def _home_for(mention: Mention, entries: list[PhaseMentions], restarted: bool, is_shipped: _IsShipped) -> PhaseMentions:
    """The phase that a mention outside any milestone is about. A new one is added to `entries`."""
    is_new = restarted and all(is_shipped(entry.milestone) for entry in entries)
    if is_new and mention.says_done and mention.title and _has_title_of_any(mention, entries):
        is_new = False
    if not entries or is_new:
        entries.append(PhaseMentions(mention.number, []))
        return entries[-1]
    if len(entries) == 1:
        return entries[0]

    def fit(entry: PhaseMentions) -> tuple[bool, bool, bool]:
        follows_its_heading = mention.after is not None and mention.after == entry.milestone
        has_its_title = likeness(mention.title, entry.mentions[0].title) >= 0.5
        return follows_its_heading, has_its_title, not is_shipped(entry.milestone)

    return max(reversed(entries[-_MOST_COMPARED:]), key=fit)


def _drop_lookalikes(entry: PhaseMentions) -> None:
    """Drop the mentions that have a phase's number and are about something else, and note its rivals."""
    kept = [mention for mention in entry.mentions if mention.kind == "row"]
    for kind in ("heading", "checklist"):
        own, rivals = _own_and_rivals([mention for mention in entry.mentions if mention.kind == kind])
        kept += own
        entry.rivals += rivals
    kept = _without_stray_items(kept)
    if entry.rivals:
        kept = _nearer_than_rival(kept, entry.rivals[0])
    entry.mentions = sorted(kept, key=lambda mention: mention.line)


def _own_and_rivals(of_one_kind: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    """The mentions with the title of the one that defines the phase, and those that define another phase."""
    if len(of_one_kind) < 2:
        return of_one_kind, []
    firm = [mention for mention in of_one_kind if not mention.weak] or of_one_kind[:1]
    defining = next(filter(_has_own_fields, firm), firm[0])
    own, rivals = [], []
    for mention in firm:
        if _is_same_title(mention.title, defining.title):
            own.append(mention)
        elif mention.parent == defining.parent or _has_own_fields(mention):  # Not `### Phase 2: Risks` in an appendix.
            rivals.append(mention)
    return own, rivals


def _without_stray_items(mentions: list[Mention]) -> list[Mention]:
    """Leave out the weak checklist lines whose title is not the phase's."""
    titles = [mention.title for mention in mentions if not mention.weak and mention.title]
    if not titles:
        return mentions

    def is_stray(mention: Mention) -> bool:
        return mention.weak and mention.kind == "checklist" and not alike(mention.title, titles[-1])

    return [mention for mention in mentions if not is_stray(mention)]


def _nearer_than_rival(mentions: list[Mention], rival: Mention) -> list[Mention]:
    """The mentions whose title is at least as like the phase's as it is like the rival's."""
    title = next(mention.title for mention in mentions if mention.kind != "row")
    return [mention for mention in mentions if likeness(mention.title, title) >= likeness(mention.title, rival.title)]


def _has_title_of_any(mention: Mention, entries: list[PhaseMentions]) -> bool:
    return any(alike(mention.title, entry.title) for entry in entries)


def _has_own_fields(mention: Mention) -> bool:
    return not _OWN_FIELDS.isdisjoint(mention.fields)


def _is_weak_row(mention: Mention) -> bool:
    return mention.weak and mention.kind == "row"


def _is_same_title(one: str, other: str) -> bool:
    return likeness(one, other) > 0.7
