"""The author's own sections, such as Next and Later, within the columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flowboard.model import Board, Phase, column_named


class Group(NamedTuple):
    """Cards under one small heading, or under none."""

    name: str | None
    phases: list[Phase]


def grouped(board: Board, phases: Sequence[Phase]) -> list[Group]:
    """One column's cards. In To-Do those of no group come first, and then each group in the author's order."""
    members: dict[str | None, list[Phase]] = {name: [] for name in (None, *board.groups)}
    for phase in phases:
        members.setdefault(phase.group if phase.column == "todo" else None, []).append(phase)
    groups = [Group(name, own) for name, own in members.items() if own]
    if len(groups) == 1 and column_named(groups[0].name or "") == "todo":
        return [Group(None, groups[0].phases)]
    return groups


def group_remark(board: Board, phase: Phase) -> str | None:
    """The group of a card in Doing or Done, unless that is only the section which gives it its column."""
    if phase.column == "todo" or phase.group not in board.groups:
        return None
    return phase.group
