"""Changes to the tasks in feature folders. A feature's column follows its tasks, so it cannot be moved."""

from __future__ import annotations

from flowboard.checklists.task_texts import TAGS
from flowboard.checklists.ticks import ticked
from flowboard.edit.editor import Editor, Occasion, Ways
from flowboard.edit.outcomes import Outcome
from flowboard.errors import MoveRefused
from flowboard.files.contents import file_source
from flowboard.files.encoding import Source
from flowboard.files.listing import Files, name_among
from flowboard.layouts.features import heading_ticks, new_tasks, task_edits
from flowboard.layouts.features.cards import Feature
from flowboard.layouts.features.commands import next_command, start_command
from flowboard.layouts.features.reader import FeatureReading
from flowboard.layouts.features.task_lists import ListedTask
from flowboard.layouts.features.tool import Tool, folder_of
from flowboard.layouts.features.traits import ARCHIVED_RULE
from flowboard.markdown.tree import Box
from flowboard.model import Activity, Column, Phase
from flowboard.rules.tasks import HoldsTasks, find_task
from flowboard.text import first_few


class FeatureEditor(Editor):
    def __init__(self, reading: FeatureReading, files: Files, tool: Tool, occasion: Occasion) -> None:
        super().__init__(reading.board)
        self._reading, self._files = reading, files
        self._tool, self._activity = tool, Activity(prefix=occasion.prefix, commands=occasion.commands)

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
            return (
                f"{card.label} is archived, and history does not move. Take its folder out of the archive to reopen it."
            )
        claim = f"The column of {card.label} follows its tasks, so it cannot be moved."
        is_undoing = column == "todo" or card.column == "done"
        if task := next((plan for plan in card.plans if plan.done == is_undoing), None):
            return f"{claim} Set their boxes, as in `stickies tick {task.id}{' --off' if is_undoing else ''}`."
        return f"{claim} Begin them in {folder_of(card)}/{self._reading.features[card.id].makeup.awaited}."

    def find_task(self, typed: str) -> tuple[str, str]:
        feature, task = find_task(self.board, self._reading.tasks, typed)
        return f"{feature}/{task.name}", task.title

    def tick(self, task: str, done: bool) -> Ways:
        feature, entry = self._listed(task)
        source = self._source(entry.file)
        if parts := self._in_the_way(feature, entry, done):
            raise HoldsTasks(f"{task} “{entry.task.title}”", [f"{feature.id}/{name}" for name in parts], feature.id)
        if entry.task.box:
            return [ticked(source, entry.task, done, _following(entry, feature.tasks, done))]
        if (entry.task.state == "done") == done:
            return []
        return heading_ticks.ticked(source, entry.task, done, self._tool)

    def _in_the_way(self, feature: Feature, entry: ListedTask, done: bool) -> list[str]:
        """The tasks that keep a parent from being ticked or, where its own box says nothing, from being opened."""
        task, follows = entry.task, self._tool.leaves_parents_open
        held = {*task.holds}
        parts = [it.task for it in feature.tasks if it.task.name in held or (follows and task.name in it.part_of)]
        unfinished = [part.name for part in parts if part.state != "done"]
        if done:
            return unfinished if held else []
        return [part.name for part in parts] if not unfinished and (follows or not task.box) else []

    def task_title(self, typed: str) -> str:
        return TAGS.sub("", typed) or typed

    def add_task(self, card: Phase, title: str) -> Ways:
        feature = self._changeable(self._reading.features[card.id])
        source = file_source(self._files, feature.makeup.task_lists[-1])
        tasks = [entry for entry in feature.tasks if entry.file == source.name]
        return new_tasks.added(source, tasks, title, self._tool)

    def rename_task(self, task: str, title: str) -> Ways:
        feature, entry = self._listed(task)
        self._changeable(feature)
        return task_edits.renamed(self._source(entry.file), entry.task, title, self._tool)

    def remove_task(self, task: str) -> Ways:
        feature, entry = self._listed(task)
        self._changeable(feature)
        return [task_edits.removed(self._source(entry.file), entry.task, self._tool)]

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        was, now = outcome.was, outcome.now
        if operation != "remove_task" or not (isinstance(was, Phase) and isinstance(now, Phase)):
            return []
        gone = {plan.id for plan in was.plans} - {plan.id for plan in now.plans}
        entries = [entry for entry in self._reading.features[was.id].tasks if f"{was.id}/{entry.task.name}" in gone]
        named = [entry for entry in entries if task_edits.is_named_elsewhere(self._source(entry.file), entry.task)]
        names = first_few([entry.task.name for entry in named], 5)
        return [f"{named[0].file} still names {names} elsewhere."] if named else []

    def _listed(self, typed: str) -> tuple[Feature, ListedTask]:
        name, task = find_task(self.board, self._reading.tasks, typed)
        feature = self._reading.features[name]
        return feature, next(entry for entry in (*feature.tasks, *feature.parents) if entry.task is task)

    def _source(self, path: str) -> Source:
        return file_source(self._files, name_among(self._files, path))

    def _changeable(self, feature: Feature) -> Feature:
        """The feature, unless its tasks may not be added, renamed or removed."""
        card = self.board.phase(feature.id)
        if feature.folder.archived:
            start = start_command(self.board, self._activity)
            raise MoveRefused(
                f"{card.label} is archived, and history does not change.",
                f"Take its folder out of the archive, or start another with {start}.",
            )
        if not feature.makeup.task_lists:
            awaited = feature.makeup.awaited
            raise MoveRefused(
                f"{card.label} has no {awaited} yet, and with one its tool would take the planning for finished.",
                f"Run {next_command(self.board, card, self._activity)} first.",
            )
        return feature


def _following(entry: ListedTask, tasks: list[ListedTask], done: bool) -> list[Box]:
    """The boxes above a task that are set with it: ticked with the last of their tasks, and opened with any."""
    others = (other for other in tasks if other is not entry and other.file == entry.file and other.task.counts)
    unfinished = {box for other in others if other.task.state != "done" for box in other.holders}
    is_work = entry.task.counts or entry.task.holds
    return [box for box in entry.holders if is_work and not (done and box in unfinished)]
