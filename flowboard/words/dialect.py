"""The few things that the same words mean differently from one layout to another."""

from typing import Literal, NamedTuple

from flowboard.words.status_words import Wording


class Dialect(NamedTuple):
    """How one layout reads and writes the words that layouts disagree on."""

    # What a line through a title means.
    struck: Literal["done", "parked"]
    # What the status "Backlog" means.
    backlog: Literal["todo", "parked"]
    # What the status "Not planned" means.
    not_planned: Literal["todo", "parked"]
    # Whether words under `Depends on` must name a card. Otherwise they may name something outside the plan.
    needs_name_cards: bool
    # The English words of a tool that reads the marks too. With them go its two boxes, `[x]` and `[ ]`.
    template: Wording | None = None
