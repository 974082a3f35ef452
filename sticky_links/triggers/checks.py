"""What a triggered note may hold, whether it is typed, synced or read from a `sticky_notes.jsonl`."""

from __future__ import annotations

import json
import re

import regex

from sticky_links.portable import rules
from sticky_links.portable.errors import Refused
from sticky_links.portable.note import Note, read_record
from sticky_links.portable.redaction import MARK, redact
from sticky_links.portable.times import EPOCH, restamp
from sticky_links.triggers.note import Triggered

MAX_MESSAGE = 4000
MAX_PATTERN = 1000
MAX_UNROLLED = 20_000

_TOKEN = r"(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{\s*(?P<least>[0-9][0-9\s]*)(?:,[0-9\s]*)?\}|."


def triggered(note: Note, message: object, pattern: object) -> Triggered:
    """The note with this message and pattern, both checked."""
    fields = {**vars(note), "content": check_message(message), "context_regex": check_pattern(pattern)}
    return Triggered(**fields)


def check_message(message: object) -> str:
    """Check a triggered note's text. It may be longer than an ordinary note, because it is in no digest."""
    text = rules.scrub(message) if isinstance(message, str) else ""
    if not text:
        raise Refused("The note has no text.", "Write a few words.")
    if rules.units(text.replace(MARK, "*")) > MAX_MESSAGE:
        raise Refused(f"The note is {rules.units(text)} characters long and the limit is {MAX_MESSAGE}.", "Shorten it.")
    return text


def check_pattern(pattern: object) -> str:
    """The pattern exactly as it was written. Redacting one would change its meaning, so a secret is refused."""
    if not isinstance(pattern, str) or not pattern.strip():
        raise Refused("The pattern is empty.", "Write a regular expression, such as `alembic (up|down)grade`.")
    compiled(pattern)
    literals = re.split(r"\\.|[\[\](){}|*+?^$]", re.sub(r"\\([-./:=@ ])", r"\1", pattern))
    if any(redact(literal) != literal for literal in literals):
        raise Refused(
            "The pattern seems to hold a secret, and patterns are stored as written.",
            "Leave the value out or, if it is no secret, put it in parentheses.",
        )
    return pattern


def compiled(pattern: str) -> regex.Pattern[str]:
    """The pattern compiled, or a refusal."""
    if len(pattern) > MAX_PATTERN:
        raise Refused(f"The pattern is {len(pattern)} characters long and the limit is {MAX_PATTERN}.", "Shorten it.")
    if _unrolled(pattern) > MAX_UNROLLED:
        raise Refused(f"The pattern's repeats multiply to over {MAX_UNROLLED:,} parts.", "Use * in place of some.")
    try:
        pattern.encode()
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise Refused(
            f"The pattern is not a regular expression: {rules.scrub(str(error))}.",
            "To match a character such as ( or [ itself, put a backslash before it.",
        ) from None


def from_record(record: object) -> Triggered:
    """The triggered note in a record of an export."""
    if not isinstance(record, dict):
        raise Refused("It is not a JSON object.")
    return triggered(read_record({**record, "content": "-"}), record.get("content"), record.get("context_regex"))


def from_line(line: str) -> Triggered:
    """The note in a line of sticky-note-mcp's `sticky_notes.jsonl`. That format has no projects, so it is global."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise Refused("It is not JSON.") from None
    if not isinstance(record, dict):
        raise Refused("It is not a JSON object.")
    made = restamp(record.get("created_at")) or EPOCH
    known = {"id": record.get("id"), "content": record.get("message"), "context_regex": record.get("context_regex")}
    return from_record({**known, "category": "context", "importance": "P2", "updated_at": made})


def _unrolled(pattern: str) -> int:
    """Roughly how many parts the pattern compiles to. Repeats are written out, and no timeout covers that."""
    sizes, last = [0], 0
    for token in re.finditer(_TOKEN, pattern):
        if token[0] == "(":
            sizes.append(0)
            last = 0
        elif token[0] == "+" or token["least"]:
            copies = 1 if token[0] == "+" else int("".join(token["least"].split()))
            sizes[-1] += last * copies
            last *= copies + 1
        elif not token[0].isspace():
            last = sizes.pop() if token[0] == ")" and sizes[1:] else 1
            sizes[-1] += last
    return sum(sizes)
