"""Long regular expressions: written verbosely, and compiled when first used, since compiling is most of an import."""

from __future__ import annotations

import re
from typing import cast


class _Uncompiled:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def verbose(source: str, flags: int = 0) -> re.Pattern[str]:
    """A `re.VERBOSE` pattern that is compiled on its first use."""
    return cast("re.Pattern[str]", _Uncompiled(source, flags | re.VERBOSE))


def one_of(*choices: str) -> str:
    """A group that matches any of these patterns. Their spaces count, even inside a verbose pattern."""
    return f"(?-x:{'|'.join(filter(None, choices))})"
