"""What a project's agents leave for the next one: progress, memories and a log of events."""

from __future__ import annotations

import os

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.notes.notebook import Notebook, refusals
from sticky_links import database
from sticky_links.free_text import names_a_secret
from sticky_links.handoff import progress, records
from sticky_links.handoff.records import Record
from sticky_links.portable.redaction import MARK

TYPE_CHECKING = False  # The hooks load this module.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from sticky_links.handoff.work_tree import State

MAX_CHANGED_FILES = 50


class HandoffStore:
    """A project's handoff records.

    It shares the notebook's project, its moment and its `problems`. `wait` limits the wait for other writers.
    """

    def __init__(self, book: Notebook, wait: float = database.WRITE_SECONDS) -> None:
        if book.scope is None:
            raise StickiesError("Progress and memories belong to a project.", "Name its folder.")
        self.book, self.scope = book, book.scope
        self._file, self._wait = settings.store_file(), wait

    def progress(self) -> dict[str, Any] | None:
        with database.reading(self._file) as db:
            return progress.read(db, self.scope)

    def save_progress(
        self,
        task: str,
        next_step: str,
        completed_steps: Sequence[str] = (),
        decisions: Sequence[str] = (),
        files_touched: Sequence[str] = (),
    ) -> Record:
        """Replace the saved progress. The handoff note and checkpoints from before no longer apply."""
        if not task.strip():
            raise StickiesError("The task is empty.", "Say in a few words what is being worked on.")
        lists = zip(progress.LISTS, (completed_steps, decisions, files_touched), strict=True)
        tidied = {name: [item.strip() for item in items if item.strip()] for name, items in lists}
        value = {"task": task.strip(), "next_step": next_step.strip(), **tidied}
        return self._put(("progress", progress.SAVED, value))[0]

    def checkpoint(self, reason: str, tree: State) -> None:
        """Record a pause beside the saved progress, which it never changes."""
        self._put(_checkpoint(reason, tree))

    def hand_off(
        self, reason: str, tree: State, inferred: dict[str, str], note: str, to: str | None, once: str | None = None
    ) -> None:
        """Checkpoint and log a handoff. `inferred` stands in where no agent has saved progress.

        Handoffs with the same `once` share one line of the log.
        """
        details = {key: value for key, value in {"reason": reason, "to": to, "message": note}.items() if value}
        notes = [("progress", progress.NOTE, {"text": note})] if note else []
        event = ("event", once or _unique(), {"event": "handoff", "details": details})
        self._put(("progress", progress.INFERRED, inferred), *notes, _checkpoint(reason, tree), event)

    def has_handed_off_since(self, moment: str) -> bool:
        """Whether a handoff was logged at or after a timestamp in UTC, written as the records' are.

        It reads as a writer: the host may have killed a hook in mid-write, and only a writer can roll that back.
        """
        with database.writing(self._file, self.book.problems.append, self._wait) as db:
            events = [it for it in records.current(db, self.scope, "event") if isinstance(it.value, dict)]
        return any(it.value.get("event") == "handoff" and it.updated_at >= moment for it in events)

    def remember(self, key: str, value: str) -> Record:
        name = _name(key, "key")
        if not value.strip():
            raise StickiesError("The value is empty.", "To remove a memory, forget it.")
        # Under a key such as `token-refresh`, a sentence is a memory and a lone word is likely the token.
        return self._put(("memory", name, MARK if names_a_secret(name) and len(value.split()) == 1 else value))[0]

    def recall(self, key: str) -> Record | None:
        return next(iter(self._current("memory", _name(key, "key"))), None)

    def forget(self, key: str) -> bool:
        """Erase the value and keep a mark in its place, so that another machine's copy does not bring it back."""
        known = self.recall(key)
        if known:
            self._put(("memory", known.name, None))
        return known is not None

    def memories(self, prefix: str = "") -> list[Record]:
        """The memories whose keys start with `prefix`, in the order of their keys."""
        found = (record for record in self._current("memory") if record.name.startswith(prefix.strip()))
        return sorted(found, key=lambda record: record.name)

    def find_memories(self, query: str) -> list[Record]:
        """Those with every word of the query in their key, then those with them in key and value together."""
        from sticky_links.portable.lookup import folded

        words = folded(query).split()
        if not words:
            raise StickiesError("The query is empty.", "Give a word to look for.")

        def holds(text: str) -> bool:
            return all(map(folded(text).__contains__, words))

        found = (record for record in self.memories() if holds(f"{record.name} {record.value}"))
        return sorted(found, key=lambda record: not holds(record.name))

    def log(self, event: str, details: object = None, once: str | None = None) -> Record:
        """Add an event. One that is logged again with the same `once` is not added twice."""
        if once and (logged := self._current("event", once)):
            return logged[0]
        return self._put(("event", once or _unique(), {"event": _name(event, "event"), "details": details}))[0]

    def events(self) -> list[Record]:
        """The logged events, newest first."""
        return [record for record in self._current("event") if isinstance(record.value, dict)]

    def _current(self, kind: str, name: str | None = None) -> list[Record]:
        with database.reading(self._file) as db:
            return records.current(db, self.scope, kind, name)

    def _put(self, *values: tuple[str, str, object]) -> list[Record]:
        with refusals(), database.writing(self._file, self.book.problems.append, self._wait) as db:
            return [records.put(db, self.scope, kind, name, value, self.book.now) for kind, name, value in values]


def _checkpoint(reason: str, tree: State) -> tuple[str, str, object]:
    files = [file[:200] for file in tree.changed_files[:MAX_CHANGED_FILES]]
    return "checkpoint", _unique(), {"reason": _name(reason, "reason"), "branch": tree.branch, "changed_files": files}


def _name(typed: str, what: str) -> str:
    with refusals():
        return records.check_name(typed, what)


def _unique() -> str:
    return os.urandom(8).hex()
