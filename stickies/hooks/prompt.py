"""Triggered notes for the prompt hook. It runs on every prompt, so with no such notes it imports next to nothing."""

from __future__ import annotations

import os

from flowboard.errors import StickiesError
from stickies import settings
from stickies.hooks.host_input import is_codex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from stickies.services.notes.notebook import Notebook
    from sticky_links.transcripts.conversations import Conversation
    from sticky_links.triggers.matching import Hit
    from sticky_links.triggers.note import Triggered


def for_prompt(event: Mapping[str, Any], folder: str) -> str:
    """The context to add to UserPromptSubmit: notes that the prompt or the transcript sets off."""
    if not settings.STICKY_NOTES_DIR.text() and not _has_any():
        return ""
    from stickies.services.notes.notebook import Notebook

    book = Notebook(folder, auto_sync=False)
    notes = book.triggered()
    if not notes:
        return ""
    from renderers.agent import triggered_notes
    from stickies.services.notes import triggers

    conversation = _conversation(event)
    hits = _search(book, triggers.unshown(notes, conversation.key), conversation, _text(event, "prompt"))
    phases = triggers.phases(book, hits)
    hits = triggered_notes.fitting(hits, phases)
    shown = triggers.claim(book, conversation.key, hits) if conversation.id else hits
    return triggered_notes.context(shown, phases, book.problems)


def _has_any() -> bool:
    if not os.path.exists(settings.store_file()):
        return False
    from sticky_links import database

    return database.has_rows(settings.store_file(), "triggered_notes", "status = 'active'")


def _conversation(event: Mapping[str, Any]) -> Conversation:
    from sticky_links.portable.rules import scrub
    from sticky_links.transcripts.conversations import Conversation

    file = os.path.expanduser(_text(event, "transcript_path"))
    session = _text(event, "session_id") or os.path.basename(file).removesuffix(".jsonl")
    return Conversation("codex" if is_codex(event) else "claude", scrub(session), file)


def _search(book: Notebook, notes: list[Triggered], conversation: Conversation, prompt: str) -> list[Hit]:
    """The notes that match. A transcript only grows, so no note is tried again on a part that it has missed."""
    if not notes:
        return []
    from stickies import cache
    from sticky_links.free_text import visible
    from sticky_links.triggers.matching import search_each

    slot = f"triggers {conversation.key}"
    earlier = cache.recall(slot, conversation.file)
    missed, offset = earlier if isinstance(earlier, tuple) else (set(), 0)
    starts = [offset if (note.id, note.updated_at) in missed else 0 for note in notes]
    parts = {start: _read(book, conversation, start) for start in set(starts)}
    texts = {start: [*part, visible(prompt)] for start, (part, _) in parts.items()}
    found = search_each(zip(notes, map(texts.__getitem__, starts), strict=True))
    book.problems += found.problems
    end = min(end for _, end in parts.values())
    cache.keep(slot, conversation.file, ({(note.id, note.updated_at) for note in found.missed}, end))
    return found.hits


def _read(book: Notebook, conversation: Conversation, start: int) -> tuple[list[str], int]:
    from sticky_links.transcripts.conversations import read

    try:
        # Before the first prompt there is no transcript.
        return read(conversation, start) if os.path.isfile(conversation.file) else ([], 0)
    except StickiesError as error:
        book.problems.append(str(error))
        return [], 0


def _text(event: Mapping[str, Any], key: str) -> str:
    return event[key] if isinstance(event.get(key), str) else ""
