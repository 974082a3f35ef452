"""Cards as the items of a Markdown list, for a board that a stranger reads in place of the roadmap."""

from __future__ import annotations

from collections.abc import Sequence

from flowboard.model import Link, ParkedPhase, Phase, Plan
from renderers.markdown.escape import escaped, escaped_line, link_to
from renderers.text import counted
from renderers.view import View
from renderers.wording import descriptions, links
from renderers.wording.cards import fraction, label, plan_label
from renderers.wording.descriptions import Block
from renderers.wording.groups import headings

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
            items += _with_body(head, *_described(descriptions.below_title(phase.title, phase.description)))
        return "\n".join(items)

    def introduction(self) -> str:
        """What the roadmap says above its cards."""
        board = self._view.board
        shown, folded = _described(board.description)
        urls = ((link, links.address(link, board.roadmap, self._folder)) for link in board.links)
        linked = " · ".join(_link(link, "", board.roadmap, url) for link, url in urls)
        return "\n".join([*_lines(shown), *folded, "", linked])

    def _card(self, phase: Phase) -> str:
        head = self._head(phase, label(phase), self._details(phase), phase.file)
        shown, more = _described(descriptions.below_title(phase.title, phase.description))
        tasks, all_tasks = self._tasks(phase)
        quotes = ((note, self._view.told(phase, note)) for note in self._view.notes(phase))
        notes = [f"- 🟨 {escaped(note.category)}: {escaped(text)}" for note, text in quotes if text]
        return "\n".join(_with_body(head, shown, [*more, *tasks, *notes, *_fold("All tasks", all_tasks)]))

    def _head(self, phase: Phase | ParkedPhase, title: str, details: list[str], file: str) -> str:
        """A first line: the title, the details and the links. A link whose words are the title is put on the title."""
        name, others = escaped(title), []
        for link in phase.links:
            url = links.address(link, file, self._folder)
            if url and links.repeats(link, phase.title) and name == escaped(title):
                name = link_to(title, url)
            else:
                others.append(_link(link, phase.title, file, url))
        return " · ".join([f"- **{name}**", *details, *others])

    def _details(self, phase: Phase) -> list[str]:
        """Its column says that it is done, and its listed tasks name their group."""
        has_headings = phase.column == "doing" and any(plan.wave_name for plan in phase.plans)
        found = [fraction(phase)] if phase.column == "done" and phase.plans_total else []
        for detail in self._view.public_details(phase):
            if detail.kind != "done" and not (detail.kind == "wave" and has_headings):
                found.append(detail.with_icon)
        return list(map(escaped, found))

    def _tasks(self, phase: Phase) -> tuple[list[str], list[str]]:
        """The lines of the tasks to show, and of the fold that has them all where those are not all that is said.

        Of tasks in a file of their own, only those at hand are shown.
        """
        first = self._view.at_hand(phase, MOST_PLANS) if phase.column != "done" else []
        waiting = [*first, *(plan for plan in phase.plans if first and not plan.done and plan not in first)]
        if phase.file != self._view.board.roadmap:
            return self._task_list(phase, waiting if phase.column == "doing" else [], MOST_PLANS), []
        is_short = phase.column != "done" and len(phase.plans) <= MOST_PLANS
        if is_short and not any(plan.description for plan in phase.plans):
            return self._task_list(phase, phase.plans, MOST_PLANS), []
        everything = self._task_list(phase, phase.plans, MOST_FOLDED_PLANS, is_whole=True)
        return self._task_list(phase, waiting, MOST_PLANS), everything

    def _task_list(self, phase: Phase, plans: Sequence[Plan], most: int, *, is_whole: bool = False) -> list[str]:
        lines: list[str] = []
        above: list[str] = []
        for plan in plans[:most]:
            names = headings(plan)
            new = [(depth, name) for depth, name in enumerate(names) if names[: depth + 1] != above[: depth + 1]]
            lines += [f"{'  ' * depth}- {escaped_line(name)}" for depth, name in new]
            said = descriptions.below_title(plan.title, plan.description) if is_whole else ""
            lines += _indented(_with_body(self._task_line(phase, plan), descriptions.blocks(said)), len(names))
            above = names
        return [*lines, f"- +{counted(len(plans) - most, 'more task')}"] if plans[most:] else lines

    def _task_line(self, phase: Phase, plan: Plan) -> str:
        text = plan_label(plan, _LONGEST_TASK)
        name = escaped(text)
        if self._to_files is not None and plan.file and plan.file != self._view.board.roadmap:
            name = link_to(text, links.quoted(self._to_files + plan.file))
        has_status = self._view.is_remarkable(plan) or (plan.depends_on and not plan.done)
        status = f" · {escaped(self._view.plan_status(phase, plan))}" if has_status else ""
        return f"- [{'x' if plan.done else ' '}] {name}{status}"


def _link(link: Link, title: str, file: str, url: str | None) -> str:
    name, place = links.name_of(link, title), links.place_of(link, file)
    if url:
        return link_to(name, url)
    return escaped(name if name == place else f"{name} ({place})")


def _described(description: str) -> tuple[list[Block], list[str]]:
    """What is shown of a description, and the lines of the fold that has the rest."""
    whole = descriptions.blocks(description)
    if len(description) <= _SHORT_CHARACTERS and len(whole) <= _SHORT_BLOCKS:
        return whole, []
    return [Block(descriptions.opening(description))], _fold("More", _lines(descriptions.beyond_opening(description)))


def _with_body(head: str, described: list[Block], below: Sequence[str] = ()) -> list[str]:
    """A list item's lines: its first, then its description, and then those `below`."""
    begins_with_prose = bool(described) and described[0].depth is None
    return [f"{head}<br>" if begins_with_prose else head, *_indented([*_lines(described), *below])]


def _indented(lines: list[str], depth: int = 1) -> list[str]:
    return ["  " * depth + line if line else "" for line in lines]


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
