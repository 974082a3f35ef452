"""The sentences of "where you were", which every surface shares."""

from __future__ import annotations

from collections.abc import Callable

from flowboard.files.encoding import SAVE_AS_UTF_8
from flowboard.model import Phase
from flowboard.rules.upcoming import work_of
from flowboard.text import first_few
from renderers.text import counted, fit, plain
from renderers.view import View
from renderers.waiting import ahead_line, unread_lines
from renderers.wording.cards import fraction, label
from renderers.wording.left_out import guess_line, open_line

# How long it is since a moment in seconds since the epoch, such as `3 days`.
Since = Callable[[int], str]

_MOST_DUE = 3
_STAGES = {
    "discuss": "not yet discussed",
    "plan": "ready to plan",
    "verify": "to be verified",
    "fix": "fixing gaps",
    "done": "marked done but not yet checked",
}


def where_you_were(view: View, since: Since | None = None) -> list[str]:
    """The phase, its stage and plan, when it was last worked on, and what STATE.md stopped at."""
    agenda = view.agenda
    lines = []
    if agenda.last:
        lines.append(_last_work(view, agenda.last, since))
    if agenda.current and agenda.current is not agenda.last and agenda.is_due(agenda.current):
        lines.append(f"{label(agenda.current, 60)} is finished.")
    elif agenda.current and agenda.current is not agenda.last:
        lines.append(f"{'Next' if agenda.last else 'First'} up: {_standing(view, agenda.current)}.".replace("….", "…"))
    elif view.phases and not agenda.current and not agenda.blocked:
        lines.append(_all_done(view))
    if agenda.stopped_at:
        lines.append(f"Stopped at: {fit(plain(agenda.stopped_at), 160)}")
    return lines


def _last_work(view: View, last: Phase, since: Since | None) -> str:
    agenda, position = view.agenda, view.board.position
    if not agenda.has_evidence and last.column != "done":
        return f"In progress: {_standing(view, last)}."
    when = ""
    if since and last.id in agenda.touched:
        when = f", {since(agenda.touched[last.id])} ago"
    elif position and position.phase == last.id and position.last_activity:
        when = f", on {position.last_activity}"
    if last.column == "done" and (last is not agenda.current or agenda.is_due(last)):
        return f"You finished {label(last, 60)}{when}."
    return f"You were on {_standing(view, last)}{when}."


def unmerged_lines(view: View) -> list[str]:
    """A sentence for each linked worktree that holds finished plans."""
    by_worktree: dict[str, list[str]] = {}
    for plan in (plan for phase in view.phases for plan in work_of(phase)):
        if worktree := view.finished_in(plan):
            by_worktree.setdefault(worktree, []).append(plan.id)
    return [
        plain(f"{first_few(plans, 8)} {'are' if plans[1:] else 'is'} finished in worktree {worktree}, not merged.")
        for worktree, plans in by_worktree.items()
    ]


def tool_lines(view: View) -> list[str]:
    """What the layout's tool still wants done with finished cards, and what to know before running its command."""
    agenda = view.agenda
    due = [step for step in agenda.due if step.phase is not agenda.current]
    lines = [f"{label(step.phase, 60)} is finished, and waits for {step.command}" for step in due[:_MOST_DUE]]
    if due[_MOST_DUE:]:
        lines.append(f"The same goes for {len(due) - _MOST_DUE} more.")
    return [plain(line) for line in (*lines, agenda.caution) if line]


def workstreams_line(view: View) -> str | None:
    """The other workstreams, each with what needs a person in it."""
    names = [_workstream(name, count) for name, count in view.activity.workstreams]
    return plain(f"Other workstreams: {', '.join(names)}. Choose with --workstream.") if names else None


def _workstream(name: str, waiting: int | None) -> str:
    if waiting is None:
        return f"{name} (no board)"
    if not waiting:
        return name
    return f"{name} ({waiting} {'needs' if waiting == 1 else 'need'} you)"


def heading(view: View) -> str:
    """The title, with the workstream."""
    return plain(f"{view.title} · workstream {view.board.workstream}") if view.board.workstream else view.title


def remarks(view: View) -> list[str]:
    """What else bears on the answer: unmerged plans, other workstreams, a roadmap that lags, and unread files."""
    sentences = filter(None, (workstreams_line(view), ahead_line(view), _encoding_line(view)))
    return [*unmerged_lines(view), *tool_lines(view), *sentences, *unread_lines(view)]


def doubts(view: View) -> list[str]:
    """Why the cards may not be the whole truth, in brief: what may be open beside them, and that they are a guess."""
    lines = list(filter(None, (open_line(view.board), guess_line(view.board))))
    return [*lines[:-1], f"{lines[-1]} See `stickies check`."] if lines else []


def _encoding_line(view: View) -> str | None:
    """A warning that the plan is not UTF-8, which may make all else that is shown wrong."""
    files = [it.file for it in view.problems if it.fix == SAVE_AS_UTF_8 and it.severity == "error"]
    return plain(f"{files[0]} is not UTF-8, so this may be wrong. {SAVE_AS_UTF_8}") if files else None


def _all_done(view: View) -> str:
    if not view.board.between_milestones:
        return view.all_done
    has_shipped = all(phase.shipped for phase in view.phases)
    return f"Between milestones: {'everything has shipped' if has_shipped else 'every phase is done'}."


def _standing(view: View, phase: Phase) -> str:
    if view.traits.plans_are_boxes:
        return label(phase, 60) + (f", with {fraction(phase)} tasks done" if phase.plans_done else "")
    if phase.stage == "execute":
        stage = f"executing plan {min(phase.plans_done + 1, phase.plans_total)} of {phase.plans_total}"
        stage = stage if phase.column == "doing" else f"ready to execute {counted(phase.plans_total, 'plan')}"
    elif phase.stage == "done" and (waiting := [plan for plan in phase.plans if plan.file and not plan.done]):
        stage = f"marked done, with {counted(len(waiting), 'plan')} still to run"
    elif phase.stage == "discuss" and view.board.skips_discussion:
        stage = _STAGES["plan"]
    else:
        stage = _STAGES.get(phase.stage or "", fraction(phase))
    return f"{label(phase, 60)}, {stage}"
