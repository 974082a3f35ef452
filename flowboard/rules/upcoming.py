"""Which of a card's plans can be worked on now, which comes first, and which are passed over."""

from collections.abc import Collection
from itertools import takewhile
from typing import Literal, NamedTuple

from flowboard.model import Phase, Plan

# A task has a `blocker` note, is `blocked` by its own mark, or is finished in a worktree and `unmerged`.
Obstacle = Literal["blocker", "blocked", "unmerged"]


class Obstacles(NamedTuple):
    """What keeps plans back from outside the files: the ids of those with a blocker, and the keys of the unmerged."""

    held: Collection[str] = ()
    unmerged: Collection[str] = ()

    def of(self, plan: Plan) -> Obstacle | None:
        """Why an open plan is not to be taken, though nothing that it needs is open."""
        if plan.key in self.unmerged:
            return "unmerged"
        if plan.id in self.held:
            return "blocker"
        return "blocked" if plan.blocked else None


NO_OBSTACLES = Obstacles()


class PassedOver(NamedTuple):
    """A plan that would have come sooner."""

    card: Phase
    plan: Plan
    obstacle: Obstacle


def work_of(card: Phase) -> tuple[Plan, ...]:
    """A card's plans. Where cards need have none, one with no open task is its own."""
    if card.traits.expects_plans or any(not plan.done for plan in card.plans):
        return card.plans
    whole = Plan(
        id=card.id,
        title=card.title,
        done=card.column == "done",
        file=card.file,
        line=card.line,
        description=card.description,
        started=card.column == "doing",
    )
    return (*card.plans, whole)


def ready_plans(card: Phase, obstacles: Obstacles = NO_OBSTACLES) -> tuple[Plan, ...]:
    """The open plans that wait for nothing. Of tasks, those in progress, and then those of the earliest group."""
    candidates = _candidates(card)
    free = [plan for plan in candidates if not obstacles.of(plan)]
    if not card.traits.plans_are_boxes:
        return tuple(free)
    # A later group builds on what is not merged yet. A blocker may last, so the work goes on past it.
    waves = (plan.wave for plan in candidates if obstacles.of(plan) in (None, "unmerged"))
    first = min((wave for wave in waves if wave is not None), default=None)
    ready = [plan for plan in free if plan.started or plan.wave in (None, first)]
    return tuple(sorted(ready, key=lambda plan: not plan.started))


def beside(card: Phase, ready: tuple[Plan, ...]) -> tuple[Plan, ...]:
    """The ready plans that the files say can be done at the same time as the first."""
    if not ready:
        return ()
    first, *others = ready
    if card.traits.states_needs:
        return tuple(plan for plan in others if first.wave is not None and plan.wave == first.wave)
    return tuple(plan for plan in others if first.batch is not None and plan.batch == first.batch)


def passed_over(card: Phase, obstacles: Obstacles) -> tuple[PassedOver, ...]:
    """The plans that would be taken before the first ready one, were it not for an obstacle."""
    first = next(iter(ready_plans(card, obstacles)), None)
    in_order = sorted(_candidates(card), key=lambda plan: (not plan.started, plan.wave or 0))
    earlier = takewhile(lambda plan: plan != first, in_order)
    return tuple(PassedOver(card, plan, obstacle) for plan in earlier if (obstacle := obstacles.of(plan)))


def is_held_up(card: Phase, obstacles: Obstacles) -> bool:
    """Whether all of its plans that could be taken are passed over."""
    return bool(_candidates(card)) and not ready_plans(card, obstacles)


def _candidates(card: Phase) -> list[Plan]:
    """The open plans that need no other. A plan file that is halted is no obstacle, but a check for a person."""
    if card.blocked or card.column == "done":
        return []
    plans = [plan for plan in work_of(card) if not (plan.done or plan.waiting_on)]
    return plans if card.traits.plans_are_boxes else [plan for plan in plans if not plan.blocked]
