"""Saving a handoff. A hook does it too, so what it needs of the board is cached."""

from __future__ import annotations

from flowboard.errors import StickiesError
from flowboard.git.run import SECONDS
from stickies.services.blockers import blockers_key, blockers_of, view_with_blockers
from stickies.services.handoff.store import HandoffStore
from stickies.services.project.activity import GIT_SECONDS, activity_key
from stickies.services.project.host import HostSession
from stickies.services.project.optional_board import LEFT_OUT, board_is_optional
from stickies.services.project.project import find_project
from sticky_links.free_text import cleaned
from sticky_links.handoff import work_tree

TYPE_CHECKING = False  # The hooks load this module.
if TYPE_CHECKING:
    from renderers.terminal.handoff import BoardPosition
    from renderers.view import View

MAX_NOTE = 2000


def hand_off(
    handoffs: HandoffStore,
    folder: str,
    *,
    note: str = "",
    to: str | None = None,
    reason: str = "handoff",
    git_seconds: float = SECONDS,
    once: str | None = None,
    session: HostSession | None = None,
) -> None:
    """Save a checkpoint and the note. Where no agent has saved progress, the board gives the task and next step."""
    if len(note := note.strip()) > MAX_NOTE:
        raise StickiesError(f"The message is {len(note)} characters long and the limit is {MAX_NOTE}.", "Shorten it.")
    tree = work_tree.state(folder, git_seconds)
    if tree.problem:
        handoffs.book.problems.append(tree.problem)
    earlier = handoffs.progress() or {"inferred": True, "handoff_note": None}
    told = cleaned(note) or earlier["handoff_note"] or ""
    task, command = _board_step(handoffs, told, to, session, git_seconds) if earlier["inferred"] else (None, None)
    if task:
        step = "Clear what blocks it."
    else:
        task, step = _work_tree_step(tree)
    handoffs.hand_off(reason, tree, {"task": task, "next_step": command or step}, note, to, once)


def _work_tree_step(tree: work_tree.State) -> tuple[str, str]:
    """The task and the next step, where only git can tell."""
    task = f"Work on branch {tree.branch}" if tree.branch else "Work in this folder"
    return task, "Review the uncommitted changes." if tree.changed_files else "Ask what to do next."


def _board_step(
    handoffs: HandoffStore, told: str, to: str | None, session: HostSession | None, git_seconds: float
) -> tuple[str | None, str | None]:
    """The current phase and its command, or in a plain roadmap its next task."""

    def compute() -> tuple[str | None, str | None]:
        from flowboard.model import Activity
        from stickies.services.handoff.resumption import board_position
        from stickies.services.project.lifetime import board_even_between_milestones

        board = board_even_between_milestones(project, files)
        view = view_with_blockers(project.root, board, blockers, Activity(**activity))
        return _task_and_step(view, board_position(view, [], told))

    with board_is_optional(handoffs.book.problems.append, LEFT_OUT):
        project = find_project(handoffs.scope.folder, session=session)
        files, blockers = project.files(), blockers_of(handoffs.book)
        # Git may run a few times, and a hook at a session's end has little time for them all.
        activity = activity_key(project, files, to or (session and session[0]), min(GIT_SECONDS, git_seconds / 3))
        task, command = project.remember("handoff", files, compute, told, activity, blockers_key(blockers))
        return task, command
    return None, None


def _task_and_step(view: View, position: BoardPosition) -> tuple[str | None, str | None]:
    phase, command = position.phase, position.command
    finish_first = "Finish what comes before it." if position.after and not position.blockers else None
    if view.board.traits.plans_are_boxes:
        if phase and view.next_task and not command:
            return phase, f"Do {view.next_task}"
        if not command and any(it.obstacle == "unmerged" for it in view.agenda.passed_over):
            return phase, "Merge the finished tasks."
        return phase, command or finish_first
    if not phase:
        return "Begin the next milestone" if view.board.between_milestones else None, command
    if view.activity.unmerged and not (position.blockers or position.after or command):
        return f"Phase {phase}", "Merge the finished plans."
    return f"Phase {phase}", command or finish_first
