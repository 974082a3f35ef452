"""Saved progress as it is read back: what an agent saved, with the checkpoints and the handoff note made since."""

from __future__ import annotations

import sqlite3

from sticky_links.handoff import records
from sticky_links.scope import Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LISTS = ("completed_steps", "decisions", "files_touched")

# Separate records, so that no checkpoint or handoff, here or on another machine, can replace what an agent saved.
SAVED, INFERRED, NOTE = "saved", "inferred", "note"


def read(db: sqlite3.Connection, scope: Scope) -> dict[str, Any] | None:
    """The project's progress. Where no agent saved any, what a handoff inferred stands in for it."""
    parts = {record.name: record for record in records.current(db, scope, "progress")}
    main = parts.get(SAVED) or parts.get(INFERRED)
    if main is None:
        return None
    since = main.updated_at if main.name == SAVED else ""
    note = parts.get(NOTE)
    checkpoints = [record for record in records.current(db, scope, "checkpoint") if record.updated_at >= since]

    return {
        "task": _text(main, "task"),
        "next_step": _text(main, "next_step"),
        **{name: _texts(main, name) for name in LISTS},
        "inferred": main.name == INFERRED,
        "saved_at": main.updated_at,
        "active_at": max(record.updated_at for record in parts.values()),
        "handoff_note": _text(note, "text") if note and note.updated_at >= since else None,
        **_checkpoint_fields(checkpoints),
    }


def _checkpoint_fields(checkpoints: list[records.Record]) -> dict[str, Any]:
    """What the checkpoints, which come newest first, add to the progress."""
    last = checkpoints[0] if checkpoints else None
    recent = reversed(checkpoints[: records.KEPT["checkpoint"]])
    return {
        "checkpoint_reason": last and _text(last, "reason"),
        "checkpoint_at": last and last.updated_at,
        "auto_checkpoints": [{"reason": _text(record, "reason"), "at": record.updated_at} for record in recent],
        "branch": (last and _text(last, "branch")) or None,
        "changed_files": _texts(last, "changed_files") if last else [],
    }


def _field(record: records.Record, name: str) -> object:
    """One field of a record's value, or None: an imported value may have any shape."""
    return record.value.get(name) if isinstance(record.value, dict) else None


def _text(record: records.Record, name: str) -> str:
    found = _field(record, name)
    return found if isinstance(found, str) else ""


def _texts(record: records.Record, name: str) -> list[str]:
    found = _field(record, name)
    return [item for item in found if isinstance(item, str)] if isinstance(found, list) else []
