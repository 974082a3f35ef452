"""Moves and repairs in a GSD roadmap. Only ROADMAP.md is written: plans are finished by their summaries."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.edit.changes import ChangeSet, edited
from flowboard.edit.editor import Editor, Occasion
from flowboard.edit.outcomes import Outcome
from flowboard.errors import MoveRefused
from flowboard.layouts.gsd.board.reader import GsdReading
from flowboard.layouts.gsd.hosts import USUAL_PREFIX
from flowboard.layouts.gsd.moves import PhaseMove
from flowboard.layouts.gsd.objections import objection
from flowboard.layouts.gsd.own_view import gsd_disagreement
from flowboard.model import Column, Phase


class GsdEditor(Editor):
    def __init__(self, reading: GsdReading, occasion: Occasion) -> None:
        super().__init__(reading.board)
        self._reading, self._occasion = reading, occasion

    def objection(self, card: Phase, column: Column) -> str | None:
        return objection(self._reading, card, column)

    def move(self, card: Phase, column: Column) -> Iterator[ChangeSet]:
        """Its own marks rewritten and, only where that is not enough, a new one too."""
        reading, source = self._reading, self._reading.source
        move = PhaseMove(reading.facts[card.id], card, column, source.lines(), reading.rewording)
        edits = list(move.edits(self._occasion.today))
        is_contested = column == "done" and card.plans_done < card.plans_total
        if column == card.column and (is_contested or not edits):
            return
        yield edited(source, edits)
        if mark := move.new_mark():
            yield edited(source, [*edits, mark])

    def warnings(self, operation: str, outcome: Outcome) -> list[str]:
        if operation != "move" or not outcome.was:
            return []
        facts, prefix = self._reading.facts[outcome.was.id], self._occasion.prefix or USUAL_PREFIX
        return list(filter(None, [gsd_disagreement(facts, outcome.after, prefix)]))

    def find_task(self, typed: str) -> tuple[str, str]:
        raise MoveRefused(
            "GSD's plans are finished by their summaries, and are not ticked by hand.",
            "Run the plan, or tick what the files already prove with `stickies check --fix`.",
        )

    def repair(self) -> list[ChangeSet]:
        edits = [edit for finding in self._reading.findings for edit in finding.edits]
        return [edited(self._reading.source, edits)]
