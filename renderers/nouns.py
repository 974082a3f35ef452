"""What each layout calls a card and a piece of its work."""

from __future__ import annotations

from typing import NamedTuple


class Nouns(NamedTuple):
    """Both in the singular and in lower case."""

    phase: str = "phase"
    plan: str = "plan"


_BY_LAYOUT = {
    "plain": Nouns("card", "task"),
    "speckit": Nouns("feature", "task"),
    "openspec": Nouns("change", "task"),
    "kiro": Nouns("feature", "task"),
}


def nouns(layout: str) -> Nouns:
    """A layout's own words."""
    return _BY_LAYOUT.get(layout, Nouns())
