"""Posting notes: the open ones when asked, and additions and dismissals for those who have turned that on."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from flowboard.errors import StickiesError
from renderers.discord.message import Payload
from renderers.discord.notes import note_events, open_notes, place_name
from stickies import settings
from stickies.services.publish.discord import last_card, webhook
from stickies.services.publish.discord.censor import Censor
from sticky_links.portable.note import Note

if TYPE_CHECKING:
    from stickies.services.notes.reader import NoteReader

# Someone is waiting for the command or the hook that wrote the notes.
EVENT_SECONDS = 3.0


def open_list(book: NoteReader, *, everywhere: bool = False) -> Payload:
    """The post that lists the open notes."""
    root = book.scope.root if book.scope else None
    notes = Censor(root).notes(book.read(everywhere=everywhere))
    return open_notes(notes, "All projects" if everywhere else place_name(root), book.now, everywhere=everywhere)


def send(payload: Payload) -> None:
    """Post what the user has asked for. Raises StickiesError."""
    target = webhook.required()
    from stickies.services.publish.discord.client import Client

    Client(target).post(payload)
    last_card.set_gone(target, False)


def announce(event: str, notes: Sequence[Note]) -> list[str]:
    """Post that notes were `added` or `dismissed`. Returns what went wrong."""
    return send_briefly(note_events(event, Censor().notes(notes), datetime.now(UTC)), time.monotonic() + EVENT_SECONDS)


def send_briefly(payload: Payload, deadline: float) -> list[str]:
    """Post what nobody asked for just now, giving up at a `time.monotonic` deadline. Returns what went wrong."""
    failures = ["Discord did not answer in time."]

    def attempt() -> None:
        try:
            _send_unless_gone(payload, deadline)
            failures.clear()
        except (StickiesError, OSError) as error:
            failures[:] = [Censor().message(str(error))]

    # No timeout covers a name lookup, so the wait is for a thread, which does not keep the process alive.
    worker = threading.Thread(target=attempt, daemon=True)
    worker.start()
    worker.join(max(0.0, deadline - time.monotonic()))
    return [f"The post to Discord failed. {failure}" for failure in failures]


def _send_unless_gone(payload: Payload, deadline: float) -> None:
    target = webhook.required()
    if last_card.is_gone(target):
        variable = settings.DISCORD_WEBHOOK.name
        raise StickiesError("The webhook no longer works.", f"Set {variable} again, then run `stickies notify --test`.")
    from stickies.services.publish.discord.client import Client

    try:
        Client(target, deadline - time.monotonic()).post(payload)
    except webhook.WebhookGone:
        last_card.set_gone(target, True)
        raise
