"""What a hook tells its host: context for the agent, and what went wrong for the user."""

from __future__ import annotations

from flowboard.errors import StickiesError

TYPE_CHECKING = False  # Every hook loads this, and importing typing would slow them down.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Value = TypeVar("Value")

_MOST_PROBLEMS = 12
_LONGEST_PROBLEM = 400


class Reply:
    """A hook's answer as it builds up: `context` for the agent, and `problems` for the user."""

    def __init__(self) -> None:
        self.context = ""
        self.problems: list[str] = []

    def attempt(self, doing: str, step: Callable[[], Value]) -> Value | None:
        """Run one step of a hook. Whatever it raises becomes a problem, so that the other steps still run."""
        try:
            return step()
        except StickiesError as error:
            self.problems.append(f"Could not {doing}. {error}")
        except Exception as error:
            self.problems.append(f"Could not {doing} ({type(error).__name__}: {error}). Run `stickies doctor`.")
        return None

    def message(self) -> str:
        """The problems, one to a line, without secrets and short enough for the host to show."""
        if not self.problems:
            return ""
        from sticky_links.portable.rules import scrub

        lines = list(dict.fromkeys(map(scrub, self.problems)))
        shown = [line if len(line) <= _LONGEST_PROBLEM else f"{line[:_LONGEST_PROBLEM]}…" for line in lines]
        more = [f"… and {len(lines) - _MOST_PROBLEMS} more."] if lines[_MOST_PROBLEMS:] else []
        return "Stickies: " + "\n".join(shown[:_MOST_PROBLEMS] + more)

    def record(self, host_event: str) -> dict[str, object]:
        """The reply in Claude Code's shape. It never holds a `decision`, which would block or prolong the turn."""
        record: dict[str, object] = {}
        if self.context:
            record["hookSpecificOutput"] = {"hookEventName": host_event, "additionalContext": self.context}
        if message := self.message():
            record["systemMessage"] = message
        return record
