"""Notes and board on one line: `🟨 2!·19 ⏰1 📋 ▶2 ☐1 ✓2 👀1 ⛔1`. A prompt waits for this, so it imports little."""

from __future__ import annotations

from renderers.text import cells, fit, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class NoteTally(TypedDict):
        """The open notes. `top` is the text of the first of them: the newest of the most important."""

        total: int
        p1: int
        p2: int
        p3: int
        top: str | None
        overdue: int
        due_soon: int

    class BoardTally(TypedDict):
        """The board's phases. `counts` are by column, and `phase` is the label of the one to work on."""

        counts: dict[str, int]
        needs_you: int
        blocked: int
        phase: str | None
        may_have_more_work: bool


# Of the 256 colours, these have a contrast of at least 4.5 on black and on white respectively.
PALETTES = {
    "dark": {"urgent": 203, "note": 221, "doing": 75, "done": 114, "quiet": 247},
    "light": {"urgent": 160, "note": 94, "doing": 25, "done": 28, "quiet": 241},
}

_WIDE = "🟨⏰📋👀⛔"
_SHORTEST_TEXT = 8
# Where even the counts are too wide, they go in this order.
_LEAST_NEEDED = ("done", "todo", "blocked", "doing", "board", "due", "needs_you", "notes")

# A piece of the line is its text and its colour's name.
_Pieces = dict[str, tuple[str, str]]


def statusline(
    notes: NoteTally | None, board: BoardTally | None, *, width: int, theme: str | None = None, verbose: bool = False
) -> str:
    """The line: at most `width` cells, and empty where there is nothing to count. Without a theme it has no colour."""
    pieces = _with_texts(notes, board, width) if verbose else None
    if pieces is None:
        pieces = _note_counts(notes) | _board_counts(board)
        for name in _LEAST_NEEDED:
            if _cells(pieces) > width:
                pieces.pop(name, None)
            if not pieces.keys() & {"doing", "todo", "done"}:
                pieces.pop("board", None)
    return " ".join(_painted(text, colour, theme) for text, colour in pieces.values() if text)


def linked(line: str, url: str) -> str:
    """The line as an OSC-8 hyperlink."""
    return f"\x1b]8;;{plain(url)}\a{line}\x1b]8;;\a"


def _note_counts(notes: NoteTally | None) -> _Pieces:
    if not notes or not notes["total"]:
        return {}
    p1, total = notes["p1"], notes["total"]
    pieces = {"notes": (f"🟨 {p1}!·{total}", "urgent") if p1 else (f"🟨 {total}", "note")}
    if notes["overdue"]:
        pieces["due"] = (f"⏰{notes['overdue']}!", "urgent")
    elif notes["due_soon"]:
        pieces["due"] = (f"⏰{notes['due_soon']}", "note")
    return pieces


def _board_counts(board: BoardTally | None) -> _Pieces:
    if not board or not any(board["counts"].values()):
        return {}
    counts = board["counts"]
    or_more = "+" if board.get("may_have_more_work") else ""
    pieces = {
        "board": ("📋", ""),
        "doing": (f"▶{counts['doing']}" if counts["doing"] else "", "doing"),
        "todo": (f"☐{counts['todo']}{or_more}", "quiet"),
        "done": (f"✓{counts['done']}", "done"),
        "needs_you": (f"👀{board['needs_you']}" if board["needs_you"] else "", "note"),
        "blocked": (f"⛔{board['blocked']}" if board["blocked"] else "", "urgent"),
    }
    return {name: piece for name, piece in pieces.items() if piece[0]}


def _with_texts(notes: NoteTally | None, board: BoardTally | None, width: int) -> _Pieces | None:
    """The verbose line, or None where it leaves no room to read anything."""
    pieces = _note_counts(notes)
    top = plain(notes["top"] or "") if notes and notes["p1"] else ""
    phase = plain(board["phase"] or "") if board else ""
    if notes and pieces:
        more = f"+{notes['total'] - 1} more" if notes["total"] > 1 else ""
        words = {"notes": (f"🟨 {notes['total']}", pieces.pop("notes")[1]), "top": ("", "")}
        pieces = words | {"more": (more if top else "pending", "quiet")} | pieces
    pieces |= _board_counts(board)
    texts = bool(top) + bool(phase)
    room = width - _cells(pieces) - texts
    if room < _SHORTEST_TEXT * texts:
        return None
    # Each text gets half of the room, and whatever the other leaves unused.
    for_top = min(cells(top), max(room // 2, room - cells(phase)))
    return pieces | {"top": (fit(top, for_top), ""), "phase": (fit(phase, room - for_top), "quiet")}


def _cells(pieces: _Pieces) -> int:
    """The width of pieces that hold only our own symbols, without loading the tables of all Unicode."""
    line = " ".join(text for text, _ in pieces.values() if text)
    return len(line) + sum(map(line.count, _WIDE))


def _painted(text: str, colour: str, theme: str | None) -> str:
    return f"\x1b[38;5;{PALETTES[theme][colour]}m{text}\x1b[0m" if theme and colour else text
