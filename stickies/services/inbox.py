"""Settling and snoozing what waits for a person: what the command line and the dashboard call. Agents cannot."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from flowboard.edit.settling import Settle
from flowboard.edit.written import Written
from flowboard.errors import MoveRefused, NoRoadmap, StickiesError
from flowboard.items import DONE, Action
from flowboard.text import DATE
from renderers.inbox import InboxLine
from renderers.text import counted, plain
from renderers.view import View
from renderers.waiting import Listing, day_and_time, listing, named, why_not
from stickies.services import editing
from stickies.services.notes.notebook import Notebook
from stickies.services.project import snoozes
from stickies.services.project.lifetime import board_even_between_milestones
from stickies.services.project.project import Project, home_folder
from stickies.services.views import live_view, view_without_plan
from sticky_links.portable.errors import Refused
from sticky_links.portable.times import DUE_FORMS, moment_of, parse_due

if TYPE_CHECKING:
    from stickies.services.projects.opening import Opened

USUAL_SNOOZE = timedelta(weeks=1)
_SHORTEST_NOTE_ID = 6


class Settled(NamedTuple):
    """What was `written`, the ids of the `notes` that were dismissed, and the entries that it has brought `about`."""

    written: Written
    notes: list[str]
    about: list[InboxLine]

    @property
    def what_follows(self) -> list[str]:
        """A line for each command that is now to be run."""
        reasons = {
            it.command: "To fix it" if it.item.kind == "gap" else f"{it.item.text}. To finish" for it in self.about
        }
        return [plain(f"{reason}, run: {command}") for command, reason in reasons.items() if command]


class AllInboxes(NamedTuple):
    """`everyones` are the notes for every project, which the `general` view has."""

    general: View
    everyones: Listing
    boards: list[tuple[Opened, Listing]]


class Inbox:
    """The inbox of the project at `root`. Without a `project`, it has only notes, and `no_plan` says why."""

    def __init__(self, root: str, project: Project | None, book: Notebook, no_plan: NoRoadmap | None = None) -> None:
        self.root, self.project, self.book, self.no_plan = root, project, book, no_plan

    def view(self) -> View:
        """How it stands now."""
        if self.project:
            return live_view(self.project, board_even_between_milestones(self.project), self.book)
        return view_without_plan(self.root, self.book)

    def entries(self) -> list[InboxLine]:
        """All that an id can name."""
        return self.view().inbox(everything=True, snoozed=True)

    def find(self, ids: Sequence[str]) -> list[InboxLine]:
        """The entry of each id. A note may be named by the start of its own id too."""
        entries = self.entries()
        return list({entry.item.id: entry for entry in (_meant(entries, typed) for typed in ids)}.values())

    def settle(
        self, action: Action, entries: Sequence[InboxLine], message: str = "", *, dry_run: bool = False
    ) -> Settled:
        """Give checks a result, or close other items. If one cannot be settled that way, none is."""
        for entry in entries:
            if action not in entry.item.actions:
                raise MoveRefused(*why_not(entry, action, is_snapshot=bool(self.project and self.project.is_snapshot)))
        before = {(entry.item.id, entry.item.kind) for entry in self.entries()}
        items, notes = tuple(it.item for it in entries if not it.note), [it.note.id for it in entries if it.note]
        written = Written(summary=f"{DONE[action]} {named(entries)}", roadmap="", revision="")
        if self.project and items:
            own = editing.apply(self.project, Settle(action, items, message), dry_run=dry_run).written
            written = replace(own, summary=own.summary + (f", and {counted(len(notes), 'note')}" if notes else ""))
        if notes and not dry_run:
            self.book.dismiss_all(notes)
        about = [entry for entry in self.view().inbox() if (entry.item.id, entry.item.kind) not in before]
        return Settled(written, notes, about)

    def snooze(self, entries: Sequence[InboxLine], until: str | None = None) -> str:
        """Put entries off, and say so. A day means its start."""
        now = self.book.now
        wakes = now + USUAL_SNOOZE if until is None else _moment(until, now)
        if wakes <= now:
            raise StickiesError(f"{until} is not in the future.", "Choose a later time, such as 3d or tomorrow.")
        self._keep(entries, int(wakes.timestamp()))
        return f"Snoozed {named(entries)} until {day_and_time(int(wakes.timestamp()))}"

    def wake(self, entries: Sequence[InboxLine]) -> str:
        """End the snoozes of those entries that have one, and say so."""
        if not (snoozed := [entry for entry in entries if entry.wakes]):
            return "There was nothing to wake"
        self._keep(snoozed, None)
        return f"Woke {named(snoozed)}"

    def _keep(self, entries: Sequence[InboxLine], until: int | None) -> None:
        snoozes.keep((self._owner(entry), entry.item.id, entry.item.state, until) for entry in entries)

    def _owner(self, entry: InboxLine) -> str:
        return snoozes.EVERY_PROJECT if entry.note and entry.note.is_global else self.root


def inbox_at(root: str, find: Callable[[], Project], book: Notebook) -> Inbox:
    """The inbox of the project that `find` gives or, where that has no roadmap, of the notes at `root`."""
    try:
        project = find()
        board_even_between_milestones(project)
    except NoRoadmap as error:
        return Inbox(root, None, book, error)
    return Inbox(project.root, project, book if project.root == root else Notebook(project.root))


def all_inboxes(*, everything: bool, unfolded: bool) -> AllInboxes:
    """The inboxes of the known projects, those with something pressing first. Each entry is in one of them."""
    from stickies.services.projects.known import known_roots
    from stickies.services.projects.opening import open_root

    general = view_without_plan(home_folder(), Notebook(None))
    everyones = listing(general)
    told = {entry.note.id for part in everyones for entry in part if entry.note}
    boards = []
    for board in (board for root in known_roots() for board in open_root(root)):
        listed = listing(board.view, everything=everything, unfolded=unfolded)
        listed = Listing(*([it for it in part if not (it.note and it.note.id in told)] for part in listed))
        told |= {entry.note.id for part in listed for entry in part if entry.note}
        boards.append((board, listed))
    boards.sort(key=lambda pair: not any(entry.is_pressing for entry in pair[1].shown))
    return AllInboxes(general, everyones, boards)


def _moment(typed: str, now: datetime) -> datetime:
    word = typed.strip().lower()
    if word == "tomorrow":
        word = (now.astimezone().date() + timedelta(days=1)).isoformat()
    try:
        return moment_of(parse_due(f"{word}T00:00" if DATE.fullmatch(word) else word, now))
    except Refused as error:
        raise StickiesError(f"Cannot read the time {typed[:40]!r}.", f"Write it like {DUE_FORMS}.") from error


def _meant(entries: Sequence[InboxLine], typed: str) -> InboxLine:
    name = typed.strip().lower()
    found = [entry for entry in entries if entry.item.id == name]
    if not found and len(name) >= _SHORTEST_NOTE_ID:
        found = [entry for entry in entries if entry.note and entry.note.id.lower().startswith(name)]
    if not found:
        raise StickiesError(
            f"The inbox has no item {typed[:40]!r}, so nothing was changed.",
            "It may be settled already, or be another project's. `stickies inbox --all` shows the ids here.",
        )
    if len({entry.item.text for entry in found}) > 1:
        raise StickiesError(f"Several items have the id {name}, so nothing was changed.", "Reword one of them.")
    return found[0]
