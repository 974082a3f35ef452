"""A page's query, checked: each value in the form that the page knows, and a notice for each that names nothing."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.model import Board
from flowboard.selection import milestone_named

_DRAWER = ("phase", "doc", "line")
_TAKEN = {
    "/board": ("milestone", *_DRAWER),
    "/graph": ("milestone", "plans", *_DRAWER),
    "/inbox": ("show", *_DRAWER),
    "/requirements": _DRAWER,
    "/": ("show",),
    "/command": (),
}
_SHOWN = {"/inbox": ("all",), "/": ("all", "closed")}
_LONGEST_QUOTED = 60


class Checked(NamedTuple):
    """The query without what it cannot show, and the sentences that say so."""

    query: dict[str, str]
    notices: list[str]


def checked(path: str, given: Mapping[str, str], board: Board | None) -> Checked:
    """The query of the page at a path. The drawer itself tells of a card or a document that is not there."""
    query, notices = dict(given), []
    for name in ("milestone", "plans", "show", *_DRAWER):
        if not (typed := given.get(name)):
            continue
        try:
            query[name] = _meant(path, name, typed, board)
        except StickiesError as error:
            notices.append(str(error))
            del query[name]
    return Checked(query, notices)


def _meant(path: str, name: str, typed: str, board: Board | None) -> str:
    quoted = f"“{typed[:_LONGEST_QUOTED]}”"
    if name not in _TAKEN[path]:
        raise StickiesError(f"The address asks for {name} {quoted}, which this page cannot show.")
    if name == "show" and typed not in _SHOWN[path]:
        raise StickiesError(f"There is no list called {quoted}, so the usual one is shown.")
    if name == "line" and not (typed.isdecimal() or typed == "all"):
        raise StickiesError(f"There is no line {quoted}.")
    if name not in ("milestone", "plans") or board is None:
        return typed
    if typed.lower() == "all":
        return "all"
    with suppress(StickiesError):
        if name == "plans":
            return board.phase(typed).id
        exact = (known for known in board.milestones if known.id == typed)
        return (next(exact, None) or milestone_named(board.milestones, typed)).id
    noun = board.traits.nouns.phase
    if name == "plans":
        raise StickiesError(f"There is no {noun} {quoted} to draw, so the {noun}s are shown.")
    raise StickiesError(f"There is no milestone {quoted}, so the current {noun}s are shown.")
