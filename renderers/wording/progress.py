"""How far a set of phases is: the one formula, and its counts in words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from flowboard.model import Board, Lifetime, Phase
from flowboard.traits import Nouns
from renderers.text import counted

if TYPE_CHECKING:
    from flowboard.history.model import Point

MORE_MAY_BE_OPEN = "more may be open"
# While something may be open, neither a figure nor a bar may look complete.
MOST_PERCENT, _MOST_BAR_IN_DOUBT = 99, 90
_ALONE = {"todo": "not begun", "doing": "under way", "done": "done"}


class Progress(NamedTuple):
    """How much of a set of phases is done. `text` says so in the layout's own nouns.

    `in_doubt` means that all are done, and yet the plan may hold work that is on none of them. Where no card has a
    status `is_measured` is false, since 0% would be our invention.
    """

    plans_done: int
    plans_total: int
    phases_done: int
    phases_total: int
    percent: int
    text: str = "no phases"
    in_doubt: bool = False
    is_measured: bool = False

    @property
    def figure(self) -> str:
        """`62%`, or nothing where that is not known."""
        return f"{self.percent}%" if self.is_measured and not self.in_doubt else ""

    @property
    def bar_percent(self) -> int:
        """How full a bar is drawn."""
        return _MOST_BAR_IN_DOUBT if self.in_doubt else self.percent

    def bar(self, width: int = 10) -> str:
        """Nothing where there is no progress to tell."""
        filled = self.bar_percent * width // 100
        return "█" * filled + "░" * (width - filled) if self.is_measured else ""

    @property
    def with_percent(self) -> str:
        """For a surface that has no bar: `3 of 6 phases done, 2 under way · 62%`."""
        return " · ".join(filter(None, (self.text, self.figure)))


def progress(board: Board, phases: Sequence[Phase], noun: str = "", unverified: int = 0) -> Progress:
    """How far some phases of a board are. `percent` is the mean of their shares, and 100 only if nothing is open.

    The text counts cards, as the percentage does. A count of plans would leave out the cards that have none yet.
    """
    noun = noun or board.traits.nouns.phase
    if not phases:
        return Progress(0, 0, 0, 0, 0, f"no {noun}s")
    finished = sum(phase.column == "done" for phase in phases)
    is_measured = any(phase.has_status for phase in phases)
    in_doubt = finished == len(phases) and board.may_have_more_work
    text = f"{counted(len(phases), noun)}, with no status recorded"
    if is_measured:
        remarks = {"of them unverified": unverified, "under way": sum(phase.column == "doing" for phase in phases)}
        text = f"{finished} of {counted(len(phases), noun)} done"
        text += "".join(f", {count} {words}" for words, count in remarks.items() if count)
        if not phases[1:]:
            text = f"1 {noun}, {_ALONE[phases[0].column]}{' but unverified' if unverified else ''}"
        text += f"; {MORE_MAY_BE_OPEN}" if board.may_have_more_work else ""
    return Progress(
        plans_done=sum(phase.plans_done for phase in phases),
        plans_total=sum(phase.plans_total for phase in phases),
        phases_done=finished,
        phases_total=len(phases),
        percent=MOST_PERCENT if in_doubt else _percent(phases, finished),
        text=text,
        in_doubt=in_doubt,
        is_measured=is_measured,
    )


def _percent(phases: Sequence[Phase], finished: int) -> int:
    if finished == len(phases):
        return 100
    planned = [phase for phase in phases if phase.column != "done" and phase.plans_total]
    whole = math.lcm(*(phase.plans_total for phase in planned))  # A common denominator, as floats would round.
    shares = finished * whole + sum(min(whole, whole * phase.plans_done // phase.plans_total) for phase in planned)
    return min(100 * shares // (whole * len(phases)), MOST_PERCENT)


def totals_text(totals: Point | Lifetime, nouns: Nouns) -> str:
    """The work of a whole life or period: `3 of 6 phases and 14 of 20 plans done`, in the layout's own nouns."""
    plans = f" and {totals.plans_done} of {counted(totals.plans_total, nouns.plan)}" if totals.plans_total else ""
    return f"{totals.phases_done} of {counted(totals.phases_total, nouns.phase)}{plans} done"
