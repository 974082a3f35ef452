"""What the live views of a project's boards come to, in one line of the list of all projects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from renderers.briefing import doubts
from renderers.needs import Need
from renderers.projects import Brief
from renderers.text import fit, plain
from renderers.view import View
from renderers.waiting import doubt_lines
from renderers.wording.cards import label
from renderers.wording.tasks import in_full

_LONGEST = 200


def brief_of(root: str, by_workstream: Mapping[str, View], trouble: str | None, *, has_plan: bool) -> Brief:
    """The first view gives the progress and the command. What needs a person is taken from all of them."""
    views = list(by_workstream.values())
    view, is_read = views[0], has_plan and not trouble
    needs = own_needs(views)
    counts = Counter(each for each, need in needs if not need.note)
    return Brief(
        root=root,
        title=view.board.title,
        percent=view.progress.percent if view.phases else None,
        needs=tuple(need_line(need) for _, need in needs),
        command=view.agenda.command if is_read else None,
        next=_next(view) if is_read else "No roadmap.",
        trouble=trouble,
        doubts=tuple(line for each in views for line in _doubts(each)),
        workstreams=tuple((name, counts[each]) for name, each in by_workstream.items() if name and counts[each]),
        figure=view.progress.figure,
    )


def own_needs(views: Sequence[View]) -> list[tuple[View, Need]]:
    """What needs a person on a project's boards, each with its board. They share their notes, which count once."""
    found: dict[object, tuple[View, Need]] = {}
    for view in views:
        for need in view.needs:
            if not need.is_global:
                found.setdefault(need.note.id if need.note else len(found), (view, need))
    return list(found.values())


def need_line(need: Need) -> str:
    """`👀 10 Sync engine: waiting for a human check`."""
    subject = f"{label(need.phase, 50)}: " if need.phase else ""
    return f"{need.mark} {subject}{fit(plain(need.why), _LONGEST)}"


def _next(view: View) -> str:
    agenda = view.agenda
    if agenda.task and agenda.current and agenda.task.id == agenda.current.id:
        return f"Next: {label(agenda.current, _LONGEST)}"
    if agenda.task:
        return f"Next: {fit(plain(in_full(agenda.task).title), _LONGEST)}"
    if agenda.passed_over:
        return f"No {view.nouns.plan} can be taken now."
    if agenda.current:
        return f"{'Blocked' if view.blockers(agenda.current) else 'Next'}: {label(agenda.current, _LONGEST)}"
    if agenda.blocked:
        return f"{view.all_waiting}."
    return view.why_empty or view.all_done


def _doubts(view: View) -> list[str]:
    errors = [plain(f"{it.file}:{it.line}: {it.message}.") for it in view.problems if it.severity == "error"]
    return [*doubt_lines(view), *doubts(view), *errors[:3]]
