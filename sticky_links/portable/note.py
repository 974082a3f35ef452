"""A note, and the ways to come by one: written anew, changed, or read from a record."""

from __future__ import annotations

import os
from datetime import datetime, timedelta

from . import rules
from .errors import Refused
from .redaction import MARK
from .times import EPOCH, believed, parse_due, restamp, shifted, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Meaning = tuple[str, str, tuple[str, ...]]  # A roadmap, a name, and the ids of cards or the keys of tasks.

FIELDS = (
    *("id", "content", "category", "importance", "project_path", "project_key", "tags", "created_at", "updated_at"),
    *("expires_at", "source", "origin", "session_id", "due_at", "status", "dismiss_reason"),
)
MAX_ID = 200


class Note:
    """The store's sixteen fields, and whether the note is `committed` to a repository's `.stickies/notes.json`.

    `tags` are the ones that people see. The `pins` that are stored among them are set apart on the way in.
    `meanings` are the cards that its names were found to mean today. They are neither stored nor compared.

    Treat it as frozen. It is no dataclass because importing dataclasses costs as much as starting Python.
    """

    def __init__(
        self,
        *,
        id: str,
        content: str,
        category: str = "context",
        importance: str = "P2",
        project_path: str | None = None,
        project_key: str | None = None,
        tags: Iterable[str] = (),
        created_at: str = EPOCH,
        updated_at: str | None = None,
        expires_at: str | None = None,
        source: str = "manual",
        origin: str = "unknown",
        session_id: str | None = None,
        due_at: str | None = None,
        status: str = "active",
        dismiss_reason: str | None = None,
        committed: bool = False,
        pins: Iterable[str] = (),
        meanings: Iterable[Meaning] = (),
    ) -> None:
        tags = tuple(tags)
        self.tags = tuple(tag for tag in tags if not rules.is_pin(tag))
        self.pins = (*pins, *filter(rules.is_pin, tags))
        self.meanings = tuple(meanings)
        self.id, self.content, self.category, self.importance = id, content, category, importance
        self.project_path, self.project_key = project_path, project_key
        self.created_at, self.updated_at = created_at, updated_at or created_at
        self.expires_at, self.due_at = expires_at, due_at
        self.source, self.origin, self.session_id = source, origin, session_id
        self.status, self.dismiss_reason, self.committed = status, dismiss_reason, committed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Note) and {**vars(self), "meanings": other.meanings} == vars(other)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Note({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    @property
    def is_global(self) -> bool:
        return self.project_path is None and not self.committed

    @property
    def redacted(self) -> bool:
        """Whether a secret was taken out of it."""
        return any(MARK in text for text in (self.content, *self.tags))

    def state(self, now: datetime) -> str:
        """`active`, `dismissed`, or `stale` once it has expired."""
        ends = rules.outlasting(self.expires_at, self.due_at)
        return "stale" if self.status == "active" and ends is not None and ends <= stamp(now) else self.status

    def is_lapsed_blocker(self, now: datetime) -> bool:
        """Whether it is a blocker whose stored time is up. It may last all the same."""
        has_run_out = self.status == "active" and self.expires_at is not None and self.expires_at <= stamp(now)
        return self.category == "blocker" and (has_run_out or self.status == "stale")

    def overdue(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at < stamp(now)

    def record(self) -> dict[str, Any]:
        """The sixteen fields, ready for JSON."""
        return {name: list(self.tags) if name == "tags" else getattr(self, name) for name in FIELDS}

    def stored_record(self) -> dict[str, Any]:
        """The record for the store and for sync. Its tags end with as many pins as there is room for."""
        return {**self.record(), "tags": [*self.tags, *self.pins][: rules.MAX_TAGS]}

    def replace(self, **changes: Any) -> Note:
        return Note(**{**vars(self), **changes})

    def changed(self, now: datetime, **changes: Any) -> Note:
        """The next version. It is stamped later than this one even on a slow clock, so that a merge keeps it."""
        just_after = shifted(believed(self.updated_at, now), timedelta(milliseconds=1))
        return self.replace(updated_at=max(stamp(now), just_after), **changes)

    def renewed(self, now: datetime, **changes: Any) -> Note:
        """The next version, active and with its lifetime started again."""
        return self.changed(now, status="active", dismiss_reason=None, **changes).with_lifetime()

    def with_lifetime(self) -> Note:
        """The note with the expiry that its category, due date and tags give it, counted from its last change."""
        return self.replace(expires_at=rules.expiry(self.category, self.updated_at, self.due_at, self.tags))


def new_note(
    content: str,
    now: datetime,
    *,
    category: str = "context",
    importance: str = "P2",
    tags: Iterable[str] = (),
    due: str | None = None,
) -> Note:
    """A checked and redacted note that belongs to no project yet."""
    category = rules.check_category(category)
    return Note(
        id=_new_id(),
        content=rules.check_content(content),
        category=category,
        importance=rules.check_importance(importance),
        tags=rules.check_tags(tags),
        created_at=stamp(now),
        due_at=parse_due(due, now) if due else None,
    ).with_lifetime()


def read_record(record: object) -> Note:
    """The note in a record of an export. Faults in lesser fields are mended, and unknown fields are dropped."""
    if not isinstance(record, dict):
        raise Refused("It is not a JSON object.")
    updated = restamp(record.get("updated_at"))
    if updated is None:
        raise Refused("Its updated_at is not a timestamp such as 2027-01-24T04:27:03.824Z.")
    category = rules.check_category(record.get("category"))
    path = None if record.get("project_path") is None else rules.check_path(record["project_path"])
    key = record.get("project_key")
    return Note(
        id=check_id(record.get("id")),
        content=rules.check_content(record.get("content")),
        category=category,
        importance=rules.check_importance(record.get("importance")),
        project_path=path,
        project_key=key if path and key and isinstance(key, str) and key.isprintable() else None,
        tags=rules.clip_tags(record.get("tags")),
        created_at=restamp(record.get("created_at")) or updated,
        updated_at=updated,
        expires_at=restamp(record.get("expires_at")) if rules.LIFETIME_DAYS[category] else None,
        source=_one_of(record.get("source"), ("manual", "auto")),
        origin=_one_of(record.get("origin"), rules.ORIGINS),
        session_id=optional_text(record.get("session_id")),
        due_at=restamp(record.get("due_at")),
        status=_one_of(record.get("status"), ("dismissed", "stale", "active")),
        dismiss_reason=optional_text(record.get("dismiss_reason")),
    )


def check_id(found: object) -> str:
    """A note's id without stray spaces, or a refusal."""
    if not isinstance(found, str) or not found.strip() or len(found) > MAX_ID or not found.isprintable():
        raise Refused(f"Its id is not a line of text of at most {MAX_ID} characters.")
    return found.strip()


def optional_text(found: object) -> str | None:
    """The value without secrets if it is text and not empty, else None."""
    return (rules.scrub(found) or None) if isinstance(found, str) else None


def most_important_first(notes: Iterable[Note]) -> list[Note]:
    """P1 first, then the newest."""
    newest_first = sorted(notes, key=lambda note: (note.created_at, note.id), reverse=True)
    return sorted(newest_first, key=lambda note: note.importance)


def _one_of(found: object, choices: tuple[str, ...]) -> str:
    """The choice that was written, or else the last one."""
    word = found.strip().lower() if isinstance(found, str) else ""
    return word if word in choices else choices[-1]


def _new_id() -> str:
    """A UUID4, without the slow import of uuid."""
    digits = os.urandom(16).hex()
    variant = "89ab"[int(digits[16], 16) % 4]
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:]}"
