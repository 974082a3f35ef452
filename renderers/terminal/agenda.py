"""The answer of `next`, on one screen."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import click

from flowboard.agenda import Step
from flowboard.graph import remaining_chain
from flowboard.model import Phase
from flowboard.waiting import needs_a_person
from renderers.briefing import Since, doubts, heading, remarks, where_you_were
from renderers.needs import Need
from renderers.terminal.explanations import note_lines, problem_line
from renderers.terminal.styles import dim, glyph, section
from renderers.text import cells, counted, fit, plain
from renderers.upcoming import passed_over_lines
from renderers.view import View
from renderers.waiting import also_waiting, left_to_do, need_timing
from renderers.wording.cards import fraction, is_marked_blocked, item_text, label, plan_label, state
from renderers.wording.tasks import in_full

_MOST_PHASES = 4
_MOST_ITEMS = 3
_MOST_NAMED = 6
_PHASES_SPELLED_OUT = 2


def next_text(view: View, width: int = 100, since: Since | None = None) -> str:
    """Where you were, what needs you, what was left behind, what is ready, and the command to run."""
    progress = f" · {view.progress.with_percent}" if view.phases else ""
    lines = [click.style(heading(view), bold=True) + dim(progress)]
    if opening := [*filter(None, [view.why_empty]), *where_you_were(view, since), *remarks(view), *doubts(view)]:
        lines += ["", *opening]
    lines += _needs_you(view, width)
    lines += _left_behind(view, since)
    lines += _steps("Doing", view.agenda.doing, view, width)
    lines += _steps("Ready", view.agenda.ready, view, width)
    if view.traits.states_needs:  # Where no need is stated, that does not show that there is none.
        lines += section("Can run in parallel", _parallel(view))
    lines += _blocked(view)
    lines += _longest_chain(view, width)
    lines += _done_with_notes(view)
    errors = [[problem_line(problem)] for problem in view.problems if problem.severity == "error"]
    lines += section("Errors in the plan, which may make this wrong", _first(errors))
    if counts := also_waiting(view):
        lines += ["", f"Also waiting: {counts} (`stickies inbox`)"]
    lines += _what_to_do(view, width)
    return "\n".join(lines) + "\n"


def run_line(command: str) -> str:
    """The line that ends the answer."""
    return f"Run: {click.style(plain(command), fg='cyan', bold=True)}"


def _what_to_do(view: View, width: int) -> list[str]:
    """The closing lines: the next task or command, or why there is none."""
    agenda = view.agenda
    run = [run_line(agenda.command)] if agenda.command else []
    if agenda.task or run:
        return ["", *passed_over_lines(view), *_next_task(view, width), *run]
    if agenda.passed_over:
        is_merge = any(it.obstacle == "unmerged" for it in agenda.passed_over)
        way_on = f"Merge the finished {view.nouns.plan}s to go on." if is_merge else "Nothing else can be taken now."
        return ["", *passed_over_lines(view), way_on]
    if _all_wait(view):
        advice = "`stickies why ID` says more, and `stickies check` finds cycles."
        lines = [_waiting_line(view, phase) for phase in agenda.blocked]
        return [*section("Cannot go ahead", lines), "", f"{view.all_waiting}. {advice}"]
    return []


def _all_wait(view: View) -> bool:
    """Whether the answer closes with the cards that cannot go ahead."""
    agenda = view.agenda
    return bool(agenda.blocked) and not (agenda.current or agenda.command or agenda.task or agenda.passed_over)


def _blocked(view: View) -> list[str]:
    """The cards that are marked as blocked. One that only comes after another is not worth a line."""
    marked = [] if _all_wait(view) else [it for it in view.phases if it.column != "done" and is_marked_blocked(it)]
    return section("Blocked", _first([[_waiting_line(view, phase)] for phase in marked]))


def _waiting_line(view: View, phase: Phase) -> str:
    reasons = " · ".join(detail.with_icon for detail in view.hold_ups(phase))
    return f"{glyph(state(phase))} {label(phase)} · {dim(reasons)}"


def _next_task(view: View, width: int) -> list[str]:
    """The task, what its file says under it, its notes, and what can be done beside it."""
    task = view.agenda.task
    if not task:
        return []
    lines = _first([[dim(fit(plain(line), width - 2))] for line in in_full(task).description.split("\n") if line])
    lines += _first([[fit(f"📝 {quote}", width - 2)] for quote in map(view.quote, view.notes_on(task)) if quote])
    if names := [plain(plan.id.rpartition("/")[2]) for plan in view.agenda.beside]:
        lines.append(f"Can run beside it: {_joined(names, ', ')}")
    return [f"Next task: {view.next_task}", *(f"  {line}" for line in lines)]


def _left_behind(view: View, since: Since | None) -> list[str]:
    phases = [phase for phase in reversed(view.agenda.left_behind) if not needs_a_person(phase, view.activity)]
    return section("Left behind", _first([[_left_behind_line(view, phase, since)] for phase in phases]))


def _steps(title: str, steps: Sequence[Step], view: View, width: int) -> list[str]:
    behind = {phase.id for phase in view.agenda.left_behind}
    return section(title, _first([_step(view, step, width) for step in steps if step.phase.id not in behind]))


def _longest_chain(view: View, width: int) -> list[str]:
    """Nothing where the chain is only some open cards as they follow one another on the board."""
    chain = remaining_chain(view.board, view.memo)
    in_order = pairwise(phase.id for phase in view.phases if phase.column != "done")
    if set(in_order).issuperset(pairwise(phase.id for phase in chain)):
        return []
    names = _joined([label(phase, 28) for phase in chain], " → ")
    return section(f"Longest remaining chain ({counted(len(chain), view.nouns.phase)})", [fit(names, width - 2)])


def _done_with_notes(view: View) -> list[str]:
    groups = []
    for phase in view.phases:
        if phase.column == "done" and view.notes(phase):
            groups.append([label(phase), *(f"  {line}" for line in note_lines(view, phase))])
    return section("Done, with notes still open", _first(groups))


def _needs_you(view: View, width: int) -> list[str]:
    """A line for each pause, note and phase. Only phases near the work have their items spelled out."""
    needs = sorted(view.needs, key=lambda need: bool(need.checks))
    groups: list[list[str]] = []
    for need in needs[:_MOST_NAMED]:
        is_near = sum(bool(other.checks) for other in needs[: len(groups)]) < _PHASES_SPELLED_OUT
        groups.append([_need_line(view, need, width), *(_item_lines(need, width) if is_near else ())])
    more = [dim(f"+{len(needs) - _MOST_NAMED} more: `stickies inbox`")] if needs[_MOST_NAMED:] else []
    return section(f"Needs you ({len(needs)})", [*(line for group in groups for line in group), *more])


def _need_line(view: View, need: Need, width: int) -> str:
    subject = f"{label(need.phase, 40)}: " if need.phase else ""
    why, command = plain(need.why), plain((need.entries[0].command if need.note else need.command) or "")
    if need.checks and need.entries[1:]:
        why = left_to_do(need.checks, need.entries)
    when = f" ({timing})" if (timing := need_timing(view, need)) else ""
    room = max(40, width - cells(f"{need.mark} {subject}{when}{command}") - 4)
    return f"{need.mark} {subject}{why if need.checks else fit(why, room)}{when}  {dim(command)}".rstrip()


def _item_lines(need: Need, width: int) -> list[str]:
    items = [entry.item for entry in need.entries[:_MOST_ITEMS]] if need.checks else []
    return [fit(f"   ☐ {item_text(item)}", width - 2) for item in items if not need.why.endswith(item.text)]


def _left_behind_line(view: View, phase: Phase, since: Since | None) -> str:
    when = view.agenda.touched.get(phase.id)
    idle = f" · untouched for {since(when)}" if since and when else ""
    return f"{label(phase, 50)} · {fraction(phase)}{idle}  {dim(plain(view.agenda.command_for(phase) or ''))}".rstrip()


def _step(view: View, step: Step, width: int) -> list[str]:
    details = " · ".join(it.with_icon for it in view.details(step.phase) if it.kind not in ("ready", "stage"))
    named = " · ".join(filter(None, (label(step.phase, 50), details)))
    head = f"{glyph(state(step.phase))} {named}  {dim(plain(step.command))}".rstrip()
    listed = step.plans if step.phase.column == "doing" or step.phase is view.agenda.current else ()
    plans = _first([[f"☐ {plan_label(plan, width - 6)}"] for plan in listed])
    return [head, *(f"  {line}" for line in plans + note_lines(view, step.phase))]


def _parallel(view: View) -> list[str]:
    agenda = view.agenda
    together = [_joined([label(step.phase, 28) for step in agenda.parallel], ", ")] if agenda.parallel else []
    for step in agenda.doing + agenda.ready:
        if len(step.plans) > 1 and step.plans[0].wave is not None and step.phase not in agenda.left_behind:
            together.append(f"In {label(step.phase, 40)}: {_joined([plain(plan.id) for plan in step.plans], ', ')}")
    return together[:_MOST_ITEMS]


def _first(groups: Sequence[list[str]], most: int = _MOST_PHASES) -> list[str]:
    """The lines of the first groups, and then a count of the others."""
    more = [dim(f"+{len(groups) - most} more")] if groups[most:] else []
    return [*(line for group in groups[:most] for line in group), *more]


def _joined(names: Sequence[str], separator: str) -> str:
    more = [f"+{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return separator.join([*names[:_MOST_NAMED], *more])
