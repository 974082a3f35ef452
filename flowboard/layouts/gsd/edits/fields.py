"""Giving a phase one more field."""

import re

from flowboard.layouts.gsd.edits.draft import Draft
from flowboard.layouts.gsd.edits.plan import Plan
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.patterns import verbose

_LABEL = verbose(r"\s* (?:[-+*>][ ])? (?:\*\*|__) [^*_]+ (?: [:：](?:\*\*|__) | (?:\*\*|__) [^*_]* [:：] )  # **Goal:**")


def add_field(plan: Plan, draft: Draft, holder: Mention, field: str) -> None:
    """Put a field's line below a checklist line, or in a section: after its goal if that can be, and else first."""
    if holder.kind == "checklist":
        marker = re.match(r"\s*\S+\s+", plan.line(holder.line))
        assert marker
        draft.insert(plan.extent(holder)[1], [" " * marker.end() + field.lstrip("-+> ").removeprefix("* ")])
        return
    goal = holder.fields.get("goal")
    following = min((it.line for it in holder.fields.values() if goal and it.line > goal.line), default=0)
    if _LABEL.match(plan.line(following)):
        is_spaced = not plan.line(following - 1).strip() and not _is_followed_closely(plan, following)
        after = following - 1 if is_spaced else plan.nearest_text(following, -1)
        draft.insert(after, [field, ""] if is_spaced else [field])
    elif goal and _LABEL.match(plan.line(goal.line)) and not plan.line(goal.line + 1).strip():
        draft.insert(goal.line, [field])
    else:
        top = min(plan.nearest_text(holder.line, 1) - 1, len(plan.lines))
        draft.insert(top, [field] if _LABEL.match(plan.line(top + 1)) else [field, ""])


def _is_followed_closely(plan: Plan, line: int) -> bool:
    return bool(_LABEL.match(plan.line(line + 1)))
