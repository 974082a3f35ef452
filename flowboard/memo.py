"""How a caller lets the answers of slow, pure steps be kept. Nothing in this package keeps one by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Answer = TypeVar("Answer")


class Memo(Protocol):
    def __call__(self, step: str, given: object, compute: Callable[[], Answer]) -> Answer:
        """What `compute` returns, which must depend on `given` alone. That is plain data, such as a text."""


def no_memo(step: str, given: object, compute: Callable[[], Answer]) -> Answer:
    """Keep nothing."""
    return compute()


class LastAnswers:
    """Holds each step's latest answer in memory, in front of another memo."""

    def __init__(self, behind: Memo = no_memo) -> None:
        self._behind = behind
        self._last: dict[str, tuple[object, Any]] = {}

    def __call__(self, step: str, given: object, compute: Callable[[], Answer]) -> Answer:
        if step not in self._last or self._last[step][0] != given:
            self._last[step] = given, self._behind(step, given, compute)
        answer: Answer = self._last[step][1]
        return answer
