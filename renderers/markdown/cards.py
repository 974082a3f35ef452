"""Cards as the items of a Markdown list, for a board that a stranger reads in place of the roadmap."""

from __future__ import annotations

from collections.abc import Sequence

from flowboard.model import Link, ParkedPhase, Phase, Plan
from renderers.markdown.escape import escaped, escaped_line, link_to
from renderers.text import counted
from renderers.view import View
from renderers.wording import descriptions, links
from renderers.wording.cards import fraction, label, plan_label, plan_status
from renderers.wording.descriptions import Block

MOST_PLANS = 12
MOST_FOLDED_PLANS = 200
# A description up to this size is not worth a fold.
_SHORT_CHARACTERS, _SHORT_BLOCKS = 400, 6
_LONGEST_TASK = 240


class CardList:
    """Writes one board's cards. `folder` is where the board goes in the project, or None if that is outside it.

    `to_files` is the path to the project, where its planning files can be linked to.
    """

    def __init__(self, view: View, folder: str | None, to_files: str | None) -> None:
        self._view, self._folder, self._to_files = view, folder, to_files

    def of(self, phases: Sequence[Phase]) -> str:
        """The list of these cards."""
        return "\n".join(map(self._card, phases))

    def parked(self) -> str:
        """The list of the parked cards."""
        items = []
        for phase in self._view.board.parked:
            head = self._head(phase, phase.label, [escaped(phase.reason)], self._view.board.roadmap)
            items.append(_item(head, *_described(phase.description)))
        return "\n".join(items)

    def introduction(self) -> str:
        """What the roadmap says above its cards."""
        shown, folded = _described(self._view.board.description)
        return "\n".join([*_lines(shown), *_fold("More", _lines(folded))])

    def _card(self, phase: Phase) -> str:
        head = self._head(phase, label(phase), self._details(phase), phase.file)
        listed, others = self._tasks(phase)
        quotes = ((note, self._view.quote(note)) for note in self._view.notes(phase))
        notes = [f"- 🟨 {escaped(note.category)}: {escaped(text)}" for note, text in quotes if text]
        return _item(head, *_described(phase.description), below=[*listed, *notes], tasks=others)

    def _head(self, phase: Phase | ParkedPhase, title: str, details: list[str], file: str) -> str:
        """The title, the details and the links. A link whose words are the title is put on the title."""
        name, others = escaped(title), []
        for link in phase.links:
            url = links.address(link, file, self._folder)
            if url and link.text == phase.title and name == escaped(title):
                name = link_to(title, url)
            else:
                others.append(_link(link, phase.title, file, url))
        return " · ".join([f"**{name}**", *details, *others])

    def _details(self, phase: Phase) -> list[str]:
        """Its column says that it is done, and to wait for an earlier card is no alarm."""
        found = [fraction(phase)] if phase.column == "done" and phase.plans_total else []
        for detail in self._view.public_details(phase):
            if detail.kind == "blocked" and phase.waiting_on:
                found.append(detail.text)
            elif detail.kind != "done":
                found.append(detail.with_icon)
        return list(map(escaped, found))

    def _tasks(self, phase: Phase) -> tuple[list[str], list[str]]:
        """The lines of its first open tasks, and of the others. Tasks in a file of their own are only pointed to."""
        waiting = [plan for plan in phase.plans if not plan.done] if phase.column != "done" else []
        if phase.file != self._view.board.roadmap:
            waiting = waiting if phase.column == "doing" else []
            return self._task_lines(phase, waiting, MOST_PLANS), []
        if phase.column != "done" and len(phase.plans) <= MOST_PLANS:
            return self._task_lines(phase, phase.plans, MOST_PLANS), []
        listed = {plan.id for plan in waiting[:MOST_PLANS]}
        others = [plan for plan in phase.plans if plan.id not in listed]
        return self._task_lines(phase, waiting[:MOST_PLANS], MOST_PLANS), self._task_lines(
            phase, others, MOST_FOLDED_PLANS
        )

    def _task_lines(self, phase: Phase, plans: Sequence[Plan], most: int) -> list[str]:
        lines = [self._task_line(phase, plan) for plan in plans[:most]]
        return [*lines, f"- +{counted(len(plans) - most, 'more task')}"] if plans[most:] else lines

    def _task_line(self, phase: Phase, plan: Plan) -> str:
        text = plan_label(plan, _LONGEST_TASK)
        name = escaped(text)
        if self._to_files is not None and plan.file and plan.file != self._view.board.roadmap:
            name = link_to(text, links.quoted(self._to_files + plan.file))
        status = (
            f" · {escaped(plan_status(phase, plan))}" if not plan.done and (plan.blocked or plan.depends_on) else ""
        )
        return f"- [{'x' if plan.done else ' '}] {name}{status}"


def _link(link: Link, title: str, file: str, url: str | None) -> str:
    name, place = links.name_of(link, title), links.place_of(link, file)
    if url:
        return link_to(name, url)
    return escaped(name if name == place else f"{name} ({place})")


def _described(description: str) -> tuple[list[Block], list[Block]]:
    """What is shown of a description, and what is folded away."""
    whole = descriptions.blocks(description)
    if len(description) <= _SHORT_CHARACTERS and len(whole) <= _SHORT_BLOCKS:
        return whole, []
    return [Block(descriptions.opening(description))], descriptions.beyond_opening(description)


def _item(
    head: str, shown: list[Block], folded: list[Block], *, below: Sequence[str] = (), tasks: Sequence[str] = ()
) -> str:
    """A list item. The lines `below` are shown after the description, and the `tasks` are folded away."""
    begins_with_prose = bool(shown) and shown[0].depth is None
    body = [*_lines(shown), *_fold("More", _lines(folded))]
    body += [*below, *_fold("Other tasks" if below else "Tasks", list(tasks))]
    first = f"- {head}<br>" if begins_with_prose else f"- {head}"
    return "\n".join([first, *(f"  {line}" if line else "" for line in body)])


def _lines(blocks: list[Block]) -> list[str]:
    lines: list[str] = []
    for text, depth in blocks:
        if depth is not None:
            lines.append(f"{'  ' * depth}- {escaped_line(text)}")
        else:
            lines += ["", escaped_line(text)] if lines else [escaped_line(text)]
    return lines


def _fold(summary: str, lines: list[str]) -> list[str]:
    return ["", f"<details><summary>{summary}</summary>", "", *lines, "", "</details>", ""] if lines else []
