"""What a board says of its layout, so that no surface has to ask which layout that is."""

from typing import NamedTuple


class Nouns(NamedTuple):
    """What a layout calls a card and a piece of its work, in the singular and in lower case."""

    phase: str
    plan: str


class Traits(NamedTuple):
    """The defaults are those of a list of cards with tasks."""

    # The layout's name. It is for JSON and for finding the layout again, and decides nothing.
    name: str
    nouns: Nouns
    # The text of each rule that gives a column, by its number.
    rules: tuple[tuple[int, str], ...]
    # The names of the operations that its editor offers.
    operations: tuple[str, ...]
    # Plans are tasks with boxes in one list, and not files of their own.
    plans_are_boxes: bool = True
    # A card is expected to get plans, so it is worth saying that it has none.
    expects_plans: bool = True
    # An id may be made of its title's words.
    has_word_ids: bool = True
    # Cards state all that they need, so one that states nothing can start.
    states_needs: bool = False
    # The work runs through numbered phases, one milestone after another.
    has_milestones: bool = False
    traces_requirements: bool = False
    # The plan is always in the same place, which need not be named.
    has_fixed_place: bool = False
    # BOARD.md is for those who do the work: it has what needs them, commands, and even its empty columns.
    publishes_agenda: bool = False

    def rule(self, number: int) -> str | None:
        """The text of a rule, if the layout has one of that number."""
        return dict(self.rules).get(number)
