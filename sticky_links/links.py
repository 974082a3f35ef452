"""Which notes belong to which phases and tasks. Links are exact, and never change a column."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from flowboard.ids import PhaseId, canonical, typed_phase_id
from flowboard.model import Board, Phase, Plan
from sticky_links.mentions import (
    SPAN,
    THROUGH,
    WORD,
    ids_named,
    is_of_a_task,
    looks_like_id,
    may_be_a_word_id,
    named_after,
    task_mentions,
    what_is_held,
)
from sticky_links.pins import Card, Pin, pins_in, short_tag, slug
from sticky_links.portable.note import Note

if TYPE_CHECKING:
    from sticky_links.tasks import CardTask, TaskNames

__all__ = ["Links", "Names", "ids_named", "link_notes", "phase_tag"]

_Ids = Mapping[str, list[int]]

_NOT_BEFORE_A_PLAN = ("DUE", "DEADLINE", "DATE", "DATED", "EXPIRES", "PHASE", "PHASES")


@dataclass(frozen=True)
class Links:
    """The notes of each phase, and the phases of each note.

    Notes keep the order they were given in, and phases the roadmap's. `tasks_by_note` has the tasks that a note is on,
    whose cards are among its phases. `subjects` has the ids of the cards that a note on no task is about.
    """

    by_phase: Mapping[PhaseId, tuple[Note, ...]] = field(default_factory=dict)
    by_note: Mapping[str, tuple[Phase, ...]] = field(default_factory=dict)
    tasks_by_note: Mapping[str, tuple[Plan, ...]] = field(default_factory=dict)
    subjects: Mapping[str, tuple[PhaseId, ...]] = field(default_factory=dict)

    def notes(self, phase_id: PhaseId) -> tuple[Note, ...]:
        return self.by_phase.get(phase_id, ())

    def phases(self, note_id: str) -> tuple[Phase, ...]:
        return self.by_note.get(note_id, ())

    def tasks(self, note_id: str) -> tuple[Plan, ...]:
        return self.tasks_by_note.get(note_id, ())


def link_notes(board: Board, notes: Iterable[Note]) -> Links:
    """Link by tag, or by a phase, plan or requirement named in the text. A global note belongs to no board."""
    names = Names(board)
    by_phase: dict[PhaseId, list[Note]] = {}
    by_note: dict[str, tuple[Phase, ...]] = {}
    tasks_by_note: dict[str, tuple[Plan, ...]] = {}
    subjects: dict[str, tuple[PhaseId, ...]] = {}
    for note in notes:
        positions, tasks = (set(), ()) if note.is_global else names.with_tasks(note)
        if tasks:
            tasks_by_note[note.id] = tasks
        elif positions and board.traits.plans_are_boxes:
            subjects[note.id] = tuple(board.phases[position].id for position in names.subjects(note))
        if positions:
            by_note[note.id] = tuple(board.phases[position] for position in sorted(positions))
            for phase in by_note[note.id]:
                by_phase.setdefault(phase.id, []).append(note)
    return Links({phase_id: tuple(linked) for phase_id, linked in by_phase.items()}, by_note, tasks_by_note, subjects)


def phase_tag(phase: Phase) -> str:
    """The tag that links a note to this phase."""
    return short_tag(f"phase-{phase.id}")


class Names:
    """Every name on a board, leading to the positions of the phases that have it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._positions = {phase.id: at for at, phase in enumerate(board.phases)}
        self._ids: dict[str, list[int]] = {}
        self._slugs: dict[str, list[int]] = {}
        self._plans: dict[str, list[int]] = {}
        self._words: dict[str, list[int]] = {}
        self._parts: set[str] = set()  # The words that name a plan or a requirement, and not a whole card.
        self._tags: dict[str, list[int]] = {}
        self._pinned: dict[Pin, Sequence[Card]] = {}
        # Unshipped phases go first, since they keep a name that a shipped phase had too.
        for position, phase in sorted(enumerate(board.phases), key=lambda item: item[1].shipped):
            # A task's id, such as 1/2, would turn up in any sentence. Its card's, if like M3 or add-basket, would not.
            plans = [plan.id for plan in phase.plans if not board.traits.plans_are_boxes]
            for name in dict.fromkeys([phase.id, *phase.former_ids[:1]]) if board.traits.has_word_ids else ():
                if may_be_a_word_id(name):
                    self._add(self._words, [name.upper()], position)
            requirements = [*phase.requirements, *(name for plan in phase.plans for name in plan.requirements)]
            parts = [word.upper() for word in plans + requirements if looks_like_id(word)]
            ids = dict.fromkeys([phase.id, typed_phase_id(phase.id), f"{phase.milestone}/{phase.id}"])
            ids[typed_phase_id(phase_tag(phase))] = None
            self._add(self._ids, ids, position)
            self._add(self._slugs, [slug(phase.title), slug(phase.title.replace("&", " and "))], position)
            self._add(self._plans, map(canonical, plans), position)
            self._add(self._words, parts, position)
            self._parts.update(map(canonical, parts))

    def of(self, note: Note) -> set[int]:
        """The phases that a note names. A name that was followed or pinned means the card that had it."""
        meant = self._meanings(note)
        for name, pin in pins_in(note.pins).items():
            if name not in meant and not is_of_a_task(name):
                meant[name] = tuple(card.id for card in self._follow(pin))
        own = {name: self._positions_of(cards) for name, cards in meant.items()}
        ids = ChainMap(own, self._ids) if own else self._ids
        return {*self._in_tags(note.tags, ids), *self._in_text(note.content, ids), *self._in_words(note.content, own)}

    def subjects(self, note: Note) -> set[int]:
        """The phases that a note is about: those of its tags, or else of its text."""
        return self.of(note.replace(content="")) or self.of(what_is_held(note))

    def with_tasks(self, note: Note) -> tuple[set[int], tuple[Plan, ...]]:
        """The phases that a note names, with those of its tasks, and the tasks that it is on.

        Those are the tasks of its tags, or else of its text. A task's tag goes where that goes.
        """
        meant, tags = self._meanings(note), list(note.tags)
        found: dict[str, list[CardTask]] = {}
        named = task_mentions(note)
        for name, mention in named.items():
            is_followed = name in meant
            found[name] = (
                list(filter(None, map(self.tasks.under, meant[name]))) if is_followed else self.named(name, note)
            )
            if mention.tag in tags and (is_followed or name in pins_in(note.pins)):
                tags.remove(mention.tag)
        positions = self.of(note if len(tags) == len(note.tags) else note.replace(tags=tags))
        positions.update(self._positions[it.card.id] for tasks in found.values() for it in tasks)
        by_tag = [name for name, mention in named.items() if mention.tag and found[name]]
        own = by_tag or (task_mentions(what_is_held(note)) if named else ())
        return positions, tuple({it.key: it.task for name in own for it in found[name] if it.task}.values())

    def named(self, name: str, note: Note) -> list[CardTask]:
        """The task, if any, that one of a note's `task_mentions` means, going by this board and its pin alone."""
        if pin := pins_in(note.pins).get(name):
            return list(filter(None, [self.tasks.pinned(pin)]))
        if not (mention := task_mentions(note)[name]).counts_on(self._board):
            return []
        cards = [self._board.phases[at].id for at in self.of(note)]
        return list(filter(None, [self.tasks.named(mention, cards)]))

    @cached_property
    def tasks(self) -> TaskNames:
        from sticky_links.tasks import TaskNames

        return TaskNames(self._board)

    def cards(self, name: str, mention: Note) -> Sequence[Card]:
        """The cards that one of a note's `mentions` means, going by this board and the note's pin alone."""
        if pin := pins_in(mention.pins).get(name):
            return self._follow(pin)
        if name in self._parts and name not in self._ids:
            return []
        return [self._board.phases[at] for at in sorted(self.of(mention))]

    def card(self, card_id: str) -> Phase | None:
        """The card in the columns that has this very id."""
        return self._board.phases[self._positions[card_id]] if card_id in self._positions else None

    def _meanings(self, note: Note) -> dict[str, tuple[str, ...]]:
        return {name: cards for roadmap, name, cards in note.meanings if roadmap == self._board.roadmap}

    def _follow(self, pin: Pin) -> Sequence[Card]:
        from sticky_links.pinned import pinned_cards

        if pin not in self._pinned:
            self._pinned[pin] = pinned_cards(self._board, pin)
        return self._pinned[pin]

    def _positions_of(self, cards: Iterable[str]) -> list[int]:
        return [self._positions[card] for card in cards if card in self._positions]

    def _by_tag(self, name: str) -> list[int]:
        """The phases of a tag that is no id on the board: by a plan, a title, or the id that they once had."""
        if found := self._words.get(name.upper()) or self._slugs.get(slug(name)):
            return found
        if not name.startswith("phase-") or not self._board.traits.has_word_ids:
            return []
        from sticky_links.pinned import formerly

        return self._positions_of(card.id for card in formerly(self._board, name.removeprefix("phase-")))

    def _in_tags(self, tags: Iterable[str], ids: _Ids) -> Iterator[int]:
        for name in (tag.lstrip("#") for tag in tags):
            if (found := ids.get(typed_phase_id(name))) is None and (found := self._tags.get(name)) is None:
                found = self._tags[name] = self._by_tag(name)
            yield from found

    def _in_text(self, text: str, ids: _Ids) -> Iterator[int]:
        for phase in named_after("phase", text):
            yield from ids.get(typed_phase_id(phase), ())
        for phases in named_after("phases", text):
            for span in re.findall(SPAN, phases, re.IGNORECASE):
                yield from ids.get(typed_phase_id(span)) or self._range(span, ids)
        for plan in named_after("plan", text):
            yield from self._plans.get(canonical(plan), ())

    def _in_words(self, text: str, own: _Ids) -> Iterator[int]:
        """The phases of the plans, requirements and ids that stand in a text as words. The note has its `own` ids."""
        has_own_words = bool(own) and self._board.traits.has_word_ids
        for previous, word in pairwise(["", *re.findall(WORD, text.upper())]):
            if previous in _NOT_BEFORE_A_PLAN:
                continue
            if has_own_words and may_be_a_word_id(word) and typed_phase_id(word) in own:
                yield from own[typed_phase_id(word)]
            else:
                yield from self._words.get(word.partition("-PLAN")[0].partition("-SUMMARY")[0], ())

    def _range(self, span: str, ids: _Ids) -> Iterable[int]:
        """The phases from one end of `3-5` or `3 to 5` to the other, if the board has both."""
        ends = [ids.get(typed_phase_id(end)) for end in re.split(rf"(?i){THROUGH}|(?<=\d)-", span)]
        return range(ends[0][0], ends[1][0] + 1) if len(ends) == 2 and ends[0] and ends[1] else ()

    def _add(self, table: dict[str, list[int]], names: Iterable[str], position: int) -> None:
        phases = self._board.phases
        for name in filter(None, names):
            owners = table.setdefault(name, [])
            if not owners or phases[owners[0]].shipped == phases[position].shipped:
                owners.append(position)
