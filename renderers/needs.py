"""What stands under "Needs you", for every surface: pauses, phases that wait for a person, and blocker notes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from flowboard.agenda import Step
from flowboard.ids import PhaseId
from flowboard.model import OpenItem, Phase
from renderers.text import fit, plain

if TYPE_CHECKING:
    from sticky_links.portable.note import Note

Kind = Literal["paused", "needs-you", "blocker"]

_MARKS: dict[Kind, str] = {"paused": "⏸", "needs-you": "👀", "blocker": "🚩"}


class Need(NamedTuple):
    """A line under "Needs you", of a phase or of none. A blocker has its `note`, and the others a `command`."""

    kind: Kind
    phase: Phase | None
    why: str
    command: str | None = None
    note: Note | None = None

    @property
    def mark(self) -> str:
        return _MARKS[self.kind]

    @property
    def checks(self) -> Phase | None:
        """The phase whose checks and gaps it stands for."""
        return self.phase if self.kind == "needs-you" else None


class Attention(NamedTuple):
    """Why one phase needs a person, with the blocker note if that is the reason."""

    phase: Phase
    why: str
    note: Note | None = None


class InboxLine(NamedTuple):
    """Something in the inbox, with the command that deals with it."""

    item: OpenItem
    command: str | None
    note: Note | None = None


def needs_of(
    inbox: Sequence[InboxLine], steps: Sequence[Step], blocked: Sequence[Attention], by_id: Mapping[PhaseId, Phase]
) -> list[Need]:
    """Each need once. `blocked` are the cards' blocker notes. What finished phases still need comes last."""
    found: list[Need] = []
    blockers: dict[str, Need] = {}
    for card in blocked:
        if card.note and card.note.id not in blockers:
            blockers[card.note.id] = Need("blocker", card.phase, card.why, note=card.note)
    for item, command, note in inbox:
        phase = by_id.get(item.phase or "")
        if item.kind == "paused":
            found.append(Need("paused", phase, _paused(item, phase), command))
        elif note:
            blockers.setdefault(note.id, Need("blocker", phase, item.text, note=note))
    for step in steps:
        marked = "marked done, but " if step.phase.column == "done" else ""
        found.append(Need("needs-you", step.phase, f"{marked}{step.phase.needs_you}", step.command))
    return sorted([*found, *blockers.values()], key=_is_finished)


def by_phase(needs: Sequence[Need], blocked: Sequence[Attention]) -> list[Attention]:
    """The needs that have a phase. A blocker note counts for each card that it is linked to."""
    own = (Attention(need.phase, need.why) for need in needs if need.phase and not need.note)
    return sorted([*own, *blocked], key=lambda item: item.phase.column == "done")


def _paused(item: OpenItem, phase: Phase | None) -> str:
    return f"{'paused' if phase else 'Paused'}: {fit(plain(item.text), 200)}"


def _is_finished(need: Need) -> bool:
    return bool(need.phase and need.phase.column == "done" and not need.note)
