"""What was last posted, kept in the state folder: each project's card, and the webhooks that are gone.

The files in `discord/` have hashes for names and hold no token. Deleting them only makes the next card the first. A
project's `.json` has `version` and `cards`: by the id of a webhook and its thread, the fields of `Posted`. Its `.lock`
makes processes take turns, and an empty `.gone` marks a webhook.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.safe_write import locked, make_folder, replace_file
from flowboard.model import COLUMNS, Board, Phase, Plan, Verdict
from flowboard.traits import Traits
from stickies import settings
from stickies.services.publish.discord.webhook import Webhook

if TYPE_CHECKING:
    from stickies.services.project.project import Project

FORMAT = 1
LARGEST = 50 * 1024 * 1024
_LOCK_SECONDS = 150.0
_FACTS = ("id", "title", "milestone", "shipped", "blocked", "needs_you", "plans_done", "plans_total")


class Posted(NamedTuple):
    """A card's message, and as much of its board as it takes to tell what has changed."""

    message: str | None
    phases: list[dict[str, Any]]

    @classmethod
    def of(cls, message: str | None, board: Board) -> Posted:
        """The record of a card that shows this board."""
        return cls(message, [_record(phase) for phase in board.phases])

    def board(self, now: Board) -> Board:
        """The board as it was posted, in the layout that it has `now`."""
        phases = tuple(_phase(record, now.traits) for record in self.phases)
        return Board(title="", phases=phases, traits=now.traits, folder=now.folder, roadmap=now.roadmap)


class LastCard:
    """A project's last card for each webhook. Trouble with the file goes to `problems`, and never stops a post."""

    def __init__(self, project: Project) -> None:
        self.file = _file(f"{project.root}\n{project.base}", ".json")
        self.problems: list[str] = []

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keep other processes from posting this project's card meanwhile."""
        with ExitStack() as stack:
            with suppress(StickiesError):  # Then the card cannot be remembered either, and `keep` says so.
                make_folder(self.file.parent, private=True)
                stack.enter_context(locked(self.file.with_suffix(".lock"), _LOCK_SECONDS))
            yield

    def last(self, webhook: Webhook | None) -> Posted | None:
        """The last card sent to this webhook or, given none, to any."""
        cards = self._read()
        return cards.get(webhook.name) if webhook else next(reversed(cards.values()), None)

    def keep(self, webhook: Webhook, posted: Posted) -> None:
        cards = {name: card for name, card in self._read().items() if name != webhook.name} | {webhook.name: posted}
        records = {name: card._asdict() for name, card in cards.items()}
        try:
            replace_file(self.file, json.dumps({"version": FORMAT, "cards": records}, indent=1).encode(), mode=0o600)
        except StickiesError:
            self.problems.append(
                "The card cannot be remembered, so the next one will neither replace it nor say what changed. "
                f"Check that the state folder ({settings.HOME.name}) may be written to."
            )

    def _read(self) -> dict[str, Posted]:
        try:
            with self.file.open("rb") as file:
                record = json.loads(decode(file.read(LARGEST), self.file.name).readable())
            if record["version"] <= FORMAT:
                return {name: _posted(card) for name, card in record["cards"].items()}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, StickiesError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.problems.append("The record of the last card cannot be read, so this one counts as the first.")
            return {}
        raise StickiesError("The last card was posted by a later release of stickies.", "Upgrade this one.")


def is_gone(webhook: Webhook) -> bool:
    """Whether Discord has said that this webhook no longer works. It asks clients not to try such a one again."""
    return _gone_file(webhook).exists()


def set_gone(webhook: Webhook, gone: bool) -> None:
    """Record whether Discord has deleted the webhook."""
    file = _gone_file(webhook)
    with suppress(OSError, StickiesError):  # Forgetting costs one more refused request.
        if gone:
            make_folder(file.parent, private=True)
            file.touch()
        else:
            file.unlink(missing_ok=True)


def _gone_file(webhook: Webhook) -> Path:
    return _file(webhook.url, ".gone")


def _file(subject: str, suffix: str) -> Path:
    name = hashlib.sha256(subject.encode("utf-8", "replace")).hexdigest()[:16]
    return Path(settings.state_folder(), "discord", name + suffix)


def _record(phase: Phase) -> dict[str, Any]:
    plans = {plan.id: plan.done for plan in phase.plans}
    return {**{name: getattr(phase, name) for name in _FACTS}, "column": phase.column, "plans": plans}


def _posted(card: Any) -> Posted:
    message = card["message"]
    if not (message is None or message.isalnum()):
        raise ValueError("not a message's id")
    kinds = {"id": str, "title": str, "plans_done": int, "plans_total": int, "plans": dict}
    for record in card["phases"]:
        has_facts = all(name in record for name in _FACTS) and record["column"] in COLUMNS
        if not has_facts or not all(isinstance(record[name], kind) for name, kind in kinds.items()):
            raise ValueError("not a phase")
    return Posted(message, list(card["phases"]))


def _phase(record: dict[str, Any], traits: Traits) -> Phase:
    return Phase(
        verdict=Verdict(column=record["column"], rule=0, reason="as last posted"),
        traits=traits,
        plans=tuple(Plan(id=name, done=done) for name, done in record["plans"].items()),
        **{name: record[name] for name in _FACTS},
    )
