"""Claude Code's transcripts: a line for each message, made of blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sticky_links.transcripts.records import Record, Utterance, listed, mapping, text_in


def entries(records: Iterable[Record]) -> Iterator[Utterance]:
    """Prompts, replies, thinking, tool calls and their results. A subagent's lines are another conversation."""
    for record in records:
        if record.get("type") in ("user", "assistant") and not record.get("isSidechain"):
            yield from map(_entry, listed(mapping(record.get("message")).get("content")))


def _entry(part: object) -> Utterance:
    block = mapping(part)
    if block.get("type") in ("tool_use", "server_tool_use"):
        return Utterance(f"call:{block.get('name')} {text_in(block.get('input'))}", str(block.get("id") or ""))
    if "tool_use_id" in block:
        return Utterance(text_in(block.get("content")), str(block["tool_use_id"]))
    return Utterance(text_in(block.get("text"), block.get("thinking")) if block else text_in(part))
