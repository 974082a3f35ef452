"""Which notes belong to which phases. Links are exact, and never change a column."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from flowboard.card_names import holding, known_formerly
from flowboard.ids import PHASE_ID, PhaseId, canonical, typed_phase_id
from flowboard.model import Board, Phase
from sticky_links.pins import Pin, pins_in, slug
from sticky_links.portable.note import Note

_ID = rf"(?:v[\d.]{{1,12}}/)?{PHASE_ID}(?![.-]\d)"
_THROUGH = r"(?: ?[–—] ?| - | to | through )"
_SPAN = rf"{_ID}(?:{_THROUGH}{_ID})?"
# Each is slow to compile, so it is tried only on a text that has its word.
_WORD_STARTS = r"(?i)(?<![a-z\d])"
_PHASE = rf"{_WORD_STARTS}phase[\s_#:-]{{0,3}}({_ID})"
_PHASES = rf"{_WORD_STARTS}phases[\s/]({_SPAN}(?:(?:,? (?:and|or|&) |, ?){_SPAN}){{0,20}})"
_PLAN = rf"{_WORD_STARTS}plan[\s#]{{1,2}}({_ID})"
# A whole run such as 05-02, AUTH-01 or 2026-05-02, so that no part of a longer one is taken for an id.
_WORD = r"[A-Za-z\d]+(?:[._-][A-Za-z\d]+|(?<=\d)(?::\d+|/\d{1,4}(?![\d-])))*"

_Ids = Mapping[str, list[int]]

_NOT_BEFORE_A_PLAN = ("DUE", "DEADLINE", "DATE", "DATED", "EXPIRES", "PHASE", "PHASES")


@dataclass(frozen=True)
class Links:
    """The notes of each phase, and the phases of each note.

    Notes keep the order they were given in, and phases the roadmap's.
    """

    by_phase: Mapping[PhaseId, tuple[Note, ...]] = field(default_factory=dict)
    by_note: Mapping[str, tuple[Phase, ...]] = field(default_factory=dict)

    def notes(self, phase_id: PhaseId) -> tuple[Note, ...]:
        return self.by_phase.get(phase_id, ())

    def phases(self, note_id: str) -> tuple[Phase, ...]:
        return self.by_note.get(note_id, ())


def link_notes(board: Board, notes: Iterable[Note]) -> Links:
    """Link by tag, or by a phase, plan or requirement named in the text. A global note belongs to no board."""
    names = _Names(board)
    by_phase: dict[PhaseId, list[Note]] = {}
    by_note: dict[str, tuple[Phase, ...]] = {}
    for note in notes:
        positions = () if note.is_global else sorted(names.of(note))
        if positions:
            by_note[note.id] = tuple(board.phases[position] for position in positions)
            for phase in by_note[note.id]:
                by_phase.setdefault(phase.id, []).append(note)
    return Links({phase_id: tuple(linked) for phase_id, linked in by_phase.items()}, by_note)


def phase_tag(phase: Phase) -> str:
    """The tag that links a note to this phase."""
    return f"phase-{phase.id}"


def ids_named(note: Note) -> list[PhaseId]:
    """What in a note's tags and text has the shape of a phase's id, whether or not a board has it."""
    tags = (typed_phase_id(tag.lstrip("#")) for tag in note.tags)
    written = _named_after("phase", _PHASE, note.content)
    for several in _named_after("phases", _PHASES, note.content):
        written += re.findall(_ID, several)
    found = [*(tag for tag in tags if re.fullmatch(_ID, tag)), *map(typed_phase_id, written)]
    return list(dict.fromkeys(found))


def names_in(note: Note) -> set[str]:
    """Every name for which a pin of this note could stand: ids of any shape in its tags, and those in its text."""
    return {*ids_named(note), *(typed_phase_id(tag.lstrip("#")) for tag in note.tags)}


class _Names:
    """Every name on a board, leading to the positions of the phases that have it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._ids: dict[str, list[int]] = {}
        self._slugs: dict[str, list[int]] = {}
        self._plans: dict[str, list[int]] = {}
        self._words: dict[str, list[int]] = {}
        self._tags: dict[str, list[int]] = {}
        self._pinned: dict[Pin, list[int]] = {}
        # Unshipped phases go first, since they keep a name that a shipped phase had too.
        for position, phase in sorted(enumerate(board.phases), key=lambda item: item[1].shipped):
            # A task's id, such as 1/2, would turn up in any sentence. Its card's, if like M3 or add-basket, would not.
            plans = [plan.id for plan in phase.plans if not board.traits.plans_are_boxes]
            for name in dict.fromkeys([phase.id, *phase.former_ids[:1]]) if board.traits.has_word_ids else ():
                if _looks_like_id(name) or "-" in name:
                    self._add(self._words, [name.upper()], position)
            requirements = [*phase.requirements, *(name for plan in phase.plans for name in plan.requirements)]
            ids = dict.fromkeys([phase.id, typed_phase_id(phase.id), f"{phase.milestone}/{phase.id}"])
            self._add(self._ids, ids, position)
            self._add(self._slugs, [slug(phase.title), slug(phase.title.replace("&", " and "))], position)
            self._add(self._plans, map(canonical, plans), position)
            self._add(self._words, (word.upper() for word in plans + requirements if _looks_like_id(word)), position)

    def of(self, note: Note) -> set[int]:
        """The phases that a note names. Within a note, a pinned id means the phase that had it."""
        pinned = {name: self._follow(pin) for name, pin in pins_in(note.pins).items()}
        ids = ChainMap(pinned, self._ids) if pinned else self._ids
        return {*self._in_tags(note.tags, ids), *self._in_text(note.content, ids)}

    def _follow(self, pin: Pin) -> list[int]:
        if pin not in self._pinned:
            phase = pin.phase(self._board)
            formerly = (card for card in self._formerly(pin.id) if pin.may_have_meant(card))
            self._pinned[pin] = self._positions([phase] if phase else formerly)
        return self._pinned[pin]

    def _formerly(self, name: str) -> list[Phase]:
        """The cards that an id once named, or else the one that holds the item which it named."""
        phases, name = self._board.phases, name.casefold()
        return known_formerly(phases, name) or list(filter(None, [holding(phases, name)]))

    def _positions(self, phases: Iterable[Phase]) -> list[int]:
        wanted = set(map(id, phases))
        return [at for at, phase in enumerate(self._board.phases) if id(phase) in wanted]

    def _by_tag(self, name: str) -> list[int]:
        """The phases of a tag that is no id on the board: by a plan, a title, or the id that they once had."""
        if found := self._words.get(name.upper()) or self._slugs.get(slug(name)):
            return found
        is_of_a_phase = name.startswith("phase-")
        return self._positions(self._formerly(name.removeprefix("phase-"))) if is_of_a_phase else []

    def _in_tags(self, tags: Iterable[str], ids: _Ids) -> Iterator[int]:
        for name in (tag.lstrip("#") for tag in tags):
            if (found := ids.get(typed_phase_id(name))) is None and (found := self._tags.get(name)) is None:
                found = self._tags[name] = self._by_tag(name)
            yield from found

    def _in_text(self, text: str, ids: _Ids) -> Iterator[int]:
        for phase in _named_after("phase", _PHASE, text):
            yield from ids.get(typed_phase_id(phase), ())
        for phases in _named_after("phases", _PHASES, text):
            for span in re.findall(_SPAN, phases, re.IGNORECASE):
                yield from ids.get(typed_phase_id(span)) or self._range(span, ids)
        for plan in _named_after("plan", _PLAN, text):
            yield from self._plans.get(canonical(plan), ())
        previous = ""
        for word in re.findall(_WORD, text.upper()):
            if previous not in _NOT_BEFORE_A_PLAN:
                yield from self._words.get(word.partition("-PLAN")[0].partition("-SUMMARY")[0], ())
            previous = word

    def _range(self, span: str, ids: _Ids) -> Iterable[int]:
        """The phases from one end of `3-5` or `3 to 5` to the other, if the board has both."""
        ends = [ids.get(typed_phase_id(end)) for end in re.split(rf"(?i){_THROUGH}|(?<=\d)-", span)]
        return range(ends[0][0], ends[1][0] + 1) if len(ends) == 2 and ends[0] and ends[1] else ()

    def _add(self, table: dict[str, list[int]], names: Iterable[str], position: int) -> None:
        phases = self._board.phases
        for name in filter(None, names):
            owners = table.setdefault(name, [])
            if not owners or phases[owners[0]].shipped == phases[position].shipped:
                owners.append(position)


def _looks_like_id(word: str) -> bool:
    """Whether a word, such as `05-02` or `R1`, is safe to link by. A bare number or a plain word is not."""
    return any(map(str.isdigit, word)) and not word.replace(".", "").isdigit()


def _named_after(word: str, pattern: str, text: str) -> list[str]:
    return re.findall(pattern, text) if word in text.lower() else []
