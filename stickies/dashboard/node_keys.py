"""The JSON keys of Stickies 0.14.2 (Node), which our routes carry beside their own so that its clients keep working."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from flowboard.edit.places import FOLDER
from flowboard.edit.written import Written
from flowboard.markdown.front_matter import keys_of, split_front_matter
from flowboard.model import COLUMNS, Column, Document, Phase, column_named
from flowboard.rules.measure import is_measured_in_cards
from renderers.html.notes import ProjectSummary
from renderers.text import fit
from renderers.view import View
from renderers.wording.progress import MOST_PERCENT

Record = dict[str, Any]

_STATUS_TEXTS: dict[Column, str] = {"todo": "Planned", "doing": "In progress", "done": "Complete"}
_PROSE = re.compile(r"^(?:<\w+>)?[ \t]*([^\W\d].*)", re.MULTILINE)


def board(view: View, now: datetime) -> Record:
    """For `/api/board`."""
    columns = {column: [_card(view, phase) for phase in view.board.column(column)] for column in COLUMNS}
    return _brief(view) | {"sourcePath": view.board.roadmap, "generatedAt": _stamp(now), "columns": columns}


def plan_node(view: View, key: str) -> Record:
    """For a node of `/api/plan-graph`. A phase without plans stands there for itself."""
    phase_id, _, plan_id = key.partition(":")
    phase = view.by_id[phase_id]
    found = view.plan(phase, plan_id)
    wave = found.wave if found else None
    number, _, plan = plan_id.rpartition("/" if view.board.traits.plans_are_boxes else "-")
    return {"phase": number or phase.id, "plan": plan, "wave": wave or 1, "progress": _progress(phase)}


def document(path: str, text: str) -> Record:
    """For `/api/phase-doc`. `summary` is the first line of prose."""
    parts = split_front_matter(text.replace("\r", "\n"))
    front: dict[str, object] = {}
    for entry in islice(keys_of(parts.text), 100):
        is_list = entry.text.lstrip().startswith(("[", "- "))
        front.setdefault(entry.key, list(entry.values) if is_list else next(iter(entry.values), ""))
    prose = _PROSE.search(parts.body)
    kind = path.rpartition("/")[2].rpartition(".")[0].rpartition("-")[2].upper()
    return {"kind": kind, "frontmatter": front, "summary": fit(prose[1], 200) if prose else ""}


def note(phases: Sequence[Phase]) -> Record:
    """For a note of `/api/stickies`: its first phase, if it has one."""
    return {"phase": _name(phases[0])} if phases else {}


def project(found: ProjectSummary, launched: str) -> Record:
    """For a project of `/api/command`."""
    levels = Counter(each.importance.lower() for each in found.notes)
    counts = {"total": len(found.notes), **{level: levels[level] for level in ("p1", "p2", "p3")}}
    return {
        "project_path": found.root,
        "current": found.root == launched,
        "stickies": counts | {"blockers": sum(each.category == "blocker" for each in found.notes)},
        "lastTouched": max((each.updated_at for each in found.notes), default=None),
        "board": {"ok": True, **_brief(found.view)} if found.view else {"ok": False},
    }


def totals(found: Sequence[ProjectSummary], now: datetime) -> Record:
    """For `/api/command` as a whole."""
    notes = [each for summary in found for each in summary.notes]
    views = [summary.view for summary in found if summary.view]
    counts = {
        "projects": len(found),
        "p1": sum(each.importance == "P1" for each in notes),
        "blockers": sum(each.category == "blocker" for each in notes),
    }
    return {"totals": counts | _rollup(views), "generatedAt": _stamp(now)}


def move(written: Written, phase: str, column: str) -> Record:
    """For `/api/board/status`. `phase` is the id of the one that was moved."""
    changed = written.operation is not None
    found = {"changed": changed, "phase": f"phase-{phase}", "column": column_named(column)}
    return found | ({"backupDir": FOLDER} if changed else {})


def refusal(path: str, status: int, message: str, asked: str | None) -> Record:
    """For any refusal. `asked` is the project in the query."""
    found: Record = {"reason": message}
    if status == 401:
        found["hint"] = "Run `stickies dashboard --open`."
    elif status == 403:
        found |= {"detail": message, "requested": asked}
    elif status == 404 and path == "/api/board":
        found |= {"source": None, "counts": dict.fromkeys(COLUMNS, 0), "columns": {name: [] for name in COLUMNS}}
    return found


def _brief(view: View) -> Record:
    return {
        "source": "snapshot" if view.board.from_snapshot else view.board.layout,
        "counts": {column: len(view.board.column(column)) for column in COLUMNS},
        "rollup": _rollup([view]),
    }


def _card(view: View, phase: Phase) -> Record:
    touched, notes = view.agenda.touched.get(phase.id), view.notes(phase)
    waits = [f"Phase {name}" for name in phase.waiting_on]
    return _name(phase) | {
        "column": phase.column,
        "statusText": _STATUS_TEXTS[phase.column],
        "progress": _progress(phase),
        "docs": [_doc(view, phase, each) for each in phase.documents],
        "metadata": {
            "waves": sorted({plan.wave for plan in phase.plans if plan.wave is not None}),
            "dependsOnCount": len(phase.depends_on),
            "requirementIds": list(phase.requirements),
            "lastTouched": _stamp(datetime.fromtimestamp(touched, UTC)) if touched else None,
            "shipped": _progress(phase),
        },
        "blocked": {"count": len(waits), "deps": waits} if phase.blocked else None,
        "relatedStickies": {"counts": Counter(it.category for it in notes), "total": len(notes)} if notes else None,
    }


def _doc(view: View, phase: Phase, doc: Document) -> Record:
    plan = next((plan.id for plan in phase.plans if doc.path in (plan.file, plan.summary)), None)
    path = doc.path.removeprefix(f"{view.board.folder}/")
    found = {"kind": doc.kind, "path": path, "label": f"{doc.kind.capitalize()} {plan or ''}".strip()}
    return found | ({"plan": plan} if plan else {})


def _name(phase: Phase) -> Record:
    return {"id": f"phase-{phase.id}", "phase": f"Phase {phase.id}", "title": phase.title}


def _progress(phase: Phase) -> Record | None:
    return {"done": phase.plans_done, "total": phase.plans_total} if phase.plans_total else None


def _rollup(views: Sequence[View]) -> Record:
    counts = list(map(_work, views))
    done, total = sum(done for done, _ in counts), sum(total for _, total in counts)
    percent = (200 * done + total) // (2 * total) if total else 0
    if any(view.board.may_have_more_work for view in views):
        percent = min(percent, MOST_PERCENT)
    return {"done": done, "total": total, "pct": percent}


def _work(view: View) -> tuple[int, int]:
    """What is done, and all that there is."""
    progress = view.progress
    if is_measured_in_cards(view.traits, (phase.plans_total for phase in view.phases)):
        return progress.phases_done, progress.phases_total
    return progress.plans_done, progress.plans_total


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
