"""Carrying out many ticks with few readings: together where that reads back, and otherwise in halves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from flowboard.edit.changes import FileChange, files_after, overlaid
from flowboard.edit.editor import Editor
from flowboard.edit.operations import Tick, are_set
from flowboard.edit.outcomes import Card, Outcome, about_each, cards_of, read_back_in_place
from flowboard.edit.steps import Step, carried_out, chained, editor_after
from flowboard.edit.target import Target
from flowboard.edit.ticks import Ticks, by_card, first_way, is_due, naming
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.listing import Files
from flowboard.model import Board, Phase


def ticked_together(target: Target, files: Files, editor: Editor, ticks: Ticks) -> Step:
    """All the ticks as one step, which is about their card if they have only one."""
    board = editor.board
    step = Step((), Outcome(board, board, None, None, {card.id: card.id for card in cards_of(board)}), editor)
    for batch in _rounds(board, ticks.due):
        step = _with_ticks(target, files, step, batch)
    # A box above several tasks follows the last of them, and of those that were set together none was the last.
    step = _with_ticks(target, files, step, [tick for tick in ticks.due if _has_more_to_set(tick, step)])
    own, *others = about_each(step.outcome, {task.partition("/")[0] for task in ticks.tasks}).values()
    return step._replace(outcome=step.outcome._replace(was=None, now=None) if others else own)


def _rounds(board: Board, ticks: Sequence[Tick]) -> list[list[Tick]]:
    """Each card's last tick comes after the others, since it may finish the card, whose own mark then follows."""
    counted = {plan.id for card in board.phases for plan in card.plans}
    lasts = {own[-1] for own in by_card(tick for tick in ticks if tick.task in counted).values()}
    return [[tick for tick in ticks if tick not in lasts], [tick for tick in ticks if tick in lasts]]


def _with_ticks(target: Target, files: Files, so_far: Step, batch: list[Tick]) -> Step:
    if not batch:
        return so_far
    if more := _attempt(target, files_after(files, so_far.changes), so_far, batch):
        return chained(so_far, more)
    half = len(batch) // 2
    return _with_ticks(target, files, _with_ticks(target, files, so_far, batch[:half]), batch[half:])


def _has_more_to_set(tick: Tick, so_far: Step) -> bool:
    with suppress(StickiesError):  # Its own tick may have changed its words, and so what it is called.
        return is_due(_followed(tick, so_far), so_far.editor)
    return False


def _attempt(target: Target, files: Files, so_far: Step, batch: list[Tick]) -> Step | None:
    """None where these ticks cannot be made at once. One alone is made in any of its ways, or is refused."""
    editor, ticks = so_far.editor, [_followed(tick, so_far) for tick in batch]
    if not ticks[1:]:
        with naming(batch[0].task):
            return carried_out(target, files, editor, ticks[0])
    changes = overlaid(_first_ways(ticks, editor))
    if not changes or not (after := editor_after(target, files, editor, changes)):
        return None
    cards = by_card(ticks)
    if not (outcome := read_back_in_place(editor.board, after.board, cards)):
        return None
    for card, own in about_each(outcome, cards).items():
        if not are_set(own, {tick.task for tick in cards[card]}, ticks[0].done):
            return None
    return Step(changes, outcome, after)


def _first_ways(ticks: list[Tick], editor: Editor) -> Iterator[FileChange]:
    for tick in ticks:
        with naming(tick.task):
            changes = first_way(tick, editor)
        yield from changes


def _followed(tick: Tick, so_far: Step) -> Tick:
    """The same task's tick after earlier ones, which may have changed the ids that are made of titles."""
    card, slash, name = tick.task.partition("/")
    outcome = about_each(so_far.outcome, [card])[card]
    was, alike = _called(outcome.was, tick.title), _called(outcome.now, tick.title)
    task = alike[0] if was == [tick.task] and len(alike) == 1 else f"{outcome.ids[card]}{slash}{name}"
    with naming(tick.task):
        now = replace(tick, task=task).resolved(so_far.editor)
        if name and now.title != tick.title:
            raise MoveRefused("The other ticks would give its id to another task.", "Tick it first, by itself.")
    return now


def _called(card: Card | None, title: str) -> list[str]:
    return [plan.id for plan in card.plans if plan.title == title] if isinstance(card, Phase) else []
