"""Whether a path came with the repository, and whether it may go into it."""

from __future__ import annotations

from pathlib import Path

from flowboard.git.run import GitError, run


def may_be_tracked(folder: str, name: str) -> bool:
    """Whether git tracks this entry of a folder. In a repository that git cannot read, it may."""
    if not any((above / ".git").exists() for above in (Path(folder), *Path(folder).parents)):
        return False
    try:
        listed = run(folder, "ls-files", "--", f":(icase,literal){name}")
    except GitError:
        return True
    return not listed.ok or bool(listed.stdout)


def is_ignored(top: str | Path, name: str) -> bool:
    """Whether git would refuse to add a path of its repository. It ignores none that it tracks."""
    return run(top, "check-ignore", "--quiet", "--", f"./{name}").ok


def is_in_lfs(top: str | Path, name: str) -> bool:
    """Whether git would commit a pointer to Git LFS in place of a file."""
    return run(top, "check-attr", "filter", "--", f"./{name}").text.endswith(": lfs")
