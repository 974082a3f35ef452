"""Apple notes on a board's cards, where they are read-only."""

from __future__ import annotations

from collections.abc import Iterable

from flowboard.ids import PhaseId
from flowboard.model import Board
from sticky_links.apple.names import CATEGORY, ID_PREFIX
from sticky_links.apple.packages import AppleNote, shortened
from sticky_links.links import link_notes
from sticky_links.portable.note import Note
from sticky_links.portable.times import stamp

_LONGEST_QUOTE = 200


def as_note(note: AppleNote, project_path: str) -> Note:
    """An Apple note as an ordinary one. It belongs to no project, so it is lent to the one whose board is shown."""
    return Note(
        id=ID_PREFIX + note.id,
        content=note.content,
        category=CATEGORY,
        importance="P3",
        project_path=project_path,
        created_at=stamp(note.modified_at),
    )


def quotes_by_phase(board: Board, notes: Iterable[Note]) -> dict[PhaseId, list[Note]]:
    """Each note once for each phase that it names, cut down to the lines that name that phase."""
    whole = {note.id: note for note in notes}
    lines = (n.replace(content=line) for n in whole.values() for line in dict.fromkeys(n.content.split("\n")))
    quotes: dict[PhaseId, list[Note]] = {}
    for phase_id, naming in link_notes(board, lines).by_phase.items():
        texts: dict[str, list[str]] = {}
        for line in naming:
            texts.setdefault(line.id, []).append(line.content.lstrip("\t •◦⁃"))
        quotes[phase_id] = [
            whole[note_id].replace(content=shortened(" · ".join(found), _LONGEST_QUOTE))
            for note_id, found in texts.items()
        ]
    return quotes
