"""Telling a merge that a killed sync left behind from one of the user's own, and undoing it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flowboard.files.safe_write import replace_file
from flowboard.git.run import output, run

_MARKER = "stickies-sync.merging"


@contextmanager
def marked(git_folder: Path, ours: str, theirs: str) -> Iterator[None]:
    """Record that sync is merging these commits. The record outlives anything but a clean end."""
    replace_file(git_folder / _MARKER, f"{ours} {theirs}\n".encode())
    yield
    (git_folder / _MARKER).unlink()


def is_left_over(repository: Path, git_folder: Path, notes_file: str) -> bool:
    """Whether the repository is as sync's merge left it, so that undoing the merge loses nobody's work."""
    ours, _, theirs = _text(git_folder / _MARKER).partition(" ")
    if not theirs.isalnum() or run(repository, "rev-parse", "--verify", "--quiet", "HEAD").text != ours:
        return False
    # Sync names the commit by its hash, and a `git pull` by its branch.
    if (git_folder / "MERGE_HEAD").exists() and theirs not in _text(git_folder / "MERGE_MSG"):
        return False
    others = ("--", ":/", f":!{notes_file}")
    staged, not_theirs = (run(repository, "diff", "--cached", "--name-only", side, *others) for side in (ours, theirs))
    return staged.ok and not_theirs.ok and not set(staged.text.splitlines()) & set(not_theirs.text.splitlines())


def undo(repository: Path, git_folder: Path, notes_file: str) -> None:
    """Go back to before a merge that was left over. The store has had both sides' notes since before it began."""
    if is_left_over(repository, git_folder, notes_file):
        staged = not run(repository, "diff", "--cached", "--quiet").ok
        if staged or (git_folder / "MERGE_HEAD").exists():
            run(repository, "add", "--", notes_file)  # Git will not reset a file that differs from the index.
            output(repository, "reset", "--quiet", "--merge")
    (git_folder / _MARKER).unlink(missing_ok=True)


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8", "replace").strip()
    except OSError:
        return ""
