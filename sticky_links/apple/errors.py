"""A refusal that carries a code, so that a program can tell a stale version from a missing note."""

from typing import Literal

from flowboard.errors import StickiesError

Code = Literal["not_found", "invalid_input", "unreadable", "conflict", "app_running", "redacted", "unsupported"]


class AppleError(StickiesError):
    def __init__(self, code: Code, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.code = code
