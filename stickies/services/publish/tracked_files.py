"""What git tracks. The answer for the roadmap is cached until git's index changes."""

from __future__ import annotations

from pathlib import Path

from stickies import cache
from stickies.services.project.project import Project
from stickies.services.stamps import file_stamp


def is_tracked(project: Project) -> bool:
    """Whether git tracks the project's roadmap."""
    root = Path(project.root)
    dot_git = next((folder / ".git" for folder in (root, *root.parents) if (folder / ".git").exists()), None)
    if dot_git is None:
        return False
    index = dot_git / "index"
    if not index.is_file():  # A worktree or submodule keeps its index elsewhere.
        return bool(_ask_git(project))
    slot, key = f"tracked {project.root} {project.source}", file_stamp(index)
    if (tracked := cache.recall(slot, key)) is None and (tracked := _ask_git(project)) is not None:
        cache.keep(slot, key, tracked)
    return bool(tracked)


def is_left_out(path: Path) -> bool:
    """Whether a file lies in a repository that neither tracks nor ignores it."""
    from flowboard.git.run import run

    return bool(run(path.parent, "ls-files", "--others", "--exclude-standard", "--", f":(literal){path.name}").stdout)


def _ask_git(project: Project) -> bool | None:
    """Whether git tracks the roadmap. None where git is missing or refuses, which may pass and so is not cached."""
    from flowboard.git.run import GitError, output

    try:
        return bool(output(project.root, "ls-files", "--", f":(icase,literal){project.roadmap}"))
    except GitError:
        return None
