"""Adding a phase: its section, its checklist line and its rows, whichever of them the roadmap uses."""

from collections.abc import Iterator

from flowboard.edit.changes import ChangeSet
from flowboard.edit.editor import NewCard
from flowboard.errors import MoveRefused
from flowboard.ids import is_backlog
from flowboard.layouts.gsd.edits.likeness import Likeness, NewPhase
from flowboard.layouts.gsd.edits.neighbours import Neighbours, open_phases
from flowboard.layouts.gsd.edits.numbers import BACKLOG, number_after, number_after_all
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.edits.titles import spellings


def add(plan: OpenPlan, new: NewCard) -> Iterator[ChangeSet]:
    """A way for each spelling of its goal. GSD reads only a goal's first line, so it is written as one."""
    neighbours, tag = _neighbours_and_tag(plan, new)
    for goal in dict.fromkeys(spellings(" ".join(new.description.split()))):
        yield _written(plan, neighbours, NewPhase(neighbours.number, new.title, goal, tag))


def _neighbours_and_tag(plan: OpenPlan, new: NewCard) -> tuple[Neighbours, str]:
    if new.place == "parked":
        if new.after:
            raise MoveRefused(f"A backlog phase takes the next number after {BACKLOG}.", "Leave out what it is after.")
        backlog = [facts for facts in plan.project.phases if is_backlog(facts.entry.number)]
        return Neighbours(plan, backlog, number_after(plan, str(BACKLOG))), "BACKLOG"
    if new.after:
        entry = plan.unshipped(new.after).entry
        number = number_after(plan, entry.number)
        return Neighbours(plan, open_phases(plan, entry.milestone), number, entry.milestone), "INSERTED"
    milestone = _open_milestone(plan)
    phases = open_phases(plan, milestone)
    numbered = [facts.entry.number for facts in phases or plan.project.phases if not is_backlog(facts.entry.number)]
    return Neighbours(plan, phases, number_after_all(plan, numbered[-1] if numbered else None), milestone), ""


def _open_milestone(plan: OpenPlan) -> str | None:
    """The one that the columns show, unless that has shipped."""
    shown = plan.board.milestone
    if shown and not shown.shipped:
        return shown.id
    return None if open_phases(plan, None) else plan.project.milestones.current


def _written(plan: OpenPlan, neighbours: Neighbours, new: NewPhase) -> ChangeSet:
    patch, like = plan.patch(), Likeness(plan, neighbours)
    item, rows = neighbours.for_item(), neighbours.for_rows()
    for grid, after in rows:
        patch.insert(after, [like.row(new, grid)])
    if item:
        patch.insert(item.line, [*item.before, like.item(new)])
    has_sections = any(mention.kind == "heading" and not mention.weak for mention in plan.mentions)
    holds_its_title = item or any(it.title for it in neighbours.mentions("row"))
    holds_its_goal = not new.goal or any("goal" in grid.table.at for grid, _ in rows)
    if has_sections or not (holds_its_title and holds_its_goal):
        spot = neighbours.for_section()
        is_first = not neighbours.phases and new.tag != "BACKLOG"
        has_checklists = any(mention.kind == "checklist" and not mention.weak for mention in plan.mentions)
        listed = [like.item(new), ""] if is_first and has_checklists else []
        patch.insert(spot.line, [*spot.before, *listed, like.heading(new, spot.level), *like.fields(new), ""])
    return patch.changes()
