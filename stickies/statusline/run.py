"""The statusline: which project, which look, and never an error in somebody's prompt."""

from __future__ import annotations

import json
import os
import sys
from time import time

from flowboard.errors import NoRoadmap
from flowboard.git.checkout import checkout_of
from flowboard.layouts.finding import plans_in
from renderers.statusline import PALETTES, linked, statusline
from stickies import cache, settings
from stickies.hooks.host_input import host_session, read_host_json
from stickies.services.project.host import HostSession
from stickies.services.project.project import find_project
from stickies.statusline.counts import FolderCounts
from sticky_links.portable.paths import normal_path
from sticky_links.scope import find_scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from renderers.statusline import BoardTally, NoteTally
    from stickies.hooks.host_input import Event

USUAL_WIDTH = 60
# A host writes its JSON as it starts the command, so only a pipe that will stay silent takes this long.
INPUT_SECONDS = 0.25


class Status:
    """A folder's notes and board. A half that cannot be read is None, and `problems` says why."""

    def __init__(
        self,
        folder: str,
        now: float,
        *,
        working_in: str | None = None,
        with_phase: bool = True,
        session: HostSession | None = None,
    ) -> None:
        scope = find_scope(folder)
        self._folder, self._tally = _worktree(folder, working_in) or folder, FolderCounts(folder, scope, now)
        self._with_phase, self._session = with_phase, session
        self.root, self.problems = scope.root, self._tally.problems
        self.notes: NoteTally | None = None
        self.board: BoardTally | None = None
        self._source: str | None = None
        self._url: str | None = None
        self._attempt(self._read_notes)
        self._attempt(self._read_board)

    def record(self) -> dict[str, object]:
        """The Node program's keys, with those of its board script under `board`."""
        notes = self.notes or {"total": 0, "p1": 0, "p2": 0, "p3": 0, "top": None, "overdue": 0, "due_soon": 0}
        board = self.board or {"counts": None, "needs_you": 0, "blocked": 0, "phase": None, "may_have_more_work": False}
        return {
            **notes,
            "project_path": normal_path(self.root),
            "board": {"ok": self.board is not None, "source": self._source, **board},
            "problems": self.problems,
        }

    def line(self, width: int, theme: str | None, *, verbose: bool = False, link: bool = False) -> str:
        line = self._verbose(width, theme) if verbose else statusline(self.notes, self.board, width=width, theme=theme)
        if line and link:
            self._attempt(self._find_dashboard)
        return linked(line, self._url) if line and link and self._url else line

    def _verbose(self, width: int, theme: str | None) -> str:
        """The verbose line. It is cached, because measuring text that is not ASCII costs more than all the rest."""
        slot, key = f"status line {self.root}", (self.notes, self.board, width, theme)
        if not isinstance(line := cache.recall(slot, key), str):
            line = statusline(self.notes, self.board, width=width, theme=theme, verbose=True)
            cache.keep(slot, key, line)
        return line

    def _read_notes(self) -> None:
        self.notes = self._tally.notes()

    def _read_board(self) -> None:
        try:
            project = find_project(self._folder, session=self._session)
        except NoRoadmap:  # Most folders have no board, and that is no problem.
            return
        self.board = self._tally.board(project, with_phase=self._with_phase)
        if self.board:
            self._source = "snapshot" if project.is_snapshot else "roadmap"

    def _find_dashboard(self) -> None:
        from stickies.dashboard.pidfile import link

        self._url = link(self.root)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception as error:  # Whatever it is, it belongs in --json and not in the prompt.
            self.problems.append(str(error) or repr(error))


def print_status(
    *,
    folder: str | None = None,
    verbose: bool = False,
    width: int | None = None,
    theme: str | None = None,
    light: bool = False,
    no_color: bool = False,
    no_link: bool = False,
    as_json: bool = False,
) -> None:
    """Print the line, or nothing where there is neither a note nor a board."""
    verbose = verbose or settings.STATUSLINE_VERBOSE.on()
    status = _status_of(folder, with_phase=verbose or as_json)
    if as_json:
        text = json.dumps(status.record(), ensure_ascii=False)
    else:
        text = status.line(
            width or _terminal_width(),
            _theme(theme, light=light, no_color=no_color),
            verbose=verbose,
            link=not no_link and settings.FORCE_HYPERLINK.on(default=not settings.TMUX.text()),
        )
    _print(text)


def _status_of(folder: str | None, *, with_phase: bool) -> Status:
    """The status of the folder that was named, or else of the one in the host's JSON."""
    if folder:
        return Status(folder, time(), with_phase=with_phase)
    event = read_host_json(INPUT_SECONDS)
    started_in, *others = _host_folders(event) or [""]
    working_in = others[0] if others else None
    return Status(started_in, time(), working_in=working_in, with_phase=with_phase, session=host_session(event))


def _print(text: str) -> None:
    try:
        print(text, end="\n" if text else "", flush=True)
    except OSError:  # The host has stopped listening. Python would try again at exit, and complain.
        sys.stdout = None


def _host_folders(event: Event) -> list[str]:
    """Where Claude Code was started, which is where its hooks file their notes, before where it is now."""
    workspace = event["workspace"] if isinstance(event.get("workspace"), dict) else {}
    named = (workspace.get("project_dir"), workspace.get("current_dir"), event.get("cwd"))
    return [folder for folder in named if isinstance(folder, str) and folder.strip()]


def _worktree(started_in: str, working_in: str | None) -> str | None:
    """Where the agent is, if that is another worktree of the same repository and has a plan of its own."""
    if not working_in or working_in == started_in or "\0" in working_in + started_in:
        return None
    first, now = checkout_of(started_in), checkout_of(working_in)
    if not (first and now and first.common == now.common and first.top != now.top):
        return None
    same_place = os.path.join(now.top, os.path.relpath(os.path.realpath(started_in), first.top))
    return next((folder for folder in (same_place, now.top) if plans_in(folder)), None)


def _terminal_width() -> int:
    columns = settings.COLUMNS.text() or ""
    return (int(columns) if columns.isdecimal() and len(columns) < 6 else 0) or USUAL_WIDTH


def _theme(typed: str | None, *, light: bool, no_color: bool) -> str | None:
    """The palette's name, or None for no colour."""
    if no_color or settings.NO_COLOR.text():
        return None
    if typed:
        return typed
    return "light" if light else _terminal_theme()


def _terminal_theme() -> str:
    chosen = (settings.THEME.text() or "").lower()
    if chosen in PALETTES:
        return chosen
    background = (settings.COLORFGBG.text() or "").rpartition(";")[2].strip()
    return "light" if background in ("7", "15") else "dark"
