"""What stands under "Needs you", for every surface: pauses, phases that wait for a person, and pressing notes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from flowboard.agenda import Step
from flowboard.ids import PhaseId
from flowboard.items import OpenItem
from flowboard.model import Phase
from renderers.inbox import InboxLine
from renderers.text import fit, plain

if TYPE_CHECKING:
    from sticky_links.portable.note import Note

Kind = Literal["paused", "needs-you", "blocker", "due"]

_MARKS: dict[Kind, str] = {"paused": "⏸", "needs-you": "👀", "blocker": "🚩", "due": "⏰"}


class Need(NamedTuple):
    """A line under "Needs you", of a phase or of none. It has its `note` or else a `command`, and its `entries`."""

    kind: Kind
    phase: Phase | None
    why: str
    command: str | None = None
    note: Note | None = None
    entries: tuple[InboxLine, ...] = ()

    @property
    def is_global(self) -> bool:
        """Whether it is a note for every project."""
        return bool(self.note and self.note.is_global and not self.phase)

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


def needs_of(inbox: Sequence[InboxLine], steps: Sequence[Step], by_id: Mapping[PhaseId, Phase]) -> list[Need]:
    """Each need once, with a phase's own items as one. What finished phases still need comes last."""
    in_phases: dict[PhaseId, list[InboxLine]] = {}
    alone, notes = [], []
    for entry in (entry for entry in inbox if entry.is_pressing):
        item, phase = entry.item, by_id.get(entry.item.phase or "")
        if entry.note:
            notes.append(
                Need("blocker" if item.kind == "blocker" else "due", phase, item.text, None, entry.note, (entry,))
            )
        elif phase and item in phase.open_items:
            in_phases.setdefault(phase.id, []).append(entry)
        else:
            alone.append(Need("paused", phase, _paused(item, phase), entry.command, entries=(entry,)))
    unlisted = [Step(by_id[name], own[0].command or "", ()) for name, own in in_phases.items() if by_id[name].unlisted]
    phases = [_of_phase(step, in_phases.get(step.phase.id, ())) for step in (*steps, *unlisted)]
    return sorted([*alone, *phases, *notes], key=_is_finished)


def _of_phase(step: Step, entries: Sequence[InboxLine]) -> Need:
    marked = "marked done, but " if step.phase.column == "done" else ""
    return Need("needs-you", step.phase, f"{marked}{step.phase.needs_you}", step.command, entries=tuple(entries))


def by_phase(needs: Sequence[Need], blocked: Sequence[Attention]) -> list[Attention]:
    """The needs that have a phase. A blocker note counts for each card that it is linked to."""
    own = (Attention(need.phase, need.why) for need in needs if need.phase and not need.note)
    return sorted([*own, *blocked], key=lambda item: item.phase.column == "done")


def _paused(item: OpenItem, phase: Phase | None) -> str:
    said = fit(plain(item.text), 200)
    if item.kind != "paused":
        return f"{item.file.rpartition('/')[2]} says “{said}”"
    return f"{'paused' if phase else 'Paused'}: {said}"


def _is_finished(need: Need) -> bool:
    return bool(need.phase and need.phase.column == "done" and not need.note)
