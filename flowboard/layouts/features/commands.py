"""Which feature is current, and which of its tool's commands comes next."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from flowboard.layouts.features.speckit import FEATURE_FILE, FEATURE_VARIABLE
from flowboard.layouts.features.tool import folder_of, name_of
from flowboard.layouts.hosts import UNKNOWN
from flowboard.model import Activity, Board, Phase
from flowboard.rules.focus import Focus, saved_last, usual_focus

Words = tuple[str, ...]


class _Workflow:
    """The order of a tool's commands. A command's first word is its verb."""

    usual_prefix = "/"
    start: str
    # It counts the tasks itself, and goes by the times of its files.
    has_own_list = False
    # Its last step says that a feature is closed, so every finished one is due for it until then.
    marks_the_close = False

    def going_on(self, feature: Phase, activity: Activity) -> Words:
        """What takes an open feature further."""
        raise NotImplementedError

    def closing(self, feature: Phase, activity: Activity) -> Words:
        """What follows its last task, if anything does."""
        return ()

    def when_all_is_done(self) -> Words:
        return (self.start,)


class _SpecKit(_Workflow):
    usual_prefix = UNKNOWN.usual["speckit"]
    start = "specify"

    def going_on(self, feature: Phase, activity: Activity) -> Words:
        written = {paper.name for paper in feature.papers if paper.is_written}
        if feature.plans or "tasks" in written:
            return "implement", *self._hint(feature, activity)
        if not written:  # Only this command can be told its folder, and would otherwise make a new one.
            return "specify", f"{FEATURE_VARIABLE}={folder_of(feature)}"
        return "tasks" if "plan" in written else "plan", *self._hint(feature, activity)

    def closing(self, feature: Phase, activity: Activity) -> Words:
        return ("converge", *self._hint(feature, activity)) if "converge" in dict(activity.commands) else ()

    def _hint(self, feature: Phase, activity: Activity) -> Words:
        """No argument chooses the feature, but the agent can read it where Spec Kit is not on that one."""
        return () if _is_chosen(feature, activity) else (folder_of(feature),)


class _OpenSpec(_Workflow):
    usual_prefix = UNKNOWN.usual["openspec"]
    start = "propose"
    has_own_list = True
    marks_the_close = True

    def going_on(self, feature: Phase, activity: Activity) -> Words:
        if feature.plans or (feature.papers and all(paper.is_written for paper in feature.papers)):
            return "apply", name_of(feature)
        # `continue` is not installed by default, and `propose` offers to go on with a change that exists.
        return "continue" if "continue" in dict(activity.commands) else "propose", name_of(feature)

    def closing(self, feature: Phase, activity: Activity) -> Words:
        return "archive", name_of(feature)


class _Kiro(_Workflow):
    start = "spec"

    def going_on(self, feature: Phase, activity: Activity) -> Words:
        return ("spec", "run", name_of(feature)) if feature.plans else ("spec", name_of(feature))

    def when_all_is_done(self) -> Words:
        return ()


_WORKFLOWS = {"speckit": _SpecKit(), "openspec": _OpenSpec(), "kiro": _Kiro()}


def focus(board: Board, activity: Activity) -> Focus:
    """The tool's own feature, else the one that was saved last, as long as it is open or is still to be closed."""
    workflow, usual = _WORKFLOWS[board.layout], usual_focus(board, activity)
    live = [card for card in board.current if not card.is_archived]
    closable = [card for card in live if _is_finished(board, card) and workflow.closing(card, activity)]
    chosen = next((card for card in live if _is_chosen(card, activity)), None)
    latest = chosen or saved_last(board, activity, live, with_housekeeping=workflow.has_own_list)
    due = tuple(card for card in closable if workflow.marks_the_close or card is latest)
    if latest and _stays_current(board, latest, due, is_pinned=bool(chosen and activity.chosen_by)):
        was_saved = latest.id in usual.touched
        last = latest if was_saved or latest.column != "todo" else None
        return usual._replace(last=last, current=latest, has_evidence=was_saved, due=due)
    return usual._replace(current=usual.current or next(iter(due), None), due=due)


def _is_finished(board: Board, feature: Phase) -> bool:
    """Whether it is done, with no open box that its tool may count though we do not."""
    is_in_doubt = any(it.may_be_open and it.file.startswith(f"{folder_of(feature)}/") for it in board.left_out)
    return feature.column == "done" and (_WORKFLOWS[board.layout].has_own_list or not is_in_doubt)


def _stays_current(board: Board, latest: Phase, due: Sequence[Phase], *, is_pinned: bool) -> bool:
    if _is_finished(board, latest):
        return latest in due
    return is_pinned or not latest.blocked


def _is_chosen(feature: Phase, activity: Activity) -> bool:
    return bool(activity.chosen) and folder_of(feature).casefold() == activity.chosen.casefold()


def next_command(board: Board, feature: Phase | None, activity: Activity) -> str | None:
    """The command that takes a feature further or closes it or, for None, that follows when all are done."""
    workflow = _WORKFLOWS[board.layout]
    if not feature:
        words = workflow.when_all_is_done()
    elif feature.is_archived:
        words = ()
    elif _is_finished(board, feature):
        words = workflow.closing(feature, activity)
    else:
        words = workflow.going_on(feature, activity)
    return _spelled(workflow, activity, *words) if words else None


def start_command(board: Board, activity: Activity) -> str:
    """The command that starts a new feature."""
    return _spelled(_WORKFLOWS[board.layout], activity, _WORKFLOWS[board.layout].start)


def _spelled(workflow: _Workflow, activity: Activity, verb: str, *arguments: str) -> str:
    name = dict(activity.commands).get(verb, verb)
    return (activity.prefix or workflow.usual_prefix) + shlex.join([name, *arguments])


def caution(board: Board, current: Phase | None, activity: Activity) -> str | None:
    """That the tool's commands would act on another feature, or that its last step will be offered for good."""
    if activity.chosen_by and not (current and _is_chosen(current, activity)):
        return _other_choice(board, current, activity)
    if current and _is_finished(board, current) and not _WORKFLOWS[board.layout].marks_the_close:
        switch = f"name another feature in {activity.chosen_by or FEATURE_FILE}"
        start = start_command(board, activity)
        return f"Converge leaves no mark when it finds nothing. If it has run, {switch}, or start one with {start}."
    return None


def _other_choice(board: Board, current: Phase | None, activity: Activity) -> str | None:
    if not activity.chosen:
        example = f'{{"feature_directory": "{folder_of(current) if current else "FOLDER"}"}}'
        return f"{activity.chosen_by} names no feature, or is not JSON. Spec Kit's commands need it as {example}."
    is_known = any(_is_chosen(card, activity) for card in board.phases)
    names = f"{activity.chosen_by} names {activity.chosen}"
    names += "." if is_known else ", which is not on this board. If it is there, --roadmap shows it."
    if current:
        return f"{names} Spec Kit's commands act on that, so change it to {folder_of(current)} first."
    return None if is_known else names
