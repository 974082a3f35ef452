"""What the words mean in a list that no tool has written."""

from flowboard.words.dialect import Dialect

DIALECT = Dialect(
    struck="done",  # People cross off what is finished.
    backlog="todo",  # It is a kanban's first column.
    not_planned="parked",  # On GitHub that means that it will not be done.
    needs_name_cards=True,
)
