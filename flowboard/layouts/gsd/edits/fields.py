"""Giving a phase one more field."""

import re

from flowboard.edit.patch import Patch
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.roadmap.phase_lines import BULLET
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.patterns import verbose

_LABEL = verbose(
    r"\s* (?:[-+*>][ ])? (?:\*\*|__) [^*_]+ (?: [:：](?:\*\*|__) | (?:\*\*|__) [^*_]* [:：] )  # **Goal:**"
)
_ITEM = re.compile(BULLET)


def add_field(plan: OpenPlan, patch: Patch, holder: Mention, field: str) -> None:
    """Put a field's line below a checklist line, or in a section: after its goal if that can be, and else first."""
    if holder.kind == "checklist":
        marker = re.match(r"\s*\S+\s+", plan.line(holder.line))
        assert marker
        patch.insert(plan.extent(holder)[1], [" " * marker.end() + field.lstrip("-+> ").removeprefix("* ")])
        return
    goal, first = holder.fields.get("goal"), plan.nearest_text(holder.line, 1)
    following = min((it.line for it in holder.fields.values() if goal and it.line > goal.line), default=0)
    if _LABEL.match(plan.line(following)):
        is_spaced = not plan.line(following - 1).strip() and not _is_followed_closely(plan, following)
        after = following - 1 if is_spaced else plan.nearest_text(following, -1)
        patch.insert(after, [field, ""] if is_spaced else [field])
    elif goal and _LABEL.match(plan.line(goal.line)) and _ends_a_block(plan, goal.line):
        patch.insert(goal.line, [field])
    elif _ITEM.match(plan.line(first)) and not _LABEL.match(plan.line(first)):
        patch.insert(max(holder.line, plan.end_of_part(plan.opener(holder), whole=False)), ["", field, ""])
    else:
        patch.insert(min(first - 1, len(plan.lines)), [field] if _LABEL.match(plan.line(first)) else [field, ""])


def _ends_a_block(plan: OpenPlan, line: int) -> bool:
    """Whether nothing would run on from a field below this line. A list would, even after a blank line."""
    return not plan.line(line + 1).strip() and not _ITEM.match(plan.line(plan.nearest_text(line, 1)))


def _is_followed_closely(plan: OpenPlan, line: int) -> bool:
    return bool(_LABEL.match(plan.line(line + 1)))
