"""What a plain roadmap's board says of its layout."""

from flowboard.traits import Nouns, Traits

OWN_STATUS_RULE, TASKS_RULE, SECTION_RULE, NO_STATUS_RULE = 11, 12, 13, 14

TRAITS = Traits(
    name="plain",
    nouns=Nouns("card", "task"),
    rules=(
        (OWN_STATUS_RULE, "A card's own status decides, wherever it is written"),
        (TASKS_RULE, "With no status of its own: Done when all its tasks are, and Doing when some are"),
        (SECTION_RULE, "With no status and no task begun, it is in the column of the section that it lies in"),
        (NO_STATUS_RULE, "To-Do when no status is recorded"),
    ),
    operations=(
        *("move", "add", "rename", "needs", "park", "unpark", "order", "remove"),
        *("tick", "add_task", "rename_task", "remove_task"),
    ),
    expects_plans=False,
)
