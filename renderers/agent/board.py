"""Where the board stands, in a few lines of a session's digest."""

from __future__ import annotations

from flowboard.agenda import NOTHING_KNOWN
from flowboard.model import Activity, Board
from renderers.briefing import also_waiting, heading, remarks, where_you_were
from renderers.text import counted, plain
from renderers.view import View
from renderers.wording.cards import fraction, label, problem_count

_MOST_NAMED = 4


_TITLE_WIDTH = 48


def board_digest(board: Board, activity: Activity = NOTHING_KNOWN, blockers: int = 0) -> list[str]:
    """The title and progress, then a line for each group of phases. The `blockers` are among the digest's notes."""
    view = View(board, activity=activity)
    agenda = view.agenda
    needs = [f"{label(it.phase, _TITLE_WIDTH)} ({plain(it.why)})" if it.phase else it.why for it in view.needs]
    groups = {
        "Next command": [plain(agenda.command)] if agenda.command else [],
        "Next task": [view.next_task] if view.next_task else [],
        "Position": [" ".join(said)] if (said := [*where_you_were(view), *remarks(view)]) else [],
        "Needs the user": [counted(blockers, "blocker note"), *needs] if blockers else needs,
        "Doing": [f"{label(step.phase, _TITLE_WIDTH)} ({fraction(step.phase)})" for step in agenda.doing],
        "Ready": [label(step.phase, _TITLE_WIDTH) for step in agenda.ready],
        "Blocked": [f"{label(phase, _TITLE_WIDTH)} ({view.waiting(phase, 1)})" for phase in agenda.blocked],
    }
    if counts := also_waiting(view):
        groups["Also waiting"] = [f"{counts}, listed by `stickies inbox`"]
    if view.problems:
        groups["Planning files"] = [f"{problem_count(view.problems)}, listed by `stickies check`"]
    source = " (from the snapshot in .flow/)" if board.from_snapshot else ""
    lines = [f"- {name}: {_listed(items)}" for name, items in groups.items() if items]
    return [f"{heading(view)}: {view.why_empty or view.progress.with_percent}{source}", *lines]


def _listed(items: list[str]) -> str:
    return "; ".join(items[:_MOST_NAMED]) + (f"; +{len(items) - _MOST_NAMED} more" if items[_MOST_NAMED:] else "")
