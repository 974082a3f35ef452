"""Commit a checkout's notes and push them, without ever taking the user's other work along."""

from __future__ import annotations

import os
import subprocess

from .committed import MIRROR
from .errors import Refused
from .paths import STORE
from .rules import scrub

SECONDS = 15
_FILES = (STORE, MIRROR)
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")


def publish(root: str) -> str:
    """Commit the two notes files, and push if that would send nothing else. Returns what became of them."""
    try:
        _git(root, "rev-parse", "--git-dir")
        branch = _ask(root, "symbolic-ref", "--quiet", "HEAD")
        if not branch or any(_ask(root, "rev-parse", "--verify", "--quiet", name) for name in _UNFINISHED):
            raise Refused("git is on no branch, or in the middle of a merge")
        _git(root, "add", "--", *_FILES)
        _git(root, "commit", "--quiet", "--no-verify", "--message", "Update sticky notes", "--", *_FILES)
    except Refused as error:
        return f"Not committed: {error}. Commit .stickies/ yourself."
    try:
        return _push(root, branch)
    except Refused as error:
        return f"Committed, but not pushed: {error}. They go with your next push."


def _push(root: str, branch: str) -> str:
    section = f"branch.{branch.removeprefix('refs/heads/')}"
    remote = _ask(root, "config", f"{section}.remote")
    if not remote or _ask(root, "config", f"{section}.merge") != branch:
        raise Refused("the branch has no upstream of the same name")
    others = (":/", *(f":(exclude){name}" for name in _FILES))
    if _git(root, "rev-list", "--full-history", "--max-count=1", "@{upstream}..HEAD", "--", *others):
        raise Refused("the branch has other commits that are not pushed yet")
    _git(root, "push", "--quiet", "--no-follow-tags", "--", remote, f"HEAD:{branch}")
    return "Committed and pushed."


def _ask(root: str, *args: str) -> str:
    """What git prints, where failing only means "there is none"."""
    return _run(root, args).stdout.strip()


def _git(root: str, *args: str) -> str:
    result = _run(root, args)
    if result.returncode:
        lines = result.stderr.strip().splitlines() or [f"git {args[0]} failed"]
        reason = next((line for line in lines if line.startswith(("fatal:", "error:", " !"))), lines[0])
        raise Refused(" ".join(scrub(reason.removeprefix("fatal:")).split())[:200].rstrip("."))
    return result.stdout.strip()


def _run(root: str, args: tuple[str, ...]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            ["git", *args],
            cwd=root,
            env={**os.environ, "GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
            start_new_session=True,
        )
    except subprocess.TimeoutExpired:
        raise Refused(f"git {args[0]} took over {SECONDS} s") from None
    except OSError as error:
        raise Refused(f"git cannot be run ({error.strerror})") from None
