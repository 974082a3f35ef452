"""A triggered note: a note with a pattern, which never expires."""

from __future__ import annotations

from sticky_links.portable.note import Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Triggered(Note):
    """A note that is shown to an agent only once `context_regex` matches something in the conversation."""

    def __init__(self, *, context_regex: str, **fields: Any) -> None:
        super().__init__(**fields)
        self.context_regex, self.expires_at, self.due_at = context_regex, None, None

    def record(self) -> dict[str, Any]:
        return {**super().record(), "context_regex": self.context_regex}

    def replace(self, **changes: Any) -> Triggered:
        return Triggered(**{**vars(self), **changes})
