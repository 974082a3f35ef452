"""Moves and ticks in the layouts whose plans are tasks, prepared for `writeback`, which loads this only for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flowboard.checklists import ticks as plain_ticks
from flowboard.errors import StickiesError
from flowboard.files.listing import Files, MemoryFiles, path_of
from flowboard.layouts.features import editor as feature_ticks
from flowboard.layouts.features import reader as feature_reader
from flowboard.layouts.features.layout import FeatureFolders
from flowboard.layouts.gsd.board.reader import file_bytes
from flowboard.layouts.gsd.moves import MoveRefused, Rewritten, move_summary
from flowboard.layouts.plain import moves as plain_moves
from flowboard.layouts.plain import reader as plain_reader
from flowboard.model import COLUMN_NAMES, Board, Column, Phase

if TYPE_CHECKING:
    from flowboard.layouts.registry import Layout


def objection(phase: Phase, column: Column) -> str | None:
    """Why a card may not go to a column: a feature's follows its tasks."""
    if phase.layout == plain_reader.NAME or column == phase.column:
        return None
    claim = f"The column of {phase.label} follows its tasks, so it cannot be moved."
    if phase.verdict.rule == feature_reader.ARCHIVED_RULE:
        return f"{phase.label} is archived, and so Done. Take its folder out of the archive to reopen it."
    is_undoing = column == "todo" or phase.column == "done"
    if task := next((plan for plan in phase.plans if plan.done == is_undoing), None):
        return f"{claim} Set their boxes, as in `stickies tick {task.id}{' --off' if is_undoing else ''}`."
    return f"{claim} Begin them in {phase.file.rpartition('/')[0]}/tasks.md."


def move(layout: Layout, files: Files, typed: str, column: Column) -> Rewritten:
    """A plain roadmap with a card in a column."""
    if isinstance(layout, FeatureFolders):
        board = layout.read(files)
        phase = board.phase(typed)
        if why := objection(phase, column):
            raise MoveRefused(why)
        return Rewritten(board, phase.file, b"", b"", move_summary(phase, column))
    reading = plain_reader.read(files)
    phase = reading.board.phase(typed)
    try:
        after = plain_moves.moved(reading, phase, column)
    except StickiesError as error:
        raise MoveRefused(error.cause, error.fix) from error
    left = phase.plans_total - phase.plans_done if column == "done" != phase.column else 0
    warnings = (f"{left} of its tasks {'is' if left == 1 else 'are'} still open.",) if left else ()
    return Rewritten(reading.board, phase.file, reading.source.edited([]), after, move_summary(phase, column), warnings)


def tick(layout: Layout, files: Files, typed: str, done: bool) -> Rewritten:
    """The file that holds a task, with that task's box set."""
    if isinstance(layout, FeatureFolders):
        features = feature_reader.read(files, layout.NAME, layout.signs)
        after, card, task = feature_ticks.ticked(features, files, typed, done)
        board, name = features.board, features.folders[card].files[layout.MAIN_FILES[0]]
    else:
        reading = plain_reader.read(files)
        after, card, task = plain_ticks.ticked(reading, typed, done)
        board, name = reading.board, reading.name
    before = file_bytes(files, name)
    what = f"{card}/{task.name} {task.title}" if task.name else task.title
    summary = f"{what}: {'already ' if before == after else ''}{'ticked' if done else 'open'}"
    was, now = (_find(found, card) for found in (board, layout.read(MemoryFiles({name: after}, files))))
    if was and now and was.column != now.column:
        summary += f", and {move_summary(was, now.column) if task.name else f'now in {COLUMN_NAMES[now.column]}'}"
    return Rewritten(board, path_of(files, name), before, after, summary)


def _find(board: Board, card: str) -> Phase | None:
    return next((phase for phase in board.phases if phase.id == card), None)
