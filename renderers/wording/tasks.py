"""A task's whole words."""

from __future__ import annotations

from dataclasses import replace

from flowboard.model import Plan
from flowboard.text import alike


def in_full(task: Plan) -> Plan:
    """The task with its whole line for a title. Where a title is cut, its description opens with that line."""
    first, _, rest = task.description.partition("\n")
    is_cut = task.title.endswith("…") and len(first) >= len(task.title) - 1 and alike(task.title, first)
    return replace(task, title=first, description=rest) if is_cut else task
