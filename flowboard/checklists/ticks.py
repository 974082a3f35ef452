"""Setting a task's box, in the sign that its file uses."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flowboard.edit.changes import ChangeSet, edited
from flowboard.files.encoding import Edit, Source, Span
from flowboard.markdown.tree import Box
from flowboard.rules.tasks import Task
from flowboard.words.boxes import box_state


def ticked(source: Source, task: Task, done: bool, holders: Sequence[Box] = ()) -> ChangeSet:
    """The change that sets a task's box, with those of these `holders`, and nothing else."""
    assert task.box
    line, start, end = task.box
    spans = [box.span for box in holders if (box_state(box.sign) == "done") != done]
    lags = done and box_state(source.lines()[line - 1][start:end]) != "done"
    if lags or (task.state == "done") != done:
        spans.append(task.box)
    edits = [Edit(span, _usual_tick(source.text) if done else " ") for span in spans]
    if done and source.lines()[line - 1].startswith(("](", "]["), end):  # With a tick in it, it would be a link.
        edits.append(Edit(Span(line, end + 1, end + 1), " "))
    return edited(source, edits)


def _usual_tick(text: str) -> str:
    upper, lower = (len(re.findall(rf"\[{sign}\\?\]", text)) for sign in "Xx")
    return "X" if upper > lower else "x"
