"""Notes with the card that each of their names means today, and a warning for each link that is lost."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol

from flowboard.errors import StickiesError
from flowboard.text import shortened
from stickies import cache, settings
from stickies.services.project.project import Project, find_project
from sticky_links import anchors, database
from sticky_links.mentions import is_of_a_task, may_name_a_card, mentions, task_in_tag, task_mentions
from sticky_links.portable.times import moment_of

if TYPE_CHECKING:
    from collections.abc import Hashable
    from datetime import datetime

    from sticky_links.anchors import Anchor
    from sticky_links.portable.note import Meaning, Note
    from sticky_links.scope import Scope

    # Of one note, as plain data: its meanings, and the title of each card that it has lost, by the name for it.
    _Answer = tuple[list[Meaning], dict[str, str]]

# A file this new may be written again under the same timestamp.
_CLOCK_TICK_SECONDS = 0.03
_MOST_WARNINGS = 3


class _Book(Protocol):
    """What is needed of a `NoteReader`, which itself asks this module where its blockers are."""

    scope: Scope | None
    now: datetime
    problems: list[str]


def followed(root: str, notes: list[Note]) -> list[Note]:
    """The notes, each with what its names mean on the board at a folder. Nothing is stored."""
    answers = _answers(root, None, notes)
    return [_with_meanings(note, answers) for note in notes]


def followed_with_warnings(
    book: _Book, notes: list[Note], project: Project | None = None, *, in_full: bool = False
) -> list[Note]:
    """The same for a book's project. The links that open notes have lost go to `book.problems`: a few, or `in_full`."""
    if not book.scope:
        return notes
    answers = _answers(book.scope.folder, project, notes)
    is_open = {note.id: note for note in notes if note.id in answers and note.state(book.now) == "active"}
    warnings = [_warning(note, *lost) for note in is_open.values() for lost in answers[note.id][1].items()]
    if len(warnings) > _MOST_WARNINGS and not in_full:
        more = len(warnings) - _MOST_WARNINGS + 1
        warnings[_MOST_WARNINGS - 1 :] = [f"{more} more links are lost. `stickies list` names them."]
    book.problems += [warning for warning in warnings if warning not in book.problems]
    return [_with_meanings(note, answers) for note in notes]


def lost_names(root: str, note: Note) -> list[str]:
    """The names in a note whose cards are lost."""
    return list(_answers(root, None, [note]).get(note.id, ([], {}))[1])


def _warning(note: Note, lost: str, title: str) -> str:
    name, flag = note.id[:8], "--task" if is_of_a_task(lost) else "--phase"
    fix = f"Link it again with `stickies edit {name} {flag} ID`, or dismiss it."
    if note.committed:
        fix = f"It is committed, so write it again with `stickies add {flag} ID`, and run `stickies dismiss {name}`."
    return f"Sticky {name} has lost its link to “{shortened(title, 60)}”. {fix}"


def _with_meanings(note: Note, answers: dict[str, _Answer]) -> Note:
    meanings = answers[note.id][0] if note.id in answers else None
    return note.replace(meanings=meanings) if meanings else note


def _answers(root: str, project: Project | None, notes: list[Note]) -> dict[str, _Answer]:
    """By note id, worked out once for each save of the plan. Where there is no board, there are none."""
    if notes := list(filter(may_name_a_card, notes)):
        with suppress(StickiesError, OSError):
            return _cached_answers(project or find_project(root), notes)
    return {}


def _cached_answers(project: Project, notes: list[Note]) -> dict[str, _Answer]:
    known: dict[str, list[Anchor]] = {}
    for anchor in anchors_of(notes):
        known.setdefault(anchor.note_id, []).append(anchor)
    saved = project.saved_at()
    of_plans = any(task_in_tag(tag) for note in notes for tag in note.tags)
    slot, (stamp, is_settled) = f"links {of_plans} {project.root} {project.source}", _stamp(project, of_plans)
    kept: Any = cache.recall(slot, stamp) or {}
    # Any other note was written for the board as it is, and its names mean what they say.
    asked = [note for note in notes if note.pins or note.id in known or _may_be_outdated(note, saved)]
    keys = {note.id: _key(note, known.get(note.id, [])) for note in asked}
    if unknown := [note for note in asked if keys[note.id] not in kept]:
        fresh = _worked_out(project, unknown, [it for note in unknown for it in known.get(note.id, [])], saved)
        kept |= {keys[note.id]: fresh.get(note.id, ([], {})) for note in unknown}
        if is_settled:
            cache.keep(slot, stamp, kept)
    return {note.id: kept[keys[note.id]] for note in asked}


def anchors_of(notes: list[Note]) -> list[Anchor]:
    """The anchors of these notes. A store that cannot be read has none, and reading its notes reports that."""
    with suppress(StickiesError), database.reading(settings.store_file()) as db:
        return anchors.of_notes(db, (note.id for note in notes))
    return []


def _stamp(project: Project, of_plans: bool) -> tuple[object, bool]:
    """What changes whenever an id or a title may have, and whether it is old enough to be trusted.

    Beside a roadmap, that is the coming and going of phases' folders and of archives, and not the work in them,
    unless the ids are those `of_plans`.
    """
    path = os.path.join(project.root, project.roadmap)
    if of_plans or not os.path.isfile(path):
        files = project.files()
        return files.fingerprint(), files.settled()
    beside = [] if project.layout.is_one_file else list(os.scandir(os.path.dirname(path)))
    found = [os.stat(path), *(entry.stat() for entry in beside if entry.is_dir())]
    is_settled = all(abs(time.time() - each.st_mtime) > _CLOCK_TICK_SECONDS for each in found)
    return [(each.st_mtime_ns, each.st_size) for each in found], is_settled


def _may_be_outdated(note: Note, saved: float) -> bool:
    """Tasks may lie in other files than the one that was `saved`."""
    return moment_of(note.created_at).timestamp() < saved or bool(task_mentions(note))


def _key(note: Note, known: list[Anchor]) -> Hashable:
    return note.created_at, note.content, note.tags, note.pins, tuple(map(tuple, known))


def _worked_out(project: Project, notes: list[Note], known: list[Anchor], saved: float) -> dict[str, _Answer]:
    named = [(name, mention) for note in notes for name, mention in mentions(note).items()]
    if not named:
        return {}
    from stickies.services.notes.following import follower
    from stickies.services.project.lifetime import whole_board

    board = whole_board(project)
    found: dict[str, _Answer] = {}
    with follower(project, board, saved, known) as following:
        for name, mention in named:
            if (outcome := following.of(name).outcome(name, mention)) is not None:
                meanings, lost = found.setdefault(mention.id, ([], {}))
                meanings.append((board.roadmap, name, outcome.cards))
                if outcome.lost:
                    lost[name] = outcome.lost
    return found
