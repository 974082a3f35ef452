"""When a project was last worked on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flowboard.git.checkout import checkout_of
from stickies.services.project.activity import GIT_SECONDS
from stickies.services.project.project import Project

if TYPE_CHECKING:
    from collections.abc import Sequence

    from flowboard.files.disk import DiskFiles
    from flowboard.model import Save

# Git keeps dates that Python refuses.
_LATEST = 2**32


def last_worked_on(project: Project, files: DiskFiles, saves: Sequence[Save]) -> int:
    """The later of its last commit and the last save of its plan. A file that a clone or a checkout wrote is none."""
    saved = max((stamp[1] // 10**9 for stamp in files.stamps.values()), default=0)
    planned = saves[0][0] if saves else saved
    if checkout := checkout_of(project.root):
        key = checkout.stamps(), checkout.index_stamp()
        if answer := project.remember("last commit", files, lambda: _ask_git(project, not saves), key):
            committed, is_clean = answer
            planned = committed if is_clean else max(committed, planned)
    return max(0, min(planned, _LATEST))


def _ask_git(project: Project, about_plan: bool) -> tuple[int, bool] | None:
    """The time of the last commit in its folder and, if asked, whether the plan is as committed."""
    from flowboard.git.run import GitError, run

    def asked(*args: str) -> str:
        return run(project.root, "--literal-pathspecs", *args, seconds=GIT_SECONDS).text

    try:
        when = asked("log", "-1", "--format=%ct", "--no-show-signature", "--", ".")
        if not when.isdecimal():
            return 0, False
        return int(when), about_plan and not asked("status", "--porcelain", "--ignored", "-uall", "--", project.source)
    except GitError:
        return None
