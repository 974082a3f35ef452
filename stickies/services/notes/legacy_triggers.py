"""Importing the `sticky_notes.jsonl` in STICKY_NOTES_DIR, whenever it holds something that the store does not."""

from __future__ import annotations

import os
from collections.abc import Callable

from flowboard.errors import StickiesError
from stickies import settings
from sticky_links import database, store
from sticky_links.portable.merge import winner
from sticky_links.triggers import legacy
from sticky_links.triggers.note import Triggered


def import_new(warn: Callable[[str], None]) -> None:
    """Import new and changed notes. Bad lines are named only along with an import, so as not to nag."""
    file = os.path.join(settings.STICKY_NOTES_DIR.path() or "", legacy.FILE)
    if not os.path.isfile(file):
        return
    try:
        with open(file, "rb") as stream:
            notes, skipped = legacy.parse(stream.read(legacy.MAX_BYTES + 1), file)
    except OSError as error:
        raise StickiesError(f"Cannot read {file}: {error.strerror}.", "Check its permissions.") from error
    selection = store.Selection().with_ids(note.id for note in notes)

    def newer(stored: list[Triggered]) -> list[Triggered]:
        ours = {note.id: note for note in stored}
        return [note for note in notes if note.id not in ours or winner(ours[note.id], note) != ours[note.id]]

    with database.reading(settings.store_file()) as db:
        if not newer(store.select_triggered(db, selection)):
            return
    with database.writing(settings.store_file(), warn) as db:
        store.save(db, newer(store.select_triggered(db, selection)))
    for message in skipped:
        warn(message)
