"""Noticing that a project's plan or notes changed. An event is only a wake-up: fingerprints decide."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.layouts import choice
from flowboard.layouts.registry import home_locations
from stickies import settings
from stickies.services.notes import apple
from stickies.services.project.project import Project, find_project
from stickies.services.stamps import file_stamp
from sticky_links.portable.paths import STORE

POLL_SECONDS = 0.5
QUIET_SECONDS = 0.04
LONGEST_BURST_SECONDS = 1.0

# Opening and reading fire events too, and a handler that heard those would wake itself for ever.
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]


def project_at(root: str, workstream: str | None = None, roadmap: str | None = None) -> Project:
    """The project in this very folder. While its plan is gone, a project further up must not stand in for it."""
    found = find_project(root, workstream, roadmap)
    if found.root != root:
        raise NoRoadmap(f"{root} has no roadmap.")
    return found


class _Alarm(events.FileSystemEventHandler):
    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self.folders_changed = False

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self.folders_changed |= event.is_directory
        self._ring()


class Watcher:
    """Watches one project. With `store`, the private notes count as well as the committed ones.

    What `also` gives is a part of the fingerprint.
    """

    def __init__(
        self,
        root: str,
        workstream: str | None = None,
        *,
        store: bool = False,
        poll: bool = False,
        roadmap: str | None = None,
        poll_seconds: float | None = None,
        also: Callable[[], object] = tuple,
    ) -> None:
        self._roadmap, self._poll_seconds, self._also = roadmap, poll_seconds, also
        self._plan: tuple[str, bool] | None = None
        self._root, self._workstream, self._store = root, workstream, store
        self.polling = poll or (store and settings.APPLE_LINKS.on())
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._alarm = _Alarm(self._woken.set)
        self._observer: BaseObserver | None = None
        self._watched: dict[str, tuple[bool, int]] = {}
        self._linked: list[str] = []
        self._expected: list[str] = []

    def changes(self) -> Iterator[None]:
        """Yield once at the start, then once after each change, until `stop` is called from any thread."""
        seen: object = None
        try:
            while not self._stopped.is_set():
                self._woken.clear()
                self._schedule()
                now, settled = self._fingerprint()
                if now != seen or not all(map(os.path.exists, self._expected)):
                    self._expected = []
                    seen = now if settled else None  # An unsettled file may be saved again under the same stamp.
                    yield
                self._wait(settled and self._folders() == self._watched)
        finally:
            self._unschedule()

    def expect(self, files: Iterable[str]) -> None:
        """Until the next change, count it as one if any of these files goes missing."""
        self._expected = list(files)

    def stop(self) -> None:
        self._stopped.set()
        self._woken.set()

    def project(self) -> Project:
        """The project as it is now."""
        return project_at(self._root, self._workstream, self._roadmap)

    def _wait(self, idle: bool) -> None:
        # A watch follows a folder that is renamed, and hears nothing of the one that takes its place. So even an
        # idle wait ends now and then to look, which also lets Windows interrupt it.
        pause = (self._poll_seconds or POLL_SECONDS) if self.polling else 1.0
        while not self._woken.wait(pause if idle else POLL_SECONDS):
            if self.polling or not idle or self._folders() != self._watched:
                return
        for _ in range(int(LONGEST_BURST_SECONDS / QUIET_SECONDS)):
            self._woken.clear()
            if self._stopped.is_set() or not self._woken.wait(QUIET_SECONDS):
                return

    def _fingerprint(self) -> tuple[object, bool]:
        notes = [*map(file_stamp, self._note_files()), apple.fingerprint() if self._store else None, self._also()]
        try:
            project = self.project()
            files = project.files()
        except (StickiesError, OSError) as error:
            return (str(error), notes), True
        self._linked = files.linked
        if not project.layout.home:  # The folder of a plan that is one file may be the whole project, so not below it.
            self._plan = os.path.realpath(os.path.join(self._root, files.top)), not project.layout.is_one_file
        return (files.base, files.fingerprint(), notes), files.settled()

    def _note_files(self) -> list[str]:
        store = os.path.abspath(settings.store_file())
        return [os.path.join(self._root, STORE), *([store, f"{store}-wal"] if self._store else [])]

    def _folders(self) -> dict[str, tuple[bool, int]]:
        """Each folder to watch, whether with its subfolders, and its identity: a checkout may swap it for another."""
        wanted = {self._root: False, os.path.dirname(os.path.join(self._root, choice.FILE)): False}
        for path in (*self._note_files(), *map(os.path.realpath, self._linked + self._expected)):
            folder = path
            while not os.path.isdir(folder) and folder != os.path.dirname(folder):
                folder = os.path.dirname(folder)
            wanted[folder] = False
        homes = [os.path.realpath(os.path.join(self._root, location.folder)) for location in home_locations()]
        wanted |= dict.fromkeys(homes, True)
        wanted |= dict([self._plan] if self._plan else [])
        found = {}
        for folder, recursive in wanted.items():
            with suppress(OSError):  # It is not there now, and its parent's watch tells when it is.
                found[folder] = (recursive, os.stat(folder).st_ino)
        return {} if self.polling else found

    def _schedule(self) -> None:
        folders = self._folders()
        if folders == self._watched and not self._alarm.folders_changed:
            return
        self._unschedule()
        self._alarm.folders_changed = False
        self._observer = Observer()
        self._observer.start()
        try:
            for folder, (recursive, _) in folders.items():
                self._observer.schedule(self._alarm, folder, recursive=recursive, event_filter=_WRITES)
            self._watched = folders
        except FileNotFoundError:  # Swapped again just now. `_watched` stays empty, so this is retried.
            return
        except OSError:  # The system has no watches left.
            self._unschedule()
            self.polling = True

    def _unschedule(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join()
        self._observer, self._watched = None, {}
