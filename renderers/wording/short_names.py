"""A phase's name in an account of the past, without the part of its id that only keeps it unique."""

from __future__ import annotations

import re

_QUALIFIED = re.compile(
    r"""(?P<milestone>[^\s/]+) /            # v1.0/ or unplaced/
    (?P<number>\d[^\s+]*?)                  # 3
    (?:-[A-Za-z][^\s+]*)? \+* (?=\s|$)      # -EXPORT, its folder, where the milestone has two of that number
    """,
    re.VERBOSE,
)


def short_name(label: str, under: str | None = None) -> str:
    """A phase's label without what only keeps its id unique.

    `v1.0/3 Export` is `3 Export` under the heading of v1.0, and `unplaced/3-EXPORT Export` is that anywhere.
    """
    if not (found := _QUALIFIED.match(label)) or found["milestone"] not in (under, "unplaced"):
        return label
    return found["number"] + label[found.end() :]
