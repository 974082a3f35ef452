"""Two lists of items as they are paired off, rule by rule."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from flowboard.identity.sketches import Item

Key = Callable[[Item], Hashable]
Test = Callable[[Item, Item], bool]
# The paired items before and after one that is left, each by its position among the new. -1 is the end of the list.
Place = tuple[int, int]


def always(old: Item, new: Item) -> bool:
    """The test that any two items pass."""
    return True


def is_not_reopened(old: Item, new: Item) -> bool:
    """Whether `new` is finished if `old` was."""
    return old.column != "done" or new.column == "done"


class Pairing:
    """`earlier` leads from a position in `news` to one in `olds`. The rest are in `old_left` and `new_left`."""

    def __init__(self, olds: Sequence[Item], news: Sequence[Item]) -> None:
        self.olds, self.news = olds, news
        self.old_left, self.new_left = dict(enumerate(olds)), dict(enumerate(news))
        self.earlier: dict[int, int] = {}

    @property
    def is_over(self) -> bool:
        """Whether one side has nothing left."""
        return not (self.old_left and self.new_left)

    def pair(self, old: int, new: int) -> None:
        """Take two positions for the same item, unless one of them is taken."""
        if old in self.old_left and new in self.new_left:
            self.earlier[new] = old
            del self.old_left[old], self.new_left[new]

    def first_that_fits(self, key: Key, holds: Test) -> None:
        """Give each new item the first old one that has its key and passes the test."""
        candidates = grouped((key(old), at) for at, old in self.old_left.items())
        for place, new in list(self.new_left.items()):
            for at in candidates.get(key(new), ()):
                if at in self.old_left and holds(self.olds[at], new):
                    self.pair(at, place)
                    break

    def alone_with(self, key: Key, holds: Test = always, *, or_as_many: bool = False) -> None:
        """Pair the items that are alone with their key on each side, `or_as_many` in order. An empty key is none."""
        if not self.is_over:
            old_keys = {at: key(old) for at, old in self.old_left.items()}
            new_keys = {at: key(new) for at, new in self.new_left.items()}
            self.by_keys(old_keys, new_keys, holds, or_as_many=or_as_many)

    def by_keys(
        self, old_keys: Mapping[int, Hashable], new_keys: Mapping[int, Hashable], holds: Test, *, or_as_many: bool
    ) -> None:
        """The same, for keys that are given by position."""
        olds = grouped((key, at) for at, key in old_keys.items() if key)
        for key, news in grouped((key, at) for at, key in new_keys.items() if key in olds).items():
            if len(news) == len(olds[key]) and (or_as_many or len(news) == 1):
                for old, new in zip(olds[key], news, strict=True):
                    if holds(self.olds[old], self.news[new]):
                        self.pair(old, new)

    def places(self) -> tuple[dict[int, Place], dict[int, Place]]:
        """Where each old and each new item that is left lies among the paired ones."""
        later = {old: new for new, old in self.earlier.items()}
        return _places(len(self.olds), later), _places(len(self.news), {new: new for new in self.earlier})


def grouped(entries: Iterable[tuple[Hashable, int]]) -> dict[Hashable, list[int]]:
    """The positions that have each key."""
    found: dict[Hashable, list[int]] = {}
    for key, at in entries:
        found.setdefault(key, []).append(at)
    return found


def _places(count: int, paired: Mapping[int, int]) -> dict[int, Place]:
    places: dict[int, Place] = {}
    previous = -1
    waiting: list[int] = []
    for at in range(count):
        if at in paired:
            places |= dict.fromkeys(waiting, (previous, paired[at]))
            previous, waiting = paired[at], []
        else:
            waiting.append(at)
    return places | dict.fromkeys(waiting, (previous, -1))
