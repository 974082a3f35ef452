"""The author's own groups: of cards within a column, such as Next and Later, and of tasks within a card."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from flowboard.model import Board, Phase, Plan, column_named
from renderers.text import fit, plain

LONGEST_NAME = 48
_BETWEEN = " › "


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
    """What the group of a card in Doing or Done adds to its column: `Editor` of `Shipped › Editor`."""
    if phase.column == "todo" or not phase.group:
        return None
    if phase.group in board.groups:  # It can hold To-Do cards, so it is not what gave this one its column.
        return phase.group
    headings = phase.group.split(_BETWEEN)
    if not headings[1:]:
        return phase.group if any(map(str.isdecimal, phase.group)) else None
    from flowboard.checklists.dialect import DIALECT
    from flowboard.words.section_statuses import heading_status

    return _BETWEEN.join(heading for heading in headings if not heading_status(heading, DIALECT)) or None


def inner_group(plan: Plan) -> str:
    """The heading or parent task that a task lies under, unless that is its wave's."""
    return plan.group if plan.group and plan.group != plan.wave_name else ""


def task_groups(plans: Sequence[Plan]) -> list[tuple[str, list[Plan]]]:
    """Tasks in their order, in runs that lie under the same headings: `Phase 3: Basket › Tests`."""
    return [(_BETWEEN.join(names), list(run)) for names, run in groupby(plans, key=headings)]


def headings(plan: Plan) -> list[str]:
    """The names of what a task lies under, the outer first."""
    return list(filter(None, ("" if is_its_own_wave(plan) else plan.wave_name, inner_group(plan))))


def is_its_own_wave(plan: Plan) -> bool:
    """Whether its wave is named after it, as that of a task with no subtasks is."""
    return bool(plan.title) and plan.wave_name.endswith(plan.title) and plan.group != plan.wave_name


class Wave(NamedTuple):
    """Plans that are due together. `name` is the author's, or else `wave 2`, or nothing where that says nothing."""

    number: int | None
    name: str
    plans: list[Plan]

    @property
    def fraction(self) -> str:
        return f"{sum(plan.done for plan in self.plans)}/{len(self.plans)}"

    @property
    def heading(self) -> str:
        """Its name, to stand above its plans. A task that is a wave by itself needs none."""
        if self.plans[0].wave_name or self.number is None:
            return "" if is_its_own_wave(self.plans[0]) and not self.plans[1:] else self.name
        return self.name.capitalize()


def waves(phase: Phase) -> list[Wave]:
    """A card's plans by wave. Those that have none come last."""
    ordered = sorted(phase.plans, key=lambda plan: (plan.wave is None, plan.wave))
    runs = [(number, list(plans)) for number, plans in groupby(ordered, key=lambda plan: plan.wave)]
    are_numbered = phase.traits.states_needs or (len(runs) > 1 and not any(plan.wave_name for plan in ordered))
    return [Wave(number, _name(plans[0], are_numbered), plans) for number, plans in runs]


def wave_at_hand(phase: Phase) -> str:
    """The earliest wave with an open plan: `Phase 2: Basket`, or `wave 2`. An only group says nothing."""
    found = waves(phase) if phase.wave is not None else []
    if len(found) == 1 and not phase.traits.states_needs:
        return ""
    return next((fit(wave.name, LONGEST_NAME) for wave in found if wave.number == phase.wave and wave.heading), "")


def _name(plan: Plan, is_numbered: bool) -> str:
    if plan.wave_name:
        return plain(plan.wave_name)
    return f"wave {plan.wave}" if is_numbered and plan.wave is not None else ""
