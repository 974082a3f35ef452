"""Knowing when a screen about some projects may be out of date, without reading a board."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self

from flowboard.errors import StickiesError
from flowboard.git.checkout import Checkout, checkout_of
from stickies import settings
from stickies.services.live.watcher import Watcher
from stickies.services.notes import apple
from stickies.services.project.project import workstreams_in
from stickies.services.project.snoozes import EVERY_PROJECT, snoozes_of
from stickies.services.projects.registry import list_file
from stickies.services.stamps import file_stamp

# The system grants a user few watches, and their editor needs some. The files of further projects are listed instead.
MOST_WATCHED = 8
LISTING_SECONDS = 5.0
STAMP_SECONDS = 1.0
# Ages grow and notes fall due with no file changing.
CLOCK_SECONDS = 60.0


class Followed(NamedTuple):
    """A project's folder, and the workstream or the roadmap in it if one was named."""

    root: str
    workstream: str | None = None
    roadmap: str | None = None


class Lookout:
    """Follows plans, notes, snoozes, git and the clock. Use it in a `with` block."""

    def __init__(self) -> None:
        self._watchers: dict[Followed, Watcher] = {}
        self._woken = threading.Event()
        self._stamps = self._stamps_now()
        self._is_settling = False
        self._stamped_at, self._told_at = time.monotonic(), time.time()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.follow(())

    def follow(self, projects: Sequence[Followed]) -> None:
        """Follow these from now on, and no others. The first are the ones most likely to change."""
        for gone in self._watchers.keys() - set(projects):
            self._watchers.pop(gone).stop()
        for project in (project for project in projects if project not in self._watchers):
            is_full = sum(not other.polling for other in self._watchers.values()) >= MOST_WATCHED
            watcher = self._watchers[project] = Watcher(
                project.root,
                project.workstream,
                roadmap=project.roadmap,
                poll=is_full,
                poll_seconds=LISTING_SECONDS,
                also=partial(_workstreams, project.root),
            )
            threading.Thread(target=self._listen, args=(watcher,), daemon=True).start()

    def has_news(self, seconds: float) -> bool:
        """Wait for at most this long, and say whether anything may have changed since the last time that it had."""
        is_due = abs(time.time() - self._told_at) >= CLOCK_SECONDS
        if not (self._woken.wait(seconds) or is_due or self._has_new_stamps()):
            return False
        self._woken.clear()
        self._told_at = time.time()
        return True

    def _listen(self, watcher: Watcher) -> None:
        for _ in watcher.changes():
            self._woken.set()

    def _has_new_stamps(self) -> bool:
        """A change counts twice, since SQLite shows a commit only some time after it has written it."""
        if time.monotonic() - self._stamped_at < STAMP_SECONDS:
            return False
        before, was_settling = self._stamps, self._is_settling
        self._stamps, self._stamped_at = self._stamps_now(), time.monotonic()
        self._is_settling = self._stamps != before
        return self._is_settling or was_settling

    def _stamps_now(self) -> list[object]:
        store = settings.store_file()
        files = map(file_stamp, (store, f"{store}-wal", list_file()))
        projects = ((_git(project.root), snoozes_of(project.root)) for project in self._watchers)
        return [*files, apple.fingerprint(), snoozes_of(EVERY_PROJECT), *projects]


def _git(root: str) -> object:
    if not (own := checkout_of(root)):
        return None
    return own.index_stamp(), [checkout.stamps() for checkout in (own, *map(Checkout, own.linked()))]


def _workstreams(root: str) -> object:
    with suppress(StickiesError, OSError):  # The screen says what is wrong.
        return [(stream.base, stream.files().fingerprint()) for stream in workstreams_in(root)]
    return None
