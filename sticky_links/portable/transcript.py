"""What the agent said in its last turn, read from the end of a Claude Code transcript."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any, BinaryIO

MAX_TAIL = 16 * 1024 * 1024
_BLOCK = 64 * 1024


def turn_texts(event: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The replies of the turn that a Stop event ends, oldest first, and a message if some could not be read.

    The transcript can lag, so the event's `last_assistant_message` comes last. A subagent's turn has no replies.
    """
    if event.get("agent_id"):
        return [], []
    path, last = event.get("transcript_path"), event.get("last_assistant_message")
    texts: list[str] = []
    problems: list[str] = []
    if isinstance(path, str) and os.path.isfile(os.path.expanduser(path)):
        try:
            with open(os.path.expanduser(path), "rb") as file:
                texts, problems = _last_turn(file)
        except OSError as error:
            problems = [f"Cannot read the transcript ({error.strerror}), so only the final reply was searched."]
    return [*texts, last] if isinstance(last, str) else texts, problems


def _last_turn(file: BinaryIO) -> tuple[list[str], list[str]]:
    size = file.seek(0, os.SEEK_END)
    texts: list[str] = []
    for line in _lines_backwards(file, max(0, size - MAX_TAIL), size):
        entry = _entry(line)
        message = entry.get("message")
        if entry.get("isSidechain") or not isinstance(message, dict):
            continue
        blocks = _blocks(message.get("content"))
        if entry.get("type") == "assistant":
            texts += [b["text"] for b in reversed(blocks) if b.get("type") == "text" and isinstance(b.get("text"), str)]
        elif _is_prompt(entry, blocks):
            return texts[::-1], []
    cut = [f"Only the last {MAX_TAIL >> 20} MB of this turn were searched for notes."] if size > MAX_TAIL else []
    return texts[::-1], cut


def _is_prompt(entry: dict[str, Any], blocks: list[dict[str, Any]]) -> bool:
    """Tool results, loaded skills and compaction summaries are user lines too, and start no turn."""
    if entry.get("type") != "user" or entry.get("isMeta") or entry.get("isCompactSummary"):
        return False
    return all(block.get("type") != "tool_result" for block in blocks)


def _entry(line: bytes) -> dict[str, Any]:
    # Tool results are most of a turn's bytes. Inside a JSON string these quotes would be escaped, so this is one.
    if b'"type":"tool_result"' in line[:2000] and b'"role":"user"' in line[:2000]:
        return {}
    try:
        entry = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):  # The host may be halfway through writing this line.
        return {}
    return entry if isinstance(entry, dict) else {}


def _blocks(content: object) -> list[dict[str, Any]]:
    if isinstance(content, list):
        return [block for block in content if isinstance(block, dict)]
    return [{"type": "text", "text": content}]


def _lines_backwards(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    pieces: list[bytes] = []
    while end > start:
        size = min(_BLOCK, end - start)
        end = file.seek(end - size)
        first, *others = file.read(size).split(b"\n")
        for other in reversed(others):
            yield b"".join([other, *reversed(pieces)])
            pieces = []
        pieces.append(first)
    yield b"".join(reversed(pieces))
