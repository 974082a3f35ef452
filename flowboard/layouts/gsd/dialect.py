"""What the words mean in a roadmap that GSD's own tools read too."""

from flowboard.words.dialect import Dialect
from flowboard.words.fields import field_status
from flowboard.words.status_words import Wording
from flowboard.words.statuses import Phrase

DIALECT = Dialect(
    struck="parked",  # GSD skips a phase whose heading is struck out.
    backlog="parked",  # It lies outside the milestone.
    not_planned="todo",  # Its plans are not yet written.
    needs_name_cards=False,
    # It counts only the rows that say Complete.
    template=Wording("Not started", "In progress", "Complete", todo_icon="📋"),
)

# What a parked phase's status goes on with, to keep the one that it had: `Deferred (was: Planned)`.
FORMER_STATUS = " (was: "


def status_in(text: str) -> Phrase:
    """The status that a cell, a Status line or another mark is."""
    return field_status(text, DIALECT)
