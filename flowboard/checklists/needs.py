"""The dependencies that a card states, resolved to the ids of cards. None is inferred from the order."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from flowboard.files.encoding import Span
from flowboard.ids import order
from flowboard.markdown.tree import Node, title_span
from flowboard.patterns import one_of, verbose
from flowboard.rules.dependencies import StatedNeeds, earlier_work_ends
from flowboard.text import words
from flowboard.words.depends_on import read_dependencies, standing_words
from flowboard.words.languages import AND, BUT, NAMES, NOTHING, UNRELATED, WORD_END, WORD_START, field_name
from flowboard.words.references import Reference

_LABEL = one_of(NAMES["depends on"], "needs|blocked on")
_FIELD = verbose(
    rf"""(?: ^\W{{0,6}} | (?<=[|·•.;])[ ][*_]{{0,2}} | [ ]\*\* )                # at the start, or after another field
    {NAMES["depends on"]} [*_]{{0,2}} [ ]? [:：] [*_]{{0,2}} (?P<value> (?: (?![ ]\*\*[^*]{{1,30}}:|[ ][|·]) . )* )
    | (?: ^\W{{0,3}} | [ ]?[(\[] | [ ]?[—–,;:.][ *_]+ | [ ]-[ ] ) [*_]{{0,2}}   # (depends on M1), (needs: Kiln)
      (?: (?:depends[ ]on|blocked[ ]by) [*_]{{0,2}} :? | {_LABEL} [*_]{{0,2}} : ) [*_]{{0,2}} [ ]
      (?P<remark> (?: \[[^\[\]]*\]\([^()]*\) | (?!\.[ ][A-Z]|[ ][—–][ ]) [^()\[\];] )* )
    """,
    re.IGNORECASE,
)
_MAY_HAVE_A_FIELD = verbose("[:：] | depends | blocked", re.IGNORECASE)
_IN_SENTENCE = verbose(
    r"""(?<!\bnot) (?<!n['’]t) (?<!longer) (?<!\bwas) (?<!\bnever)
    [ ] (?:depends[ ]on|blocked[ ]by) [ ] (?P<named>[^()\[\];]+)""",
    re.IGNORECASE,
)
_BETWEEN_NAMES = verbose(rf"[ ]*+ (?: [,\n&+] | (?<=[ ]){AND}[ ] ) \s* (?:{AND}[ ])?", re.IGNORECASE)
_TAKES_BACK = verbose(rf"{WORD_START} (?:{NOTHING}|{BUT}|{UNRELATED}|not) {WORD_END}", re.IGNORECASE)
_STAND_IN = 900_000  # Above any number that a roadmap gives to a unit.
_NAME = verbose(r"(?<![\w.-]) (?: [^\W\d_]+ [ ] (?=[\dA-Z]) )? \w+ (?:[.-]\w+)*  # Stage 2, M3, v1.4, add-basket")


class NeedsField(NamedTuple):
    """The words of a `Depends on` field, in which each line is an item of a list, and the line that it begins on.

    It was found on these `nodes`. One that is `tentative` lies inside a sentence, and counts only if it names a card.
    """

    text: str
    line: int
    nodes: tuple[Node, ...] = ()
    tentative: bool = False


class NeedsPlace(NamedTuple):
    """Where one field stands in the text of a node: its `value`, and the `whole` with its label and brackets.

    One that is `listed` has its value in the items under it.
    """

    node: Node
    whole: Span
    value: Span
    listed: bool = False
    tentative: bool = False

    @property
    def text(self) -> str:
        if self.listed:
            return "\n".join(item.content for item in self.node.children)
        return self.node.text[self.value.start : self.value.end]


def needs_field(node: Node) -> NeedsField | None:
    """All that a card's `Depends on` fields, cell and remarks say, on its own line or just under it."""
    if not (places := needs_places(node)):
        return None
    is_on_a_line = not places[0].tentative and places[0].whole != places[0].value
    nodes = tuple(dict.fromkeys(place.node for place in places)) if is_on_a_line else ()
    text = "\n".join(filter(None, (place.text for place in places)))
    return NeedsField(text, places[0].node.line, nodes, places[0].tentative)


def needs_places(node: Node) -> list[NeedsPlace]:
    """Where those fields stand."""
    if node.kind == "row":
        cells = zip(node.cells, node.headers, strict=False)
        own = (NeedsPlace(node, it.span, it.span) for it, header in cells if field_name(header) == "depends on")
        return list(islice(own, 1)) or _on_its_line(node, title_span(node))
    found = _on_its_line(node, title_span(node))
    for child in node.children:
        if not child.box and child.kind != "row":
            found += _on_a_line_below(child)
    if not found and node.kind == "item" and (told := _IN_SENTENCE.search(node.text, node.start, node.start + 2000)):
        whole, value = (Span(node.line, *told.span(part)) for part in (0, "named"))
        return [NeedsPlace(node, whole, value, tentative=True)]
    return found


def names_in(text: str) -> list[tuple[int, int]]:
    """Where each name of a list stands. What is in brackets belongs to the name before it."""
    gaps = [
        gap
        for gap in _BETWEEN_NAMES.finditer(text)
        if text.count("(", 0, gap.start()) <= text.count(")", 0, gap.start())
    ]
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if text[start:end].strip(" .")]


def remark_start(title: str) -> int:
    """Where a title ends and what it depends on begins."""
    found = _FIELD.search(title[:2000])
    return found.start() if found and re.search(r"\w", title[: found.start()]) else len(title)


def is_only_needs(text: str) -> bool:
    """Whether a line says what a card depends on, and nothing else."""
    rest, count = _FIELD.subn("", text[:2000])
    return bool(count and not re.search(r"\w", rest)) or field_name(words(text)[:40]) == "depends on"


def _on_its_line(node: Node, within: Span) -> list[NeedsPlace]:
    line, offset, end = within
    if not _MAY_HAVE_A_FIELD.search(node.text, offset):
        return []
    places = []
    for found in _FIELD.finditer(node.text[offset:end].rstrip()[:2000]):
        part = "remark" if found["value"] is None else "value"
        start = offset + found.end(part) - len(found[part].lstrip())
        whole = Span(line, offset + found.start(), offset + found.end())
        places.append(NeedsPlace(node, whole, Span(line, start, start + len(found[part].strip()))))
    return places


def _on_a_line_below(node: Node) -> list[NeedsPlace]:
    """Where the line is only a label, its value is what is listed under it."""
    whole = title_span(node)
    places = _on_its_line(node, whole)
    if not node.children or any(place.text for place in places):
        return places
    is_a_label = places or field_name(words(node.content)[:40]) == "depends on"
    return [NeedsPlace(node, whole, whole._replace(start=whole.end), listed=True)] if is_a_label else []


class CardNames:
    """Turns a field's words into ids. `names` leads from each way to name a card, in lower case, to its id.

    `ids` are those of all cards in order, and `parked` those of them that no range or "all previous" takes in. Where
    words are `meant_as_names`, the first words of a title will do.
    """

    def __init__(
        self,
        ids: list[str],
        names: dict[str, str],
        parked: frozenset[str] = frozenset(),
        *,
        meant_as_names: bool = False,
    ) -> None:
        self._ids = ids
        self._names = names
        self._parked = parked
        self._meant_as_names = meant_as_names
        self._place = {name: index for index, name in enumerate(ids)}
        numbers = [order(name) for name in ids if name[0].isdecimal() and name not in parked]
        self._has_numbers = bool(numbers)
        self._earlier_work_ends = earlier_work_ends(min(numbers, default=()), has_shipped=False)

    def named(self, written: str) -> str | None:
        """The id of the card with this name or number."""
        if written.isdecimal() and _STAND_IN <= int(written) < _STAND_IN + len(self._ids):
            return self._ids[int(written) - _STAND_IN]
        return self._names.get(written.casefold())

    def is_earlier_work(self, number: str) -> bool:
        """Whether a number that no card has lies below all of theirs, so that its card was finished and removed."""
        return order(number) < self._earlier_work_ends

    def stated(self, card: str, field: NeedsField, file: str) -> StatedNeeds:
        """What a card's field says that it needs."""
        named, text = self.by_name(field.text, card)
        if field.tentative or not text:
            return StatedNeeds(
                file, field.line, tuple(name for name in named if not (field.tentative and name == card))
            )
        said = read_dependencies(_NAME.sub(self._as_phase, text))
        needs = self._before(card, all_of_them=said.all_previous) if said.all_previous or said.previous else []
        unclear = said.unread
        for reference in said.references:
            if (found := self._cards_of(reference, card)) is not None:
                needs += found
            elif self._is_a_number_here(reference, text):
                needs.append(reference.first)
            else:
                unclear |= not reference.tentative
        excluded = {self.named(reference.first) for reference in said.excluded}
        kept = tuple(name for name in needs if name not in excluded)
        prose = text if said.prose.strip() and not kept else ""
        parts = (self._beginning_so(text[start:end], card) for start, end in names_in(text))
        candidates = tuple(name for owners in parts if len(owners) > 1 for name in owners)
        stated = StatedNeeds(file, field.line, (*named, *kept), unclear=unclear, prose=prose, candidates=candidates)
        return stated._replace(written=words(field.text))

    def by_name(self, written: str, asker: str = "") -> tuple[list[str], str]:
        """The cards that a list names by id or by title, and the words that name none."""
        text = "\n".join(standing_words(line) for line in written[:2000].split("\n"))
        if whole := self._called(text, asker):
            return [whole], ""
        parts = [part for part in _BETWEEN_NAMES.split(text) if part.strip(" .")]
        found = [self._called(part, asker) for part in parts]
        if not all(found):  # Numbers are then left to the reader of ranges, as in "Phases 1 and 2".
            found = [None if re.search(r"\d", part) else name for part, name in zip(parts, found, strict=True)]
        if not any(found) or (not all(found) and _TAKES_BACK.search(text)):
            return [], text
        rest = ", ".join(part for part, name in zip(parts, found, strict=True) if not name)
        return list(filter(None, found)), rest

    def _called(self, written: str, asker: str) -> str | None:
        """The card with this name, or else the only other whose title begins with these words."""
        name = written.strip(" .\"'“”‘’").casefold()
        for said in (name, name.removeprefix("the ")):
            if said in self._names:
                return self._names[said]
        owners = self._beginning_so(written, asker)
        return owners[0] if len(owners) == 1 else None

    def _beginning_so(self, written: str, asker: str) -> list[str]:
        """The other cards whose title or id begins with these words."""
        start = written.strip(" .\"'“”‘’").casefold().removeprefix("the ")
        if not (self._meant_as_names and re.fullmatch(r"[^\W\d].+\D", start)) or _TAKES_BACK.fullmatch(start):
            return []
        gap = "-" if "-" in start and " " not in start else " "
        first = bisect_left(self._in_order, start + gap)
        names = takewhile(lambda name: name.startswith(start + gap), self._in_order[first : first + 10])
        return [owner for owner in dict.fromkeys(self._names[name] for name in names) if owner != asker]

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._names)

    def _before(self, card: str, *, all_of_them: bool) -> list[str]:
        earlier = [name for name in self._ids[: self._place[card]] if name not in self._parked]
        return earlier if all_of_them else earlier[-1:]

    def _cards_of(self, reference: Reference, asker: str) -> list[str] | None:
        """The card or the range of cards that is meant, or None if an end of it is not a card."""
        start, end = (reference.first, reference.last) if self.named(reference.first) else reference.ends()
        first, last = self.named(start), self.named(end or start)
        if first is None or last is None:
            return None
        if first == last:
            return [first]
        between = self._ids[self._place[first] : self._place[last] + 1]
        return [name for name in between if name != asker and (name not in self._parked or name in (first, last))]

    def _is_a_number_here(self, reference: Reference, text: str) -> bool:
        """Whether it is meant as one card's number. `#12` is an issue's, as is any where the cards have none."""
        is_single = not (reference.last or reference.tentative or reference.milestone or reference.is_plan)
        return is_single and self._has_numbers and f"#{reference.first}" not in text and "-" not in reference.first

    def _as_phase(self, found: re.Match[str]) -> str:
        """A card's name in the one form that the shared reader of dependencies knows."""
        word, _, last = found[0].rpartition(" ")
        for kept, name in (("", found[0]), (word, last)):
            if _is_distinct(name) and (card := self._names.get(name.casefold())):
                return f"{kept} Phase {_STAND_IN + self._place[card]}".lstrip()
        return found[0]


def _is_distinct(name: str) -> bool:
    """Whether a name can hardly be an ordinary word or number of a sentence, as `M3` and `add-basket` cannot."""
    has_letters_and_digits = re.search(r"\d", name) and not re.fullmatch(r"[\d.-]+", name)
    return bool(has_letters_and_digits) or "-" in name.strip("-0123456789")
