"""One identity for a phase: which phase of a later board is this one, whatever became of its number and title."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from flowboard.ids import PhaseId, milestone_id, plain_id
from flowboard.model import Board, Milestone, Phase, Verdict
from flowboard.text import alike

Step = TypeVar("Step")
Pair = tuple[Phase | None, Phase | None]


def pairs(before: Board, after: Board) -> list[Pair]:
    """Each phase of `after` with its earlier self, if it had one, and then the phases that have left."""
    earlier = matches(before.phases, after.phases, shipped_ids(after), has_shipped=bool(newly_shipped(before, after)))
    found = set(earlier.values())
    return [
        *((before.phases[earlier[at]] if at in earlier else None, new) for at, new in enumerate(after.phases)),
        *((old, None) for at, old in enumerate(before.phases) if at not in found),
    ]


def matches(
    olds: Sequence[Phase], news: Sequence[Phase], closed: Collection[str], *, has_shipped: bool = False
) -> dict[int, int]:
    """For each position in `news`, that of the same phase in `olds`.

    Folders and titles count for more than numbers, which GSD shifts and reuses. `closed` are the milestones that have
    shipped by now, and `has_shipped` means that one did in between.
    """

    def is_another_milestone(old: Phase, new: Phase) -> bool:
        if old.milestone == new.milestone:
            return False
        if old.milestone and new.milestone:
            return old.shipped or (old.column == "done" and (old.milestone in closed or new.column != "done"))
        return not new.shipped and (old.shipped or (has_shipped and new.plans_done < old.plans_done))

    earlier: dict[int, int] = {}
    old_left, new_left = dict(enumerate(olds)), dict(enumerate(news))
    for key, is_same, crosses_milestones in _MATCHES:
        if not (old_left and new_left):
            break
        candidates: dict[object, list[int]] = {}
        for at, old in old_left.items():
            candidates.setdefault(key(old), []).append(at)
        for place, new in list(new_left.items()):
            for at in candidates.get(key(new), ()):
                old = olds[at]
                if at in old_left and is_same(old, new) and (crosses_milestones or not is_another_milestone(old, new)):
                    earlier[place] = at
                    del old_left[at], new_left[place]
                    break
    return earlier


def traced(
    phase: Phase, then: Board, now: Board, between: Sequence[Step], board_of: Callable[[Step], Board | None]
) -> Phase | None:
    """What a phase of `then` is on `now`. Where its title is gone, the boards `between` are asked, by halves.

    The two ends alone cannot tell a new title from another phase that has taken the place of a removed one.
    """
    found = next((new for old, new in pairs(then, now) if old is phase), None)
    steps = list(between)
    while steps and not (found and _title(found) == _title(phase)):
        half = len(steps) // 2
        if middle := board_of(steps.pop(half)):
            halfway = traced(phase, then, middle, steps[:half], board_of)
            return traced(halfway, middle, now, steps[half:], board_of) if halfway else None
    return found


def phase_now(board: Board, phase_id: PhaseId, title: str, milestone: str | None) -> Phase | None:
    """The phase that once had this id, title and milestone, where nothing else is known of the board as it was."""
    verdict = Verdict(column="todo", rule=0, reason="")
    then = Phase(id=phase_id, title=title, milestone=milestone, verdict=verdict, traits=board.traits)
    own = [phase for phase in board.phases if not milestone or phase.milestone in (milestone, None)]
    is_archived = any((old.milestone, old.id) == (milestone, _number(then)) for old in board.archived)
    # An open phase may have been put off to a later milestone, but a number there means other work.
    namesakes = [phase for phase in board.phases if _title(phase) == _title(then)]
    is_own = any(phase.milestone == milestone for phase in namesakes)
    phases = own if is_archived or is_own else [*namesakes, *own]
    return next((phases[at] for at in matches([then], phases, ())), None)


def newly_shipped(before: Board, after: Board) -> list[Milestone]:
    """The milestones that have shipped between two boards, however each spells them."""
    known = set(map(milestone_id, shipped_ids(before)))
    return [
        milestone for milestone in after.milestones if milestone.shipped and milestone_id(milestone.id) not in known
    ]


def shipped_ids(board: Board) -> set[str]:
    """The ids of a board's shipped milestones."""
    return {milestone.id for milestone in board.milestones if milestone.shipped}


def _number(phase: Phase) -> str:
    return plain_id(phase.id)


def _title(phase: Phase) -> str:
    return phase.title.casefold()


def _folder(phase: Phase) -> str:
    return phase.folder.rpartition("/")[2]


def _slug(phase: Phase) -> str:
    return _folder(phase).lstrip("0123456789.-")


def _is_not_reopened(old: Phase, new: Phase) -> bool:
    return old.column != "done" or new.column == "done"


def _has_its_work(old: Phase, new: Phase) -> bool:
    """A new phase may be given the name of a folder that has been archived, but it starts without the work."""
    is_intact = new.plans_done >= old.plans_done and (not old.shipped or old.folder == new.folder)
    return bool(old.documents) and (new.shipped or is_intact)


def _is_refiled(old: Phase, new: Phase) -> bool:
    """Shipped work that an archive or a tidied roadmap puts under another milestone."""
    return old.column == "done" and new.shipped and alike(old.title, new.title)


def _is_renumbered(old: Phase, new: Phase) -> bool:
    return bool(old.title) and _is_not_reopened(old, new)


def _is_reworded(old: Phase, new: Phase) -> bool:
    return _is_not_reopened(old, new) and alike(old.title, new.title)


def _is_retitled(old: Phase, new: Phase) -> bool:
    """A wholly new title on an old number is the same phase only in the same place, and with its work intact."""
    is_same_place = old.milestone == new.milestone or None in (old.milestone, new.milestone)
    return is_same_place and _is_not_reopened(old, new) and (new.shipped or new.plans_done >= old.plans_done)


# Surest first: what two phases must share, what else must hold, and whether that outweighs a change of milestone.
_MATCHES: tuple[tuple[Callable[[Phase], object], Callable[[Phase, Phase], bool], bool], ...] = (
    (lambda phase: (_number(phase), phase.title, phase.milestone), lambda old, new: True, False),
    (_folder, _has_its_work, True),
    (lambda phase: (_number(phase), _title(phase)), lambda old, new: True, False),
    (_title, _is_renumbered, False),
    (_slug, lambda old, new: bool(_slug(old)) and _has_its_work(old, new), False),
    (_number, _is_reworded, False),
    (_number, _is_retitled, False),
    (_number, _is_refiled, True),
)
