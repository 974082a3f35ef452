"""Adding, renaming and removing a task."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from flowboard.edit.editor import Editor, Ways
from flowboard.edit.operations import Operation, card_of_task, check_offered, consequence, keeps, without_task
from flowboard.edit.outcomes import Card, Outcome, tasks_of
from flowboard.edit.texts import reads_as, title_from
from flowboard.errors import MoveRefused, StickiesError
from flowboard.model import Board, Phase, Plan
from flowboard.rules.tasks import MOST_NAMED, HoldsTasks
from flowboard.text import first_few


@dataclass(frozen=True)
class AddTask(Operation):
    """Give a card one more open task. The card's column may follow. The editor fills in how its title is `shown`."""

    name: ClassVar[str] = "add_task"
    card: str
    title: str
    shown: str = ""

    def resolved(self, editor: Editor) -> Self:
        check_offered(self, editor)
        title = title_from(self.title)
        return replace(self, card=editor.board.phase(self.card).id, title=title, shown=editor.task_title(title))

    def subject(self, board: Board) -> Phase:
        return board.phase(self.card)

    def ways(self, editor: Editor) -> Ways:
        return editor.add_task(self.subject(editor.board), self.title)

    def is_met(self, outcome: Outcome) -> bool:
        return keeps(outcome, "title", "needs") and self._added(outcome) is not None

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        task = self._added(outcome)
        assert task
        return f"{task.id} {task.title}: added{consequence(outcome)}"

    def warnings(self, outcome: Outcome) -> list[str]:
        now = outcome.now
        if isinstance(now, Phase) and now.column == "done":
            return [f"{now.label} is Done all the same. {now.verdict.reason}."]
        return []

    def doing(self, board: Board) -> str:
        return f"Adding the task “{self.title}” to {self.subject(board).label}"

    def _added(self, outcome: Outcome) -> Plan | None:
        was, now = outcome.was, outcome.now
        if not (was and isinstance(now, Phase)):
            return None
        alike = (plan for plan in reversed(now.plans) if not plan.done and reads_as(plan.title, self.shown))
        return next((plan for plan in alike if tasks_of(without_task(now, plan.id)) == tasks_of(was)), None)


@dataclass(frozen=True)
class _OfATask(Operation):
    """An operation on a task that counts."""

    task: str

    def resolved(self, editor: Editor) -> Self:
        check_offered(self, editor)
        try:
            task, title = editor.find_task(self.task)
        except HoldsTasks as holder:
            raise self._not_a_task(editor.board, self.task, holder) from None
        card = card_of_task(editor.board, task)
        if task == card.id:
            raise self._not_a_task(editor.board, title)
        if isinstance(card, Phase) and (
            parent := next((it for it in card.uncounted if it.id == task and it.holds), None)
        ):
            raise self._not_a_task(editor.board, self.task, HoldsTasks(task, parent.holds, card.id))
        if not isinstance(card, Phase) or all(plan.id != task for plan in card.plans):
            raise MoveRefused(f"“{title}” is optional or set aside, so it is not on the board.", "Edit it by hand.")
        return replace(self, task=task)

    def subject(self, board: Board) -> Card:
        return card_of_task(board, self.task)

    def _not_a_task(self, board: Board, name: str, holder: HoldsTasks | None = None) -> StickiesError:
        verb = self.name.partition("_")[0]
        if not (holder and holder.card):
            return StickiesError(f"“{name}” is a card, and not a task.", f"Use `stickies card {verb}`.")
        tasks = first_few(holder.tasks, MOST_NAMED)
        return MoveRefused(
            f"{name} only holds other tasks, so it is not on the board.",
            f"To {verb} it, edit {board.phase(holder.card).file}. Its tasks are: {tasks}.",
        )

    def _found(self, board: Board) -> tuple[Phase, Plan]:
        card = self.subject(board)
        assert isinstance(card, Phase)
        return card, next(plan for plan in card.plans if plan.id == self.task)


@dataclass(frozen=True)
class RenameTask(_OfATask):
    """Give a task other words. Its number and its mark stay."""

    name: ClassVar[str] = "rename_task"
    title: str
    shown: str = ""

    def resolved(self, editor: Editor) -> Self:
        title = title_from(self.title)
        return replace(super().resolved(editor), title=title, shown=editor.task_title(title))

    def ways(self, editor: Editor) -> Ways:
        is_same = self._found(editor.board)[1].title == self.title
        return [] if is_same else editor.rename_task(self.task, self.title)

    def is_met(self, outcome: Outcome) -> bool:
        (was, task), now = self._found(outcome.before), outcome.now
        if not isinstance(now, Phase) or len(now.plans) != len(was.plans):
            return False
        renamed = now.plans[was.plans.index(task)]
        others_stay = tasks_of(without_task(was, task.id)) == tasks_of(without_task(now, renamed.id))
        links_stay = [len(plan.depends_on) for plan in was.plans] == [len(plan.depends_on) for plan in now.plans]
        # A tag before it and a remark after it stay, and are part of a task's title.
        has_the_words = self.shown in renamed.title and renamed.title != task.title
        is_renamed = renamed.done == task.done and (has_the_words or reads_as(renamed.title, self.shown))
        return is_renamed and others_stay and links_stay and keeps(outcome, "title", "place", "needs")

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        task = self._found(outcome.before)[1]
        return f"{task.id} {task.title}: " + (f"renamed to {self.title}" if is_change else "already so called")

    def doing(self, board: Board) -> str:
        return f"Renaming the task “{self._found(board)[1].title}”"


@dataclass(frozen=True)
class RemoveTask(_OfATask):
    """Take a task out, with what is written under it. The card's column may follow."""

    name: ClassVar[str] = "remove_task"

    def ways(self, editor: Editor) -> Ways:
        card, task = self._found(editor.board)
        if needing := [plan.id for plan in card.plans if task.id in plan.depends_on]:
            raise MoveRefused(f"{task.id} is needed by {first_few(needing, 20)}.", f"Drop that first, in {task.file}.")
        return editor.remove_task(self.task)

    def is_met(self, outcome: Outcome) -> bool:
        was, task = self._found(outcome.before)
        if not (outcome.now and keeps(outcome, "title")):
            return False
        wanted, found = tasks_of(without_task(was, task.id)), tasks_of(outcome.now)
        at = len(tasks_of(replace(was, plans=was.plans[: was.plans.index(task)])))
        # A box that held only this one is now a task itself.
        has_left_its_parent = wanted == found[:at] + found[at + 1 :] and found != tasks_of(was)
        return wanted == found or has_left_its_parent

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        task = self._found(outcome.before)[1]
        return f"{task.id} {task.title}: removed{consequence(outcome)}"

    def doing(self, board: Board) -> str:
        return f"Removing the task “{self._found(board)[1].title}”"
