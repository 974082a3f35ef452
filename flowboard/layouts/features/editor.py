"""Changes to the tasks in feature folders. A feature's column follows its tasks, so it cannot be moved."""

from __future__ import annotations

from flowboard.checklists.ticks import ticked
from flowboard.edit.changes import ChangeSet
from flowboard.edit.editor import Editor, Ways
from flowboard.edit.outcomes import Outcome
from flowboard.errors import MoveRefused
from flowboard.files.contents import file_source
from flowboard.files.encoding import Source
from flowboard.files.listing import Files
from flowboard.layouts.features import new_tasks, task_edits
from flowboard.layouts.features.commands import next_command, start_command
from flowboard.layouts.features.reader import FeatureReading
from flowboard.layouts.features.task_lists import TAGS
from flowboard.layouts.features.tool import TASKS, Tool, folder_of
from flowboard.layouts.features.traits import ARCHIVED_RULE
from flowboard.model import Activity, Column, Phase
from flowboard.rules.tasks import find_task
from flowboard.text import first_few


class FeatureEditor(Editor):
    def __init__(self, reading: FeatureReading, files: Files, tool: Tool, prefix: str | None) -> None:
        super().__init__(reading.board)
        self._reading, self._files = reading, files
        self._tool, self._activity = tool, Activity(prefix=prefix)

    def instead_of(self, operation: str) -> MoveRefused:
        noun, folder = self._tool.noun, self.board.folder
        if operation == "add":
            return MoveRefused(
                f"A {noun} is a folder of documents, which its own tool writes.",
                f"Start one with {start_command(self.board, self._activity)}. For a task, use `stickies task add`.",
            )
        description = self._tool.descriptions[0]
        fixes = {
            "rename": f"Change the title in its {description}, or rename its folder in {folder}.",
            "needs": f"Write `**Depends on**:` and the other's name at the top of its {description}.",
            "order": f"They are in the order of their folders' names in {folder}.",
            "unpark": f"Move its folder back into {folder}.",
        }
        return MoveRefused(
            f"A {noun} is a folder of documents, and only its tasks are changed from the board.",
            fixes.get(operation, f"Move its folder out of {folder}."),
        )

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

    def task_title(self, typed: str) -> str:
        return TAGS.sub("", typed) or typed

    def add_task(self, card: Phase, title: str) -> Ways:
        return new_tasks.added(self._task_list(card.id), self._reading.tasks[card.id], title, self._tool.first_task)

    def rename_task(self, task: str, title: str) -> Ways:
        feature, found = find_task(self.board, self._reading.tasks, task)
        return task_edits.renamed(self._task_list(feature), found, title)

    def remove_task(self, task: str) -> Ways:
        feature, found = find_task(self.board, self._reading.tasks, task)
        return [task_edits.removed(self._task_list(feature), found)]

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        was, now = outcome.was, outcome.now
        if operation != "remove_task" or not (isinstance(was, Phase) and isinstance(now, Phase)):
            return []
        gone = {plan.id for plan in was.plans} - {plan.id for plan in now.plans}
        tasks = [task for task in self._reading.tasks[was.id] if f"{was.id}/{task.name}" in gone]
        source = self._task_list(was.id)
        named = [task.name for task in tasks if task_edits.is_named_elsewhere(source, task)]
        return [f"{source.name} still names {first_few(named, 5)} elsewhere."] if named else []

    def _task_list(self, feature: str) -> Source:
        """The tasks.md of a feature whose tasks are to be changed."""
        card, folder = self.board.phase(feature), self._reading.folders[feature]
        if folder.archived:
            start = start_command(self.board, self._activity)
            raise MoveRefused(
                f"{card.label} is archived, and history does not change.",
                f"Take its folder out of the archive, or start another with {start}.",
            )
        if TASKS not in folder.files:
            raise MoveRefused(
                f"{card.label} has no {TASKS} yet, and with one its tool would take the planning for finished.",
                f"Run {next_command(self.board, card, self._activity)} first.",
            )
        return file_source(self._files, folder.files[TASKS])
