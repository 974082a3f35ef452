"""The short facts after a card's title. Each surface picks those that it wants, and styles them."""

from typing import Literal, NamedTuple

DetailKind = Literal[
    "done",
    "plans",
    "papers",
    "wave",
    "stage",
    "id",
    "milestone",
    "group",
    "remark",
    "blocked",
    "after",
    "needs-you",
    "ready",
    "blocker",
    "notes",
]

_ICONS: dict[DetailKind, str] = {"done": "✓", "blocked": "⛔", "needs-you": "👀", "blocker": "🚩", "notes": "🟨"}


class Detail(NamedTuple):
    kind: DetailKind
    text: str

    @property
    def with_icon(self) -> str:
        """The text after the icon of its kind, if that has one."""
        return f"{_ICONS[self.kind]} {self.text}" if self.kind in _ICONS else self.text
