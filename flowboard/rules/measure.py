"""Whether a board's work is measured in plans or in cards."""

from collections.abc import Iterable

from flowboard.traits import Traits


def is_measured_in_cards(traits: Traits, plans_per_card: Iterable[int]) -> bool:
    """Whether its plans would leave work out, because a card with none is whole as it is, and not merely unplanned."""
    return not traits.expects_plans and not all(plans_per_card)
