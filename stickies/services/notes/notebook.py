"""A project's notes, for every door, and each way to change them."""

from __future__ import annotations

import os
from contextlib import contextmanager
from datetime import datetime

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.notes import after_write
from stickies.services.notes.reader import NoteReader
from sticky_links import database, store
from sticky_links.portable import checkout, rules
from sticky_links.portable.committed import duplicate_key
from sticky_links.portable.errors import Refused
from sticky_links.portable.note import Note, check_id, new_note
from sticky_links.portable.times import parse_due
from sticky_links.scope import Scope, find_scope
from sticky_links.store import Selection
from sticky_links.triggers.note import Triggered

TYPE_CHECKING = False  # The statusline and the hooks load this module, and importing typing would slow them down.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence


class Notebook(NoteReader):
    """The notes seen from a folder, at one moment: make a new one for each request. With no folder, the global notes.

    Reading never raises and never writes. What the user should hear of, such as a damaged store or a failed
    auto-sync, collects in `problems`. A refused write raises StickiesError.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None,
        *,
        now: datetime | None = None,
        origin: str = "terminal",
        auto_sync: bool = True,
    ) -> None:
        super().__init__(None if folder is None else find_scope(folder), now)
        self._origin = origin if origin in rules.ORIGINS else "unknown"
        self._auto_sync = auto_sync

    def find(self, typed: str) -> Note:
        """The note, open or not and of any project, whose id is or uniquely starts with this."""
        from sticky_links.portable.lookup import by_id

        prefix = rules.scrub(typed)
        with refusals():
            return by_id(self._candidates(prefix), prefix)

    def _candidates(self, prefix: str) -> list[Note]:
        from sticky_links.apple.names import ID_PREFIX

        with database.reading(self._file) as db:
            stored = store.select_either(db, Selection().id_starting(prefix)) if prefix else []
        if not stored and prefix.lower().startswith(ID_PREFIX):
            raise StickiesError(
                f"{prefix:.60} is an Apple note, and those are read-only here.",
                "Change it in the Stickies app, or see `stickies apple --help`.",
                on_page="Apple notes are read-only here. Change it in the Stickies app.",
            )
        committed = [note for note in self.committed(closed=True) if note.id.lower().startswith(prefix.lower())]
        return [*self._as_they_last(stored), *committed]

    def add(
        self,
        content: str,
        *,
        category: str = "context",
        importance: str = "P2",
        tags: Iterable[str] = (),
        due: str | None = None,
        source: str = "manual",
        session_id: str | None = None,
    ) -> Note:
        """Store a note in this project, or a global one if there is no folder."""
        with refusals():
            note = new_note(content, self.now, category=category, importance=importance, tags=tags, due=due)
            note = self._lasting(self._filed(note.replace(source=source), self.scope, session_id))
        with database.writing(self._file, self._warn) as db:
            store.save(db, [note])
        self._anchor(note)
        return self._written("added", [note])[0]

    def add_triggered(
        self,
        content: str,
        pattern: str,
        *,
        category: str = "context",
        importance: str = "P2",
        tags: Iterable[str] = (),
        source: str = "manual",
        note_id: str | None = None,
    ) -> Triggered:
        """Store a note that waits for its pattern. A `note_id` in use gives that note the new text and pattern."""
        from sticky_links.triggers.checks import triggered

        with refusals():
            blank = new_note("-", self.now, category=category, importance=importance, tags=tags)
            blank = blank.replace(source=source, id=check_id(rules.scrub(note_id)) if note_id else blank.id)
            note = triggered(self._filed(blank, self.scope, None), content, pattern)
        with refusals(), database.writing(self._file, self._warn) as db:
            known = store.select_either(db, Selection().with_ids([note.id]))
            for old in known:
                if not isinstance(old, Triggered) or not (old.is_global or self.owns(old)):
                    raise StickiesError(
                        f"The id {note.id} is taken by another kind of note or project.", "Choose another."
                    )
                note = triggered(old.renewed(self.now), content, pattern)
                note = note.replace(pins=self._pins(old, note))
            store.save(db, [note])
        self._anchor(note, *known)
        self._written("added" if note.updated_at == note.created_at else "edited", [note])
        return note

    def capture(self, texts: Iterable[str], *, session_id: str | None = None) -> list[Note]:
        """Store the `!!sticky` lines of an agent's replies, except repeats. Dropped lines go to `problems`."""
        from sticky_links.portable.directives import find_directives

        directives, problems = find_directives(texts, self.now)
        self.problems += problems
        if not directives:
            return []
        global_scope = self.scope if settings.NO_GLOBAL_CAPTURE.on() else None
        added = []
        with refusals(), database.writing(self._file, self._warn) as db:
            for directive in directives:
                scope = global_scope if directive.is_global else self.scope
                note = self._lasting(self._filed(directive.note, scope, session_id))
                alike = store.select(db, Selection().within(scope).saying([note.content]))
                if not any(_repeats(note, other, self.now) for other in self._as_they_last(alike)):
                    store.save(db, [note])
                    added.append(note)
        for note in added:
            if _is_worth_anchoring(note):
                self._anchor(note)
        return self._written("added", added)

    def edit(
        self,
        note_id: str,
        *,
        content: str | None = None,
        category: str | None = None,
        importance: str | None = None,
        tags: Iterable[str] | None = None,
        due: str | None = None,
    ) -> Note:
        """Change the fields that are given, and start the note's lifetime again. An empty `due` clears the date."""
        tags = None if tags is None else list(tags)
        pinned = tuple(filter(rules.is_pin, tags or ()))

        def edited(note: Note) -> Note:
            if note.status == "dismissed":
                raise StickiesError(
                    f"Sticky {note.id} is dismissed.",
                    f"Run `stickies restore {note.id}` first.",
                    on_page="That note has been dismissed meanwhile. Restore it first, under “Closed”.",
                )
            check = rules.check_content if not isinstance(note, Triggered) else _triggered_check(due)
            new = note.renewed(
                self.now,
                content=note.content if content is None else check(content),
                category=note.category if category is None else rules.check_category(category),
                importance=note.importance if importance is None else rules.check_importance(importance),
                tags=note.tags if tags is None else rules.check_tags(tags),
                due_at=note.due_at if due is None else self._due_stamp(due),
            )
            return self._lasting(new.replace(pins=self._pins(note, new)), pinned)

        old = self.find(note_id)
        (note,) = self._change([old], edited)
        self._anchor(note, old, pinned=pinned)
        return self._written("edited", [note])[0]

    def restore(self, note_id: str) -> Note:
        """Open a dismissed or expired note again."""
        if not (restored := self.restore_all([note_id])):
            name = self.find(note_id).id
            raise StickiesError(f"Sticky {name} is already open.", "`stickies list --closed` shows the others.")
        return restored[0]

    def restore_all(self, note_ids: Iterable[str]) -> list[Note]:
        """Open those of several notes that are closed, or none of them if one is unknown."""
        closed = [note for note in dict.fromkeys(map(self.find, note_ids)) if note.state(self.now) != "active"]
        return self._written("restored", self._change(closed, lambda note: self._lasting(note.renewed(self.now))))

    def dismiss(self, note_id: str, reason: str | None = None) -> Note:
        """Close a note. It stays in the store."""
        return self.dismiss_all([note_id], reason)[0]

    def dismiss_all(self, note_ids: Iterable[str], reason: str | None = None) -> list[Note]:
        """Close several notes, or none of them if one is unknown or already dismissed."""
        notes = list(dict.fromkeys(map(self.find, note_ids)))
        for note in notes:
            if note.status == "dismissed":
                raise StickiesError(f"Sticky {note.id} is already dismissed.", "`stickies list` shows the open notes.")
        return self._close(notes, reason)

    def _close(self, notes: Sequence[Note], reason: str | None) -> list[Note]:
        stored = [note for note in notes if not note.committed]
        with refusals():
            why = _checked_reason(reason)
            stored_twins, committed_twins = self._twins(notes)
            closed = self._change(
                [*stored, *stored_twins], lambda note: note.changed(self.now, status="dismissed", dismiss_reason=why)
            )
            self._dismiss_committed(committed_twins)
        asked = {note.id for note in stored}
        closed = [note for note in closed if note.id in asked]
        closed += [note.changed(self.now, status="dismissed") for note in notes if note.committed]
        self._written("dismissed", closed)
        if stored_twins and not stored and self._auto_sync:
            self.problems += after_write.auto_sync()
        return closed

    def _dismiss_committed(self, notes: Sequence[Note]) -> None:
        if notes and self.scope and self.scope.checkout:
            checkout.dismiss(self.scope.checkout, {note.id for note in notes}, self.now)

    def _twins(self, notes: Sequence[Note]) -> tuple[list[Note], list[Note]]:
        """The other open notes of the store, and the open committed ones, that say what these say.

        A `!!sticky` line can be captured into both places, where it counts as one note.
        """
        said = {duplicate_key(note) for note in notes if note.is_global or self.owns(note)}
        committed = [note for note in self.committed() if duplicate_key(note) in said]
        named = [note for note in notes if note.committed]
        return [note for note in self._stored_like(named, self._selection()) if note not in notes], committed

    def _due_stamp(self, typed: str) -> str | None:
        return parse_due(typed, self.now) if typed else None

    def _filed(self, note: Note, scope: Scope | None, session_id: str | None) -> Note:
        place = {"project_path": rules.check_path(scope.root), "project_key": scope.key} if scope else {}
        return note.replace(origin=self._origin, session_id=rules.scrub(session_id or "") or None, **place)

    def _pins(self, old: Note, new: Note) -> Sequence[str]:
        if (old.content, old.tags, old.pins) == (new.content, new.tags, new.pins):
            return new.pins
        from stickies.services.notes.links import pins_after_edit

        return pins_after_edit(self._folder_of(old), old, new)

    def _anchor(self, note: Note, old: Note | None = None, *, pinned: tuple[str, ...] = ()) -> None:
        from sticky_links.mentions import may_name_a_card

        if may_name_a_card(note) and (folder := self._folder_of(note)):
            from stickies.services.notes.links import anchor_new_names

            anchor_new_names(self, folder, note, old, pinned)

    def _lasting(self, note: Note, pinned: tuple[str, ...] = ()) -> Note:
        """The note with its expiry put right: a blocker has none if it is on open work, or tagged with a card."""
        if note.category != "blocker" or note.due_at:
            return note
        if self._on_open_work([note]):
            return note.replace(expires_at=None)
        if not note.tags:
            return note
        from stickies.services.notes.links import is_on_a_phase

        folder = self._folder_of(note)
        stays = is_on_a_phase(folder, note, pinned) if folder else False
        if stays is None:  # There is no board to ask.
            return note
        return note.replace(expires_at=None if stays else rules.expiry(note.category, note.updated_at))

    def _change(self, notes: Sequence[Note], change: Callable[[Note], Note]) -> list[Note]:
        if any(note.committed for note in notes):
            raise StickiesError(
                f"Sticky {notes[0].id} is committed in .stickies/notes.json, where a merge would undo this change.",
                "Dismiss it if it is open, and write a new one.",
                on_page="A note that is committed to the repository cannot be changed. Write a new one.",
            )
        if not notes:
            return []
        with refusals(), database.writing(self._file, self._warn) as db:
            # Read again inside the transaction: another process may have changed them since they were found.
            fresh = store.select_either(db, Selection().with_ids(note.id for note in notes))
            changed = [change(note) for note in fresh or notes]
            store.save(db, changed)
        return changed

    def _written(self, event: str, notes: list[Note]) -> list[Note]:
        if notes:
            self.problems += after_write.after_write(event, notes, sync=self._auto_sync)
        return notes


def _repeats(note: Note, other: Note, now: datetime) -> bool:
    """Whether another with the same words has been dismissed, or is open and the very same note."""
    is_the_same = (other.category, other.importance) == (note.category, note.importance)
    return other.status == "dismissed" or (is_the_same and other.state(now) == "active")


def _is_worth_anchoring(note: Note) -> bool:
    """Whether a note has a phase's tag or may name a task. A hook has no time to read the board for less."""
    from sticky_links.mentions import task_mentions

    return any(tag.startswith("phase") for tag in note.tags) or bool(task_mentions(note))


def _checked_reason(reason: str | None) -> str | None:
    return rules.check_content(reason, "reason") if reason and reason.strip() else None


def _triggered_check(due: str | None) -> Callable[[object], str]:
    """How the new text of a triggered note is checked."""
    from sticky_links.triggers.checks import check_message

    if due:
        raise StickiesError(
            "A triggered note has no due date.",
            "Leave out --due.",
            on_page="A triggered note has no due date. Leave that box empty.",
        )
    return check_message


@contextmanager
def refusals() -> Iterator[None]:
    """Raise a refusal by the portable rules as the product's own error."""
    try:
        yield
    except Refused as error:
        raise StickiesError(error.cause, error.fix) from error
