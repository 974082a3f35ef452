"""The sentences about what waits for a person, which every surface shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from flowboard.items import ItemKind
from renderers.inbox import InboxLine
from renderers.text import counted, plain
from renderers.view import View

NOUNS: dict[ItemKind, tuple[str, str]] = {
    "paused": ("pause", "Paused"),
    "halted": ("halted plan", "Halted plans"),
    "gap": ("gap", "Gaps and failed tests"),
    "check": ("check", "Checks by hand"),
    "blocker": ("blocker note", "Blocker notes"),
    "concern": ("concern", "Concerns"),
    "todo": ("todo", "Todos"),
    "debug": ("debug session", "Debug sessions"),
    "deferred": ("deferred item", "Deferred items"),
    "quick": ("quick task", "Unfinished quick tasks"),
}
_FILES_WITH_OPEN_ITEMS = (
    "/state.md",
    "uat.md",
    "verification.md",
    "/handoff.json",
    "continue-here.md",
    "deferred-items.md",
)


def unread_lines(view: View) -> list[str]:
    """A warning for each file that could hold something for a person, has a fault, and gave nothing."""
    board = view.board
    told = {item.file for item in (*board.open_items, *(item for phase in board.phases for item in phase.open_items))}
    faults: dict[str, str] = {}
    for problem in view.problems:
        if problem.file.lower().endswith(_FILES_WITH_OPEN_ITEMS) and problem.file not in told:
            faults.setdefault(problem.file, problem.message)
    lines = [plain(f"Something may be waiting in {file}. {fault}.") for file, fault in faults.items()]
    more = [f"So it may in {counted(len(lines) - 3, 'more file')}: `stickies check`."] if lines[3:] else []
    return lines[:3] + more


def kind_counts(entries: Sequence[InboxLine]) -> str:
    """`3 todos, 1 debug session`."""
    counts = Counter(entry.item.kind for entry in entries)
    return ", ".join(counted(counts[kind], noun) for kind, (noun, _) in NOUNS.items() if counts[kind])


def also_waiting(view: View) -> str:
    """The counts of what can wait."""
    return kind_counts([entry for entry in view.inbox() if not entry.is_pressing])
