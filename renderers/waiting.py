"""The sentences about what waits for a person, which every surface shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from flowboard.items import DONE, Action, ItemKind
from flowboard.layouts.registry import layout_of
from flowboard.model import Phase
from renderers.inbox import OLD, InboxLine
from renderers.needs import Need
from renderers.text import counted, fit, plain
from renderers.view import View
from renderers.wording.durations import due, roughly

NOUNS: dict[str, tuple[str, str]] = {
    "paused": ("pause", "Paused"),
    "wait": ("wait", "Waiting for you"),
    "halted": ("halted plan", "Halted plans"),
    "gap": ("gap", "Gaps and failed tests"),
    "check": ("check", "Checks by hand"),
    "blocker": ("blocker note", "Blocker notes"),
    "due": ("due note", "Notes that are due"),
    "afterthought": ("unfinished verification", "Verifications to finish"),
    "concern": ("concern", "Concerns"),
    "todo": ("todo", "Todos"),
    "debug": ("debug session", "Debug sessions"),
    "deferred": ("deferred item", "Deferred items"),
    "quick": ("quick task", "Unfinished quick tasks"),
}
_TO_DO: dict[ItemKind, str] = {"halted": "to resume", "gap": "to fix", "check": "to do by hand"}
_MAY_MISS = "so something that needs you may be missing here"
_MOST_UNREAD = 3
# Fewer old items than this take no more room than the line that would stand for them.
_FEWEST_FOLDED = 3


class Listing(NamedTuple):
    """The inbox as it is set out: what is `shown`, the `old` that is folded away, and the `snoozed`."""

    shown: list[InboxLine]
    old: list[InboxLine]
    snoozed: list[InboxLine]


def listing(view: View, *, everything: bool = False, unfolded: bool = False) -> Listing:
    """The entries with their pasts. `everything` takes in shipped milestones."""
    entries = view.dated(view.inbox(everything=everything, snoozed=True))
    awake = [entry for entry in entries if not entry.wakes]
    old = [entry for entry in awake if view.present and entry.is_old(view.present.now)]
    if unfolded or len(old) < _FEWEST_FOLDED:
        old = []
    folded = {entry.item.id for entry in old}
    return Listing([it for it in awake if it.item.id not in folded], old, [it for it in entries if it.wakes])


def old_line(old: Sequence[InboxLine]) -> str:
    """`12 older than 30 days: 9 concerns, 3 todos. 4 of them seem settled.`"""
    settled = sum(bool(entry.past and entry.past.settled) for entry in old)
    seem = f" {settled} of them {'seems' if settled == 1 else 'seem'} settled." if settled else ""
    return f"{len(old)} older than {OLD.days} days: {kind_counts(old)}.{seem}"


def timing(view: View, entry: InboxLine) -> str:
    """How long it has waited or, for a note, how late it is, and when its snooze ends."""
    if not view.present:
        return ""
    now = view.present.now
    parts = [roughly(timedelta(seconds=now.timestamp() - entry.past.since)) + " old"] if entry.past else []
    if entry.due and entry.note:
        parts = [due(entry.note.due_at or "", now) if entry.due < now else "due today"]
    if entry.wakes:
        parts.append(f"snoozed until {day_and_time(entry.wakes)}")
    if entry.note and entry.note.is_global:
        parts.append("for every project")
    return " · ".join(parts)


def need_timing(view: View, need: Need) -> str:
    """The timing of a need's oldest entry, unless that is of today or all of them seem settled."""
    entries = sorted(view.dated(need.entries), key=lambda entry: entry.past.since if entry.past else float("inf"))
    if not (entries and view.present):
        return ""
    oldest = entries[0]
    is_new = oldest.past and view.present.now.timestamp() - oldest.past.since < timedelta(days=1).total_seconds()
    if all(map(settled_line, entries)):
        return "seems settled"
    return timing(view, oldest._replace(past=None) if is_new else oldest)


def day_and_time(seconds: int) -> str:
    """`Mon 5 Jan 09:30` in local time, or the day alone for its start."""
    moment = datetime.fromtimestamp(seconds)
    return f"{moment:%a} {moment.day} {moment:%b %Y %H:%M}".removesuffix(" 00:00")


def settled_line(entry: InboxLine) -> str:
    """What later work says of it, or nothing."""
    return plain(f"Seems settled: {entry.past.settled}.") if entry.past and entry.past.settled else ""


