"""The words that every surface uses for a change and for a history."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flowboard.model import COLUMN_NAMES
from renderers.text import counted, fit, plain
from renderers.wording.cards import fraction, is_marked_blocked, label, plan_name
from renderers.wording.progress import MORE_MAY_BE_OPEN, totals_text

if TYPE_CHECKING:
    from flowboard.history.changes import Change
    from flowboard.history.model import Gap, History


def what_happened(change: Change) -> str:
    """What became of the phase, without its name: `To-Do → Doing`, `finished 11-03 (3/4)`."""
    phase = change.phase
    if change.was:
        return f"{COLUMN_NAMES[change.was]} → {COLUMN_NAMES[phase.column]}"
    if change.kind == "added":
        return f"added to {COLUMN_NAMES[phase.column]}"
    if change.kind == "renamed":
        return f"{was(change)} {fit(plain(change.formerly or ''), 60)}"
    if change.kind == "needs_you":
        return plain(phase.needs_you or "")
    if change.plans:
        names = ", ".join(plan_name(phase, plan) for plan in change.plans[:5]) + (", …" if change.plans[5:] else "")
        return f"finished {names} ({fraction(phase)})"
    if change.kind in ("plans", "replanned"):
        return f"now at {fraction(phase)}" if phase.plans_total else "no longer planned"
    if change.kind == "blocked" and not is_marked_blocked(phase):
        return f"now waits for another {phase.traits.nouns.phase}"
    return "no longer waits" if change.kind == "unblocked" else change.kind


def was(change: Change) -> str:
    """What comes before a former name. Where the two may be different work, no more is said than is known."""
    return "was" if change.is_sure else "in place of"


def change_line(change: Change) -> str:
    """A change on one line, with the phase's name."""
    return f"{label(change.phase, 60)}: {what_happened(change)}"


def totals_line(history: History) -> str:
    """The latest progress, and the commits and days that a history covers."""
    first, last = history.points[0], history.points[-1]
    days = " to ".join(dict.fromkeys(f"{point.when:%Y-%m-%d}" for point in (first, last)))
    more = f" · {MORE_MAY_BE_OPEN}" if history.may_have_more_work else ""
    return f"{totals_text(last, history.nouns)}{more} · {counted(len(history.points), 'commit')}, {days}"


def gap_line(gap: Gap) -> str:
    """A run of commits whose roadmap could not be read, and why."""
    until = f"to {gap.until:%Y-%m-%d}" if gap.until else "onwards"
    return plain(f"{gap.when:%Y-%m-%d} {until}, {counted(gap.commits, 'commit')} from {gap.commit[:7]}: {gap.reason}")
