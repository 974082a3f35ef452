"""Keeping each project's past at hand. Git is read in another process, so that no request ever waits for it."""

from __future__ import annotations

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from flowboard.errors import StickiesError
from renderers.graphs.burn_up import burn_up
from renderers.html.board import Past
from renderers.wording.cards import label
from renderers.wording.changes import what_happened
from stickies.dashboard.launch import own_python
from stickies.dashboard.project_state import ProjectState
from stickies.services.history.past import changes_since, doing_since, history
from stickies.services.live.board_state import BoardState
from stickies.services.project.lifetime import board_even_between_milestones
from stickies.services.project.project import Project, find_project

# A commit changes the past without changing a file, and "yesterday" moves on by itself.
FRESH_SECONDS = 240.0
PAUSE_SECONDS = 2.0
LONGEST_SECONDS = 600.0


class HistoryWorker:
    """Reads the projects' histories one at a time, in the background, and keeps the latest answer for each."""

    def __init__(self, announce: Callable[[str], None]) -> None:
        self._announce = announce
        self._pasts: dict[ProjectState, Past] = {}
        self._asked: dict[ProjectState, tuple[BoardState, float]] = {}
        self._waiting: set[ProjectState] = set()
        self._queue: queue.SimpleQueue[ProjectState] = queue.SimpleQueue()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def past(self, state: ProjectState, loaded: BoardState) -> Past | None:
        """What is known now. If that is old it is looked up again, and pages are told when it differs."""
        with self._lock:
            last, moment = self._asked.get(state, (None, 0.0))
            if last is not loaded or time.monotonic() - moment > FRESH_SECONDS:
                self._asked[state] = loaded, time.monotonic()
                if state not in self._waiting:
                    self._waiting.add(state)
                    self._queue.put(state)
            return self._pasts.get(state)

    def close(self) -> None:
        self._closed.set()
        if self._process:
            self._process.kill()

    def _work(self) -> None:
        while not self._closed.is_set():
            state = self._queue.get()
            with self._lock:
                self._waiting.discard(state)
            past = self._look_back(state)
            if past != self._pasts.get(state):
                self._pasts[state] = past
                self._announce(state.root)
            self._closed.wait(PAUSE_SECONDS if state in self._waiting else 0)

    def _look_back(self, state: ProjectState) -> Past:
        argv = [*own_python("stickies.dashboard.history_worker"), state.root, state.workstream or ""]
        try:
            with subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as self._process:
                try:
                    return Past(**json.loads(self._process.communicate(timeout=LONGEST_SECONDS)[0]))
                finally:
                    self._process.kill()
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return Past(trouble="The history could not be read. Run `stickies history` to see why.")


def look_back(project: Project, now: datetime) -> Past:
    """Each part that git can tell. A repository begun today has a chart, but no yesterday."""
    board, found = board_even_between_milestones(project), Past()
    yesterday = datetime.combine(now.date() - timedelta(days=1), datetime.min.time()).astimezone()
    try:
        found = found._replace(chart=burn_up(history(project)))
        since = doing_since(project, board)
        found = found._replace(doing_since={phase: moment.timestamp() for phase, moment in since.items()})
        changes = changes_since(project, board, yesterday)
        return found._replace(changes=[(c.phase.id, label(c.phase), what_happened(c)) for c in changes])
    except StickiesError as error:
        return found._replace(trouble=str(error))


def main(root: str, workstream: str) -> None:
    """The other process: print a project's past as JSON."""
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        found = look_back(find_project(root, workstream or None), datetime.now())
    except (StickiesError, OSError) as error:
        found = Past(trouble=str(error))
    json.dump(found._asdict(), sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
