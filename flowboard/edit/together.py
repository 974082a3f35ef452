"""Carrying out many ticks with few readings: together where that reads back, and otherwise in halves."""

from collections.abc import Sequence
from dataclasses import replace

from flowboard.edit.changes import files_after, overlaid
from flowboard.edit.editor import Editor
from flowboard.edit.operations import Tick, are_set
from flowboard.edit.outcomes import Outcome, about_each, cards_of, read_back_in_place
from flowboard.edit.steps import Step, carried_out, chained, editor_after
from flowboard.edit.target import Target
from flowboard.edit.ticks import Ticks, by_card, first_way, naming
from flowboard.errors import MoveRefused
from flowboard.files.listing import Files
from flowboard.model import Board


def ticked_together(target: Target, files: Files, editor: Editor, ticks: Ticks) -> Step:
    """All the ticks as one step, which is about their card if they have only one."""
    board = editor.board
    step = Step((), Outcome(board, board, None, None, {card.id: card.id for card in cards_of(board)}), editor)
    waiting = _rounds(board, ticks.due)
    while waiting:
        batch = waiting.pop(0)
        if more := _attempt(target, files_after(files, step.changes), step, batch):
            step = chained(step, more)
        else:
            waiting[:0] = batch[: len(batch) // 2], batch[len(batch) // 2 :]
    own, *others = about_each(step.outcome, {task.partition("/")[0] for task in ticks.tasks}).values()
    return step._replace(outcome=step.outcome._replace(was=None, now=None) if others else own)


def _rounds(board: Board, ticks: Sequence[Tick]) -> list[list[Tick]]:
    """Each card's last tick comes after the others, since it may finish the card, whose own mark then follows."""
    counted = {plan.id for card in board.phases for plan in card.plans}
    lasts = {own[-1] for own in by_card(tick for tick in ticks if tick.task in counted).values()}
    rounds = [tick for tick in ticks if tick not in lasts], [tick for tick in ticks if tick in lasts]
    return list(filter(None, rounds))


def _attempt(target: Target, files: Files, so_far: Step, batch: list[Tick]) -> Step | None:
    """None where these ticks cannot be made at once. One alone is made in any of its ways, or is refused."""
    editor, ticks = so_far.editor, [_followed(tick, so_far) for tick in batch]
    if not ticks[1:]:
        with naming(batch[0].task):
            return carried_out(target, files, editor, ticks[0])
    changes = overlaid(change for tick in ticks for change in first_way(tick, editor))
    if not changes or not (after := editor_after(target, files, editor, changes)):
        return None
    cards = by_card(ticks)
    if not (outcome := read_back_in_place(editor.board, after.board, cards)):
        return None
    for card, own in about_each(outcome, cards).items():
        if not are_set(own, {tick.task for tick in cards[card]}, ticks[0].done):
            return None
    return Step(changes, outcome, after)


def _followed(tick: Tick, so_far: Step) -> Tick:
    """The same task's tick after earlier ones, which may have changed the ids that are made of titles."""
    card, slash, name = tick.task.partition("/")
    with naming(tick.task):
        now = replace(tick, task=f"{so_far.outcome.ids[card]}{slash}{name}").resolved(so_far.editor)
        if name and now.title != tick.title:
            raise MoveRefused("The other ticks would give its id to another task.", "Tick it first, by itself.")
    return now
