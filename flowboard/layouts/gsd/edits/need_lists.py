"""The text of a `Depends on` field, rewritten as a list that GSD reads as we do, with the author's asides."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from flowboard.ids import PHASE_ID, canonical, order
from flowboard.patterns import verbose
from flowboard.words.languages import AND, NOTHING, PHASES, TO, WORD_END

_ASIDE = r"[ ]? [(（] (?: [^()（）] | \([^()]*\) )* [)）]"
_NEED = verbose(
    rf"""(?: (?:{PHASES}) [ ]? )? (?!v\d) (?P<first>{PHASE_ID})
    (?: [ ]? (?: [–—-] | {TO} ) [ ]? (?: (?:{PHASES}) [ ]? )? (?P<last>{PHASE_ID}) (?= [ ]?(?:$|[,;.(]) | [ ]and ) )?
    (?P<aside> {_ASIDE} )?""",
    re.IGNORECASE,
)
_JOINT = verbose(rf"[ ]* (?: ,[ ]*(?:(?:{AND})[ ]|&)? | [&+、，;] | (?:{AND}) ) [ ]*", re.IGNORECASE)
_NOTHING = verbose(rf"[\W_]* (?: $ | (?:{NOTHING}) {WORD_END} ) [*_]* (?P<aside> {_ASIDE} )?", re.IGNORECASE)
# What is only true of a phase that needs no other.
_FREEDOM = re.compile(
    r"first|independen|parallel|concurren|\bno\b|\bnot\b|\bcan\b|stand-?alone|any ?time|self-|\d", re.I
)


class Need(NamedTuple):
    """A phase's id, the words that name it, and the aside that follows them."""

    id: str
    named: str
    aside: str = ""


class NeedList:
    """Rewrites fields. `named` gives the words for a phase's id, and `stated` are the ids that it needs now."""

    def __init__(self, named: Callable[[str], str], stated: Collection[str], nothing: str) -> None:
        self._named, self._stated, self._nothing = named, stated, nothing

    def rewritten(self, text: str, added: list[str], dropped: Collection[str]) -> Iterator[str]:
        """The ways to write a field with these needs and without those, best first."""
        text = " ".join(text.split())
        new = [Need(name, self._named(name)) for name in added]
        if (nothing := _NOTHING.match(text)) and not self._stated:
            aside = nothing["aside"] or ""
            yield self._listed(new) + ("" if _FREEDOM.search(aside) else aside) if new else text
            return
        needs, rest = self._read(text)
        if not (added or any(need.id in dropped for need in needs)):
            yield text
            return
        kept = [need._replace(aside=_still_true(need.aside, added)) for need in needs if need.id not in dropped]
        if not needs:
            yield f"{text.rstrip('.')}; {self._listed(new)}"
            yield f"{self._listed(new)}; {text}"
        elif rest in ("", "."):
            yield self._listed(sorted([*kept, *new], key=lambda need: order(need.id)) if new else kept) + rest
        else:  # The rest speaks of the phase before it, and goes with that.
            if needs[-1].id in dropped or _still_true(rest, added) != rest:
                yield self._listed([*kept, *new])
            yield self._listed([*new, *kept]) + rest if kept or new else rest.lstrip(" ,;.—–-")

    def plainly(self, wanted: list[str]) -> str:
        """A field that lists these phases and says nothing else."""
        return self._listed([Need(name, self._named(name)) for name in wanted])

    def _listed(self, needs: list[Need]) -> str:
        return ", ".join(need.named + need.aside for need in needs) or self._nothing

    def _read(self, text: str) -> tuple[list[Need], str]:
        """The needs that a field begins with, a range as each of its phases, and the rest of it."""
        needs: list[Need] = []
        start = end = 0
        while (found := _NEED.match(text, start)) and (names := self._meant(found)):
            needs += [Need(name, self._named(name)) for name in names]
            needs[-1] = needs[-1]._replace(aside=found["aside"] or "")
            joint = _JOINT.match(text, end := found.end())
            if not joint:
                break
            start = joint.end()
        return needs, text[end:]

    def _meant(self, found: re.Match[str]) -> list[str]:
        first, last = canonical(found["first"]), found["last"]
        if first in self._stated and not last:
            return [first]
        if not last:
            first, _, last = found["first"].partition("-")
        ends = (canonical(first), canonical(last))
        if not set(ends) <= set(self._stated) or order(ends[0]) > order(ends[1]):
            return []
        return sorted((name for name in self._stated if order(ends[0]) <= order(name) <= order(ends[1])), key=order)


def _still_true(aside: str, added: list[str]) -> str:
    """An aside such as "can run beside Phase 5" goes once that phase is needed."""
    named = {canonical(number) for number in re.findall(r"(?<![\w.-])\d+[A-Za-z]?(?:\.\d+)*", aside)}
    return "" if named.intersection(added) else aside
