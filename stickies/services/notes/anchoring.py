"""Recording which card or task each link means: when a note is written, and when one of our edits changes them."""

from __future__ import annotations

import functools
import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from flowboard.git.checkout import checkout_of
from flowboard.git.run import GitError, run
from flowboard.identity.sketches import Sketch, sketch_of, sketch_of_tasks
from flowboard.identity.tasks import later_tasks
from flowboard.identity.titles import name_of
from flowboard.model import Board, Phase
from stickies import settings
from stickies.services.notes.following import Follower, Outcome, follower
from stickies.services.notes.reader import NoteReader, current_time
from stickies.services.notes.renumbering import anchors_of
from stickies.services.project.lifetime import whole_board
from stickies.services.project.project import Project
from sticky_links import anchors, database, store
from sticky_links.anchors import REMOVED, REPLACED, Anchor
from sticky_links.links import Names
from sticky_links.mentions import is_of_a_task, mentions
from sticky_links.pins import Card, cards_of, pin_on, pins_in
from sticky_links.portable.note import Note
from sticky_links.portable.times import shifted, stamp
from sticky_links.tasks import task_pin

# The plan is written by now, and its author is waiting.
_WAIT_SECONDS = 2.0


class Edit(NamedTuple):
    """One of our edits or, where it `is_undo`, the taking back of that `operation`.

    `ids` leads from each card's id `before` to its id `after`, or to None. Both are lifetime boards, and `saved` is
    when the first was saved.
    """

    operation: int
    before: Board
    after: Board
    ids: Mapping[str, str | None]
    saved: float
    is_undo: bool = False


def anchor_names(book: NoteReader, project: Project, note: Note, names: Collection[str]) -> None:
    """Record the cards that some of a note's names mean on today's board."""
    board = whole_board(project)
    on_board, meant = Names(board), {}
    for name, mention in mentions(note).items():
        if name in names and (card := _just_named(board, on_board, name, mention)):
            meant[name] = card
    if meant:
        blank = _blank(project, book.now)
        with database.writing(settings.store_file(), book.problems.append) as db:
            anchors.forget(db, note.id, meant)
            anchors.save(db, _sketched(db, board, [_anchor(blank, note, name, card) for name, card in meant.items()]))


def carry(project: Project, notes: list[Note], edit: Edit, warn: Callable[[str], None]) -> None:
    """Keep each of these notes on its cards through an edit."""
    blank = _blank(project, current_time())
    removal = blank._replace(fate=REMOVED, operation=0 if edit.is_undo else edit.operation)
    given = _titles_given(edit)
    task_ids = functools.cache(functools.partial(_task_ids, edit))
    kept, removed, absent = [], [], []
    named = [(note, name, mention) for note in notes for name, mention in mentions(note).items()]
    with follower(project, edit.before, edit.saved, anchors_of(notes)) as either:
        for note, name, mention in named:
            following = either.of(name)
            cards = (following.outcome(name, mention) or Outcome()).cards
            ids = task_ids() if cards and is_of_a_task(name) else edit.ids
            if not cards or (is_of_a_task(name) and cards[0] not in ids):
                own = (it for it in following.anchors_of(name, mention) if _is_of(it, project))
                absent += [_of_absent_card(following, anchor, edit, given) for anchor in own]
            elif len(cards) == 1 and (now := ids.get(cards[0], cards[0])):
                kept.append((note, _anchor(blank, note, name, now)))
            elif len(cards) == 1:
                removed.append(_anchor(removal, note, name, cards[0]))
    if not (kept or removed or absent):
        return
    with database.writing(settings.store_file(), warn, _WAIT_SECONDS) as db:
        rows = [*_sketched(db, edit.after, [anchor for _, anchor in kept]), *_sketched(db, edit.before, removed)]
        anchors.save(db, [*rows, *absent])
        _pin_afresh(db, edit.after, kept)


def _sketched(db: sqlite3.Connection, board: Board, found: list[Anchor]) -> list[Anchor]:
    """The anchors, each with the key of the board's sketch of cards, or of tasks."""

    @functools.cache
    def key(sketching: Callable[[Board], Sketch]) -> str:
        return anchors.keep_sketch(db, sketching(board))

    return [it._replace(sketch=key(sketch_of_tasks if is_of_a_task(it.name) else sketch_of)) for it in found]


