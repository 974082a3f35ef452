"""Recognising numbered phases. Folders and titles count for more than numbers, which GSD shifts and reuses."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from flowboard.identity.pairing import Key, Pairing, Test, always, is_not_reopened
from flowboard.identity.sketches import PARKED, Item
from flowboard.text import alike

# What an earlier release left in the titles that it stored, as it stands in their names.
_LEFTOVERS = r"^inserted | (?:inserted|a id|a name)\b.*| (?:br|sub|sup|small)$"


class _Rule(NamedTuple):
    """One way to recognise a phase: what the two must share, and what else must hold of the old and the new."""

    key: Key
    holds: Test = always
    crosses_milestones: bool = False


def pair_numbered(pairing: Pairing, closed: Collection[str], *, has_shipped: bool) -> None:
    """`closed` are the milestones that have shipped by now, and `has_shipped` means that one did in between."""
    for rule in _RULES:
        if not pairing.is_over:
            pairing.first_that_fits(rule.key, partial(_fits, rule, closed, has_shipped))


def _fits(rule: _Rule, closed: Collection[str], has_shipped: bool, old: Item, new: Item) -> bool:
    if not rule.holds(old, new):
        return False
    return rule.crosses_milestones or not _is_of_later_milestone(old, new, closed, has_shipped)


def _is_of_later_milestone(old: Item, new: Item, closed: Collection[str], has_shipped: bool) -> bool:
    """Whether `new` is another milestone's work, and not `old` put off or filed elsewhere."""
    if old.milestone == new.milestone:
        return False
    if old.milestone and new.milestone:
        return old.shipped or (old.column == "done" and (old.milestone in closed or new.column != "done"))
    return not new.shipped and (old.shipped or (has_shipped and new.plans_done < old.plans_done))


def _number(phase: Item) -> str:
    return phase.number


def _title(phase: Item) -> str:
    return phase.title.casefold()


def _bare_name(phase: Item) -> str:
    return re.sub(_LEFTOVERS, "", phase.name)


def _folder(phase: Item) -> str:
    return phase.folder.rpartition("/")[2]


def _slug(phase: Item) -> str:
    return _folder(phase).lstrip("0123456789.-")


def _has_its_work(old: Item, new: Item) -> bool:
    """Whether `new` has the work of `old`. A new phase that is given an archived folder's name starts without it."""
    is_intact = new.plans_done >= old.plans_done and (not old.shipped or old.folder == new.folder)
    return old.has_documents and (new.shipped or is_intact)


def _is_refiled(old: Item, new: Item) -> bool:
    """Shipped work that an archive or a tidied roadmap puts under another milestone."""
    return old.column == "done" and new.shipped and alike(old.title, new.title)


def _is_renumbered(old: Item, new: Item) -> bool:
    return bool(old.title) and is_not_reopened(old, new)


def _is_reworded(old: Item, new: Item) -> bool:
    return is_not_reopened(old, new) and alike(old.title, new.title)


def _is_retitled(old: Item, new: Item) -> bool:
    """Whether a wholly new title on an old number is the same phase: in the same place, and with its work intact."""
    if PARKED in (old.column, new.column):
        return False
    is_same_place = old.milestone == new.milestone or None in (old.milestone, new.milestone)
    return is_same_place and is_not_reopened(old, new) and (new.shipped or new.plans_done >= old.plans_done)


# Surest first.
_RULES = (
    _Rule(lambda phase: (phase.number, phase.title, phase.milestone)),
    _Rule(_folder, _has_its_work, crosses_milestones=True),
    _Rule(lambda phase: (phase.number, _title(phase))),
    _Rule(_title, _is_renumbered),
    _Rule(_slug, lambda old, new: bool(_slug(old)) and _has_its_work(old, new)),
    _Rule(lambda phase: (phase.number, _bare_name(phase)), _is_renumbered),
    _Rule(_bare_name, _is_renumbered),
    _Rule(_number, _is_reworded),
    _Rule(_number, _is_retitled),
    _Rule(_number, _is_refiled, crosses_milestones=True),
)
