"""What every tool group shares: the project that a call is about, and what a host is told of a tool's effects."""

from __future__ import annotations

import os
from contextvars import ContextVar
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from mcp.types import ToolAnnotations
from pydantic import Field

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.notes.notebook import Notebook
from stickies.services.projects.all_notes import WideNotebook

# Hosts use these to decide which calls need the user's approval.
READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
# A newer version takes an older one's place, and the result hands that back, so the call loses nothing.
UPDATES = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
CHANGES = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

ProjectPath = Annotated[str | None, Field(description="Default: the current project's folder.")]


# The folders that the client has open, for the length of one call.
OPEN_FOLDERS: ContextVar[tuple[str, ...]] = ContextVar("open_folders", default=())
# The client's own name for itself. A server is given few of its host's variables, so they cannot tell which it is.
HOST: ContextVar[str | None] = ContextVar("host", default=None)


def needs_open_folders(project_path: object) -> bool:
    """Whether neither the call, nor the host, nor the folder that the server started in shows the project."""
    if settings.CLAUDE_PROJECT_DIR.path() or _is_absolute(os.path.expanduser(str(project_path).strip())):
        return False
    folders = takewhile(_may_be_project, map(str, (Path.cwd(), *Path.cwd().parents)))
    return not any(os.path.exists(os.path.join(folder, mark)) for folder in folders for mark in (".git", ".planning"))


def current_folder() -> str | None:
    """Claude Code's project, else the client's one open folder, else the folder that the server started in.

    Desktop apps start it in `/` and editors in the home folder, whichever project is open, so those say nothing.
    """
    if named := settings.CLAUDE_PROJECT_DIR.path():
        return None if _is_top(os.path.abspath(named)) else os.path.abspath(named)
    started, opened = os.getcwd(), [folder for folder in OPEN_FOLDERS.get() if not _is_top(folder)]
    if _may_be_project(started) and (
        not opened or any(Path(started).is_relative_to(Path(it).resolve()) for it in opened)
    ):
        return started
    return opened[0] if len(opened) == 1 else None


def project_or_global(project_path: str | None) -> str | None:
    """As `project_folder`, but None for a host that has no projects at all, such as a desktop chat app."""
    has_none = _is_top(os.path.abspath(settings.CLAUDE_PROJECT_DIR.path() or ".")) and not OPEN_FOLDERS.get()
    return None if has_none and not (project_path or "").strip() else project_folder(project_path)


def project_folder(project_path: str | None = None) -> str:
    """The folder that a call names, or else the current one."""
    named = (project_path or "").strip()
    if any(character < " " for character in named):
        raise StickiesError("project_path holds a control character.", "Pass the path of the project's folder.")
    named = os.path.expanduser(named)
    if _is_absolute(named):
        return named
    if (current := current_folder()) is None:
        several = f"This host has several folders open: {', '.join(OPEN_FOLDERS.get())}."
        cause = several if OPEN_FOLDERS.get()[1:] else "This host started the server outside any project."
        raise StickiesError(cause, "Pass project_path, as an absolute path.")
    folder = os.path.normpath(os.path.join(current, named))
    # Another project's name would otherwise count as a folder of this one, and replace this one's progress.
    if not os.path.exists(folder):
        raise StickiesError(f"There is no {folder}.", "Pass project_path as the absolute path of the project's folder.")
    return folder


def notebook(folder: str | None) -> Notebook:
    """The notes seen from a folder, or the global ones. An agent should not wait for git, so nothing auto-syncs."""
    in_claude_code = settings.CLAUDECODE.text() or settings.CLAUDE_PROJECT_DIR.text()
    origin = (settings.ORIGIN.text() or ("terminal" if in_claude_code else "desktop")).lower()
    return WideNotebook(folder, origin=origin, auto_sync=False)


def _is_absolute(path: str) -> bool:
    """Whether a path is absolute on any system: C:/work may name notes that were synced from Windows."""
    return os.path.isabs(path) or path[1:2] == ":"


def _is_top(folder: str) -> bool:
    return folder == os.path.dirname(folder)


def _may_be_project(folder: str) -> bool:
    return not _is_top(folder) and Path(folder).resolve() != Path.home().resolve()
