"""What a box, and a line through a title, mean."""

from __future__ import annotations

from flowboard.patterns import verbose
from flowboard.words.dialect import Dialect
from flowboard.words.states import State

_STATES: dict[str, State] = {
    **dict.fromkeys("xX✓✔✅", "done"),
    **dict.fromkeys("~/>-", "doing"),
    "!": "blocked",
}
# What may stand between a box's brackets.
SIGN = r"[ ]?[xX✓✔✅][ ]?|[ ~/>!?-]?"
# [x], or \[x\] as some editors save it, but not the start of a link.
BOX = rf"(?P<brackets>\\?\[(?P<sign>{SIGN})\\?\])(?![(\[])"
# A box that is a field's whole value: Status: [x]
BOX_AS_VALUE = verbose(rf"`? (?P<box> \[ (?P<sign> (?![]?]) (?:{SIGN}) ) \] ) `? (?!\s*\w)")


def box_state(sign: str) -> State:
    """What a box that holds this sign means."""
    return _STATES.get(sign.strip(), "todo")


def struck_state(box: State | None, dialect: Dialect) -> State:
    """What a line through a title means, beside a box in this state or with none. An open box keeps it unfinished."""
    return dialect.struck if box in (None, "done") else "parked"
