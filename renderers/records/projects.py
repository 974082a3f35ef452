"""`projects` as JSON. Keys may be added, but never removed or renamed."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any

from renderers.projects import Brief, Overview
from renderers.records.board import SCHEMA


def projects_record(overview: Overview) -> dict[str, Any]:
    """The record that `projects --json` prints."""
    return {
        "schema": SCHEMA,
        "projects": list(map(brief_record, overview.briefs)),
        "for_every_project": list(overview.everyones),
        "warnings": list(overview.warnings),
    }


def brief_record(brief: Brief) -> dict[str, Any]:
    """One project."""
    when = brief.last_activity
    return {
        "path": brief.root,
        "title": brief.title,
        "percent": brief.percent,
        "needs_you": brief.needs_you,
        "command": brief.command,
        "last_activity": datetime.fromtimestamp(when, UTC).isoformat() if when else None,
        "error": brief.trouble,
        "warnings": list(brief.doubts),
        "workstreams": [{"name": name, "needs_you": count} for name, count in brief.workstreams],
    }
