"""A number names one card."""

from __future__ import annotations

from flowboard.model import Phase, Problem


def number_used_twice(card: Phase, number: str, title: str, line: int) -> Problem:
    """The error for other work, with this `title` on this `line`, that has the number of a card."""
    noun = card.traits.nouns.phase
    return Problem(
        file=card.file,
        line=line,
        message=f"Duplicate id: {noun} {number} is “{title}” here and “{card.title}” on line {card.line}",
        fix="Give one of them another number.",
        severity="error",
        phase=card.id,
    )