def named(entries: Sequence[InboxLine]) -> str:
    """The one entry's text, or how many there are."""
    return f"“{fit(plain(entries[0].item.text), 80)}”" if len(entries) == 1 else f"{len(entries)} items"


def why_not(entry: InboxLine, action: Action, *, is_snapshot: bool) -> tuple[str, str]:
    """The cause and the next step, where an entry cannot be settled in this way."""
    item = entry.item
    cause = f"{item.id}, {named([entry])}, cannot be {DONE[action].lower()}, so nothing was changed."
    if is_snapshot and not entry.note:
        return cause, "This board comes from a snapshot. Settle it where the planning files are."
    if item.actions:
        return cause, f"Use `stickies inbox {'|'.join(item.actions)} {item.id}`."
    first = f"Run {entry.command}" if entry.command else f"Deal with {item.file}"
    return cause, f"{first}, or put it off with `stickies inbox snooze {item.id}`."


def unread_lines(view: View) -> list[str]:
    """A warning for each place that could hold something for a person, and has a fault."""
    board, may_hold = view.board, layout_of(view.board).may_hold_items
    told = {item.file for item in (*board.open_items, *(item for phase in board.phases for item in phase.open_items))}
    faults: dict[str, str] = {}
    for problem in view.problems:
        if may_hold(problem.file) and problem.file not in told:
            faults.setdefault(problem.file, problem.message)
    lines = [plain(f"Could not read all of {file}, {_MAY_MISS}. {fault}.") for file, fault in faults.items()]
    if lines[_MOST_UNREAD:]:
        lines[_MOST_UNREAD:] = [f"`stickies check` names {counted(len(lines) - _MOST_UNREAD, 'more such file')}."]
    unread_notes = view.present.unread if view.present else ()
    return lines + [plain(f"Could not read all of your notes, {_MAY_MISS}. {why}") for why in unread_notes]


def ahead_line(view: View) -> str | None:
    """A warning that the work has gone past the roadmap."""
    if not view.agenda.ahead:
        return None
    phase, file = view.agenda.ahead
    return plain(f"{file} has reached phase {phase}, which the roadmap does not have, so this may be out of date.")


def doubt_lines(view: View) -> list[str]:
    """Why the inbox may lack something."""
    return [*filter(None, [ahead_line(view)]), *unread_lines(view)]


def all_clear(view: View) -> str | None:
    """What to say where nothing is pressing. It is None where a file that could say otherwise was not read."""
    if doubt_lines(view):
        return None
    entries, here = view.inbox(snoozed=True), " in this workstream" if view.activity.workstreams else ""
    if any(entry.is_pressing and not entry.wakes for entry in entries):
        return f"None of these {view.nouns.phase}s needs you, but another does."
    if any(entry.is_pressing for entry in entries):
        return f"All that is pressing{here} is snoozed."
    if any(entry.item.kind == "concern" for entry in entries):
        return f"Nothing{here} is known to be pressing, but there are concerns to read."
    return f"Nothing{here} is {'pressing' if entries else 'waiting for you'}."


def group_of(entry: InboxLine) -> str:
    """Its key in `NOUNS`."""
    if entry.item.can_wait:
        return "afterthought"
    if entry.item.kind == "halted" and entry.item.file.lower().endswith("state.md"):
        return "wait"
    return "due" if entry.due and entry.item.kind != "blocker" else entry.item.kind


def kind_counts(entries: Sequence[InboxLine]) -> str:
    """`3 todos, 1 debug session`."""
    counts = Counter(map(group_of, entries))
    return ", ".join(counted(counts[kind], noun) for kind, (noun, _) in NOUNS.items() if counts[kind])


def left_to_do(phase: Phase, entries: Sequence[InboxLine]) -> str:
    """What a phase's own items ask for: `marked done, but still has 1 gap to fix and 3 checks to do by hand`."""
    counts = Counter(entry.item.kind for entry in entries)
    parts = (f"{counted(counts[kind], NOUNS[kind][0])} {verb}" for kind, verb in _TO_DO.items() if counts[kind])
    return ("marked done, but still has " if phase.column == "done" else "") + " and ".join(parts)


def also_waiting(view: View) -> str:
    """The counts of what can wait."""
    return kind_counts([entry for entry in view.inbox() if not entry.is_pressing])
