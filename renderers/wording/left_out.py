"""The words for what a board does not show, and for a board that is a guess."""

from __future__ import annotations

from flowboard.model import Board, LeftOut
from renderers.text import counted, fit, plain

_MOST_NAMED = 3


def count_line(board: Board) -> str | None:
    """All that is left out, for the owner: `3 parts of the roadmap are left out, and 1 may hold open work`."""
    count = len(board.left_out)
    if not count:
        return None
    left_out = f"{counted(count, 'part')} of the roadmap {'is' if count == 1 else 'are'} left out"
    may_be_open = sum(part.may_be_open for part in board.left_out)
    if not may_be_open:
        return f"{left_out}, with no open work"
    return f"{left_out}, and {may_be_open} may hold open work"


def open_line(board: Board) -> str | None:
    """What may be open and is on no card, as one short sentence."""
    parts = [part for part in board.left_out if part.may_be_open]
    if not parts:
        return None
    names = ", ".join(map(_name, parts[:_MOST_NAMED]))
    more = f" and {len(parts) - _MOST_NAMED} more" if parts[_MOST_NAMED:] else ""
    return f"Not on the board, but may hold open work: {names}{more}."


def guess_line(board: Board) -> str | None:
    """That the board is a guess, for a reader who cannot settle it."""
    if not any(problem.comment for problem in board.problems):
        return None
    return plain(f"Part of this board is a guess at what {board.roadmap} means.")


def lines_of(part: LeftOut) -> str:
    """`ROADMAP.md:12-18`."""
    end = f"-{part.end_line}" if part.end_line > part.line else ""
    return plain(f"{part.file}:{part.line}{end}")


def explanation(part: LeftOut) -> str:
    """What it is, and why it is on no card."""
    return plain(f"{_name(part, 80)}: {part.reason.rstrip('.')}.")


def _name(part: LeftOut, width: int = 40) -> str:
    return f"“{fit(plain(part.title), width)}”" if part.title else f"line {part.line}"
