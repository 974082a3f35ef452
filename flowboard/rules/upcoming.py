"""Which of a card's plans can be worked on now, which comes first, and which are passed over."""

from collections.abc import Collection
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


def ready_plans(card: Phase, obstacles: Obstacles = NO_OBSTACLES) -> tuple[Plan, ...]:
    """The open plans that wait for nothing. Of tasks, those in progress, and then those of the earliest group."""
    if card.blocked or card.column == "done":
        return ()
    free = [plan for plan in card.plans if not (plan.done or plan.waiting_on or obstacles.of(plan))]
    if not card.traits.plans_are_boxes:
        return tuple(free)
    # A later group builds on what is not merged yet. A blocker may last, so the work goes on past it.
    due = free + [plan for plan in card.plans if not plan.done and obstacles.of(plan) == "unmerged"]
    wave = min((plan.wave for plan in due if plan.wave is not None), default=None)
    ready = [plan for plan in free if plan.started or plan.wave in (None, wave)]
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
    if card.blocked or card.column == "done":
        return ()
    ready = ready_plans(card, obstacles)
    found = []
    for plan in sorted(card.plans, key=lambda plan: (not plan.started, plan.wave or 0)):
        if ready and plan is ready[0]:
            break
        if not (plan.done or plan.waiting_on) and (obstacle := obstacles.of(plan)):
            found.append(PassedOver(card, plan, obstacle))
    return tuple(found)
