"""The waves and groups of a card's plans, by their author's names where they have any."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from flowboard.model import Phase, Plan
from renderers.text import fit, plain
from renderers.wording.groups import is_its_own_wave

LONGEST_NAME = 48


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
