"""Since when each item has waited, and the later work that seems to have settled it."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property

from flowboard.git.checkout import checkout_of
from flowboard.items import OpenItem
from flowboard.model import Board, Phase
from flowboard.rules.later_work import Commit, by_commits, by_phases
from renderers.inbox import Past
from stickies import cache
from stickies.services.project.activity import GIT_SECONDS

# These are a line among others that come and go, and the rest are as old as their file.
_IN_A_LIST = ("concern", "deferred", "check", "gap", "halted")


def pasts_of(root: str, board: Board, items: Sequence[OpenItem]) -> dict[str, Past]:
    """By id. An item whose file is not here, as in a snapshot, has none."""
    history, pasts = _History(root), {}
    for item in items:
        if since := history.since(item):
            settled = item.hint or by_phases(board, item, since, history.begun)
            pasts[item.id] = Past(since, settled or by_commits(item, since, history.commits))
    return pasts


class _History:
    """What git knows of a project, as far as it can tell within a few seconds in all."""

    def __init__(self, root: str) -> None:
        self._root, self._checkout = root, checkout_of(root)
        self._deadline = time.monotonic() + GIT_SECONDS
        self._blamed: dict[str, list[tuple[int, int, int]]] = {}

    def since(self, item: OpenItem) -> int:
        """When its line was committed or its file saved, unless the file itself gives an earlier day."""
        written = self._written(item.file, item.line if item.kind in _IN_A_LIST else None)
        with suppress(ValueError, OverflowError, OSError):
            stated = int(datetime.fromisoformat(item.dated).replace(tzinfo=UTC).timestamp())
            if written - stated > 86400 and self._is_believed(stated, written):
                return stated
        return written

    def begun(self, phase: Phase) -> int:
        """When the first of a phase's plans was written."""
        first = next(filter(None, (plan.file or plan.summary for plan in phase.plans)), None)
        return self._written(first, None) if first else 0

    @cached_property
    def commits(self) -> list[Commit]:
        def ask_git() -> object:
            from flowboard.git.authorship import subjects

            return subjects(self._root, GIT_SECONDS)

        found = cache.answer(f"subjects {self._root}", self._checkout.stamps(), ask_git) if self._checkout else None
        return [Commit(*commit) for commit in found or ()]

    def _is_believed(self, stated: int, written: int) -> bool:
        """Agents often write the wrong year, so a file that came after the first commit is not older than that."""
        first = self.commits[-1].when if self.commits else written
        return stated > 0 and (stated >= first or written <= first)

    def _written(self, file: str, line: int | None) -> int:
        try:
            saved = os.stat(os.path.join(self._root, file))
        except (OSError, ValueError):
            return 0
        if file not in self._blamed:
            self._blamed[file] = self._blame(file, (saved.st_mtime_ns, saved.st_size)) if self._checkout else []
        times = [when for first, count, when in self._blamed[file] if line is None or first <= line < first + count]
        return max(0, min(*times, int(saved.st_mtime), int(time.time())))

    def _blame(self, file: str, stamp: object) -> list[tuple[int, int, int]]:
        def ask_git() -> object:
            from flowboard.git.authorship import written

            left = self._deadline - time.monotonic()
            return written(self._root, file, left) if left > 0 else None

        stretches: list[tuple[int, int, int]] = cache.answer(f"blame {self._root} {file}", stamp, ask_git) or []
        return stretches
