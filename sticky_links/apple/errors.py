"""A refusal that carries a code, so that a program can tell a stale version from a missing note.

- `app_running`: Stickies runs, and would save over the change. On a Mac, so does a failed look for it.
- `conflict`: the note is not at the version given, or the operation was undone already.
- `redacted`: the update would write `[REDACTED]` over a secret.
- `not_found`, `unreadable`: of a note, an operation or the folder.
- `unsupported`: the note cannot be rewritten safely.
- `invalid_input`: an ambiguous id, a bad cursor, no text or too much, or an undo of a mere backup.
"""

from typing import Literal

from flowboard.errors import StickiesError

Code = Literal["not_found", "invalid_input", "unreadable", "conflict", "app_running", "redacted", "unsupported"]


class AppleError(StickiesError):
    def __init__(self, code: Code, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.code = code
