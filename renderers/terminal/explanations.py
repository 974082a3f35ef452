"""The answers of `why`, `check`, `move` and `watch`, as terminal text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import click

from flowboard.model import COLUMN_NAMES, LeftOut, ParkedPhase, Phase, Plan, Problem
from renderers.reasons import group_of, needed_by, other_evidence, place_of_plan, state_of, why_next_or_not
from renderers.terminal.styles import dim, glyph, section
from renderers.text import counted, plain
from renderers.view import View
from renderers.wording.cards import fraction, item_text, label, shipped_line, state
from renderers.wording.left_out import explanation, lines_of
from renderers.wording.tasks import in_full

if TYPE_CHECKING:
    from flowboard.edit.written import Written
    from sticky_links.portable.note import Note


def why_text(view: View, phase: Phase) -> str:
    """A phase's column, with the rule and the evidence for it."""
    verdict = phase.verdict
    lines = [
        f"{glyph(state(phase))} {click.style(label(phase), bold=True)} is in "
        f"{click.style(COLUMN_NAMES[phase.column], bold=True)} · {fraction(phase)}",
        f"  {plain(verdict.reason)}.",
    ]
    if rule := view.traits.rule(verdict.rule):
        lines.append(dim(f"  Rule {verdict.rule}: {rule}."))
    lines += _circumstances(view, phase)
    lines += _what_it_says(phase, phase.file)
    tasks = phase.plans if phase.traits.plans_are_boxes else ()
    lines += section("Open tasks", _tasks(phase, [task for task in tasks if not task.done]))
    items = [f"{_place(item.file, item.line)} {item_text(item)}" for item in phase.open_items]
    lines += section("Checks and gaps", items)
    lines += section("Evidence", [f"{_place(it.file, it.line)} {plain(it.says)}" for it in other_evidence(phase)])
    lines += section("Needs", [_related(view, other) for other in phase.depends_on])
    lines += section("Unblocks", [_related(view, other.id) for other in view.phases if phase.id in other.waiting_on])
    lines += section("Problems", [problem_line(it) for it in view.board.problems if it.phase == phase.id])
    lines += section("Notes", note_lines(view, phase))
    lines += section("Finished tasks", _tasks(phase, [task for task in tasks if task.done]))
    return "\n".join(lines) + "\n"


def plan_text(view: View, card: Phase, plan: Plan) -> str:
    """All of one plan or task, and why it is next or is not."""
    within = " › ".join(filter(None, (label(card), group_of(plan))))
    lines = [
        f"{_box(plan)} {click.style(plain(f'{plan.id} {in_full(plan).title}'.strip()), bold=True)}",
        f"  {state_of(card, plan)} · {within} · {dim(place_of_plan(card, plan))}",
        f"  {why_next_or_not(view, card, plan)}",
    ]
    known = {other.id: other for phase in (*view.board.phases, card) for other in phase.plans}
    needs = [_named(known[name]) if name in known else plain(f"· {name}") for name in plan.depends_on]
    lines += section("Description", _described(in_full(plan).description))
    lines += section("Needs", needs)
    lines += section("Unblocks", map(_named, needed_by(view, plan)))
    lines += section("Notes", (_note_line(note, view.quote(note) or "") for note in view.notes_on(plan)))
    return "\n".join(lines) + "\n"


def _circumstances(view: View, phase: Phase) -> list[str]:
    """What the phase shipped in, and what it waits for."""
    lines = []
    milestone = next((known for known in view.board.milestones if known.id == phase.milestone), None)
    if phase.shipped and milestone:
        lines.append(f"  Part of {shipped_line(milestone, ())}.")
    if phase.group:
        lines.append(f"  Its group is {plain(phase.group)}.")
    if phase.shipped and phase.goal:
        lines.append(f"  Goal: {plain(phase.goal)}")
    if phase.needs_you:
        lines.append(f"  It needs you: {plain(phase.needs_you)}.")
    for pause in (item for item in view.pauses if item.phase == phase.id):
        lines.append(f"  It is paused: {plain(pause.text)} {dim(plain(f'({pause.file})'))}")
    if phase.blocked:
        lines.append(f"  It {view.why_waiting(phase, 50)}.")
    return lines


def _what_it_says(phase: Phase | ParkedPhase, file: str) -> list[str]:
    """Its whole description, and its links."""
    from renderers.wording.links import name_of, place_of  # `next` loads this module, and needs none of this.

    links = [f"{name_of(link)}  {dim(place_of(link, file))}" for link in phase.links]
    return [*section("Description", _described(phase.description)), *section("Links", links)]


