"""What the statusline counts. While nothing changes it comes from the cache, without SQLite or the reader."""

from __future__ import annotations

import os
import time

from flowboard.errors import NoRoadmap, StickiesError
from stickies import cache, settings
from stickies.services.project.project import Project, read_board
from stickies.services.project.snoozes import snoozes_of
from stickies.services.stamps import file_stamp
from sticky_links.portable.paths import STORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from flowboard.files.disk import DiskFiles
    from renderers.statusline import BoardTally, NoteTally
    from stickies.services.notes.notebook import Notebook
    from sticky_links.portable.note import Note
    from sticky_links.scope import Scope

# A file this new may be written again under the same timestamp.
_CLOCK_TICK_SECONDS = 0.03
# SQLite shows a commit only some time after it has written it, and a store that is busy may be free again.
_DOUBT_SECONDS = 2.0
# A blocker that lasts as long as its work can end with no change to the notes.
_BOARD_SECONDS = 60.0
# Cached in place of the reason why a board cannot be read, where that is nobody's fault.
_NO_PLAN = ""


class FolderCounts:
    """The counts for a folder at `now`, in seconds since the epoch. Count the notes first: blockers need you too."""

    def __init__(self, folder: str, scope: Scope, now: float) -> None:
        self._folder, self._scope, self._now = folder, scope, now
        self._blockers = ""
        self.problems: list[str] = []

    def notes(self) -> NoteTally:
        """The notes' tally. It is made anew when a file of notes changes, or a note expires or nears its due date."""
        scope, store = self._scope, os.path.realpath(settings.store_file())
        files = [store, f"{store}-wal", *([os.path.join(scope.checkout, STORE)] if scope.checkout else [])]
        stamps = [file_stamp(file) for file in files]
        slot, key = f"status notes {scope.paths[0]}", (files, stamps, scope.paths, scope.keys)
        entry: Any = cache.recall(slot, key)
        if entry is None or not entry["from"] <= self._now < entry["until"]:
            age = min((abs(time.time() - stamp[0] / 1e9) for stamp in stamps if stamp), default=_DOUBT_SECONDS)
            entry = self._count_notes()
            if age < _DOUBT_SECONDS or entry["problems"]:
                entry["until"] = min(entry["until"], self._now + _DOUBT_SECONDS)
            if age > _CLOCK_TICK_SECONDS:
                cache.keep(slot, key, entry)
        self._blockers = entry["blockers"]
        self.problems += entry["problems"]
        tally: NoteTally = entry["tally"]
        return tally

    def board(self, project: Project, *, with_phase: bool) -> BoardTally | None:
        """The board's tally, or None for a TODO.md that is no plan. Raises StickiesError where it cannot be read.

        The current phase follows the latest work, which is looked at only `with_phase` or to see if a pause is over.
        """
        files, activity = project.files(), {"snoozes": snoozes_of(project.root)}
        if with_phase:
            from stickies.services.project.activity import latest_work

            activity = latest_work(project, files)
        found: BoardTally | str | Literal[False] = project.remember(
            f"status {with_phase}",
            files,
            lambda: self._count_board(project, files, activity, with_phase),
            self._blockers,
            activity,
        )
        if found is False:
            return self.board(project, with_phase=True)
        if found == _NO_PLAN:
            return None
        if isinstance(found, str):
            raise StickiesError(found)
        return found

    def _count_notes(self) -> dict[str, Any]:
        from hashlib import sha256

        book = self._book()
        counts, notes = book.counts(), book.read()
        tally: NoteTally = {
            "total": counts.total,
            "p1": counts.p1,
            "p2": counts.p2,
            "p3": counts.p3,
            "top": notes[0].content if notes else None,
            "overdue": counts.overdue,
            "due_soon": counts.due_soon,
        }
        blockers = [
            (it.id, it.content, it.tags, it.pins, it.updated_at)
            for it in notes
            if it.category == "blocker" and not it.is_global
        ]
        return {
            "tally": tally,
            "blockers": sha256(ascii(blockers).encode()).hexdigest() if blockers else "",
            "problems": book.problems,
            "from": self._now,
            "until": min(
                _next_change(notes, self._now), self._now + (_BOARD_SECONDS if book.asked_a_board else float("inf"))
            ),
        }

    def _count_board(
        self, project: Project, files: DiskFiles, activity: dict[str, Any], with_phase: bool
    ) -> BoardTally | str | Literal[False]:
        """The tally, or why the board cannot be read, or False where counting needs the latest work."""
        from flowboard.model import COLUMNS, Activity
        from renderers.view import View
        from renderers.wording.cards import label

        try:
            board = read_board(project, files)
        except StickiesError as error:
            return _NO_PLAN if isinstance(error, NoRoadmap) and project.location.is_fallback else str(error)
        if not with_phase and any(item.is_pressing for item in board.open_items):
            return False
        view = View(board, activity=Activity(**activity))
        if self._blockers:
            from stickies.services.views import shown_notes, view_with

            view = view_with(board, shown_notes(self._book(), "text"), activity=view.activity)
        phase = view.agenda.focus()
        return {
            "counts": {column: len(board.column(column)) for column in COLUMNS},
            "needs_you": len(view.needs),
            "blocked": len(view.agenda.blocked),
            "phase": label(phase) if phase else None,
            "may_have_more_work": board.may_have_more_work,
        }

    def _book(self) -> Notebook:
        from datetime import UTC, datetime

        from stickies.services.notes.notebook import Notebook

        return Notebook(self._folder, now=datetime.fromtimestamp(self._now, UTC))


def _next_change(notes: list[Note], now: float) -> float:
    from sticky_links.portable.times import moment_of
    from sticky_links.store import DUE_SOON

    expiries = [moment_of(note.expires_at).timestamp() for note in notes if note.expires_at]
    dues = [moment_of(note.due_at).timestamp() for note in notes if note.due_at]
    moments = (*expiries, *dues, *(due - DUE_SOON.total_seconds() for due in dues))
    # The store compares whole milliseconds, so a moment that has only just passed may not count there yet.
    return min((moment for moment in moments if moment > now - 0.002), default=float("inf"))
