"""Projects in brief, as plain data that can be cached, in the order and with the names that every surface gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from renderers.text import fit, plain

LONGEST_NAME = 32


class Brief(NamedTuple):
    """One project. `needs` are what needs a person in it, as sentences, without the notes for every project.

    `next` stands in where there is no `command`. `doubts` say why more may be waiting or open than is known.
    `last_activity` is in seconds since the epoch. `workstreams` are those that need a person, each with how much.
    `figure` is the percentage as it is shown, which is nothing where it is not known.
    """

    root: str
    title: str
    percent: int | None
    needs: tuple[str, ...]
    command: str | None
    next: str
    trouble: str | None
    doubts: tuple[str, ...]
    last_activity: int | None = None
    workstreams: tuple[tuple[str, int], ...] = ()
    figure: str = ""

    @property
    def needs_you(self) -> int:
        """How much needs a person. Its trouble does, so a broken project never has none."""
        return len(self.needs) + bool(self.trouble)

    @property
    def urgency(self) -> tuple[bool, bool, int]:
        """A sort key: what needs a person, then what is broken, and within each the latest activity first."""
        return not self.needs, not self.needs_you, -(self.last_activity or 0)


class Overview(NamedTuple):
    """All projects, the most urgent first. `everyones` are the pressing notes for every project, as sentences."""

    briefs: Sequence[Brief]
    everyones: Sequence[str] = ()
    warnings: Sequence[str] = ()


def names_of(titles: dict[str, str], width: int = LONGEST_NAME) -> dict[str, str]:
    """Each project's title by its folder. Namesakes add as much of the end of their paths as tells them apart."""
    names = {root: fit(plain(title), width) for root, title in titles.items()}
    counts = Counter(names.values())
    for name in (name for name, count in counts.items() if count > 1):
        roots = [root for root in titles if fit(plain(titles[root]), width) == name]
        place = _telling_end(roots)
        names |= {root: f"{fit(name, width // 2)} ({plain(place(root))})" for root in roots}
    return names


def _telling_end(roots: Sequence[str]) -> Callable[[str], str]:
    def end(root: str) -> str:
        return str(PurePath(*PurePath(root).parts[-depth:]))

    depth, deepest = 1, max(len(PurePath(root).parts) for root in roots)
    while len(set(map(end, roots))) < len(roots) and depth < deepest:
        depth += 1
    return end
