"""The answer of `why` about a line of the roadmap, as terminal text."""

from __future__ import annotations

import click

from flowboard.model import COLUMN_NAMES, Board, LeftOut, Part, Phase
from renderers.terminal.explanations import parked_text, why_text
from renderers.terminal.styles import dim
from renderers.text import counted, plain
from renderers.view import View
from renderers.wording.cards import label


def line_text(view: View, file: str, line: int) -> str:
    """What a line is to the board, with the whole story of its card if it has one."""
    board = view.board
    place = click.style(plain(f"{file}:{line}"), bold=True)
    part = _innermost_part(board, line) if file == board.roadmap else None
    left_out = [each for each in board.left_out if each.file == file and each.line <= line <= each.end_line]
    if left_out:
        return _left_out_text(place, left_out[-1])
    if part and part.card and (parked := board.parked_phase(part.card)):
        return f"{place} belongs to a parked {view.nouns.phase}.\n\n{parked_text(view, parked)}"
    card = view.by_id.get(part.card or "") if part else _card_citing(board, file, line)
    if card:
        return f"{place} {_to_card(view, card, part, line)}.\n\n{why_text(view, card)}"
    return f"{place} {_to_board(view, part, line)}."


def _innermost_part(board: Board, line: int) -> Part | None:
    holding = (part for part in board.parts if part.role != "file" and part.line <= line <= part.end_line)
    return max(holding, key=lambda part: part.line, default=None)


def _card_citing(board: Board, file: str, line: int) -> Phase | None:
    """The card that begins on a line, or whose column was decided by it."""
    for card in board.phases:
        places = [(card.file or board.roadmap, card.line), *((it.file, it.line) for it in card.verdict.evidence)]
        if (file, line) in places:
            return card
    return None


def _left_out_text(place: str, part: LeftOut) -> str:
    extent = f"line {part.line}" if part.line == part.end_line else f"lines {part.line} to {part.end_line}"
    lines = [f"{place} is left out: {plain(part.title)} ({extent})", f"  {plain(part.reason)}."]
    if part.may_be_open:
        lines.append(f"  It may hold open work. {dim(plain(part.fix))}")
    return "\n".join(lines)


def _to_card(view: View, card: Phase, part: Part | None, line: int) -> str:
    name = f"“{label(card)}”"
    if task := next((plan for plan in card.plans if plan.line == line), None):
        return f"is a {view.nouns.plan} of {name}, and is {'done' if task.done else 'open'}: {plain(task.id)}"
    if line == card.line:
        return f"is the {view.nouns.phase} {name}"
    if part and part.role == "mention":
        return f"names {name} again, and counts as part of it"
    if any(said.line == line for said in card.verdict.evidence):
        return f"is evidence for the column of {name}"
    return f"is part of what is written under {name}"


def _to_board(view: View, part: Part | None, line: int) -> str:
    """What a line is that belongs to no card."""
    if not view.board.parts:
        return f"names no {view.nouns.phase}, and decides no column"
    if part and part.role == "note":
        return "introduces the roadmap, and is the board's description"
    if not part or part.line != line:
        return "holds no work: it is blank, a comment, a rule or a table's header"
    cards = [card for card in view.board.phases if part.line < card.line <= part.end_line]
    counts = [(name, sum(card.column == column for card in cards)) for column, name in COLUMN_NAMES.items()]
    in_columns = ", ".join(f"{count} in {name}" for name, count in counts if count)
    if not cards:
        return f"is a heading with no {view.nouns.phase} in the columns under it"
    return f"is a heading over {counted(len(cards), view.nouns.phase)}: {in_columns}"
