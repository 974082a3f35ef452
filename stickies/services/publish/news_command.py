"""The user's own command, run with each piece of news on its standard input."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Full, Queue

from flowboard.history.changes import Change
from flowboard.model import Board
from renderers.inbox import InboxLine
from renderers.records.agenda import news_record
from renderers.records.board import dumps
from renderers.view import View
from stickies.services.notes.notebook import Notebook
from stickies.services.project.activity import activity_of
from stickies.services.project.project import Project
from stickies.services.views import Showing, shown_notes, view_with

SECONDS = 30.0
MOST_WAITING = 100
_NEWS = ("moved", "needs_you")


class NewsCommand:
    """Runs a shell command once for each piece of news, in order and beside the caller. Failures go to `complain`."""

    def __init__(
        self, command: str, complain: Callable[[str], None], seconds: float = SECONDS, notes: Showing = "committed"
    ) -> None:
        self._notes = notes
        self._seen: set[tuple[str, str]] | None = None
        self._command, self._complain, self._seconds = command, complain, seconds
        self._waiting: Queue[bytes] = Queue(MOST_WAITING)
        self._running: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def tell(self, project: Project, board: Board, changes: Sequence[Change]) -> None:
        """Queue a run if a phase has changed column or begun to need a person, or there is a new pause or blocker."""
        news = [change for change in changes if change.kind in _NEWS]
        entries = self._pauses_and_blockers(project, board)
        fresh = [entry for key, entry in entries.items() if self._seen is not None and key not in self._seen]
        self._seen = set(entries)
        if news or fresh:
            record = news_record(View(board, activity=activity_of(project)), news, fresh)
            try:
                self._waiting.put_nowait(dumps(record).encode())
            except Full:
                self._complain(f"The command is {MOST_WAITING} changes behind, so it is not told of this one.")

    def stop(self) -> None:
        """End the run that is under way, with what it has started."""
        if (process := self._running) and process.poll() is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
                else:
                    os.killpg(process.pid, signal.SIGKILL)
            with suppress(OSError):
                process.kill()

    def _pauses_and_blockers(self, project: Project, board: Board) -> dict[tuple[str, str], InboxLine]:
        """The pauses and blocker notes, by keys that stay with them.

        The command may publish what it is told, so a private note has its text only where that was asked for.
        """
        book = Notebook(project.root)
        found: dict[tuple[str, str], InboxLine] = {}
        showings: tuple[Showing, ...] = ("counts", "committed") if self._notes == "committed" else (self._notes,)
        for showing in showings:
            for entry in view_with(board, shown_notes(book, showing), showing, activity_of(project)).inbox():
                if entry.note or entry.item.kind == "paused":
                    found[entry.item.kind, entry.note.id if entry.note else entry.item.text] = entry
        return found

    def _work(self) -> None:
        while True:
            if failure := self._run(self._waiting.get()):
                self._complain(f"The command {failure}. It is run again after the next change.")

    def _run(self, news: bytes) -> str | None:
        try:
            with subprocess.Popen(self._command, shell=True, stdin=subprocess.PIPE, start_new_session=True) as process:
                self._running = process
                try:
                    process.communicate(news, self._seconds)
                except subprocess.TimeoutExpired:
                    self.stop()
                    return f"took over {self._seconds:g} s and was ended"
        except OSError as error:
            return f"could not be run ({error.strerror})"
        return f"failed with exit code {process.returncode}" if process.returncode else None
