"""Changes to a GSD roadmap. No other document is written, and nothing is renumbered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from flowboard.edit.changes import ChangeSet, edited
from flowboard.edit.editor import Editor, NewCard, Occasion, Ways
from flowboard.edit.outcomes import Card, Outcome
from flowboard.errors import MoveRefused
from flowboard.files.listing import Files
from flowboard.layouts.gsd.board.reader import GsdReading
from flowboard.layouts.gsd.commands import USUAL_PREFIX
from flowboard.layouts.gsd.edits import adding, needing, parking, removing, renaming, unparking
from flowboard.layouts.gsd.edits.cautions import cautions
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.moves import PhaseMove
from flowboard.layouts.gsd.objections import objection
from flowboard.layouts.gsd.own_view import gsd_disagreement
from flowboard.model import Column, ParkedPhase, Phase, Place, no_such_column


class GsdEditor(Editor):
    def __init__(self, reading: GsdReading, files: Files, occasion: Occasion) -> None:
        super().__init__(reading.board)
        self._reading, self._files, self._occasion = reading, files, occasion

    @cached_property
    def _plan(self) -> OpenPlan:
        return OpenPlan(self._reading, self._files, self._occasion.prefix or USUAL_PREFIX)

    def instead_of(self, operation: str) -> MoveRefused:
        command = self._plan.command
        if operation == "order":
            return MoveRefused(
                "GSD takes phases in the order of their numbers, and the board renumbers nothing.",
                f"Make one wait with `stickies card needs`, or use {command('phase', '--insert')} and "
                f"{command('phase', '--remove')}.",
            )
        return MoveRefused(
            "GSD's plans are files that it writes itself, so they are not changed from the board.",
            f"Run {command('plan-phase', 'N')} for phase N. To drop a plan, set `status: superseded` in its file.",
        )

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
            return list(cautions(self._plan, operation, outcome))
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

    def find_group(self, typed: str) -> tuple[str, Place | None]:
        if typed.strip().casefold() != "backlog":
            raise no_such_column(typed, ["backlog"])
        return "Backlog", "parked"

    def add(self, new: NewCard) -> Ways:
        return adding.add(self._plan, new)

    def rename(self, card: Card, title: str) -> Ways:
        return renaming.rename(self._plan, card, title)

    def set_needs(self, card: Phase, added: Sequence[Phase], dropped: Sequence[str]) -> Ways:
        return needing.set_needs(self._plan, card, added, dropped)

    def park(self, card: Phase, reason: str, *, cancelled: bool) -> Ways:
        return parking.park(self._plan, card, reason, cancelled=cancelled)

    def unpark(self, card: ParkedPhase) -> Ways:
        return unparking.unpark(self._plan, card)

    def remove(self, card: Card) -> Ways:
        return removing.remove(self._plan, card)
