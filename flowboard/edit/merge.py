"""Taking an operation's lines back out of a file that has been edited since: a three-way merge that never guesses."""

import re
from bisect import bisect_left
from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode, line_ending

# Past this many steps of difflib, all that lies between the first difference and the last is taken for one.
MOST_STEPS = 30_000_000
_MARKER = re.compile(r"\s*(?:#+ |[-+*] |\||\d+[.)] )")


class _Hunk(NamedTuple):
    """The lines `start` to `end` of the file as the operation left it, and those that another state has there."""

    start: int
    end: int
    other_start: int
    other_end: int


def without_change(before: bytes, after: bytes, now: bytes) -> bytes | None:
    """`now`, less what turned `before` into `after`. None where a later edit touches that, or may."""
    try:
        sources = [decode(data) for data in (before, after, now)]
        if sources[2].encode(sources[2].text) != now:
            return None
        saved = [source.lines() for source in sources]
        old, base, new = ([line.rstrip("\r\n") for line in lines] for lines in saved)
        # Among equal lines a difference can lie in several places. Comparing from either end finds the outermost.
        merges = [
            _merged(old, base, new, own, later) for own in _both_ways(base, old) for later in _both_ways(base, new)
        ]
        texts = {None if merge is None else _joined(merge, *saved) for merge in merges}
        text = texts.pop()
        return None if text is None or texts else sources[2].encode(text)
    except (StickiesError, UnicodeError):
        return None


def _both_ways(base: list[str], other: list[str]) -> list[list[_Hunk]]:
    backwards = [
        _Hunk(len(base) - end, len(base) - start, len(other) - other_end, len(other) - other_start)
        for start, end, other_start, other_end in reversed(_hunks(base[::-1], other[::-1]))
    ]
    forwards = _hunks(base, other)
    return [forwards] if forwards == backwards else [forwards, backwards]


def _hunks(base: list[str], other: list[str]) -> list[_Hunk]:
    head = _alike_at_first(base, other)
    tail = _alike_at_first(base[head:][::-1], other[head:][::-1])
    left, right = base[head : len(base) - tail], other[head : len(other) - tail]
    if _steps(left, right) > MOST_STEPS:
        return [_Hunk(head, head + len(left), head, head + len(right))]
    changes = (change for tag, *change in SequenceMatcher(None, left, right).get_opcodes() if tag != "equal")
    return [_Hunk(*(head + place for place in change)) for change in changes]


def _alike_at_first(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _steps(left: list[str], right: list[str]) -> int:
    """At most what difflib takes: each pair of equal lines, once for each break. It passes over the commonest lines."""
    uses = Counter(right)
    pairs = sum(uses[line] for line in left if len(right) < 200 or uses[line] <= len(right) // 100 + 1)
    breaks = Counter(pairwise(left)) - Counter(pairwise(right))
    return (pairs + len(left)) * breaks.total()


def _merged(
    old: list[str], base: list[str], new: list[str], own: list[_Hunk], later: list[_Hunk]
) -> list[tuple[int, int, _Hunk]] | None:
    """For each of the operation's hunks, the lines of the `new` file that it now lies in."""
    names = _Names(base, new)
    typed = {line for hunk in later for line in new[hunk.other_start : hunk.other_end]}.difference(base)
    places = []
    for hunk in own:
        if any(line.strip() and line in typed for line in old[hunk.other_start : hunk.other_end]):
            return None  # What it took out has been put back by hand.
        if any(_touches(other, hunk, base, new) for other in later):
            return None
        above = later[: bisect_left(later, True, key=lambda other: other.end > hunk.start)]
        shift = above[-1].other_end - above[-1].end if above else 0
        if not names.agree(hunk.end, hunk.end + shift):
            return None
        places.append((hunk.start + shift, hunk.end + shift, hunk))
    return places


def _touches(later: _Hunk, own: _Hunk, base: list[str], new: list[str]) -> bool:
    if later.start < own.end and own.start < later.end:
        return True
    is_longer = later.other_end - later.other_start > later.end - later.start
    if own.start == own.end:  # It is not clear whether what comes back goes above the new lines or below them.
        return is_longer and own.start in (later.start, later.end)
    has_added_lines = own.end - own.start > own.other_end - own.other_start
    if not (is_longer and has_added_lines and own.end <= later.start) or any(
        map(str.strip, base[own.end : later.start])
    ):
        return False
    # What was written below new lines belongs to them, unless it begins as they do or is a heading above theirs.
    ours, theirs = _marker(base[own.start : own.end]), _marker(new[later.other_start : later.other_end])
    is_a_new_part = theirs.startswith("#") and (not ours.startswith("#") or len(theirs) <= len(ours))
    is_blank = not any(map(str.strip, new[later.other_start : later.other_end]))
    return not (is_blank or is_a_new_part or (theirs and theirs == ours))


def _marker(lines: list[str]) -> str:
    found = _MARKER.match(next(filter(str.strip, lines), ""))
    return re.sub(r"\d+", "1", found[0]) if found else ""


class _Names:
    """The lines that stand once in each file. One such as a heading tells whose the equal lines below it are."""

    def __init__(self, base: list[str], new: list[str]) -> None:
        self._base, self._new = base, new
        once = [{line for line, uses in Counter(lines).items() if uses == 1 and line.strip()} for lines in (base, new)]
        self._names = once[0] & once[1]

    def agree(self, in_base: int, in_new: int) -> bool:
        """Whether the same one is the nearest above these two places."""
        return self._above(self._base, in_base) == self._above(self._new, in_new)

    def _above(self, lines: list[str], place: int) -> str | None:
        return next((lines[at] for at in range(place - 1, -1, -1) if lines[at] in self._names), None)


def _joined(places: list[tuple[int, int, _Hunk]], old: list[str], base: list[str], new: list[str]) -> str:
    """Later lines keep their bytes. Those that come back get the file's new line ending, if that was changed."""
    usual, former = (line_ending("".join(lines[:1])) or "\n" for lines in (new, base))
    lines = list(new)
    for start, end, hunk in reversed(places):
        back = old[hunk.other_start : hunk.other_end]
        lines[start:end] = back if usual == former else [line.rstrip("\r\n") + usual for line in back]
    text = "".join(line if line_ending(line) else line + usual for line in lines)
    was_open, is_open, ends_open = (bool(it) and not line_ending(it[-1]) for it in (base, new, old))
    stays_open = ends_open if is_open == was_open else is_open
    return re.sub(r"(?:\r\n|\r|\n)\Z", "", text) if stays_open else text
