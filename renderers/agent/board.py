"""Where the board stands, in a few lines of a session's digest."""

from __future__ import annotations

from flowboard.agenda import NOTHING_KNOWN
from flowboard.model import Activity, Board, Phase
from renderers.briefing import also_waiting, doubts, heading, remarks, where_you_were
from renderers.text import counted, plain
from renderers.view import View
from renderers.wording.cards import fraction, label, problem_count, shows_fraction

_MOST_NAMED = 4


_TITLE_WIDTH = 48


def board_digest(board: Board, activity: Activity = NOTHING_KNOWN, blockers: int = 0) -> list[str]:
    """The title and progress, then a line for each group of phases. The `blockers` are among the digest's notes."""
    view = View(board, activity=activity)
    groups = {**_what_is_next(view), "Needs the user": _needs(view, blockers), **_open_phases(view)}
    if counts := also_waiting(view):
        groups["Also waiting"] = [f"{counts}, listed by `stickies inbox`"]
    if view.problems:
        groups["Planning files"] = [f"{problem_count(view.problems)}, listed by `stickies check`"]
    source = " (from the snapshot in .flow/)" if board.from_snapshot else ""
    lines = [f"- {name}: {_listed(items)}" for name, items in groups.items() if items]
    return [f"{heading(view)}: {view.why_empty or view.progress.with_percent}{source}", *lines]


def _what_is_next(view: View) -> dict[str, list[str]]:
    groups = {}
    if view.agenda.command:
        groups["Next command"] = [plain(view.agenda.command)]
    if view.next_task:
        groups["Next task"] = [view.next_task]
    if sentences := [*where_you_were(view), *remarks(view), *doubts(view)]:
        groups["Position"] = [" ".join(sentences)]
    return groups


def _needs(view: View, blockers: int) -> list[str]:
    needs = [counted(blockers, "blocker note")] if blockers else []
    for need in view.needs:
        needs.append(f"{label(need.phase, _TITLE_WIDTH)} ({plain(need.why)})" if need.phase else need.why)
    return needs


def _open_phases(view: View) -> dict[str, list[str]]:
    agenda = view.agenda
    return {
        "Doing": [_with_fraction(step.phase) for step in agenda.doing],
        "Ready": [label(step.phase, _TITLE_WIDTH) for step in agenda.ready],
        "Blocked": [f"{label(phase, _TITLE_WIDTH)} ({view.waiting(phase, 1)})" for phase in agenda.blocked],
    }


def _with_fraction(phase: Phase) -> str:
    name = label(phase, _TITLE_WIDTH)
    return f"{name} ({fraction(phase)})" if shows_fraction(phase) else name


def _listed(items: list[str]) -> str:
    return "; ".join(items[:_MOST_NAMED]) + (f"; +{len(items) - _MOST_NAMED} more" if items[_MOST_NAMED:] else "")
