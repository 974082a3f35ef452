"""The updates of all projects, sorted as every format of `diff --all-projects` tells them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from renderers.comparison import Comparison
from renderers.text import plain

UNCHANGED, NOT_COMPARED = "No change", "Not compared"
_NO_UPDATE = "No update is available."


class Update(NamedTuple):
    """What changed on one board of a project, or else the `trouble` that keeps it from being known."""

    root: str
    workstream: str
    name: str
    compared: Comparison | None
    trouble: str = ""


class Updates(NamedTuple):
    """Those of all projects. The readers of `is_public` ones are not told what the trouble is."""

    all: Sequence[Update]
    is_public: bool = False

    @property
    def told(self) -> list[tuple[str, Comparison]]:
        """The folder and the comparison of each that has changed or needs a person."""
        return [(it.root, it.compared) for it in self.all if it.compared and _is_told(it.compared)]

    @property
    def unchanged(self) -> list[str]:
        return [plain(it.name) for it in self.all if it.compared and not _is_told(it.compared)]

    @property
    def not_compared(self) -> list[tuple[str, str]]:
        """Each one's name, and why."""
        return [(plain(it.name), plain(self.trouble_of(it))) for it in self.all if not it.compared]

    def trouble_of(self, update: Update) -> str:
        return _NO_UPDATE if self.is_public and update.trouble else update.trouble


def _is_told(compared: Comparison) -> bool:
    return bool(compared.sections or compared.needs_you)
