"""Adding a card, and changing what it is called, what it needs, where it stands and whether it is planned at all."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from flowboard import graph
from flowboard.edit.editor import Editor, NewCard, Ways
from flowboard.edit.operations import Move, Operation, called, check_offered, keeps
from flowboard.edit.outcomes import Card, Outcome, cards_of, needs_of, place_of
from flowboard.edit.texts import description_from, one_line, reads_as, title_from
from flowboard.errors import MoveRefused, StickiesError
from flowboard.ids import typed_phase_id
from flowboard.model import COLUMN_NAMES, Board, ParkedPhase, Phase, Place, column_named
from flowboard.patterns import verbose
from flowboard.text import first_few

_MOST_NAMED = 20
_TAG = verbose(r"\[\^\w+\] | (?<!\w) [@\#^] \{? \w[\w-]* \}? | \( [^()]* \d [^()]* \)  # [^1], @ann, #12, (Q2 2026)")
_OTHER_WORDS = "If its words hold a status, a number or a dependency, others may do."


@dataclass(frozen=True)
class Add(Operation):
    """Write a new card. `to` is a column or a group as typed, and gives the `place` and the `group`."""

    name: ClassVar[str] = "add"
    title: str
    description: str = ""
    after: str | None = None
    needs: tuple[str, ...] = ()
    to: str | None = None
    place: Place = "todo"
    group: str | None = None

    def resolved(self, editor: Editor) -> Self:
        check_offered(self, editor)
        board = editor.board
        column = column_named(self.to or "todo")
        group, place = (None, column) if column else editor.find_group(self.to or "")
        if place == "parked" and self.needs:
            raise MoveRefused(f"What lies in “{group}” is parked, and needs nothing.", "Leave out what it needs.")
        return replace(
            self,
            title=title_from(self.title),
            description=description_from(self.description),
            after=None if self.after is None else board.phase(self.after).id,
            needs=tuple(board.phase(other).id for other in self.needs),
            place=place or "todo",
            group=group,
        )

    def ways(self, editor: Editor) -> Ways:
        after = editor.board.phase(self.after) if self.after else None
        return editor.add(NewCard(self.title, self.description, after, self.place, self.group))

    def is_met(self, outcome: Outcome) -> bool:
        now = outcome.now
        if not (now and self._is_its_title(now)) or _errors(outcome.after) > _errors(outcome.before):
            return False
        if isinstance(now, ParkedPhase) or self.place == "parked":
            return place_of(now) == self.place
        is_placed = now.column in ("todo", self.place) and self.group in (None, now.group)
        return is_placed and not (now.shipped or now.plans or now.depends_on or now.blocked)

    def _is_its_title(self, card: Card) -> bool:
        """A title may bring its own number, as "Phase 7: Glaze" does."""
        title = card.title
        name = self.title.partition(title[:20] or self.title)[0]
        brings_its_number = (
            card.label != title and card.id.lstrip("vM") in name and reads_as(title, self.title[len(name) :])
        )
        return brings_its_number or reads_as(title, self.title)

    def following(self, outcome: Outcome) -> list[Operation]:
        assert outcome.now
        card, steps = outcome.now.id, list[Operation]()
        if self.needs:
            steps.append(Needs(card, tuple(outcome.ids[other] or other for other in self.needs)))
        if self.place != "parked" and place_of(outcome.now) != self.place:
            steps.append(Move(card, self.place))
        return steps

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        assert outcome.now
        column = COLUMN_NAMES[outcome.now.column] if isinstance(outcome.now, Phase) else ""
        return f"{_with_id(outcome.now)}: added to {self.group or column}"

    def warnings(self, outcome: Outcome) -> list[str]:
        return [*_namesakes(outcome), *_newly_waiting(outcome)]

    def doing(self, board: Board) -> str:
        return f"Adding “{self.title}”"

    def failure(self, board: Board) -> str:
        noun = board.traits.nouns.phase
        return f"“{self.title}” would not read back as a {noun} of that title, in that place. {_OTHER_WORDS}"


@dataclass(frozen=True)
class _OfACard(Operation):
    """An operation on one card, which may be parked."""

    card: str

    def resolved(self, editor: Editor) -> Self:
        check_offered(self, editor)
        return replace(self, card=self.subject(editor.board).id)

    def subject(self, board: Board) -> Card:
        return board.card(self.card)


@dataclass(frozen=True)
class Rename(_OfACard):
    """Give a card another title."""

    name: ClassVar[str] = "rename"
    title: str

    def resolved(self, editor: Editor) -> Self:
        return replace(super().resolved(editor), title=title_from(self.title))

    def ways(self, editor: Editor) -> Ways:
        card = self.subject(editor.board)
        return [] if card.title == self.title else editor.rename(card, self.title)

    def is_met(self, outcome: Outcome) -> bool:
        return bool(outcome.now and reads_as(outcome.now.title, self.title)) and keeps(
            outcome, "place", "tasks", "needs"
        )

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        assert outcome.was and outcome.now
        return f"{outcome.was.label}: " + (f"renamed to {_with_id(outcome.now)}" if is_change else "already so called")

    def warnings(self, outcome: Outcome) -> list[str]:
        assert outcome.was
        lost = [tag for tag in _TAG.findall(outcome.was.title) if tag not in self.title]
        went = [f"These were part of the old title, and went with it: {', '.join(lost)}"] if lost else []
        return [*_namesakes(outcome), *went]

    def doing(self, board: Board) -> str:
        return f"Renaming {called(board, self.subject(board))}"

    def failure(self, board: Board) -> str:
        return (
            f"“{self.title}” would not read back as the title of {called(board, self.subject(board))}. {_OTHER_WORDS}"
        )


@dataclass(frozen=True)
class Needs(_OfACard):
    """Make a card depend on others or, with `remove`, no longer."""

    name: ClassVar[str] = "needs"
    needs: tuple[str, ...]
    remove: bool = False

    def resolved(self, editor: Editor) -> Self:
        check_offered(self, editor)
        board = editor.board
        card = board.phase(self.card)
        if not self.needs:
            raise StickiesError(f"Nothing is named that {card.label} needs.", "Give at least one id.")
        others = tuple(dict.fromkeys(self._other(board, card, typed) for typed in self.needs))
        if not self.remove:
            _refuse_a_cycle(board, card, [other for other in others if other not in card.depends_on])
        return replace(self, card=card.id, needs=others)

    def _other(self, board: Board, card: Phase, typed: str) -> str:
        """A need can be dropped even where its card is parked or gone."""
        if not self.remove:
            return board.phase(typed).id
        stated = (name for name in card.depends_on if name in (typed, typed_phase_id(typed)))
        return next(stated, None) or board.card(typed).id

    def ways(self, editor: Editor) -> Ways:
        card = editor.board.phase(self.card)
        changing = [other for other in self.needs if (other in card.depends_on) == self.remove]
        if not changing:
            return []
        if self.remove:
            return editor.set_needs(card, [], changing)
        return editor.set_needs(card, [editor.board.phase(other) for other in changing], [])

    def is_met(self, outcome: Outcome) -> bool:
        if not (outcome.was and outcome.now and keeps(outcome, "title", "place", "tasks")):
            return False
        before = set(needs_of(outcome.was))
        wanted = before - set(self.needs) if self.remove else before | set(self.needs)
        return set(needs_of(outcome.now)) == {outcome.ids.get(name, name) for name in wanted}

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        verbs = ("does not need", "no longer needs") if self.remove else ("already needs", "now needs")
        return f"{self.subject(outcome.before).label}: {verbs[is_change]} {_labels(outcome.before, self.needs)}"

    def doing(self, board: Board) -> str:
        return f"Changing what {called(board, self.subject(board))} needs"


@dataclass(frozen=True)
class Park(_OfACard):
    """Set a card aside, as deferred or `cancelled`."""

    name: ClassVar[str] = "park"
    cancelled: bool = False
    reason: str = ""

    def resolved(self, editor: Editor) -> Self:
        return replace(super().resolved(editor), reason=one_line(self.reason, "reason"))

    def ways(self, editor: Editor) -> Ways:
        card = self.subject(editor.board)
        if isinstance(card, ParkedPhase):
            return []
        if card.column == "done":
            raise MoveRefused(f"{card.label} is Done, so there is nothing to set aside.", "Move it back first.")
        return editor.park(card, self.reason, cancelled=self.cancelled)

    def is_met(self, outcome: Outcome) -> bool:
        return isinstance(outcome.now, ParkedPhase) and keeps(outcome, "title")

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        assert outcome.was and isinstance(outcome.now, ParkedPhase)
        return f"{outcome.was.label}: {'parked' if is_change else 'already parked'} ({outcome.now.reason})"

    def warnings(self, outcome: Outcome) -> list[str]:
        if isinstance(outcome.was, ParkedPhase) and (self.reason or self.cancelled):
            return [f"To say something else of it, first run `stickies card unpark {self.card}`."]
        freed = [card.id for card in outcome.before.phases if self.card in card.waiting_on]
        return [f"No longer waiting for it: {_labels(outcome.before, freed)}."] if freed else []

    def doing(self, board: Board) -> str:
        return f"Parking {called(board, self.subject(board))}"


@dataclass(frozen=True)
class Unpark(_OfACard):
    """Bring a parked card back to the columns."""

    name: ClassVar[str] = "unpark"

    def ways(self, editor: Editor) -> Ways:
        card = self.subject(editor.board)
        return editor.unpark(card) if isinstance(card, ParkedPhase) else []

    def is_met(self, outcome: Outcome) -> bool:
        now = outcome.now
        if not isinstance(now, Phase) or not keeps(outcome, "title"):
            return False
        # What parked it must not pass for finished work.
        has_finished_its_tasks = 0 < now.plans_total == now.plans_done
        return isinstance(outcome.was, Phase) or now.column != "done" or has_finished_its_tasks

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        assert isinstance(outcome.now, Phase)
        return (
            f"{outcome.now.label}: {'back' if is_change else 'not parked, but'} in {COLUMN_NAMES[outcome.now.column]}"
        )

    def warnings(self, outcome: Outcome) -> list[str]:
        """Its own needs are not known while it is parked, so a cycle shows only now."""
        known = {problem.message for problem in outcome.before.problems}
        errors = (problem for problem in outcome.after.problems if problem.severity == "error")
        return [f"{problem.message}. {problem.fix}" for problem in errors if problem.message not in known]

    def doing(self, board: Board) -> str:
        return f"Bringing back {called(board, self.subject(board))}"


@dataclass(frozen=True)
class Order(_OfACard):
    """Put a card directly `before` or `after` another, in that one's group. Its column stays."""

    name: ClassVar[str] = "order"
    before: str | None = None
    after: str | None = None

    def resolved(self, editor: Editor) -> Self:
        check_offered(self, editor)
        if (self.before is None) == (self.after is None):
            raise StickiesError("It is not clear where the card should go.", "Name one card, as before or as after.")
        card, other = editor.board.phase(self.card), editor.board.phase(self._other)
        if card is other:
            raise StickiesError(f"{card.label} cannot stand beside itself.", "Name another card.")
        before, after = (other.id, None) if self.after is None else (None, other.id)
        return replace(self, card=card.id, before=before, after=after)

    def ways(self, editor: Editor) -> Ways:
        card, other = editor.board.phase(self.card), editor.board.phase(self._other)
        if self._holds(editor.board, card.id, other.id):
            return []
        return editor.order(card, other, before=self.after is None)

    def is_met(self, outcome: Outcome) -> bool:
        if not (outcome.now and keeps(outcome, "title", "place", "tasks", "needs")):
            return False
        return self._holds(outcome.after, outcome.now.id, outcome.ids[self._other])

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        side = f"{'now' if is_change else 'already'} {'before' if self.after is None else 'after'}"
        return f"{self.subject(outcome.before).label}: {side} {outcome.before.phase(self._other).label}"

    def doing(self, board: Board) -> str:
        return f"Putting {called(board, self.subject(board))} beside {board.phase(self._other).label}"

    def failure(self, board: Board) -> str:
        card, other = board.phase(self.card), board.phase(self._other)
        if card.column == other.column:
            return super().failure(board)
        column = COLUMN_NAMES[other.column]
        return f"{other.label} lies in {column}, and {card.label} would too. For that, move it to {column} first."

    @property
    def _other(self) -> str:
        return self.before or self.after or ""

    def _holds(self, board: Board, card: str, other: str | None) -> bool:
        at = {phase.id: position for position, phase in enumerate(board.phases)}
        if other not in at or board.phases[at[card]].group != board.phases[at[other]].group:
            return False
        return at[other] - at[card] == (1 if self.after is None else -1)


