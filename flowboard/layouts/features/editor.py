"""Ticks in feature folders. A feature's column follows its tasks, so it cannot be moved."""

from __future__ import annotations

from flowboard.checklists.ticks import ticked
from flowboard.edit.changes import ChangeSet
from flowboard.edit.editor import Editor
from flowboard.files.contents import file_source
from flowboard.files.listing import Files
from flowboard.layouts.features.reader import FeatureReading
from flowboard.layouts.features.tool import TASKS, folder_of
from flowboard.layouts.features.traits import ARCHIVED_RULE
from flowboard.model import Column, Phase
from flowboard.rules.tasks import find_task


class FeatureEditor(Editor):
    def __init__(self, reading: FeatureReading, files: Files) -> None:
        super().__init__(reading.board)
        self._reading, self._files = reading, files

    def objection(self, card: Phase, column: Column) -> str | None:
        if column == card.column:
            return None
        if card.verdict.rule == ARCHIVED_RULE:
            return f"{card.label} is archived, and so Done. Take its folder out of the archive to reopen it."
        claim = f"The column of {card.label} follows its tasks, so it cannot be moved."
        is_undoing = column == "todo" or card.column == "done"
        if task := next((plan for plan in card.plans if plan.done == is_undoing), None):
            return f"{claim} Set their boxes, as in `stickies tick {task.id}{' --off' if is_undoing else ''}`."
        return f"{claim} Begin them in {folder_of(card)}/{TASKS}."

    def find_task(self, typed: str) -> tuple[str, str]:
        feature, task = find_task(self.board, self._reading.tasks, typed)
        return f"{feature}/{task.name}", task.title

    def tick(self, task: str, done: bool) -> list[ChangeSet]:
        feature, found = find_task(self.board, self._reading.tasks, task)
        return [ticked(file_source(self._files, self._reading.folders[feature].files[TASKS]), found, done)]
