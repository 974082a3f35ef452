"""The records of `next`, `inbox`, `requirements` and `watch --run`. Keys may be added, but never removed or renamed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from flowboard.agenda import Step
from flowboard.history.changes import Change
from flowboard.model import Phase, Plan
from flowboard.rules.upcoming import work_of
from renderers.briefing import doubts
from renderers.inbox import InboxLine
from renderers.records.board import SCHEMA
from renderers.text import plain
from renderers.upcoming import why_passed_over
from renderers.view import View
from renderers.waiting import ahead_line, doubt_lines, unread_lines
from renderers.wording.changes import change_line
from renderers.wording.tasks import in_full


def next_record(view: View) -> dict[str, Any]:
    """The record that `next --json` prints."""
    agenda = view.agenda
    entries = view.inbox()
    pressing = [entry for entry in entries if entry.is_pressing]
    other_kinds = [entry.item.kind for entry in entries if not entry.is_pressing]
    return {
        "schema": SCHEMA,
        "command": agenda.command,
        "phase": agenda.current and agenda.current.id,
        "task": agenda.task and next_task_record(view, agenda.task),
        "passed_over": passed_over_records(view),
        "stage": agenda.current and agenda.current.stage,
        "between_milestones": view.board.between_milestones,
        "last": agenda.last and _phase(view, agenda.last),
        "stopped_at": agenda.stopped_at,
        "needs_you": list(map(entry_record, view.dated(pressing))),
        "also_waiting": dict(Counter(other_kinds)),
        "left_behind": [_phase(view, phase) for phase in agenda.left_behind],
        "doing": [_step(view, step) for step in agenda.doing],
        "ready": [_step(view, step) for step in agenda.ready],
        "due": [_step(view, step) for step in agenda.due],
        "blocked": [_phase(view, phase) for phase in agenda.blocked],
        "unmerged": _unmerged(view),
        "workstreams": [{"name": name, "needs_you": count} for name, count in view.activity.workstreams],
        "warnings": [*filter(None, [ahead_line(view), agenda.caution]), *unread_lines(view), *doubts(view)],
    }


def inbox_record(view: View, entries: Sequence[InboxLine]) -> dict[str, Any]:
    """The record that `inbox --json` prints."""
    return {"schema": SCHEMA, "items": list(map(entry_record, entries)), "warnings": doubt_lines(view)}


def entry_record(entry: InboxLine) -> dict[str, Any]:
    """Something that waits. A note is in no file, and has its id."""
    item, past = entry.item, entry.past
    return {
        "id": item.id,
        **{key: getattr(item, key) for key in ("kind", "text", "file", "line", "phase", "detail")},
        "command": entry.command,
        "since": _moment(past and past.since),
        "settled": (past and past.settled) or None,
        "pressing": entry.is_pressing,
        "actions": list(item.actions),
        "snoozed_until": _moment(entry.wakes),
        **({"file": None, "line": None, "note": entry.note.id, "due": entry.note.due_at} if entry.note else {}),
    }


def _moment(seconds: int | None) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat() if seconds else None


def requirements_record(view: View) -> dict[str, Any]:
    """The record that `requirements --json` prints."""
    return {"schema": SCHEMA, "requirements": list(map(asdict, view.board.requirements))}


def news_record(view: View, changes: Sequence[Change], entries: Sequence[InboxLine] = ()) -> dict[str, Any]:
    """What `watch --run` gives its command. `text` is ready to be shown, and is the key that Slack reads."""
    waiting = [plain(f"{'Blocker' if entry.note else 'Paused'}: {entry.item.text}") for entry in entries]
    return {
        "schema": SCHEMA,
        "text": "\n".join([view.title, *map(change_line, changes), *waiting]),
        "needs_you": list(map(entry_record, entries)),
        "title": view.board.title,
        "command": view.agenda.command,
        "changes": [{"kind": it.kind, "was": it.was, **_phase(view, it.phase)} for it in changes],
    }


def next_task_record(view: View, task: Plan) -> dict[str, Any]:
    """The next task or plan, whole, with its notes and what can be done beside it."""
    return _task(task) | {
        "description": in_full(task).description,
        "group": task.wave_name or task.group,
        "started": task.started,
        "notes": list(filter(None, map(view.quote, view.notes_on(task)))),
        "beside": list(map(_task, view.agenda.beside)),
    }


def passed_over_records(view: View) -> list[dict[str, Any]]:
    """The tasks that would have come before the next one, each with why it does not."""
    return [_task(it.plan) | {"why": why_passed_over(view, it)} for it in view.agenda.passed_over]


def _task(task: Plan) -> dict[str, Any]:
    return {"id": task.id, "title": in_full(task).title, "file": task.file, "line": task.line}


def _unmerged(view: View) -> list[dict[str, Any]]:
    return [
        {"phase": phase.id, "plan": plan.id, "worktree": worktree}
        for phase in view.phases
        for plan in work_of(phase)
        if (worktree := view.finished_in(plan))
    ]


def _phase(view: View, phase: Phase) -> dict[str, Any]:
    keys = ("id", "title", "column", "stage", "plans_done", "plans_total", "needs_you")
    return {key: getattr(phase, key) for key in keys} | {"touched": _moment(view.agenda.touched.get(phase.id))}


def _step(view: View, step: Step) -> dict[str, Any]:
    return _phase(view, step.phase) | {"command": step.command, "ready_plans": [plan.id for plan in step.plans]}
