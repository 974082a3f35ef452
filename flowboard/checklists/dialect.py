"""What the words mean in a list that no tool has written."""

from flowboard.words.dialect import Dialect

DIALECT = Dialect(struck="done", backlog="todo", not_planned="parked", needs_name_cards=True)
