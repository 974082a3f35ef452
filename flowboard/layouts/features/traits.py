"""What a board of feature folders says of its layout, and what the words in them mean."""

from flowboard.checklists.dialect import DIALECT as OF_A_LIST
from flowboard.layouts.features.tool import Tool
from flowboard.traits import Nouns, Traits

ARCHIVED_RULE, TASKS_RULE = 15, 16

# A spec's dependencies are as often services and libraries.
DIALECT = OF_A_LIST._replace(needs_name_cards=False)


def traits_of(tool: Tool) -> Traits:
    """The traits of one tool's boards."""
    rules = (
        (ARCHIVED_RULE, "An archived change is Done"),
        (TASKS_RULE, "A feature is Done when all its tasks are, Doing when some are, and otherwise To-Do"),
    )
    operations = ("tick", "add_task", "rename_task", "remove_task")
    return Traits(name=tool.name, nouns=Nouns(tool.noun, "task"), rules=rules, operations=operations)
