"""The line of a plan that a person means by `ROADMAP.md:12`, `:12` or `L12`."""

from __future__ import annotations

import os
import re

from flowboard.errors import StickiesError
from flowboard.model import Board, ParkedPhase, Phase
from flowboard.text import first_few

_LINE = re.compile(r"(?:(?P<file>.*):|(?i:l|line ?))?(?P<line>\d{1,9})")


def line_meant(board: Board, typed: str) -> tuple[str, int] | None:
    """The file and the line, or None where a card is meant. A bare number is a line only where no card has one."""
    found = _LINE.fullmatch(typed.strip())
    if not found or _names_a_card(board, typed):
        return None
    is_bare = found[0].isdecimal()
    if is_bare and (not board.parts or any(card.id[0].isdecimal() for card in board.phases if not card.is_named)):
        return None
    file, line = _file_meant(board, found["file"] or board.roadmap), int(found["line"])
    last = max((part.end_line for part in board.parts), default=None)
    if line < 1 or (last and line > last):
        extent = f", since it has {last} lines" if last else ""
        raise StickiesError(f"{file} has no line {line}{extent}.", "Lines count from 1.")
    return file, line


def _names_a_card(board: Board, typed: str) -> bool:
    name = typed.strip().casefold()
    cards: list[Phase | ParkedPhase] = [*board.phases, *board.parked]
    return any(name in (card.id.casefold(), card.title.casefold()) for card in cards)


def _file_meant(board: Board, typed: str) -> str:
    cited = (said.file for card in board.phases for said in card.verdict.evidence)
    files = list(dict.fromkeys([board.roadmap, *cited]))
    wanted = "/" + os.path.normpath(typed).replace("\\", "/").casefold().lstrip("/")
    meant = [file for file in files if f"/{file}".casefold().endswith(wanted) or wanted.endswith(f"/{file}".casefold())]
    if len(meant) != 1:
        raise StickiesError(f"{typed} is not one file of the plan.", f"Choose one of: {first_few(meant or files, 8)}.")
    return meant[0]
