"""Telling open pages that a project has changed, by server-sent events."""

from __future__ import annotations

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Callable

from stickies.dashboard.project_state import ProjectState
from stickies.services.live.watcher import Watcher

HEARTBEAT_SECONDS = 15.0
# A page in use asks again every minute, so a project that nobody has asked for in this long is on no screen.
FORGET_SECONDS = 300.0
# The system grants a user few watches, and their editor needs some. Further projects are polled.
MOST_WATCHED = 4


class Hub:
    """Carries changes from the projects' watchers, which call `announce` from their threads, to each open page."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followed: dict[ProjectState, tuple[Watcher, float]] = {}
        self._listeners: set[Callable[[str | None], object]] = set()
        self._has_ended = False

    def follow(self, state: ProjectState) -> None:
        """Watch a project for as long as pages keep asking for it."""
        with self._lock:
            if state in self._followed:
                watcher = self._followed[state][0]
            else:
                is_full = sum(not other.polling for other, _ in self._followed.values()) >= MOST_WATCHED
                watcher = Watcher(state.root, state.workstream, store=True, poll=is_full)
                threading.Thread(target=self._watch, args=(state, watcher), daemon=True).start()
            self._followed[state] = watcher, time.monotonic()

    def announce(self, root: str | None) -> None:
        """Tell every open page that a project has changed. None ends every stream, and any that begins later."""
        with self._lock:
            self._has_ended |= root is None
            for listener in self._listeners:
                listener(root)

    async def events(self) -> AsyncIterator[str]:
        """One page's stream. Changes that come faster than it reads are merged, so a stalled page holds no memory."""
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        pending: set[str | None] = set()

        def hear(root: str | None) -> None:
            pending.add(root)
            woken.set()

        def listener(root: str | None) -> None:
            loop.call_soon_threadsafe(hear, root)

        with self._lock:
            self._listeners.add(listener)
            if self._has_ended:
                pending.add(None)
        try:
            yield "retry: 1000\n\n"
            while None not in pending:
                if pending:
                    yield f"data: {json.dumps({'project': pending.pop()})}\n\n"
                    continue
                woken.clear()
                try:
                    await asyncio.wait_for(woken.wait(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield ": still here\n\n"
        finally:
            with self._lock:
                self._listeners.discard(listener)

    def forget(self, seconds: float = FORGET_SECONDS) -> None:
        """Stop watching the projects that no page has asked for in this long, and all of them if no page is open."""
        with self._lock:
            for state, (watcher, asked) in list(self._followed.items()):
                if time.monotonic() - asked >= seconds or not self._listeners:
                    watcher.stop()
                    del self._followed[state]

    def _watch(self, state: ProjectState, watcher: Watcher) -> None:
        try:
            for _ in watcher.changes():
                self.announce(state.root)
        finally:  # If the watcher failed, the next request starts another.
            with self._lock:
                if state in self._followed and self._followed[state][0] is watcher:
                    del self._followed[state]
