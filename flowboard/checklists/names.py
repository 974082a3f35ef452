"""Short ids that can be typed, made from a title so that they outlast a change of order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby

from flowboard.ids import unaccented
from flowboard.text import REMEMBERED_LINES

LONGEST_WORD = 14
MOST_WORDS = 5

_LIST_NUMBER = re.compile(r"^\d{1,3}(?:[.)]|(?:\.\d{1,2})+\.?) (?=.*\w)")
_FILLER = frozenset({"a", "an", "the", "of", "for", "to", "in", "on", "and", "or", "with", "de", "la", "le", "el"})


@lru_cache(maxsize=REMEMBERED_LINES)
def slug(title: str, length: int = 2) -> str:
    """The first words of a title: "Add the café map" gives `add-cafe`."""
    text = _LIST_NUMBER.sub("", title[:200].lower())  # Its place in a list can change.
    found = re.findall(r"[^\W_]+", re.sub("['’]", "", unaccented(text)))
    kept = [word for word, _ in groupby(found) if word not in _FILLER] or found
    return "-".join(map(_clipped, kept[:length])) or "item"


def _clipped(word: str) -> str:
    is_east_asian = word >= "\u2e80"  # Written without spaces, so that a "word" is a whole phrase.
    return word[:6] if is_east_asian else word[:LONGEST_WORD]


def ids_for(titles: list[str], given: list[str | None], reserved: Collection[str] = ()) -> list[str]:
    """An id for each title. One that is `given` is kept, and titles that begin alike get more words.

    No title is given one of the `reserved` ids. Where there are any, those that are `given` are among them.
    """
    ids = [own or slug(title) for own, title in zip(given, titles, strict=True)]
    held = {name.casefold() for name in reserved}
    for length in range(3, MOST_WORDS + 1):
        uses = Counter(name.casefold() for name in ids)
        for index, title in enumerate(titles):
            if not given[index] and (uses[ids[index].casefold()] > 1 or ids[index] in held):
                ids[index] = slug(title, length)
    if not held:
        return _numbered(ids)
    made = iter(_numbered([*held, *(name for name, own in zip(ids, given, strict=True) if not own)])[len(held) :])
    return [own or next(made) for own in given]


def _numbered(ids: list[str]) -> list[str]:
    """Make ids unique by adding `-2`, `-3` and so on to the later uses."""
    taken = {name.casefold() for name in ids}
    uses: Counter[str] = Counter()
    unique = []
    for name in ids:
        key = name.casefold()
        uses[key] += 1
        while uses[key] > 1 and f"{key}-{uses[key]}" in taken:
            uses[key] += 1
        unique.append(name if uses[key] == 1 else f"{name}-{uses[key]}")
    return unique
