"""Setting a task's box, in the sign that its file uses."""

from __future__ import annotations

import re

from flowboard.edit.changes import ChangeSet, edited
from flowboard.errors import StickiesError
from flowboard.files.encoding import Edit, Source
from flowboard.rules.tasks import Task
from flowboard.words.boxes import box_state


def ticked(source: Source, task: Task, done: bool) -> ChangeSet:
    """The change that sets one box, and nothing else."""
    if not task.box:
        raise StickiesError(
            f"“{task.title}” has no box to set.", f"Change its mark at {source.name}:{task.line} by hand."
        )
    line, start, end = task.box
    is_ticked = box_state(source.lines()[line - 1][start:end]) == "done" or task.state == "done"
    if is_ticked == done:
        return edited(source, [])
    return edited(source, [Edit(task.box, _usual_tick(source.text) if done else " ")])


def _usual_tick(text: str) -> str:
    upper, lower = (len(re.findall(rf"\[{sign}\\?\]", text)) for sign in "Xx")
    return "X" if upper > lower else "x"
