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

    def field(self, name: str) -> Field | None:
        """A field from the phase's section or, failing that, from a table."""
        holders = [mention for mention in self.mentions if name in mention.fields]
        return min(holders, key=lambda mention: _TITLE_ORDER[mention.kind]).fields[name] if holders else None


def group_mentions(
    mentions: list[Mention], is_shipped: Callable[[str | None], bool], *, hyphens: bool
) -> list[PhaseMentions]:
    """The roadmap's phases. With `hyphens`, `2-10` is known to be an id and never a range."""
    by_number: dict[str, list[Mention]] = defaultdict(list)
    for mention in _with_real_ids(mentions, hyphens):
        by_number[mention.number].append(mention)
    scoped = {number: _by_milestone(named, is_shipped) for number, named in by_number.items()}
    restarted = _numbering_restarts(by_number, scoped, is_shipped)
    found: list[PhaseMentions] = []
    for number, named in by_number.items():
        entries = scoped[number]
        for mention in named:
            if mention.milestone is None:
                _home_for(mention, entries, restarted, is_shipped).mentions.append(mention)
        found += [entry for entry in entries if _settle(entry)]
    return found


def _with_real_ids(mentions: list[Mention], hyphens: bool) -> list[Mention]:
    """Among plain numbers, `1-4` is a range, `OAuth2` is a title and `P1` is phase 1, unless defined as phases."""
    has_plain = any(mention.number.isdecimal() for mention in mentions)
    declared = {mention.number for mention in mentions if mention.kind != "row"}
    sections = {mention.number for mention in mentions if mention.fields.keys() & _OWN_FIELDS and mention.kind != "row"}
    kept = []
    for mention in mentions:
        number = mention.number
        if not any(map(str.isdecimal, number)):
            is_id = number in sections or not has_plain
        elif not number[0].isdecimal():
            is_id = number in declared or not has_plain
        else:
            is_id = hyphens or not _RANGE.fullmatch(number) or number in (sections if has_plain else declared)
        if is_id:
            kept.append(mention)
        elif number[0] == "P" and number[1:] in declared:
            kept.append(replace(mention, number=number[1:]))
    if all(mention.weak and mention.kind == "row" for mention in kept):
        return [replace(mention, weak=False) for mention in kept]  # Their table is all that the roadmap has.
    return kept


def _by_milestone(named: list[Mention], is_shipped: Callable[[str | None], bool]) -> list[PhaseMentions]:
    groups: dict[str, PhaseMentions] = {}
    for mention in named:
        if mention.milestone:
            groups.setdefault(mention.milestone, PhaseMentions(mention.number, [], mention.milestone)).mentions.append(
                mention
            )
    entries: list[PhaseMentions] = []
    for group in groups.values():
        twin = next((entry for entry in entries[-20:] if _is_same_phase(entry, group, is_shipped)), None)
        if twin is None:
            entries.append(group)
        elif is_shipped(twin.milestone) and not is_shipped(group.milestone) and not twin.says_done:
            # Carried over: what the shipped milestone said of it no longer holds.
            twin.mentions, twin.milestone = group.mentions, group.milestone
        elif not is_shipped(group.milestone) or group.says_done or is_shipped(twin.milestone):
            twin.mentions += group.mentions
            twin.milestone = group.milestone if group.mentions[0].kind == "row" else twin.milestone
    return entries


def _is_same_phase(one: PhaseMentions, other: PhaseMentions, is_shipped: Callable[[str | None], bool]) -> bool:
    """Two milestones may each have a `Phase 1: Foundation`; then each lists it, and the older has finished it."""
    both_list_it = {mention.kind for mention in one.mentions} & {mention.kind for mention in other.mentions}
    finished = any(is_shipped(entry.milestone) and (entry.says_done or not entry.marks) for entry in (one, other))
    return alike(one.title, other.title) and not (both_list_it and finished)


def _numbering_restarts(
    by_number: dict[str, list[Mention]],
    scoped: dict[str, list[PhaseMentions]],
    is_shipped: Callable[[str | None], bool],
) -> bool:
    """Whether phases outside any milestone mostly reuse shipped numbers for other titles."""
    votes = [
        not any(alike(mention.title, entry.title) for entry in entries)
        for number, entries in scoped.items()
        if entries and all(is_shipped(entry.milestone) for entry in entries)
        for mention in by_number[number][:20]
        if mention.milestone is None and not mention.weak and mention.title
    ]
    return bool(votes) and sum(votes) * 2 >= len(votes)


def _home_for(
    mention: Mention, entries: list[PhaseMentions], restarted: bool, is_shipped: Callable[[str | None], bool]
) -> PhaseMentions:
    is_new = restarted and all(is_shipped(entry.milestone) for entry in entries)
    if is_new and mention.says_done and any(mention.title and alike(mention.title, e.title) for e in entries):
        is_new = False
    if not entries or is_new:
        entries.append(PhaseMentions(mention.number, []))
        return entries[-1]
    if len(entries) == 1:
        return entries[0]
    return max(
        reversed(entries[-20:]),
        key=lambda entry: (
            entry.milestone == mention.after is not None,
            likeness(mention.title, entry.mentions[0].title) >= 0.5,
            not is_shipped(entry.milestone),
        ),
    )


def _settle(entry: PhaseMentions) -> bool:
    """Drop the mentions that only look like this phase's, and say whether anything names it firmly enough."""
    kept = [mention for mention in entry.mentions if mention.kind == "row"]
    for kind in ("heading", "checklist"):
        named = [mention for mention in entry.mentions if mention.kind == kind]
        if len(named) > 1:
            named = [mention for mention in named if not mention.weak] or named[:1]
            first = next((mention for mention in named if mention.fields.keys() & _OWN_FIELDS), named[0])
            others = [mention for mention in named if not _is_same_title(mention.title, first.title)]
            entry.rivals += [mention for mention in others if _is_rival(mention, first)]
            named = [mention for mention in named if _is_same_title(mention.title, first.title)]
        kept += named
    if titles := [mention.title for mention in kept if not mention.weak and mention.title]:
        kept = [m for m in kept if not (m.weak and m.kind == "checklist") or alike(m.title, titles[-1])]
    if entry.rivals:
        title = next(mention.title for mention in kept if mention.kind != "row")
        rival = entry.rivals[0].title
        kept = [mention for mention in kept if likeness(mention.title, title) >= likeness(mention.title, rival)]
    entry.mentions = sorted(kept, key=lambda mention: mention.line)
    return any(not (mention.weak and mention.kind == "row") for mention in kept)


def _is_same_title(one: str, other: str) -> bool:
    return likeness(one, other) > 0.7


def _is_rival(mention: Mention, first: Mention) -> bool:
    """A second definition, as opposed to a `### Phase 2: Risks` in some appendix."""
    return mention.parent == first.parent or bool(mention.fields.keys() & _OWN_FIELDS)
