"""The words for the next task: what it is, what can be done beside it, and why another was passed over."""

from __future__ import annotations

from flowboard.rules.upcoming import PassedOver
from flowboard.text import first_few
from renderers.text import fit, plain
from renderers.view import View
from renderers.wording.cards import label

_MOST = 3


def why_passed_over(view: View, passed: PassedOver) -> str:
    """`has a blocker: No clay until May`."""
    if passed.obstacle == "unmerged":
        return plain(f"is finished in worktree {view.finished_in(passed.plan)}, not merged")
    if passed.obstacle == "blocked":
        return "is marked as blocked"
    quotes = (view.quote(note) for note in view.notes_on(passed.plan) if note.category == "blocker")
    said = "; ".join(fit(quote, 200) for quote in quotes if quote)
    return f"has a blocker: {said}" if said else "has a blocker note"


def passed_over_lines(view: View) -> list[str]:
    """A sentence for each task that is passed over. Those that are finished elsewhere have one of their own."""
    passed = [it for it in view.agenda.passed_over if it.obstacle != "unmerged"]
    lines = [plain(f"Passed over: {it.plan.id} {why_passed_over(view, it)}") for it in passed[:_MOST]]
    more = [f"{len(passed) - _MOST} more are passed over."] if passed[_MOST:] else []
    return [*lines, *more, *filter(None, [out_of_turn(view)])]


def out_of_turn(view: View) -> str | None:
    """A warning that the next task lies in a later group than one that was passed over."""
    task, card = view.agenda.task, view.agenda.current
    if not task or task.wave is None:
        return None
    for passed in view.agenda.passed_over:
        if passed.card is card and passed.plan.wave is not None and passed.plan.wave < task.wave:
            return plain(f"{task.id} is in a later group than {passed.plan.id}, and may need it.")
    return None


def why_stuck(view: View) -> list[str]:
    """Why open cards give no task: the errors in the plan, and that all of them are blocked."""
    errors = [problem for problem in view.problems if problem.severity == "error"]
    lines = [f"An error in the plan may make this wrong. {it.file}:{it.line}: {it.message}" for it in errors[:_MOST]]
    if view.agenda.blocked and not view.agenda.current:
        cards = [f"{label(card, 60)} ({view.held_by(card)})" for card in view.agenda.blocked]
        lines.append(f"{view.all_waiting}: {first_few(cards, 5)}.")
    return list(map(plain, lines))
