"""Boards and notes as JSON. Keys may be added, but never removed or renamed."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from flowboard.graph import is_ready
from flowboard.model import LeftOut, ParkedPhase, Phase, Plan, Problem
from renderers.view import View

if TYPE_CHECKING:
    from datetime import datetime

    from sticky_links.links import Links
    from sticky_links.portable.note import Note


SCHEMA = 1
_ESCAPED_CONTROLS = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}

_PROGRESS_KEYS = ("plans_done", "plans_total", "phases_done", "phases_total", "percent")
_PARKED_KEYS = ("id", "title", "reason", "line", "description")
_PLAN_KEYS = (
    *("id", "title", "done", "blocked", "wave", "depends_on", "waiting_on", "requirements"),
    *("file", "summary", "closes_gaps", "line", "group", "description", "wave_name", "started", "batch"),
)


def dumps(value: object) -> str:
    """JSON that is safe to print to a terminal: json itself leaves the C1 controls unescaped."""
    text = json.dumps(value, indent=2, ensure_ascii=False)
    return text.translate(_ESCAPED_CONTROLS) + "\n"


def board_record(view: View) -> dict[str, Any]:
    """The record that `board --json` prints."""
    board = view.board
    phases = view.phases if board.scope == "milestone" else board.phases
    return {
        "schema": SCHEMA,
        "title": board.title,
        "milestone": board.milestone.id if board.milestone else None,
        "roadmap": board.roadmap,
        "layout": board.layout,
        "revision": board.revision,
        "from_snapshot": board.from_snapshot,
        "progress": {key: getattr(view.progress, key) for key in _PROGRESS_KEYS},
        "milestones": [vars(milestone).copy() for milestone in board.milestones],
        "phases": [phase_record(view, phase) for phase in phases],
        "lifetime": vars(board.lifetime).copy() if board.lifetime else None,
        "unlisted": [{"id": phase.id, "title": phase.title, "file": phase.file} for phase in board.unlisted],
        "parked": [_parked_record(phase) for phase in board.parked],
        "problems": [problem_record(problem) for problem in board.problems],
        "description": board.description,
        "links": [vars(link).copy() for link in board.links],
        "groups": list(board.groups),
        "left_out": [left_out_record(part) for part in board.left_out],
    }


def phase_record(view: View, phase: Phase) -> dict[str, Any]:
    """A phase with its plans and notes. A note has its text only where the view may quote it."""
    return {
        "id": phase.id,
        "title": phase.title,
        "column": phase.column,
        "rule": phase.verdict.rule,
        "reason": phase.verdict.reason,
        "plans_done": phase.plans_done,
        "plans_total": phase.plans_total,
        "wave": phase.wave,
        "wave_name": next((plan.wave_name for plan in phase.plans if plan.wave == phase.wave), ""),
        "papers": [{"name": paper.name, "written": paper.is_written} for paper in phase.papers],
        "depends_on": list(phase.depends_on),
        "waiting_on": list(phase.waiting_on),
        "blocked": phase.blocked,
        "ready": is_ready(phase),
        "needs_you": phase.needs_you,
        "verification": phase.verification,
        "milestone": phase.milestone,
        "shipped": phase.shipped,
        "inserted": phase.inserted,
        "unlisted": phase.unlisted,
        "completed": phase.completed,
        "file": phase.file or view.board.roadmap,
        "line": phase.line,
        "stage": phase.stage,
        "goal": phase.goal,
        "description": phase.description or phase.goal,
        "links": _link_records(phase),
        "group": phase.group,
        "requirements": list(phase.requirements),
        "criteria": list(phase.criteria),
        "plans": [_plan_record(plan) for plan in phase.plans],
        "notes": [_linked_note_record(view, phase, note) for note in view.notes(phase)],
    }


def _parked_record(phase: ParkedPhase) -> dict[str, Any]:
    return {key: getattr(phase, key) for key in _PARKED_KEYS} | {"links": _link_records(phase)}


def _link_records(phase: Phase | ParkedPhase) -> list[dict[str, str]]:
    return [{"text": link.text, "url": link.url} for link in phase.links]


def left_out_record(part: LeftOut) -> dict[str, Any]:
    """Some lines that are on no card, as `board --json` and `check --json` give them."""
    return vars(part).copy()


def _linked_note_record(view: View, phase: Phase, note: Note) -> dict[str, Any]:
    record: dict[str, Any] = {"id": note.id, "category": note.category, "importance": note.importance}
    if tasks := view.tasks_with(phase, note):
        record["tasks"] = [task.id for task in tasks]
    if text := view.quote(note):
        record["content"] = text
    return record


def _plan_record(plan: Plan) -> dict[str, Any]:
    values = {key: getattr(plan, key) for key in _PLAN_KEYS}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def problem_record(problem: Problem) -> dict[str, Any]:
    """A problem as `check --json` gives it."""
    return vars(problem).copy()


def note_json(note: Note, links: Links, now: datetime) -> dict[str, Any]:
    """A note's record: the store's fields, with `status` as it is at `now`, and the phases and tasks that it is on."""
    return {
        **note.record(),
        "status": note.state(now),
        "committed": note.committed,
        "phases": [{"id": phase.id, "title": phase.title} for phase in links.phases(note.id)],
        "tasks": [{"id": task.id, "title": task.title} for task in links.tasks(note.id)],
    }
