"""What a `Depends on` field says, before it is known which cards it means."""

import re
from typing import NamedTuple


class Reference(NamedTuple):
    """One id as written, or a range when `last` is set. Only a phase that exists can match a `tentative` one."""

    first: str
    last: str | None = None
    milestone: str | None = None
    is_plan: bool = False
    tentative: bool = False

    def ends(self) -> tuple[str, str | None]:
        """The first and last ids of the range that it is, where no card has `1-2` itself for an id."""
        if self.last or self.is_plan or not re.fullmatch(r"[\d.]+-[\d.]+", self.first):
            return self.first, self.last
        first, _, last = self.first.partition("-")
        return first, last.lstrip("0") or "0"


class Dependencies(NamedTuple):
    """What a field asks for, less the `excluded`.

    `unread` is set where it speaks of a phase and does not make clear whether that is needed. `prose` holds its words
    where it names no phase in a known way, since a title or a number among them may still mean one.
    """

    references: tuple[Reference, ...] = ()
    all_previous: bool = False
    previous: bool = False
    unread: bool = False
    excluded: tuple[Reference, ...] = ()
    prose: str = ""
