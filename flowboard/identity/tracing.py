"""Following a card or a task from an earlier board to today's, through the boards in between."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from flowboard.identity.matching import Renames
from flowboard.identity.rewordings import are_at_odds
from flowboard.identity.sketches import Item, Sketch
from flowboard.identity.tasks import later_items

_Step = TypeVar("_Step")


class Trace(NamedTuple):
    """A card as it was last seen, and the sketch in which it was."""

    card: Item
    sketch: Sketch


class Tracer(Generic[_Step]):
    """Compares any two sketches once, however many cards are followed. `sketch_at` gives a step's, if it has one."""

    def __init__(self, sketch_at: Callable[[_Step], Sketch | None], renames: Renames = ()) -> None:
        self._sketch_at, self._renames = sketch_at, renames
        self._compared: dict[tuple[int, int], tuple[Sketch, Sketch, dict[str, Item]]] = {}

    def follow(self, start: Trace, now: Sketch, between: Callable[[], Sequence[_Step]]) -> Trace:
        """The card in `now`, or else where it was lost. The steps `between` are asked for only if it has changed.

        The two ends alone cannot tell a new title from another card that has taken the place of a removed one.
        """
        found = self._later(start, now)
        if found and _is_unchanged(start.card, found):
            return Trace(found, now)
        last = self._by_halves(start, now, list(between()))
        if last.sketch is now or not found or found.name != start.card.name or are_at_odds(start.card, found):
            return last
        # It was away for a while, unless the card that has its title now is one that stood beside it.
        had_a_namesake = sum(item.name == found.name for item in last.sketch.items) > 1
        return last if had_a_namesake else Trace(found, now)

    def _by_halves(self, start: Trace, end: Sketch, steps: list[_Step]) -> Trace:
        found = self._later(start, end)
        while steps and not (found and _is_unchanged(start.card, found)):
            half = len(steps) // 2
            if middle := self._sketch_at(steps.pop(half)):
                halfway = self._by_halves(start, middle, steps[:half])
                return self._by_halves(halfway, end, steps[half:]) if halfway.sketch is middle else halfway
        return Trace(found, end) if found else start

    def _later(self, start: Trace, after: Sketch) -> Item | None:
        before = start.sketch
        key = (id(before), id(after))
        if key not in self._compared:
            later = later_items(before, after, self._renames)
            self._compared[key] = before, after, later  # Holding the sketches keeps their ids from being used again.
        return self._compared[key][2].get(start.card.id)


def _is_unchanged(old: Item, new: Item) -> bool:
    return (old.name, old.group) == (new.name, new.group) and not are_at_odds(old, new)
