"""How a roadmap says that a phase has not been started."""

import re
from collections import Counter

from flowboard.layouts.gsd.dialect import status_in
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.roadmap.records import PhaseMark, Place

# These say that work is near or has begun.
_TELLING = re.compile(
    r"next|planning|research|discuss|incomplete|unblocked|patch|verified|done|complete", re.IGNORECASE
)


def not_started(plan: OpenPlan, place: Place, besides: PhaseMark | None = None) -> str:
    """The commonest status of the other cells, or Status lines, that says only that. Otherwise GSD's."""
    marks = (mark for facts in plan.project.phases for mark in facts.marks)
    texts = [mark.text for mark in marks if mark.place == place and mark != besides and mark.state != "parked"]
    if usable := Counter(filter(_says_only_that, texts)):
        return usable.most_common(1)[0][0]
    has_icons = sum(bool(status_in(text).icon[1]) for text in texts) * 2 > len(texts)
    return f"{plan.author.icon('todo')} " * has_icons + plan.author.words("todo")


def _says_only_that(text: str) -> bool:
    state, icon, said = status_in(text)
    return state == "todo" and not text[max(icon[1], said[1]) :].strip("*`_") and not _TELLING.search(text)
