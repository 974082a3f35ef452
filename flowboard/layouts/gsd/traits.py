"""What a GSD board says of its layout."""

from flowboard.traits import Nouns, Traits

RULES = (
    (1, "Done when ticked in the checklist, complete in its table row or heading, or in a shipped milestone"),
    (2, "Done when its Status line says so, unless its plans are partly done"),
    (3, "Doing when a mark says in progress, its plans are partly done or have stopped, or STATE.md says executing"),
    (4, "To-Do when its Status line says planned and no plan has a summary"),
    (5, "With all plans done: Doing while it is still to be verified or checked, otherwise Done"),
    (6, "To-Do when nothing shows that work has begun"),
)
TRAITS = Traits(
    name="gsd",
    nouns=Nouns("phase", "plan"),
    rules=RULES,
    operations=("move", "repair", "add", "rename", "needs", "park", "unpark", "remove"),
    plans_are_boxes=False,
    has_word_ids=False,
    states_needs=True,
    has_milestones=True,
    traces_requirements=True,
    has_fixed_place=True,
    publishes_agenda=True,
)
SNAPSHOT_TRAITS = TRAITS._replace(operations=())
