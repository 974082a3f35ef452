"""Repo-mode's commands, run as `.stickies/engine.py` by the hooks and the workflow."""

from __future__ import annotations

import json
import os
import sys
from datetime import datetime

from . import checkout, committed
from .digest import digest
from .directives import find_directives
from .errors import Refused
from .lookup import by_id
from .note import Note
from .paths import STORE
from .times import UTC
from .transcript import turn_texts

USAGE = "Usage: python3 .stickies/engine.py session-start | stop | dismiss ID | merge FILE"
DIGEST_LIMIT = 8_000


def main(root: str, args: list[str]) -> int:
    """Run one command on the checkout at `root`. Returns the exit code, which for a hook is always 0."""
    now = datetime.now(UTC)
    if args in (["session-start"], ["stop"]):
        try:
            reply = _session_start(root, now) if args == ["session-start"] else _stop(root, now)
        except Refused as error:
            reply = _message([str(error)])
        if reply:
            print(json.dumps(reply))
        return 0
    try:
        if len(args) != 2 or args[0] not in ("dismiss", "merge"):
            raise Refused(USAGE)
        print(_dismiss(root, args[1], now) if args[0] == "dismiss" else _merge(root, args[1]))
    except Refused as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _session_start(root: str, now: datetime) -> dict[str, object]:
    contents = checkout.load(root)
    text = digest([note for note in contents.notes if note.status == "active"], now, list_p3=True, limit=DIGEST_LIMIT)
    reply = _message([message for _, message in contents.faulty])
    if text:
        reply["hookSpecificOutput"] = {"hookEventName": "SessionStart", "additionalContext": text}
    return reply


def _stop(root: str, now: datetime) -> dict[str, object]:
    try:
        event = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        raise Refused("The Stop hook was not given JSON, so no notes were captured.") from None
    texts, unread = turn_texts(event if isinstance(event, dict) else {})
    directives, dropped = find_directives(texts, now)
    added: list[Note] = []

    def add(notes: list[Note]) -> list[Note]:
        known = {committed.duplicate_key(note) for note in notes if note.status == "active"}
        for directive in directives:
            if committed.duplicate_key(directive.note) not in known:
                known.add(committed.duplicate_key(directive.note))
                added.append(directive.note)
        return notes + added

    if directives:
        try:
            checkout.update(root, add)
        except Refused as error:
            raise Refused(" ".join([str(error), *dropped])) from error
    saved = [f"Saved {len(added)} note(s) in {STORE}. {_publish(root)}"] if added else []
    if any(note.due_at for note in added):
        saved.append("Committed notes have no due date.")
    return _message([*saved, *unread, *dropped])


def _dismiss(root: str, typed: str, now: datetime) -> str:
    note = by_id([note for note in checkout.load(root).notes if note.status == "active"], typed)
    checkout.dismiss(root, {note.id}, now)
    return f"Dismissed sticky {note.id}. {_publish(root)}"


def _merge(root: str, file: str) -> str:
    incoming = checkout.read(file)
    for _, message in incoming.faulty:
        print(message, file=sys.stderr)
    changed = checkout.update(root, lambda notes: committed.merge(notes, incoming.notes))
    return "Merged the notes." if changed else "There was nothing new to merge."


def _publish(root: str) -> str:
    if os.environ.get("STICKIES_REPO_AUTOCOMMIT", "").strip().lower() in ("0", "false", "no", "off"):
        return "Not committed, since STICKIES_REPO_AUTOCOMMIT is off."
    from .publish import publish

    return publish(root)


def _message(lines: list[str]) -> dict[str, object]:
    return {"systemMessage": "Stickies: " + "\n".join(lines)[:4000]} if lines else {}
