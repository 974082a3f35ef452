"""What to resume from: the saved progress, joined with what git and the board say now."""

from __future__ import annotations

import os
from collections.abc import Sequence

from flowboard.model import Phase, Plan
from flowboard.waiting import needs_a_person
from renderers.terminal.handoff import BoardPosition, Resume
from renderers.view import View
from renderers.wording.cards import comes_after, is_marked_blocked, label, plan_label, standing
from renderers.wording.groups import wave_at_hand
from stickies.services.blockers import blockers_of
from stickies.services.handoff.store import HandoffStore
from stickies.services.notes.renumbering import followed
from stickies.services.project.activity import activity_of
from stickies.services.project.lifetime import board_even_between_milestones
from stickies.services.project.optional_board import LEFT_OUT, board_is_optional
from stickies.services.project.project import find_project
from stickies.services.views import view_with
from sticky_links.handoff import work_tree
from sticky_links.links import link_notes
from sticky_links.portable.note import Note


def resume(handoffs: HandoffStore, folder: str, to: str | None = None) -> Resume | None:
    """Gather what to resume from, in the agent `to`. None where nothing was saved. It writes nothing."""
    progress = handoffs.progress()
    if progress is None:
        return None
    tree, view = work_tree.state(folder), None
    notes = followed(handoffs.scope.folder, blockers_of(handoffs.book))
    with board_is_optional(handoffs.book.problems.append, LEFT_OUT):
        project = find_project(handoffs.scope.folder)
        view = view_with(board_even_between_milestones(project), notes, activity=activity_of(project, host=to))
    if tree.problem:
        handoffs.book.problems.append(tree.problem)
    saved = () if progress["inferred"] else (progress["task"], progress["next_step"])  # Nobody chose an inferred phase.
    told = (*saved, progress["handoff_note"] or "")
    name = view.title if view else os.path.basename(handoffs.scope.root)
    return Resume(name, progress, tree, board_position(view, notes, *told))


def board_position(view: View | None, notes: Sequence[Note], *told: str) -> BoardPosition:
    """Where the current phase stands. Of the blocker `notes`, those count that link to this phase or to none."""
    texts = [note.content for note in notes]
    if view is None:
        return BoardPosition(blockers=texts)
    phase = view.agenda.focus(_named_phases(view, *told))
    if phase is None:
        return BoardPosition(blockers=texts, command=view.agenda.command)
    plans = [f"{plan_label(plan)} · {_standing(view, phase, plan)}" for plan in phase.plans if not plan.done]
    details = " · ".join(filter(None, (standing(phase), wave_at_hand(phase))))
    blockers, command = _blockers(view, phase, notes), view.agenda.command_for(phase)
    after = view.waiting(phase, 5) if comes_after(phase) else ""
    return BoardPosition(label(phase), details, plans, blockers, command, view.nouns, after)


def _blockers(view: View, phase: Phase, notes: Sequence[Note]) -> list[str]:
    blockers = ["marked as blocked"] if is_marked_blocked(phase) else []
    if phase.needs_you and needs_a_person(phase, view.activity):
        blockers.append(phase.needs_you)
    blockers += [f"{plan_label(plan)} is blocked" for plan in phase.plans if plan.blocked and not plan.done]
    links = link_notes(view.board, notes)
    for note in notes:
        linked = links.phases(note.id)
        if not linked or phase in linked:
            blockers.append(view.told(phase, note))
    return blockers


def _standing(view: View, phase: Phase, plan: Plan) -> str:
    worktree = view.finished_in(plan)
    return f"finished in worktree {worktree}, not merged" if worktree else view.plan_status(phase, plan)


def _named_phases(view: View, *told: str) -> list[Phase]:
    texts = [Note(id=str(number), content=text, project_path=".") for number, text in enumerate(told)]
    return [phase for phases in link_notes(view.board, texts).by_note.values() for phase in phases]
