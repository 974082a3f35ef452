"""Checks of the note store, and of the repository that it syncs through."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.git.run import output, run
from renderers.text import counted
from stickies import settings
from stickies.doctor.finding import Finding, bad, explained, ok, warn
from stickies.services.notes.after_write import is_temporary
from stickies.services.notes.notebook import Notebook
from sticky_links import database, export_format, interrupted_merge
from sticky_links.sync import FILE, UNFINISHED


def store(root: str) -> Iterator[Finding]:
    """Check the note store."""
    file = Path(os.path.realpath(settings.store_file()))
    elsewhere = f"point {settings.DB.name} elsewhere"
    nearest = next(folder for folder in file.parents if os.path.exists(folder))
    if fault := _unreadable(file):
        yield fault
    elif not nearest.is_dir() or not all(os.access(it, os.W_OK) for it in (nearest, file) if os.path.exists(it)):
        yield bad(f"{file} cannot be written.", f"Make it and the folder {nearest} writable, or {elsewhere}.")
    elif file.exists():
        book = Notebook(root)
        here, everywhere = book.counts().total, book.counts(everywhere=True).total
        yield ok(f"{file} has {counted(everywhere, 'open note')}, of which this project sees {here}.")
    else:
        yield ok(f"{file} will be made with the first note.")
    if is_temporary(str(file)):
        yield warn("The store is in a temporary folder, which may be cleared.", f"Move it, and {elsewhere}.")


def _unreadable(file: Path) -> Finding | None:
    try:
        with database.reading(str(file)) as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except StickiesError as error:
        return explained("bad", error, "Check its path and permissions.")
    if verdict == "ok":
        return None
    return bad(f"{file} is damaged.", "Add a note: that sets the file aside and keeps what can still be read.")


def sync() -> Iterator[Finding]:
    """Check the repository that notes are synced through."""
    named = settings.SYNC_REPO.path()
    if not named:
        if settings.AUTO_SYNC.on():
            yield bad(
                "Auto-sync is on, but has no repository.", f"Set {settings.SYNC_REPO.name} to a git working copy."
            )
        else:
            yield ok(f"Not set up. {settings.SYNC_REPO.name} names the repository to use.")
        return
    repository = Path(os.path.abspath(named))
    yield _repository(repository)
    if (repository / FILE).exists():
        try:
            export_format.load(repository / FILE)
        except StickiesError as error:
            yield explained("bad", error, "Restore it with git.")
    if settings.AUTO_SYNC.on() and is_temporary(settings.store_file()) and not settings.ALLOW_SCRATCH_SYNC.on():
        fix = f"Move the store, or set {settings.ALLOW_SCRATCH_SYNC.name}=1."
        yield warn("Auto-sync is on, but skips a store in a temporary folder.", fix)


def _repository(repository: Path) -> Finding:
    """Where the working copy stood at its last fetch."""
    found = run(repository, "rev-parse", "--absolute-git-dir", "--show-toplevel")
    if not found.ok:
        return bad(f"{repository} is no git working copy: {found.complaint}.", "Clone your notes repository there.")
    git_folder = Path(found.text.splitlines()[0])
    if any((git_folder / name).exists() for name in UNFINISHED):
        if interrupted_merge.is_left_over(repository, git_folder, FILE):
            return warn(f"The last sync through {repository} was interrupted.", "Run `stickies sync`.")
        return bad(f"{repository} is in the middle of a merge or rebase.", "Finish or abort it there.")
    branch = run(repository, "symbolic-ref", "--quiet", "--short", "HEAD").text
    if not branch:
        return bad(f"{repository} is not on a branch.", "Run `git switch BRANCH` there.")
    push = "Run `git push` there." if not settings.SYNC_PUSH.on() else "Run `stickies sync`."
    for upstream in ("@{upstream}", f"refs/remotes/origin/{branch}"):
        if (gap := run(repository, "rev-list", "--left-right", "--count", f"HEAD...{upstream}", "--")).ok:
            ahead, behind = map(int, gap.text.split())
            return _against_remote(repository, ahead, behind, push)
    if "origin" in output(repository, "remote").split():
        fix = f"Run `stickies sync`, with {settings.SYNC_PUSH.name}=1 to push."
        return warn(f"Branch {branch} of {repository} has no upstream yet.", fix)
    return warn(
        f"{repository} has no upstream, so notes stay on this machine.", "Run `git remote add origin URL` there."
    )


def _against_remote(repository: Path, ahead: int, behind: int, push: str) -> Finding:
    if ahead and behind:
        return warn(f"{repository} has diverged: {ahead} ahead, {behind} behind.", "Run `stickies sync`, which merges.")
    if behind:
        return warn(f"{repository} is {counted(behind, 'commit')} behind.", "Run `stickies sync`.")
    if ahead:
        return warn(f"{repository} is {counted(ahead, 'commit')} ahead.", push)
    return ok(f"{repository} was level with its upstream at the last fetch.")
