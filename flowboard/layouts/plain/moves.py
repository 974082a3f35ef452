"""Pure: a plain roadmap, a card and a column in, the new bytes out, or a refusal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from flowboard.errors import StickiesError
from flowboard.files.encoding import Source, decode
from flowboard.layouts.plain.reader import Reading, read_bytes
from flowboard.layouts.plain.sections import carried
from flowboard.model import COLUMN_NAMES, Column, Phase
from flowboard.words.author import Author


def moved(reading: Reading, phase: Phase, column: Column) -> bytes:
    """The roadmap with the card in the column. It is read back, and nothing else on the board may have changed."""
    if column == phase.column:
        return reading.source.edited([])
    wanted = _cards(reading, {phase.id: column})
    with suppress(UnicodeEncodeError):  # The file's encoding lacks a word or icon.
        for data in _attempts(reading, phase, column):
            with suppress(StickiesError):
                if _cards(read_bytes(data, reading.name, reading.board.roadmap), {}) == wanted:
                    return data
    raise StickiesError(
        f"No mark puts {phase.label} in {COLUMN_NAMES[column]} and leaves the other cards as they are.",
        f"Edit {phase.file}:{phase.line} by hand.",
    )


def _attempts(reading: Reading, phase: Phase, column: Column) -> Iterator[bytes]:
    """The ways to say it, from the most natural to the most explicit."""
    author, entry, source = Author(reading), reading.entries[phase.id], reading.source
    tidied, reworded = (list(author.reworded(entry, column, tidy=tidy)) for tidy in (True, False))
    new_marks = list(author.new_marks(entry, column))
    if reading.layout.sections:
        for edits in (tidied, reworded):
            edited = decode(source.edited(edits))
            lines = [line.rstrip("\r\n") for line in edited.lines()]
            if lines_after := carried(reading, lines, entry.card.node, column, getattr(author.language, column)):
                yield _saved(edited, lines_after)
    yield source.edited(tidied)
    yield source.edited(reworded)
    for edit in new_marks:
        with suppress(UnicodeEncodeError):
            yield source.edited([*reworded, edit])


def _saved(source: Source, lines: list[str]) -> bytes:
    """Lines saved as the file was. Each keeps the ending that it had, which matters where a file mixes them."""
    endings: dict[str, list[str]] = {}
    old = [(text := line.rstrip("\r\n"), line[len(text) :]) for line in source.lines()]
    for text, ending in reversed(old):
        endings.setdefault(text, []).append(ending)
    usual = old[0][1] or "\n"
    whole = "".join(line + ((endings.get(line) or [""]).pop() or usual) for line in lines)
    return source.encode(whole if old[-1][1] else whole.rstrip("\r\n"))


def _cards(reading: Reading, changes: dict[str, Column]) -> Counter[tuple[object, ...]]:
    """What a move must keep. Cards with one title are told apart only by their order, so ids are left out."""
    columns = {phase.id: phase.column for phase in reading.board.phases} | changes
    return Counter(
        (
            entry.card.unit and entry.card.unit.id,
            entry.title,
            columns.get(card),
            tuple((task.title, task.state) for task in entry.tasks if task.box),
        )
        for card, entry in reading.entries.items()
    )
