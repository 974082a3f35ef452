"""`diff` and `history` as JSON. Keys may be added, but never removed or renamed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from renderers.records.board import SCHEMA

if TYPE_CHECKING:
    from flowboard.history.changes import Change
    from flowboard.history.model import History, Seen
    from renderers.comparison import Comparison, Side
    from renderers.updates import Update, Updates


def diff_record(compared: Comparison) -> dict[str, Any]:
    """The record that `diff --format json` prints."""
    record = {
        "schema": SCHEMA,
        "from": _side_record(compared.before),
        "to": _side_record(compared.after),
        "totals": compared.totals._asdict(),
        "shipped": [{"id": m.id, "name": m.name} for m in compared.shipped],
        "changes": [_change_record(change) for change in compared.changes],
        "quick_tasks": [{"id": name, "title": title} for name, title in compared.quick_tasks.items()],
    }
    if (view := compared.outlook) and not compared.is_public:
        record["needs_you"] = [{"phase": i.phase.id, "title": i.phase.title, "why": i.why} for i in view.needs_you]
        record["command"] = view.agenda.command
    return record


def updates_record(updates: Updates) -> dict[str, Any]:
    """The record that `diff --all-projects --format json` prints."""
    return {"schema": SCHEMA, "projects": [_update_record(updates, update) for update in updates.all]}


def _update_record(updates: Updates, update: Update) -> dict[str, Any]:
    return {
        "path": None if updates.is_public else update.root,
        "title": update.name,
        "workstream": update.workstream or None,
        "error": updates.trouble_of(update) or None,
        **(diff_record(update.compared) if update.compared else {}),
    }


def _side_record(side: Side) -> dict[str, Any]:
    commit = side.commit
    return {"commit": commit.id if commit else None, "date": commit.when.isoformat() if commit else None}


def _change_record(change: Change) -> dict[str, Any]:
    phase = change.phase
    return {
        "kind": change.kind,
        "phase": phase.id,
        "title": phase.title,
        "milestone": phase.milestone,
        "column": phase.column,
        "was": change.was,
        "formerly": change.formerly,
        "plans": [{"id": plan.id, "title": plan.title} for plan in change.plans],
        "plans_done": phase.plans_done,
        "plans_total": phase.plans_total,
    }


def history_record(history: History) -> dict[str, Any]:
    """The record that `history --format json` prints."""
    return {
        "schema": SCHEMA,
        "title": history.title,
        "shallow": history.shallow,
        "phases": [
            phase._asdict() | {"started": _seen(phase.started), "finished": _seen(phase.finished)}
            for phase in history.phases
        ],
        "milestones": [
            {"id": m.id, "name": m.name, "shipped": _seen(m.seen), "shipped_on": m.shipped_on}
            for m in history.milestones
        ],
        "weeks": [week._asdict() | {"monday": week.monday.isoformat()} for week in history.weeks],
        "points": [point._asdict() | {"when": point.when.isoformat()} for point in history.points],
        "gaps": [
            {
                "commit": gap.commit,
                "when": gap.when.isoformat(),
                "until": gap.until and gap.until.isoformat(),
                "commits": gap.commits,
                "reason": gap.reason,
            }
            for gap in history.gaps
        ],
        "remembered": history.remembered,
        "may_have_more_work": history.may_have_more_work,
    }


def _seen(seen: Seen | None) -> dict[str, Any] | None:
    return {"when": seen.when.isoformat(), "exact": seen.exact} if seen else None