@dataclass(frozen=True)
class Remove(_OfACard):
    """Take a card out of the plan, with its tasks."""

    name: ClassVar[str] = "remove"

    def ways(self, editor: Editor) -> Ways:
        board, card = editor.board, self.subject(editor.board)
        needing = [it.id for it in board.phases if it is not card and card.id in (*it.depends_on, *it.waiting_on)]
        if needing:
            raise MoveRefused(
                f"{card.label} is needed by {_labels(board, needing)}.",
                f"Drop that first, as in `stickies card needs {needing[0]} {card.id} --remove`, or park it.",
            )
        return editor.remove(card)

    def is_met(self, outcome: Outcome) -> bool:
        return outcome.now is None

    def summary(self, outcome: Outcome, *, is_change: bool) -> str:
        return f"{self.subject(outcome.before).label}: removed"

    def doing(self, board: Board) -> str:
        return f"Removing {called(board, self.subject(board))}"


def _refuse_a_cycle(board: Board, card: Phase, others: list[str]) -> None:
    needs = graph.phase_needs(board.phases)
    for other in others:
        if chain := graph.chain(needs, other, card.id):
            labels = {phase.id: phase.label for phase in board.phases}
            shown = " → ".join(labels[name] for name in (card.id, *chain))
            raise MoveRefused(f"That would make a cycle, in which each needs the next: {shown}.", "Leave one link out.")


def _errors(board: Board) -> int:
    return sum(problem.severity == "error" for problem in board.problems)


def _with_id(card: Card) -> str:
    """Its label, with the id that is to be typed where that is not part of it."""
    return card.label if card.label != card.title else f"{card.title} ({card.id})"


def _labels(board: Board, ids: Iterable[str]) -> str:
    labels = {card.id: card.label for card in cards_of(board)}
    return first_few([labels.get(name, name) for name in ids], _MOST_NAMED)


def _namesakes(outcome: Outcome) -> list[str]:
    now = outcome.now
    assert now
    cards: tuple[Card, ...] = (*outcome.after.current, *outcome.after.parked)
    twins = [card.id for card in cards if card is not now and card.title.casefold() == now.title.casefold()]
    return [f"Another has the same title: {first_few(twins, _MOST_NAMED)}."] if twins else []


def _newly_waiting(outcome: Outcome) -> list[str]:
    assert outcome.now
    waiting = [card.id for card in outcome.after.phases if outcome.now.id in card.depends_on]
    if not waiting:
        return []
    return [f"A range or “all previous” takes it in, so it is needed by {_labels(outcome.after, waiting)}."]
