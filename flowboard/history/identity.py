"""One identity for a phase: which phase of a later board is this one, whatever became of its number and title."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from flowboard.ids import PhaseId, milestone_id, plain_id
from flowboard.model import Board, Milestone, Phase, Verdict
from flowboard.text import alike

_Step = TypeVar("_Step")
Pair = tuple[Phase | None, Phase | None]


class _MatchRule(NamedTuple):
    """One way to recognise a phase: what the two must share, and what else must hold of the old and the new."""

    key: Callable[[Phase], object]
    holds: Callable[[Phase, Phase], bool] = lambda old, new: True
    crosses_milestones: bool = False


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
    earlier: dict[int, int] = {}
    old_left, new_left = dict(enumerate(olds)), dict(enumerate(news))
    for rule in _RULES:
        if not (old_left and new_left):
            break
        candidates: dict[object, list[int]] = {}
        for at, old in old_left.items():
            candidates.setdefault(rule.key(old), []).append(at)
        for place, new in list(new_left.items()):
            for at in candidates.get(rule.key(new), ()):
                if at in old_left and _fits(rule, olds[at], new, closed, has_shipped):
                    earlier[place] = at
                    del old_left[at], new_left[place]
                    break
    return earlier


def _fits(rule: _MatchRule, old: Phase, new: Phase, closed: Collection[str], has_shipped: bool) -> bool:
    if not rule.holds(old, new):
        return False
    return rule.crosses_milestones or not _is_of_later_milestone(old, new, closed, has_shipped)


def _is_of_later_milestone(old: Phase, new: Phase, closed: Collection[str], has_shipped: bool) -> bool:
    """Whether `new` is another milestone's work, and not `old` put off or filed elsewhere."""
    if old.milestone == new.milestone:
        return False
    if old.milestone and new.milestone:
        return old.shipped or (old.column == "done" and (old.milestone in closed or new.column != "done"))
    return not new.shipped and (old.shipped or (has_shipped and new.plans_done < old.plans_done))


def traced(
    phase: Phase, then: Board, now: Board, between: Sequence[_Step], board_of: Callable[[_Step], Board | None]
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
    """Whether `new` has the work of `old`. A new phase that is given an archived folder's name starts without it."""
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
    """Whether a wholly new title on an old number is the same phase: in the same place, and with its work intact."""
    is_same_place = old.milestone == new.milestone or None in (old.milestone, new.milestone)
    return is_same_place and _is_not_reopened(old, new) and (new.shipped or new.plans_done >= old.plans_done)


# Surest first.
_RULES = (
    _MatchRule(lambda phase: (_number(phase), phase.title, phase.milestone)),
    _MatchRule(_folder, _has_its_work, crosses_milestones=True),
    _MatchRule(lambda phase: (_number(phase), _title(phase))),
    _MatchRule(_title, _is_renumbered),
    _MatchRule(_slug, lambda old, new: bool(_slug(old)) and _has_its_work(old, new)),
    _MatchRule(_number, _is_reworded),
    _MatchRule(_number, _is_retitled),
    _MatchRule(_number, _is_refiled, crosses_milestones=True),
)
