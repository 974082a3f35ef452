"""Handoff for the hooks, whose steps return their warnings. With nothing to do, it imports next to nothing.

A commit that an alias or a script made is not seen.
"""

from __future__ import annotations

import os

from stickies import settings
from stickies.hooks.host_input import host_session, is_codex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from stickies.services.handoff.store import HandoffStore

# Claude Code gives all the hooks at a session's end 1.5 s between them.
CHECKPOINT_GIT_SECONDS = 0.4
CHECKPOINT_WAIT_SECONDS = 0.3
HOOK_SECONDS = 3.0
_LONGEST_COMMAND = 200_000
_QUOTED = 500


def checkpoint(folder: str, reason: str) -> list[str]:
    """Record the reason, branch and changed files beside the saved progress. With none saved, do nothing."""
    if not _has_progress():
        return []
    handoffs = _handoffs(folder, CHECKPOINT_WAIT_SECONDS)
    if handoffs.progress():
        from sticky_links.handoff import work_tree

        handoffs.checkpoint(reason, work_tree.state(folder, CHECKPOINT_GIT_SECONDS))
    return handoffs.book.problems


def log_commit(event: Mapping[str, Any], folder: str) -> list[str]:
    """Log the commits that the shell command of a PostToolUse event made."""
    given = event.get("tool_input")
    command = given.get("command") if isinstance(given, dict) else None
    if not isinstance(command, str) or "commit" not in command or "git" not in command:
        return []
    from sticky_links.free_text import cleaned
    from sticky_links.handoff.work_tree import commits_made

    handoffs = _handoffs(folder, HOOK_SECONDS)
    where = event["cwd"] if isinstance(event.get("cwd"), str) and os.path.isdir(event["cwd"]) else folder
    for commit in commits_made(command[:_LONGEST_COMMAND], where, handoffs.book.now, HOOK_SECONDS):
        message, typed = (cleaned(text)[:_QUOTED] for text in (commit.message, command))
        handoffs.log("git_commit", {"hash": commit.hash, "message": message, "command": typed}, once=commit.hash)
    return handoffs.book.problems


def on_stop_failure(event: Mapping[str, Any], folder: str) -> list[str]:
    """Hand off when a turn failed on a rate limit, since the user may well go on in another agent."""
    if event.get("error") != "rate_limit":
        return []
    from stickies.services.handoff.saving import hand_off
    from stickies.services.notes import after_write

    handoffs = _handoffs(folder, HOOK_SECONDS)
    hand_off(
        handoffs, folder, reason="rate_limit", git_seconds=HOOK_SECONDS, once=_turn(event), session=host_session(event)
    )
    return [*handoffs.book.problems, *after_write.auto_sync()]


def on_session_end(event: Mapping[str, Any], folder: str) -> list[str]:
    """Save a checkpoint, or the handoff that a rate limit is still owed.

    `claude -p` exits without waiting for its StopFailure hook, and Codex has none. Both wait for this one.
    """
    if failed_at := _rate_limited_at(event):
        handoffs = _handoffs(folder, CHECKPOINT_WAIT_SECONDS)
        if not handoffs.has_handed_off_since(failed_at):
            from stickies.services.handoff.saving import hand_off

            hand_off(
                handoffs,
                folder,
                reason="rate_limit",
                git_seconds=CHECKPOINT_GIT_SECONDS,
                once=_turn(event),
                session=host_session(event),
            )
            return handoffs.book.problems
    return checkpoint(folder, "session_end")


def digest_lines(folder: str) -> list[str]:
    """The saved progress for a session's digest, most useful first."""
    if not _has_progress():
        return []
    handoffs = _handoffs(folder, HOOK_SECONDS)
    progress = handoffs.progress()
    if not progress:
        return []
    from renderers.agent.progress import digest

    return digest(progress, handoffs.book.now)


def _rate_limited_at(event: Mapping[str, Any]) -> str | None:
    from sticky_links.transcripts.endings import claude_rate_limit, codex_rate_limit

    find = codex_rate_limit if is_codex(event) else claude_rate_limit
    try:
        return find(os.path.expanduser(str(event.get("transcript_path") or "")))
    except OSError:  # The checkpoint does not need the transcript.
        return None


def _turn(event: Mapping[str, Any]) -> str | None:
    """A name for the failed turn, so that two hooks that hand off at once log it once."""
    turn = event.get("prompt_id")
    return turn if isinstance(turn, str) and turn.replace("-", "").isalnum() and len(turn) <= 64 else None


def _has_progress() -> bool:
    if not os.path.exists(settings.store_file()):
        return False
    from sticky_links import database

    return database.has_rows(settings.store_file(), "handoff", "kind = 'progress'")


def _handoffs(folder: str, wait: float) -> HandoffStore:
    from stickies.services.handoff.store import HandoffStore
    from stickies.services.notes.notebook import Notebook

    return HandoffStore(Notebook(folder), wait)
