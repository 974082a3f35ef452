"""Which phase a note meant by a number: its pin tells, or else git, by the board as it was when the note was added."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from flowboard.errors import StickiesError
from stickies import cache
from stickies.services.project.project import Project, find_project
from sticky_links.portable.times import moment_of

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable

    from flowboard.git.repository import Commit
    from flowboard.model import Board, Phase
    from sticky_links.pins import Pin
    from sticky_links.portable.note import Note

# A pin may be of a roadmap that was committed a little before or after its note was added.
_NEARBY_COMMITS = 8


def followed(root: str, notes: list[Note]) -> list[Note]:
    """The notes, with a new pin wherever a number has come to mean another phase. Nothing is stored.

    Where neither a pin nor git can tell, a number means the phase that has it now.
    """
    numbered = [note for note in notes if any(map(str.isdigit, "".join((note.content, *note.tags))))]
    pins = _cached_pins(root, numbered) if numbered else {}
    return [_with_pins(note, pins.get(_key(note))) for note in notes]


def _with_pins(note: Note, more: list[str] | None) -> Note:
    return note.replace(pins=[*note.pins, *more]) if more else note


def _cached_pins(root: str, notes: list[Note]) -> dict[Hashable, list[str] | None]:
    """The new pins of these notes, worked out once for each save of the roadmap."""
    pins: Any = {}
    with suppress(StickiesError, OSError):
        project = find_project(root)
        saved = os.stat(os.path.join(project.root, project.roadmap)).st_mtime
        slot = f"pins {project.root} {project.source}"
        pins = cache.recall(slot, saved) or {}
        older = [note for note in notes if note.pins or _predates(note, saved)]
        if unknown := [note for note in older if _key(note) not in pins]:
            pins |= dict.fromkeys(map(_key, unknown)) | _pins(project, unknown, saved)
            cache.keep(slot, saved, pins)
    return dict(pins)


def _predates(note: Note, saved: float) -> bool:
    return moment_of(note.created_at).timestamp() < saved


def _key(note: Note) -> Hashable:
    return note.created_at, note.content, note.tags, note.pins


def _pins(project: Project, notes: list[Note], saved: float) -> dict[Hashable, list[str]]:
    from stickies.services.project.lifetime import whole_board
    from sticky_links.links import ids_named
    from sticky_links.pins import gone, pin, pins_in

    if not (notes := [note for note in notes if ids_named(note)]):
        return {}
    whole = whole_board(project)
    meant: dict[tuple[Note, str], Phase | None] = {}
    doubtful: list[tuple[Note, str, Pin | None]] = []
    for note in notes:
        pinned = pins_in(note.pins)
        for name in ids_named(note):
            if own := pinned.get(name):
                meant[note, name] = own.phase(whole)
                is_doubtful = len(own.namesakes(whole)) != 1
            else:
                is_doubtful = _predates(note, saved)
            if is_doubtful:
                doubtful.append((note, name, own))
    if doubtful:
        with suppress(StickiesError):
            meant |= _meant_by_git(project, whole, doubtful)
    holders = {phase.id: phase for phase in whole.phases}
    found: dict[Hashable, list[str]] = {}
    for (note, name), phase in meant.items():
        if tag := (pin(name, phase, holders.get(name)) if phase else gone(name)).tag:
            found.setdefault(_key(note), []).append(tag)
    return found


def _meant_by_git(
    project: Project, whole: Board, asked: list[tuple[Note, str, Pin | None]]
) -> dict[tuple[Note, str], Phase | None]:
    """The phase now, or None for one that was removed. What git cannot tell is left out."""
    from flowboard.git.repository import last_before
    from flowboard.history.identity import traced
    from stickies.services.history.past import kept_boards

    meant = {}
    with kept_boards(project) as (commits, board_of):
        for note, name, own in asked:
            commit = last_before(commits, moment_of(note.created_at))
            if start := _start(commits, commits.index(commit) if commit else -1, board_of, name, own):
                at, then, phase = start
                meant[note, name] = traced(phase, then, whole, commits[at + 1 :], board_of)
    return meant


def _start(
    commits: list[Commit], added: int, board_of: Callable[[Commit], Board | None], name: str, own: Pin | None
) -> tuple[int, Board, Phase] | None:
    """The commit that shows the phase as the note knew it, with its board and that phase."""
    reach = _NEARBY_COMMITS if own else 0
    nearby = range(max(0, added - reach), min(len(commits), added + reach + 1))
    for at in sorted(nearby, key=lambda at: abs(at - added)):
        if board := board_of(commits[at]):
            if own:
                phase = own.phase(board) if own.namesakes(board) else None
            else:
                phase = next((phase for phase in board.phases if phase.id == name), None)
            if phase:
                return at, board, phase
    return None
