"""What our own edits did to ids and titles, which no comparison of two boards could be sure of.

Beside an operation's backup, `NNNNNN-renames.json` has `version` and the fields of `Record`. So a rename is known only
in this checkout, and only while its backup is kept.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from flowboard.edit.backups import Backup, Backups
from flowboard.edit.outcomes import Card, cards_of, place_of, tasks_of
from flowboard.errors import StickiesError
from flowboard.model import Board, Phase
from stickies.services.project.project import Project

if TYPE_CHECKING:
    from flowboard.identity.matching import Renames

_VERSION = 1
_SUFFIX = "-renames.json"  # After the operation's number, so that it is cleared away with its backup.


class CardChange(NamedTuple):
    """A card's id and title before and after an edit. They are None on the side that does not have the card."""

    old_id: str | None
    old_title: str | None
    new_id: str | None
    new_title: str | None

    def reversed(self) -> CardChange:
        return CardChange(self.new_id, self.new_title, self.old_id, self.old_title)


class Record(NamedTuple):
    """The cards that one edit added, removed, renamed or could have mixed up, and the tasks that it reworded."""

    cards: list[CardChange]
    tasks: list[tuple[str, str]]


def record_of(before: Board, after: Board, renamed: Mapping[str, str | None]) -> Record:
    """The record of an edit. `renamed` leads from each card's id to its new one, or to None."""
    olds, news = cards_of(before), {card.id: card for card in cards_of(after)}
    uses = Counter(card.title.casefold() for card in olds)
    found = Record([], [])
    for old in olds:
        if not (new := news.pop(renamed.get(old.id) or "", None)):
            found.cards.append(CardChange(old.id, old.title, None, None))
            continue
        is_a_changed_twin = uses[old.title.casefold()] > 1 and _standing(old) != _standing(new)
        if (old.id, old.title) != (new.id, new.title) or is_a_changed_twin:
            found.cards.append(CardChange(old.id, old.title, new.id, new.title))
        found.tasks.extend(_reworded_tasks(old, new))
    found.cards.extend(CardChange(None, None, new.id, new.title) for new in news.values())
    return found


def keep(project: Project, operation: int, record: Record) -> None:
    """Store an edit's record beside its backup."""
    text = json.dumps({"version": _VERSION, **record._asdict()}, indent=2)
    Backups(project.root).write(f"{operation:06}{_SUFFIX}", f"{text}\n".encode())


def kept(project: Project, operation: int) -> Record | None:
    """None where an edit has no record, or one that is damaged or from a later release."""
    try:
        found = json.loads((Backups(project.root).folder / f"{operation:06}{_SUFFIX}").read_bytes())
        record = Record([CardChange(*card) for card in found["cards"]], [(old, new) for old, new in found["tasks"]])
        is_sound = all(isinstance(text, str | None) for entry in (*record.cards, *record.tasks) for text in entry)
        return record if is_sound and found["version"] == _VERSION else None
    except (StickiesError, OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def renames_in(project: Project) -> Renames:
    """The titles that the edits of this checkout changed, oldest first. One that was undone counts the other way."""
    found = []
    for backup, record in _records(project):
        titles = [*((card.old_title, card.new_title) for card in record.cards), *record.tasks]
        changed = [(old, new) for old, new in titles if old and new and old != new]
        found += [(new, old) for old, new in changed] if backup.state == "undone" else changed
    return tuple(found)


class Turnover:
    """The cards that the edits of this checkout removed and added. Titles are used again, so time must say which."""

    def __init__(self, project: Project) -> None:
        self._edits: list[tuple[datetime, list[CardChange]]] = []
        for backup, record in _records(project):
            if backup.state != "undone":
                with suppress(ValueError, OverflowError):
                    self._edits.append((datetime.fromisoformat(backup.at).astimezone(), record.cards))

    def between(self, start: datetime, end: datetime | None) -> Renames:
        """Each card that was removed, by the title it had at the `start`, and each that was added, by its last."""
        removed = []
        at_first: dict[tuple[str | None, str | None], str | None] = {}  # By a card's latest id and title.
        for when, cards in self._edits:
            if when < start or (end and when > end):
                continue
            firsts = [at_first.pop((card.old_id, card.old_title), card.old_title) for card in cards]
            for card, first in zip(cards, firsts, strict=True):
                if card.new_id is not None:
                    at_first[card.new_id, card.new_title] = first
                elif first:
                    removed.append((first, ""))
        return (*removed, *(("", title) for (_, title), first in at_first.items() if title and first is None))


def _records(project: Project) -> Iterator[tuple[Backup, Record]]:
    """Those of the project's plan, oldest first."""
    try:
        backups = Backups(project.root)
        numbers = [path.name.removesuffix(_SUFFIX) for path in backups.folder.glob(f"*{_SUFFIX}")]
    except (StickiesError, OSError):  # The next write says what is wrong with the backups.
        return
    for number in sorted(int(number) for number in numbers if number.isdecimal()):
        backup, record = backups.numbered(number), kept(project, number)
        if backup and record and backup.is_of(project.roadmap):
            yield backup, record


def _standing(card: Card) -> tuple[object, ...]:
    return place_of(card), card.group if isinstance(card, Phase) else None, tasks_of(card)


def _reworded_tasks(old: Card, new: Card) -> Iterator[tuple[str, str]]:
    was, now = tasks_of(old), tasks_of(new)
    if len(was) == len(now):
        yield from ((one, other) for (one, _), (other, _) in zip(was, now, strict=True) if one != other)
