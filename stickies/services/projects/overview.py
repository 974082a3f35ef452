"""All projects in brief. One is read again only when something that its brief is made of has changed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from flowboard.errors import StickiesError
from renderers.projects import Brief, Overview
from stickies import cache
from stickies.services.notes.reader import NoteReader, current_time
from stickies.services.project.activity import activity_key
from stickies.services.project.project import Project, home_folder
from stickies.services.project.snoozes import EVERY_PROJECT, snoozes_of
from stickies.services.projects.last_activity import last_worked_on
from stickies.services.projects.opening import open_root, plans_at
from stickies.services.views import notes_key, view_without_plan
from sticky_links.portable.note import Note
from sticky_links.portable.times import moment_of
from sticky_links.scope import find_scope

if TYPE_CHECKING:
    from renderers.needs import Need


def overview(roots: Iterable[str], now: datetime | None = None) -> Overview:
    """The projects in these folders, those that need a person first. It raises for none of them."""
    book = NoteReader(None, now or current_time())
    everyones = _everyones(book)
    briefs = [_brief(root, book.now) for root in roots]
    return Overview(sorted(briefs, key=lambda brief: brief.urgency), everyones, book.problems)


def needs_of_everyone(book: NoteReader) -> list[Need]:
    """The notes for every project that need a person."""
    return [need for need in view_without_plan(home_folder(), book).needs if need.is_global]


def _everyones(book: NoteReader) -> list[str]:
    def told() -> list[str]:
        from renderers.project_briefs import need_line

        return list(map(need_line, needs_of_everyone(book)))

    notes = _may_press(book.read())
    key = _notes_key(notes, book.now), snoozes_of(EVERY_PROJECT)
    return cache.answer("for every project", key, told) if notes else []


def _brief(root: str, now: datetime) -> Brief:
    book = NoteReader(find_scope(root), now)
    notes = book.read(include_global=False)
    times = [int(moment_of(note.updated_at).timestamp()) for note in notes]
    try:
        plans = plans_at(root)
        listings = [plan.files() for plan in plans]
        activities = [activity_key(plan, files) for plan, files in zip(plans, listings, strict=True)]
    except (StickiesError, OSError):
        brief = _afresh(root, now)
    else:
        key: list[object] = [snoozes_of(root), _notes_key(_may_press(notes), now), book.problems, activities]
        for plan, files, activity in zip(plans, listings, activities, strict=True):
            key += [plan.source, plan.title(), files.fingerprint(), _meanings(plan, _may_press(notes))]
            times.append(last_worked_on(plan, files, activity.get("saves", ())))
        is_settled = all(files.settled() for files in listings)
        brief = Brief(*cache.answer(f"brief {root}", key, lambda: tuple(_afresh(root, now)), may_keep=is_settled))
    return brief._replace(doubts=(*brief.doubts, *book.problems), last_activity=max(times, default=0) or None)


def _afresh(root: str, now: datetime) -> Brief:
    from renderers.project_briefs import brief_of

    first, *others = boards = open_root(root, now)
    views = {each.workstream: each.view for each in boards}
    brief = brief_of(root, views, first.trouble, has_plan=bool(first.project))
    unread = (f"Workstream {each.workstream} cannot be read. {each.trouble}" for each in others if each.trouble)
    return brief._replace(doubts=(*unread, *brief.doubts))


def _may_press(notes: Sequence[Note]) -> list[Note]:
    return [note for note in notes if note.category == "blocker" or note.due_at]


def _notes_key(notes: list[Note], now: datetime) -> object:
    """A note presses from the day on which it is due, so the day here is part of it."""
    here = now.astimezone()
    dues = [(note.due_at, note.overdue(now), f"{here:%F %z}") for note in notes if note.due_at]
    return notes_key(notes), dues


def _meanings(plan: Project, notes: list[Note]) -> object:
    if not notes:
        return None
    from stickies.services.notes.renumbering import followed

    return [note.meanings for note in followed(plan.root, notes)]