def _described(description: str) -> list[str]:
    return [plain(line) for line in description.split("\n") if line.strip()]


def _tasks(card: Phase, tasks: list[Plan]) -> list[str]:
    """Some of a card's tasks under their groups' names, each with its id, its place and its description."""
    lines = []
    for name, run in groupby(tasks, key=group_of):
        lines += [name] if name else []
        indent = "  " if name else ""
        for task in run:
            remark = state_of(card, task)
            facts = [*([] if remark in ("done", "open") else [remark]), place_of_plan(card, task)]
            lines.append(f"{indent}{_named(task)}  {dim(' · '.join(facts))}")
            lines += [f"{indent}  {dim(line)}" for line in _described(in_full(task).description)]
    return lines


def _named(plan: Plan) -> str:
    return f"{_box(plan)} {plain(plan.id)} {plain(in_full(plan).title)}".rstrip()


def _box(plan: Plan) -> str:
    return "✓" if plan.done else "☐"


def _place(file: str, line: int) -> str:
    return dim(plain(f"{file}:{line}:"))


def parked_text(view: View, phase: ParkedPhase) -> str:
    """Why a parked phase is in no column."""
    name = click.style(plain(phase.label), bold=True)
    evidence = f"{_place(view.board.roadmap, phase.line)} {plain(phase.reason)}"
    lines = [f"{name} is parked: it is in no column, and is not counted.", *_what_it_says(phase, view.board.roadmap)]
    return "\n".join([*lines, *section("Evidence", [evidence])])


def check_text(problems: Sequence[Problem], left_out: Sequence[LeftOut], *, fold: bool) -> str:
    """A line for each problem, and for each part that is left out. With `fold`, the stale marks share one."""
    stale = [problem for problem in problems if fold and problem.stale]
    lines = [problem_line(problem) for problem in problems if not (fold and problem.stale)]
    if stale:
        fixable = sum(problem.fixable for problem in stale)
        repairs = f"`stickies check --fix` repairs {fixable or 'none'}"
        listing = f"`--all` lists {'them' if stale[1:] else 'it'}"
        lines.append(f"{counted(len(stale), 'stale mark')} (lagging behind the work): {repairs}, and {listing}.")
    told = {(problem.file, problem.line, problem.fix) for problem in problems}
    left_out = [part for part in left_out if (part.file, part.line, part.fix) not in told]
    lines += map(_left_out_line, sorted(left_out, key=lambda part: not part.may_be_open))
    return "\n".join(lines)


def _left_out_line(part: LeftOut) -> str:
    kind = click.style("left out, and may be open:", fg="yellow") if part.may_be_open else dim("left out:")
    return f"{lines_of(part)}: {kind} {explanation(part)} {dim(plain(part.fix))}".rstrip()


def problem_line(problem: Problem) -> str:
    """A problem as `file:line: message`, which editors and CI logs turn into a link."""
    severity = click.style(f"{problem.severity}:", fg="red" if problem.severity == "error" else "yellow")
    place = f"{plain(problem.file)}:{problem.line}:"
    return f"{place} {severity} {plain(problem.message)}. {dim(plain(problem.fix))}".rstrip()


def written_lines(written: Written) -> list[str]:
    """The changed lines, as a small diff. Those that follow one another stand under one place."""
    lines = []
    following = None
    for changed in written.lines:
        if (changed.file, changed.line) != following:
            lines.append(dim(plain(f"{changed.file}:{changed.line}")))
        following = changed.file, changed.line + 1
        for sign, text, colour in (("-", changed.before, "red"), ("+", changed.after, "green")):
            if text is not None:
                lines.append(click.style(f"  {sign} {plain(text)}".rstrip(), fg=colour))
    return lines


def note_lines(view: View, phase: Phase) -> list[str]:
    """A line for each of a phase's notes."""
    return [_note_line(note, view.told(phase, note)) for note in view.notes(phase)]


def _note_line(note: Note, said: str) -> str:
    return f"🟨 {note.importance} {note.category}: {said}  {dim(plain(note.id[:8]))}"


def _related(view: View, phase_id: str) -> str:
    phase = view.by_id.get(phase_id)
    return f"{glyph(state(phase))} {label(phase)}" if phase else dim(f"· {plain(phase_id)} (not on this board)")
