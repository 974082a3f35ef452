"""What each card waits for, and what is wrong with its dependencies. A layout only says which ids a field names."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from flowboard import graph
from flowboard.ids import Order, PhaseId, order, plain_id
from flowboard.memo import Memo
from flowboard.model import Phase, Problem, Severity
from flowboard.text import first_few
from flowboard.words.dialect import Dialect

# 7, 2.1, 12A, M3, v1.4
_NUMBERED = re.compile(r"(?P<series>[A-Za-z]*-?)\d+[A-Za-z]?(?:\.\d+[A-Za-z]?)*")


class StatedNeeds(NamedTuple):
    """What a card says that it needs, and where. An id in `needs` may be that of a parked card, or of none.

    `outside` are those of them that are known to lie outside the board, and `met` those of which it needs only some
    plans, which are finished. `through_plans` have open plans that its own plans wait for. It is `unclear` where it
    speaks of a card and it cannot be told which, and `prose` holds its words where they gave no id.
    Those could mean any of the `candidates`. `written` is the whole field.
    """

    file: str
    line: int
    needs: tuple[PhaseId, ...] = ()
    outside: Collection[PhaseId] = ()
    met: Collection[PhaseId] = ()
    through_plans: tuple[PhaseId, ...] = ()
    unclear: bool = False
    prose: str = ""
    candidates: tuple[PhaseId, ...] = ()
    written: str = ""


class Absent(NamedTuple):
    """The ids that are in no column. `merged` leads from a parked one to the id that took its work over."""

    parked: Collection[PhaseId]
    merged: Mapping[PhaseId, PhaseId]
    is_earlier_work: Callable[[PhaseId], bool]


def earlier_work_ends(first_open: Order, *, has_shipped: bool) -> Order:
    """The number below which everything is finished work that the plan no longer lists.

    A plan that begins at 2 has more likely lost its first card by mistake.
    """
    return first_open if has_shipped or first_open >= order("3") else ()


def connected(
    cards: Sequence[Phase], stated: Mapping[PhaseId, StatedNeeds], absent: Absent, dialect: Dialect, memo: Memo
) -> tuple[tuple[Phase, ...], list[Problem]]:
    """The cards with what they depend on and wait for, and the faults in that. `blocked` comes in as their own word."""
    rules = _Rules(cards, absent, dialect)
    built: list[Phase] = []
    problems: list[Problem] = []
    for card in cards:
        if said := stated.get(card.id):
            card = rules.with_needs(card, said)
            problems += [] if card.shipped else rules.problems(card, said)
        built.append(card)
    return tuple(built), [*problems, *_cycles(built, stated, memo)]


class _Rules:
    def __init__(self, cards: Sequence[Phase], absent: Absent, dialect: Dialect) -> None:
        self._absent, self._dialect = absent, dialect
        self._position = {card.id: index for index, card in enumerate(cards)}
        self._unfinished = {card.id for card in cards if card.column != "done"}

    def with_needs(self, card: Phase, said: StatedNeeds) -> Phase:
        depends_on = tuple(dict.fromkeys(self._followed(card, said.needs)))
        card = replace(card, depends_on=depends_on, written_needs=said.written or card.written_needs)
        if card.column == "done":
            return card
        wanted = [name for name in depends_on if name not in said.met]
        waits = [name for name in dict.fromkeys([*wanted, *said.through_plans]) if self._holds_up(name, card)]
        may_wait = tuple(name for name in said.candidates if self._holds_up(name, card))
        is_blocked = card.blocked or bool(waits or may_wait)
        card = replace(card, says_blocked=card.blocked, blocked=is_blocked)
        return replace(card, waiting_on=tuple(waits), may_wait_on=may_wait)

    def problems(self, card: Phase, said: StatedNeeds) -> Iterator[Problem]:
        noun = card.traits.nouns.phase
        subject = f"{noun.capitalize()} {card.id}"
        for name in card.depends_on:
            if name in self._position:
                continue
            if name in self._absent.parked:
                if card.column != "done":
                    message = f"{subject} depends on {noun} {name}, which is parked"
                    yield _problem(card, said, message, f"Drop the dependency, or schedule that {noun}.")
            elif name not in said.outside and not self._absent.is_earlier_work(name):
                message = f"{subject} depends on {noun} {name}, which is not in the roadmap"
                yield _problem(card, said, message, f"Correct the number, or add the {noun}.", "error")
        how = "Name each by its id or title." if card.traits.has_word_ids else "Name them, as in `Phase 2, Phase 3`."
        if said.candidates and card.column != "done":
            message = f"{subject} depends on a name that fits several: {first_few(said.candidates, 20)}"
            yield _problem(card, said, message, "Give the whole title of the one that is meant.")
        elif said.unclear:
            message = f"It is not clear which {noun}s {noun} {card.id} depends on, so an edge may be missing"
            yield _problem(card, said, message, how)
        elif said.prose and self._dialect.needs_name_cards and card.column != "done":
            message = f"{subject} depends on “{' '.join(said.prose[:60].split())}”, which is not a {noun} on the board"
            yield _problem(card, said, message, how)

    def _followed(self, card: Phase, needs: Sequence[PhaseId]) -> Iterator[PhaseId]:
        """What needed a merged card needs the one that took it over, unless that is the card itself."""
        for name in needs:
            successor = self._successor(name)
            if successor == name or successor != card.id:
                yield successor

    def _successor(self, name: PhaseId) -> PhaseId:
        seen = set()
        while name in self._absent.merged and name not in seen:
            seen.add(name)
            name = self._absent.merged[name]
        return name

    def _holds_up(self, name: PhaseId, card: Phase) -> bool:
        """Once a card has a finished plan, its owner has gone ahead, and what comes before it no longer holds it up."""
        if name == card.id or name not in self._unfinished:
            return False
        has_gone_ahead = card.plans_done > 0 and self._comes_before(name, card.id)
        return not has_gone_ahead

    def _comes_before(self, one: PhaseId, other: PhaseId) -> bool:
        """By number where both are of one series, since a file may list the newest first, and else by position."""
        first, second = (_NUMBERED.fullmatch(plain_id(name)) for name in (one, other))
        if first and second and first["series"] == second["series"]:
            return order(first[0]) <= order(second[0])
        return self._position[one] < self._position[other]


def _cycles(cards: Sequence[Phase], stated: Mapping[PhaseId, StatedNeeds], memo: Memo) -> Iterator[Problem]:
    """An error for each group of unshipped cards that need one another."""
    by_id = {card.id: card for card in cards if not card.shipped}
    for group in graph.cycles(graph.phase_needs(by_id.values()), memo):
        first = by_id[group[0]]
        noun = first.traits.nouns.phase
        if len(group) == 1:
            message = f"Dependency cycle: {noun} {first.id} depends on itself"
        else:
            message = f"Dependency cycle: {noun}s {first_few(group, 20)} depend on one another"
        yield _problem(first, stated[first.id], message, "Remove one dependency.", "error")


def _problem(card: Phase, said: StatedNeeds, message: str, fix: str, severity: Severity = "warning") -> Problem:
    return Problem(file=said.file, line=said.line, message=message, fix=fix, severity=severity, phase=card.id)
