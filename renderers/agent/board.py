"""Where the board stands, in a few lines of a session's digest."""

from __future__ import annotations

from flowboard.model import Phase
from renderers.briefing import doubts, heading, remarks, where_you_were
from renderers.text import counted, plain
from renderers.upcoming import passed_over_lines
from renderers.view import View
from renderers.waiting import also_waiting
from renderers.wording.cards import comes_after, fraction, is_marked_blocked, label, problem_count, shows_fraction

_MOST_NAMED = 4


_TITLE_WIDTH = 48


def board_digest(view: View) -> list[str]:
    """The title and progress, then a line for each group of phases. Its blocker notes are among the digest's notes."""
    groups = {**_what_is_next(view), "Needs the user": _needs(view), **_open_phases(view)}
    if counts := also_waiting(view):
        groups["Also waiting"] = [f"{counts}, listed by `stickies inbox`"]
    if view.problems:
        groups["Planning files"] = [f"{problem_count(view.problems)}, listed by `stickies check`"]
    source = " (from the snapshot in .flow/)" if view.board.from_snapshot else ""
    lines = [f"- {name}: {_listed(items)}" for name, items in groups.items() if items]
    return [f"{heading(view)}: {view.why_empty or view.progress.with_percent}{source}", *lines]


def _what_is_next(view: View) -> dict[str, list[str]]:
    groups = {}
    if view.agenda.command:
        groups["Next command"] = [plain(view.agenda.command)]
    if view.next_task:
        groups["Next task"] = [view.next_task]
    if sentences := [*where_you_were(view), *remarks(view), *doubts(view), *passed_over_lines(view)]:
        groups["Position"] = [" ".join(sentences)]
    return groups


def _needs(view: View) -> list[str]:
    blockers = sum(bool(need.note) for need in view.needs)
    needs = [counted(blockers, "blocker note")] if blockers else []
    for need in (need for need in view.needs if not need.note):
        needs.append(f"{label(need.phase, _TITLE_WIDTH)} ({plain(need.why)})" if need.phase else need.why)
    return needs


def _open_phases(view: View) -> dict[str, list[str]]:
    agenda = view.agenda
    blocked = [phase for phase in agenda.blocked if is_marked_blocked(phase) or view.blockers(phase)]
    return {
        "Doing": [_with_fraction(step.phase) for step in agenda.doing],
        "Ready": [label(step.phase, _TITLE_WIDTH) for step in agenda.ready],
        "Blocked": [_with_wait(view, phase) for phase in blocked],
        "Later": [_with_wait(view, phase) for phase in agenda.blocked if phase not in blocked],
    }


def _with_wait(view: View, phase: Phase) -> str:
    name = label(phase, _TITLE_WIDTH)
    return f"{name} ({view.waiting(phase)})" if comes_after(phase) else name


def _with_fraction(phase: Phase) -> str:
    name = label(phase, _TITLE_WIDTH)
    return f"{name} ({fraction(phase)})" if shows_fraction(phase) else name


def _listed(items: list[str]) -> str:
    return "; ".join(items[:_MOST_NAMED]) + (f"; +{len(items) - _MOST_NAMED} more" if items[_MOST_NAMED:] else "")
