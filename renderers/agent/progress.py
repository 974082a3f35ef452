"""Saved progress in a few lines of a session's digest, and the wording that the resume card shares with them."""

from __future__ import annotations

from datetime import datetime, timedelta

from renderers.text import plain
from renderers.wording.durations import ago
from sticky_links.portable.times import moment_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

# Older progress is more likely finished than waiting.
DIGEST_DAYS = 14

_REASONS = {"pre_compact": "before compaction", "session_end": "session ended", "rate_limit": "hit a rate limit"}
_LISTS = (("Decisions", "decisions", 15), ("Done", "completed_steps", 20), ("Files touched", "files_touched", 20))
_LONGEST = 250


def digest(progress: Mapping[str, Any], now: datetime) -> list[str]:
    """The saved progress as lines of a list, or none once it is two weeks old."""
    if now - moment_of(progress["active_at"]) > timedelta(days=DIGEST_DAYS):
        return []
    fields = {"Task": "task", "Next step": "next_step", "Handoff note": "handoff_note"}
    lines = [f"- {title}: {_short(progress[key], _LONGEST)}" for title, key in fields.items() if progress[key]]
    branch = f", on branch {_short(progress['branch'], 80)}" if progress["branch"] else ""
    lines.append(f"- {timing(progress, now)}{branch}. `resume_progress` gives all of it.")
    return lines + [f"- {title}: {_latest(progress[key], most)}" for title, key, most in _LISTS if progress[key]]


def timing(progress: Mapping[str, Any], now: datetime) -> str:
    """When progress was saved: `Saved 2 hours ago; last checkpoint just now (hit a rate limit)`."""
    saved = f"Saved {ago(progress['saved_at'], now)}"
    if not progress["checkpoint_at"]:
        return saved
    reason = _REASONS.get(progress["checkpoint_reason"]) or _short(progress["checkpoint_reason"], 40)
    return f"{saved}; last checkpoint {ago(progress['checkpoint_at'], now)} ({reason})"


def _latest(items: Sequence[str], most: int) -> str:
    """Newest first, since the digest cuts a section at its end."""
    more = [f"+{len(items) - most} earlier"] if len(items) > most else []
    return "; ".join([*(_short(item, 100) for item in reversed(items[-most:])), *more])


def _short(text: str, most: int) -> str:
    line = plain(text)
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"
