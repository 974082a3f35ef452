"""The words for the next task: what it is, what can be done beside it, and why another was passed over."""

from __future__ import annotations

from flowboard.rules.upcoming import PassedOver
from renderers.text import fit, plain
from renderers.view import View


def why_passed_over(view: View, passed: PassedOver) -> str:
    """`has a blocker: No clay until May`."""
    if passed.obstacle == "unmerged":
        return plain(f"is finished in worktree {view.finished_in(passed.plan)}, not merged")
    if passed.obstacle == "blocked":
        return "is marked as blocked"
    quotes = (view.quote(note) for note in view.notes_on(passed.plan) if note.category == "blocker")
    said = "; ".join(fit(quote, 200) for quote in quotes if quote)
    return f"has a blocker: {said}" if said else "has a blocker note"
