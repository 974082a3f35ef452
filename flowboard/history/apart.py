"""What another branch of the work has finished, and this one has not."""

from collections.abc import Iterator
from dataclasses import replace

from flowboard.identity.boards import pairs, task_pairs
from flowboard.model import Board, Phase, Plan
from flowboard.rules.upcoming import work_of


def finished_apart(here: Board, there: Board, base: Board | None) -> list[str]:
    """The keys of the tasks that are open `here` and done `there`, but for those that were done in their `base`."""
    kept = {new.key for old, new in _same_tasks(base, there) if old.done} if base else set()
    return [old.key for old, new in _same_tasks(here, there) if new.done and not old.done and new.key not in kept]


def _same_tasks(before: Board, after: Board) -> Iterator[tuple[Plan, Plan]]:
    """Each task that both boards surely have."""
    for pair in pairs(before, after):
        if pair.old and pair.new and pair.is_sure:
            tasks = task_pairs(_with_its_work(pair.old), _with_its_work(pair.new))
            yield from ((old, new) for old, new, is_sure in tasks if is_sure)


def _with_its_work(card: Phase) -> Phase:
    return replace(card, plans=work_of(card))
