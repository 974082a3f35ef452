"""The operation that settles what waits for a person. It is not among those that agents can ask for by name."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from flowboard.edit.editor import Editor, Ways
from flowboard.edit.operations import Operation, way
from flowboard.edit.outcomes import Miss, Outcome, about_each, read_back_in_place
from flowboard.edit.texts import one_line
from flowboard.files.safe_write import Conflict
from flowboard.items import DONE, Action, OpenItem
from flowboard.model import Board, Phase
from flowboard.text import shortened


@dataclass(frozen=True)
class Settle(Operation):
    """Give checks by hand a result, or close other items. They are the ones that the person saw."""

    name: ClassVar[str] = "settle"
    action: Action
    items: tuple[OpenItem, ...]
    message: str = ""

    def resolved(self, editor: Editor) -> Self:
        """The items as they are now, on whatever lines."""
        present = {(item.id, item.state): item for item in reversed(_items_of(editor.board))}
        if changed := next((item for item in self.items if (item.id, item.state) not in present), None):
            raise Conflict(f"{changed.file} has changed since you saw it.", "Look again, and repeat the change.")
        items = tuple(dict.fromkeys(present[item.id, item.state] for item in self.items))
        return replace(self, items=items, message=one_line(" ".join(self.message.split()), "message"))

    def ways(self, editor: Editor) -> Ways:
        return editor.settle(self.items, self.action, self.message)

    def read_back(self, before: Board, after: Board) -> Outcome | Miss:
        """Only the items' own phases may change, as one does that is Done once its last check has passed."""
        outcome = read_back_in_place(before, after, {item.phase for item in self.items if item.phase})
        return outcome if outcome and self.is_met(outcome) else Miss()

    def is_met(self, outcome: Outcome) -> bool:
        """The items are gone, or are gaps now, and all others that can be settled are still there."""
        before, after = (Counter(map(_name, _items_of(board))) for board in (outcome.before, outcome.after))
        own = Counter(map(_name, self.items))
        files = {item.file for item in self.items}  # A pass may be the retest of another file's failure.
        kept = (it for it in _items_of(outcome.before) if it.actions and (it.kind != "gap" or it.file in files))
        others = set(map(_name, kept)) - set(own)
        are_gone = all(after[name] == before[name] - count for name, count in own.items())
        new_gaps = sum(count for (kind, _), count in (after - before).items() if kind == "gap")
        is_recorded = self.action != "fail" or new_gaps >= len(self.items)
        return are_gone and is_recorded and all(after[name] for name in others)

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        what = f"{len(self.items)} items" if self.items[1:] else f"“{shortened(self.items[0].text, 80)}”"
        moves = [
            f", and {way(each.was, each.now.column)}"
            for each in about_each(outcome, dict.fromkeys(item.phase for item in self.items if item.phase)).values()
            if isinstance(each.was, Phase) and isinstance(each.now, Phase) and each.was.column != each.now.column
        ]
        return f"{DONE[self.action]} {what}{''.join(moves)}"

    def doing(self, board: Board) -> str:
        return f"A change to {self.items[0].file}"

    def by_hand(self, board: Board) -> str:
        return f"{self.items[0].file}:{self.items[0].line}"


def _items_of(board: Board) -> list[OpenItem]:
    return [*(item for phase in board.phases for item in phase.open_items), *board.open_items]


def _name(item: OpenItem) -> tuple[str, str]:
    """What an item is known by from one board to the next. Of two alike in a list, the second takes the first's id."""
    return item.kind, f"{item.file} {item.text}" if item.kind in ("concern", "deferred") else item.id
