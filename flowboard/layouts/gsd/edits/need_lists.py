"""The text of a `Depends on` field, rewritten as a list that GSD reads as we do, with the author's asides."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from flowboard.ids import PHASE_ID, canonical, order
from flowboard.layouts.gsd.edits.need_parts import Part, also_needed, joined, parts_of
from flowboard.patterns import verbose
from flowboard.words.depends_on import read_dependencies
from flowboard.words.languages import AND, BUT, NOTHING, PHASES, TO, WORD_END

_ASIDE = r"[ ]? [(（] (?: [^()（）] | \([^()]*\) )* [)）]"
_NEED = verbose(
    rf"""(?: (?:{PHASES}) [ ]? )? (?!v\d) (?P<first>{PHASE_ID})
    (?: [ ]? (?: [–—-] | {TO} ) [ ]? (?: (?:{PHASES}) [ ]? )? (?P<last>{PHASE_ID}) (?= [ ]?(?:$|[,;.(]) | [ ]and ) )?
    (?P<aside> {_ASIDE} )?""",
    re.IGNORECASE,
)
_JOINT = verbose(rf"[ ]* (?: ,[ ]*(?:(?:{AND})[ ]|&)? | [&+、，;] | (?:{AND}) ) [ ]*", re.IGNORECASE)
_NOTHING = verbose(
    rf"""[\W_]* (?: $ | (?:{NOTHING}) {WORD_END} ) [*_]*
    (?: [ ] (?! (?:{BUT}) {WORD_END} ) \w[\w'’-]* (?:\.\d+)* )* [*_]*           # Nothing in this milestone
    (?P<aside> {_ASIDE} )? (?: [ ](?:{BUT}) {WORD_END} )?""",
    re.IGNORECASE,
)
# What is only true of a phase that needs no other.
_FREEDOM = verbose(
    r"""^\W* (?: first | foundation(?:al)? ) \W*$ | \b first [ ] (?:\S+[ ]){0,2} (?:phase|of|in) \b
    | \b (?: independen | parallel | concurren | stand-?alone | any[ ]?time | self-contained )
    | \b (?:no|not) [ ] (?:\S+[ ]){0,2} (?:depend|deps|prereq|block)
    | \b can [ ] (?: start | begin | run | proceed | be[ ](?:done|started|built) ) \b
      (?!.*\b(?:(?<!at[ ])once|after|when|if)\b)""",
    re.IGNORECASE,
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
            yield self._listed(new) + _beside_nothing(nothing, added) if new else text
            return
        needs, rest = self._read(text)
        kept = [need._replace(aside=_still_true(need.aside, added)) for need in needs if need.id not in dropped]
        others = parts_of(rest)
        remark = others.pop(0).text if needs else ""
        if remark and (needs[-1].id in dropped or not _still_true(remark, added)):
            remark = ""
        left = list(self._without(others, dropped))
        if not needs and added:
            yield f"{text.rstrip('.')}; {self._listed(new)}"
            yield f"{self._listed(new)}; {text}"
        elif not added and len(kept) == len(needs) and joined(left) == joined(others):
            yield text
        else:
            also = [part for need in needs if need.id in dropped for part in also_needed(need.aside)]
            left = [part for part in [*also, *left] if not _is_outdated(part.text, added)]
            if remark:  # It speaks of the phase before it.
                kept = [*new, *kept]
            elif new:
                kept = sorted([*kept, *new], key=lambda need: order(need.id))
            yield self._with(kept, remark, left)

    def plainly(self, wanted: list[str], text: str = "") -> str:
        """A field that lists these phases, and of a former `text` only what it asks for besides phases."""
        others = [part for part in parts_of(" ".join(text.split())) if _names_no_phase(part.text)]
        needs = [Need(name, self._named(name)) for name in wanted]
        return self._with(needs, "", [Part("; ", part.text) for part in others])

    def _with(self, needs: list[Need], remark: str, others: list[Part]) -> str:
        if needs or not any(part.text for part in others):
            return self._listed(needs) + remark + joined(others)
        return others[0].text + joined(others[1:])

    def _without(self, parts: list[Part], dropped: Collection[str]) -> Iterator[Part]:
        """The parts of a field, less the dropped phases and what is said of them."""
        for part in parts:
            needs, remark = self._read(part.text)
            named = [need.id for need in needs] or [it.first for it in read_dependencies(part.text).references]
            kept = [need for need in needs if need.id not in dropped]
            if not any(name in dropped for name in named):
                yield part
            elif kept:
                yield Part(part.joint, self._listed(kept) + (remark if kept[-1] == needs[-1] else ""))
            else:
                yield from also_needed(part.text)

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


def _is_outdated(part: str, added: list[str]) -> bool:
    """Whether a part says that a phase is not needed, which now is."""
    return bool(part) and not _still_true(part, added) and bool(_FREEDOM.search(part))


def _names_no_phase(part: str) -> bool:
    said = read_dependencies(part)
    names_one = any(not it.tentative for it in said.references) or said.all_previous or said.previous
    return bool(said.prose) and not (names_one or said.excluded)


def _beside_nothing(nothing: re.Match[str], added: list[str]) -> str:
    """What a field says after its word for nothing, less what is only true of a phase that needs no other."""

    def true_clauses(text: str) -> str:
        pieces = re.split(r"([,;] |\. | ?[—–] ?| --? | (?=but ))(?![^()]*\))", text)
        clauses = map(Part, ["", *pieces[1::2]], pieces[::2])
        kept = [it for it in clauses if _still_true(it.text, added) and not _FREEDOM.search(it.text)]
        return (kept[0].text + joined(kept[1:])).strip() if kept else ""

    aside = true_clauses((nothing["aside"] or "").strip()[1:-1])
    rest = true_clauses(nothing.string[nothing.end() :].lstrip(" .:*_"))
    return (f" ({aside})" if aside else "") + (f"; {rest}" if rest else "")
