"""How far a set of phases is: the one formula, and its counts in words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from flowboard.model import Board, Lifetime, Phase
from flowboard.traits import Nouns

if TYPE_CHECKING:
    from flowboard.history.model import Point

MORE_MAY_BE_OPEN = "more may be open"
# While something may be open, neither a figure nor a bar may look complete.
MOST_PERCENT, _MOST_BAR_IN_DOUBT = 99, 90


class Progress(NamedTuple):
    """How much of a set of phases is done. `text` gives the counts in the layout's own nouns.

    `in_doubt` means that all are done, and yet the plan may hold work that is on none of them.
    """

    plans_done: int
    plans_total: int
    phases_done: int
    phases_total: int
    percent: int
    text: str = "no phases"
    in_doubt: bool = False

    @property
    def bar_percent(self) -> int:
        """How full a bar is drawn."""
        return _MOST_BAR_IN_DOUBT if self.in_doubt else self.percent

    def bar(self, width: int = 10) -> str:
        filled = self.bar_percent * width // 100
        return "█" * filled + "░" * (width - filled)

    @property
    def with_percent(self) -> str:
        """The counts for a surface that has no bar: `14/20 plans · 3/6 phases · 62%`."""
        return f"{self.text} · {self.percent}%" if self.phases_total and not self.in_doubt else self.text


def progress(board: Board, phases: Sequence[Phase]) -> Progress:
    """How far some phases of a board are. `percent` is the mean of their shares, and 100 only if nothing is open."""
    if not phases:
        return Progress(0, 0, 0, 0, 0, f"no {board.traits.nouns.phase}s")
    plans_done = sum(phase.plans_done for phase in phases)
    plans_total = sum(phase.plans_total for phase in phases)
    finished = sum(phase.column == "done" for phase in phases)
    found = Progress(plans_done, plans_total, finished, len(phases), _percent(phases, finished))
    text = totals_text(found, board.traits.nouns)
    if finished == len(phases) and board.may_have_more_work:
        return found._replace(percent=MOST_PERCENT, text=f"{text} · {MORE_MAY_BE_OPEN}", in_doubt=True)
    return found._replace(text=text)


def _percent(phases: Sequence[Phase], finished: int) -> int:
    if finished == len(phases):
        return 100
    planned = [phase for phase in phases if phase.column != "done" and phase.plans_total]
    whole = math.lcm(*(phase.plans_total for phase in planned))  # A common denominator, as floats would round.
    shares = finished * whole + sum(min(whole, whole * phase.plans_done // phase.plans_total) for phase in planned)
    return min(100 * shares // (whole * len(phases)), MOST_PERCENT)


def totals_text(totals: Progress | Point | Lifetime, nouns: Nouns) -> str:
    """`14/20 plans · 3/6 phases`, in the layout's own nouns."""
    plans = f"{totals.plans_done}/{totals.plans_total} {nouns.plan}s · " if totals.plans_total else ""
    return f"{plans}{totals.phases_done}/{totals.phases_total} {nouns.phase}s"
