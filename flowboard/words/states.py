"""What a mark can say, and the column that each state belongs to."""

from __future__ import annotations

from typing import Literal

from flowboard.model import Column

State = Literal["done", "doing", "planned", "todo", "blocked", "parked", "unknown"]

_COLUMNS: dict[State, Column] = {"done": "done", "doing": "doing"}
_AGREEING: dict[Column, tuple[State, ...]] = {
    "todo": ("todo", "planned", "blocked"),
    "doing": ("doing", "blocked"),
    "done": ("done",),
}


def column_of(state: State) -> Column:
    """The column of a card of which nothing else is known."""
    return _COLUMNS.get(state, "todo")


def unplanned(state: State) -> State:
    """The state, for a list in which "planned" only means that the work has not begun."""
    return "todo" if state == "planned" else state


def contradicts(state: State, column: Column, *, is_box: bool) -> bool:
    """Whether a mark tells of another column. An empty box suits Doing, and words that we do not know suit all."""
    if is_box and state == "todo":
        return column == "done"
    return state not in (*_AGREEING[column], "unknown", "parked")