def _task_ids(edit: Edit) -> dict[str, str | None]:
    """From each task's key before an edit to its key after it, or to None."""
    before = sketch_of_tasks(edit.before)
    cards = {card.id: now for card in edit.before.phases if (now := edit.ids.get(card.id, card.id))}
    later = later_tasks(before, sketch_of_tasks(edit.after), cards, is_one_edit=True)
    return {task.id: later[task.id].id if task.id in later else None for task in before.items}


def _pin_afresh(db: sqlite3.Connection, board: Board, kept: list[tuple[Note, Anchor]]) -> None:
    on_board = Names(board)
    for note, anchor in kept:
        pin = (
            _task_pin(on_board, note, anchor) if is_of_a_task(anchor.name) else _new_pin(board, on_board, note, anchor)
        )
        if pin and pin != anchor.pin and not note.committed:
            for stored in store.select_either(db, store.Selection().with_ids([note.id])):
                store.save(db, [_repinned(stored, anchor.name, pin)])
                anchors.repin(db, note.id, anchor.name, pin)


def _is_of(anchor: Anchor, project: Project) -> bool:
    return (anchor.root, anchor.roadmap) == (project.root, project.roadmap)


def _just_named(board: Board, on_board: Names, name: str, mention: Note) -> str | None:
    """The card or task that a name means as it is written. A pin that fits no title here is another plan's."""
    if is_of_a_task(name):
        return next((found.key for found in on_board.named(name, mention) if found.task), None)
    if pin := pins_in(mention.pins).get(name):
        fitting = [card for card in board.phases if pin.fits(card) and not pin.is_gone]
        cards: Sequence[Card] = [card for card in fitting if card.id == pin.id] or fitting
    else:
        cards = on_board.cards(name, mention)
    return cards[0].id if len(cards) == 1 else None


def _blank(project: Project, now: datetime) -> Anchor:
    """What all anchors that are made now have in common."""
    return Anchor("", "", project.root, "", project.roadmap, _head(project), stamp(now), "", "")


def _head(project: Project) -> str:
    folder = f"{project.root}/{project.base}"
    try:
        return run(folder, "rev-parse", "--verify", "--quiet", "HEAD").text if checkout_of(folder) else ""
    except GitError:  # The anchor's time then tells which commits came after it.
        return ""


def _anchor(blank: Anchor, note: Note, name: str, card: str) -> Anchor:
    pin = pins_in(note.pins).get(name)
    return blank._replace(note_id=note.id, name=name, pin=(pin and pin.tag) or "", card=card)


def _titles_given(edit: Edit) -> set[str]:
    """The names of the titles that an edit gave to a card."""
    had = {(edit.ids.get(card.id, card.id), card.title) for card in cards_of(edit.before)}
    return {name_of(card.title) for card in edit.after.phases if (card.id, card.title) not in had}


def _of_absent_card(following: Follower, anchor: Anchor, edit: Edit, given: set[str]) -> Anchor:
    """The anchor of a card that was gone before the edit. No card that the edit brings may be taken for it."""
    if edit.is_undo and anchor.operation == edit.operation:
        return anchor._replace(fate="", operation=0)
    start = following.start_of(anchor)
    is_replaced = start and not start.sketch.cards and start.card.name in given
    return anchor._replace(fate=REPLACED if is_replaced else anchor.fate or REMOVED)


def _new_pin(board: Board, on_board: Names, note: Note, anchor: Anchor) -> str | None:
    """A pin by which another machine finds the card, where what the note has would no longer lead there."""
    found = on_board.cards(anchor.name, mentions(note)[anchor.name])
    card = None if [it.id for it in found] == [anchor.card] else on_board.card(anchor.card)
    if not isinstance(card, Phase):
        return None
    old = pins_in(note.pins).get(anchor.name)
    return pin_on(board, card)._replace(id=old.id if old else anchor.name.lower()).tag


def _task_pin(on_board: Names, note: Note, anchor: Anchor) -> str | None:
    """The same for a task."""
    found = on_board.tasks.under(anchor.card)
    return task_pin(anchor.name, found).tag if found and [found] != on_board.named(anchor.name, note) else None


def _repinned(note: Note, name: str, pin: str) -> Note:
    """It is only just later than the version before, so that any change by a person wins over it in a sync."""
    others = [it.tag for other, it in pins_in(note.pins).items() if other != name and it.tag]
    return note.replace(pins=[*others, pin], updated_at=shifted(note.updated_at, timedelta(milliseconds=1)))
