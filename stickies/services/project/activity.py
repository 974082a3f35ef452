"""What goes on around a board: the latest work, linked worktrees, other workstreams and the host's spelling.

All of it is plain data, so that what is made of it can be cached on it. Git runs only when HEAD or the index has
moved, or a file that was clean has been saved.
"""

from __future__ import annotations

import os

from flowboard.git.checkout import Checkout, checkout_of
from stickies import cache
from stickies.services.project.host import current_host
from stickies.services.project.project import Project
from stickies.services.project.snoozes import snoozes_of
from stickies.services.project.worktrees import of_other_board, unmerged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from flowboard.files.disk import DiskFiles
    from flowboard.model import Activity, Board, Save

MOST_SAVES = 200
# Files written this close together were written by one step, such as a checkout or a copy.
_ONE_STEP_SECONDS = 2
GIT_SECONDS = 3.0


def activity_key(
    project: Project, files: DiskFiles, host: str | None = None, seconds: float = GIT_SECONDS
) -> dict[str, Any]:
    """The fields of the project's `Activity`, for a `host` that is known. Each run of git gets `seconds`."""
    return {
        **latest_work(project, files, seconds),
        "workstreams": waiting_in(it for it in project.workstreams() if it.base != project.base),
        **project.spelling(host),
    }


def activity_of(project: Project, files: DiskFiles | None = None, host: str | None = None) -> Activity:
    """What goes on around the project's board now."""
    from flowboard.model import Activity

    return Activity(**activity_key(project, files or project.files(), host))


def latest_work(project: Project, files: DiskFiles, seconds: float = GIT_SECONDS) -> dict[str, Any]:
    """The fields of `Activity` that decide the current phase."""
    if project.is_snapshot:
        return {"snoozes": snoozes_of(project.root)}
    checkout = checkout_of(os.path.join(project.root, project.base))
    chosen, chosen_by = project.layout.chosen(project.root, files, current_host())
    return {
        # One file cannot tell which card it was.
        "saves": () if project.layout.is_one_file else _saves(project, files, checkout, seconds),
        "unmerged": unmerged(project, files, checkout, seconds) if checkout else (),
        "chosen": chosen,
        "chosen_by": chosen_by,
        "snoozes": snoozes_of(project.root),
    }


def _saves(project: Project, files: DiskFiles, checkout: Checkout | None, seconds: float) -> tuple[Save, ...]:
    """The commits and the uncommitted files, newest first. Where git has no commit, the files' own times."""
    folder, stamps = os.path.join(project.root, project.base), checkout.stamps() if checkout else []

    def ask_git() -> object:
        from flowboard.git.recent import recent_commits

        return recent_commits(folder, seconds)

    commits = cache.answer(f"commits {folder}", stamps, ask_git) if checkout else None
    if not (checkout and commits):
        return tuple(_steps(files, files.stamps))
    moved = max(stamp[0] for stamp in stamps)
    names = _uncommitted(folder, files, checkout, [*stamps, checkout.index_stamp()], seconds)
    if names is None:
        names = {name for name, stamp in files.stamps.items() if stamp[1] > moved}
    saves = list(commits)
    for step in reversed(_steps(files, names)):
        # A commit's date may be wrong, but what was saved since HEAD moved is later than all of them.
        later = 0 if files.stamps[step[1][0]][1] > moved else sum(when > step[0] for when, _ in commits)
        saves.insert(later, step)
    return tuple(saves)


def _steps(files: DiskFiles, names: Iterable[str]) -> list[Save]:
    steps: list[tuple[int, list[str]]] = []
    previous = float("inf")
    for when, name in sorted(((files.stamps[name][1] / 1e9, name) for name in names), reverse=True):
        if previous - when > _ONE_STEP_SECONDS:
            steps.append((int(when), []))
        steps[-1][1].append(name)
        previous = when
    return [(when, tuple(sorted(saved))) for when, saved in steps[:MOST_SAVES]]


def _uncommitted(folder: str, files: DiskFiles, checkout: Checkout, key: object, seconds: float) -> set[str] | None:
    """Git's answer holds until a clean file is written, so more edits to the same file do not ask again."""

    def clean_times(changed: set[str]) -> int:
        return sum(stamp[1] + stamp[2] for name, stamp in files.stamps.items() if name not in changed)

    kept: Any = cache.recall(slot := f"uncommitted {folder}", key)
    if not kept or kept[1] != clean_times(kept[0]):
        from flowboard.git.recent import uncommitted

        if (names := uncommitted(folder, checkout.top, seconds)) is None:
            return None
        changed = set(names).intersection(files.stamps)  # A deleted file that comes back may be clean again.
        kept = changed, clean_times(changed)
        if files.settled():
            cache.keep(slot, key, kept)
    return set(kept[0]).intersection(files.stamps)


def waiting_in(workstreams: Iterable[Project]) -> tuple[tuple[str, int | None], ...]:
    """Each workstream's name, with how much needs a person there."""
    return tuple((stream.location.workstream, _needs_you(stream)) for stream in workstreams)


def _needs_you(stream: Project) -> int | None:
    snoozes = snoozes_of(stream.root)

    def count(board: Board) -> int:
        from flowboard.model import Activity
        from flowboard.waiting import needs_a_person

        activity = Activity(snoozes=snoozes)
        stops = sum(item.is_pressing and not activity.wakes(item) for item in board.open_items)
        return stops + sum(needs_a_person(phase, activity) for phase in board.current)

    found: int | None = of_other_board(stream, "needs", count, snoozes)
    return found
