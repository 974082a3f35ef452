"""The one rule by which every page's filter finds things, and puts the best first."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from flowboard.ids import PHASE_ID, plain_id, typed_phase_id
from sticky_links.portable.lookup import folded

# From the best: it has the id that was typed, its title is what was typed, has those words, or has them in others.
NAMED, TITLED, IN_TITLE, WITHIN_TITLE, ELSEWHERE = range(5)

_A_PHASE = re.compile(rf"(?<![^\W_])phase[\s_-]*((?:[\w.]{{1,30}}/)?{PHASE_ID})", re.IGNORECASE)
# What stands around the words of a heading or a row that is pasted.
_PUNCTUATION = ":;,.…·“”\"'()[]*`—–-|"
_Item = TypeVar("_Item")


class Searchable(NamedTuple):
    """What an item can be found by: its `title`, what else is `printed` on it, and what lies `inside` it.

    `phases` are the ids of those that it is or belongs to. Its own `id` is found only whole.
    """

    title: str
    printed: Sequence[str | None] = ()
    inside: Sequence[str | None] = ()
    phases: Sequence[str] = ()
    id: str = ""


class _Query(NamedTuple):
    phases: frozenset[str]
    words: tuple[str, ...]


def found(items: Iterable[_Item], query: str, searchable: Callable[[_Item], Searchable]) -> list[_Item]:
    """The items that a query finds, the best first, and otherwise in their order."""
    if not query.strip():
        return list(items)
    ranked = [(place, item) for item in items if (place := rank(searchable(item), query)) is not None]
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def rank(item: Searchable, query: str) -> int | None:
    """How well an item fits, or None where it does not.

    It must have every word, whatever the case or accents. A number counts only whole, and `phase 1` is one term: the
    item is of that phase, or has just that printed on it.
    """
    phases, words = _parsed(query)
    own = {name for phase in item.phases for name in (typed_phase_id(phase), plain_id(typed_phase_id(phase)))}
    title, printed = folded(item.title), _joined([item.title, *item.printed])
    if not phases <= own and not phases <= own | _phases_in(printed):
        return None
    ids = {typed_phase_id(item.id), plain_id(typed_phase_id(item.id))} if item.id else set()
    others = [word for word in words if typed_phase_id(word) not in ids]
    everything = f"{printed}\n{_joined(item.inside)}"
    if not all(_pattern(word).search(everything) for word in others):
        return None
    is_in_title = all(_pattern(word).search(title) for word in others)
    if (phases & ids) or (is_in_title and len(others) < len(words)):
        return NAMED
    if not is_in_title or not (words or phases <= _phases_in(title)):
        return ELSEWHERE
    if words == _words(title):
        return TITLED
    return IN_TITLE if set(words) <= set(_words(title)) else WITHIN_TITLE


@lru_cache(maxsize=16)
def _parsed(query: str) -> _Query:
    text = folded(query)
    phases, rest = _phases_in(text), _A_PHASE.sub(" ", text)
    # Signs alone, such as an emoji, are sought only where they are all that was typed.
    return _Query(phases, _words(rest) or (() if phases else tuple(rest.split())))


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip(_PUNCTUATION) for word in text.split() if any(map(str.isalnum, word)))


def _phases_in(text: str) -> frozenset[str]:
    return frozenset(map(typed_phase_id, _A_PHASE.findall(text)))


def _joined(texts: Iterable[str | None]) -> str:
    return folded("\n".join(filter(None, texts)))


@lru_cache(maxsize=64)
def _pattern(word: str) -> re.Pattern[str]:
    """`1` is not in 13, 21 or 1.1, and `v1` is in v1.1 but not in v10."""
    before = r"(?<!\d)(?<!\d\.)" if word[0].isdecimal() else ""
    after = r"(?!\d)" if word[-1].isdecimal() else ""
    return re.compile(before + re.escape(word) + after + (r"(?!\.\d)" if word.isdecimal() else ""))
