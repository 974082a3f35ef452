"""The status in a place that is meant for one, such as a Status line or cell. It knows more than prose does."""

from __future__ import annotations

import re
from functools import lru_cache

from flowboard.patterns import one_of, verbose
from flowboard.text import REMEMBERED_LINES
from flowboard.words.boxes import BOX_AS_VALUE, box_state
from flowboard.words.dialect import Dialect
from flowboard.words.headings import HORIZONS, LATER, NOW
from flowboard.words.icons import ANY_ICON, ICON, SHORTCODES
from flowboard.words.states import State
from flowboard.words.statuses import NO_STATUS, Phrase, leading_phrase

# 40% complete
PERCENT = r"\W{0,4}? (?P<words> (?P<share>\d{1,3}) [ ]?% (?:[ ](?:complete|done))? )"

_PERCENT = verbose(PERCENT, re.IGNORECASE)
_IN_TIME = verbose(
    rf"""[\s*_`\[(（【]*+ (?P<icon>{ANY_ICON})? [\s*_`]*+
    (?: (?: (?P<now>{NOW}) | (?P<later>{one_of(LATER, HORIZONS)}) | (?P<backlog>backlog) | (?P<dropped>not[ ]planned) )
        (?! [^\W_] | -\w | [*_`]*[ ]+[^\W\d_] ) )?                              # and no word follows
    """,
    re.IGNORECASE,
)
_ICON_AFTER = verbose(rf"[*_`]* [ ]? (?P<icon>{ICON})")


@lru_cache(maxsize=REMEMBERED_LINES)
def opening_status(text: str, dialect: Dialect) -> Phrase:
    """The status that a text begins with, which may be a time such as "now". Any picture is kept, for a legend."""
    found = _IN_TIME.match(text)
    assert found  # Every part of the pattern is optional.
    icon = found.span("icon") if found["icon"] else (0, 0)
    times: dict[str, State] = {
        "now": "doing",
        "later": "todo",
        "backlog": dialect.backlog,
        "dropped": dialect.not_planned,
    }
    for time, state in times.items():
        if found[time]:
            return Phrase(state, icon, found.span(time))
    shown = SHORTCODES.get(found["icon"], found["icon"] or "")
    said = leading_phrase(shown.rjust(found.end()) + text[found.end() :])
    is_taken_back = said.state == "unknown" and re.match(ICON, shown)  # ✅ needs review
    return NO_STATUS if is_taken_back else Phrase(said.state, icon, said.words)


def field_status(text: str, dialect: Dialect) -> Phrase:
    """The status that a field's value is. It may be a box or a share such as `40%`. Its icon may come last."""
    said = opening_status(text, dialect)
    if said.state == "unknown" and (percent := _PERCENT.match(text)):
        return Phrase(share_state(int(percent["share"])), (0, 0), percent.span("words"))
    if said.state == "unknown" and (box := BOX_AS_VALUE.match(text)):
        return Phrase(box_state(box["sign"]), (0, 0), box.span("box"))
    has_only_words = said.words[1] and not said.icon[1]
    if has_only_words and (after := _ICON_AFTER.match(text, said.words[1])):
        return said._replace(icon=after.span("icon"))
    return said


def share_state(percent: int) -> State:
    """What a share that is done amounts to."""
    if percent >= 100:
        return "done"
    return "doing" if percent else "todo"
