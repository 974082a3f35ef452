"""Pure: feature folders and a task in, the new bytes of its tasks.md out, or a refusal."""

from __future__ import annotations

from flowboard.checklists.tasks import Task
from flowboard.checklists.ticks import find_task, with_box
from flowboard.files.encoding import decode
from flowboard.files.listing import Files, path_of
from flowboard.layouts.features.folders import TASKS
from flowboard.layouts.features.reader import Reading
from flowboard.layouts.features.task_lists import read_task_list
from flowboard.layouts.gsd.board.reader import file_bytes


def ticked(reading: Reading, files: Files, typed: str, done: bool) -> tuple[bytes, str, Task]:
    """A feature's tasks.md with a task's box set, and that task with its feature."""
    feature, task = find_task(reading.board, reading.tasks, typed)
    name = reading.folders[feature].files[TASKS]
    path = path_of(files, name)

    def read_back(data: bytes) -> list[Task]:
        return [entry.task for entry in read_task_list(decode(data, path).readable(), path).tasks]

    return with_box(decode(file_bytes(files, name), path), path, task, done, read_back), feature, task
