"""Codex's rollouts: lines of `{timestamp, type, payload}`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sticky_links.transcripts.records import Record, Utterance, listed, mapping, text_in, unpacked

# Where messages, reasoning, commands and output lie, in the response items and events of any release.
_SAID = (
    *("message", "text", "summary", "summary_text", "content", "raw_content", "query"),
    *("action", "command", "aggregated_output", "changes", "result"),
)
# What Codex itself puts in the user's mouth, in releases that do not say where a part came from.
_PREAMBLE = re.compile(
    r"""\s*(?:
        \#\ AGENTS\.md\ instructions\b      # "# AGENTS.md instructions for /work"
        | <(?: \w+_(?:instructions|context) | skill | recommended_plugins | turn_aborted )>  # "<environment_context>"
    )""",
    re.VERBOSE,
)
_PREAMBLE_SOURCES = ("agents_md", "skills", "harness")


def entries(records: Iterable[Record]) -> Iterator[Utterance]:
    """Messages, reasoning, tool and shell calls, their output, and summaries. Many come twice, as item and event.

    Codex's own instructions, AGENTS.md and what hooks add are no part of the conversation.
    """
    for record in records:
        kind, payload = record.get("type"), mapping(record.get("payload"))
        if payload.get("role") in ("developer", "system"):
            continue
        if payload.get("role") == "user":
            yield Utterance(text_in(*_typed(payload)))
        elif kind == "event_msg" and payload.get("type") == "item_completed":
            yield from _item(mapping(payload.get("item")))
        elif kind in ("response_item", "event_msg", "compacted"):
            yield from _item(payload)


def _typed(message: Record) -> Iterator[object]:
    """The parts of a user's message that are the user's."""
    about = listed(mapping(message.get("internal_chat_message_metadata_passthrough")).get("content_item_metadata"))
    sources = {at: mapping(mapping(it).get("provenance")).get("type") for at, it in enumerate(about)}
    for at, part in enumerate(listed(message.get("content"))):
        if sources.get(at) == "user" or not (sources.get(at) in _PREAMBLE_SOURCES or _PREAMBLE.match(text_in(part))):
            yield part


def _item(item: Record) -> Iterator[Utterance]:
    call = str(item.get("call_id") or item.get("id") or "")
    asked = mapping(item.get("invocation")) or item
    if name := asked.get("name") or asked.get("tool"):
        yield Utterance(f"call:{name} {text_in(unpacked(asked.get('arguments')), asked.get('input'))}", call)
    yield Utterance(text_in(_output(item.get("output")), {key: item[key] for key in _SAID if key in item}), call)


def _output(output: object) -> object:
    """A command's output, without the JSON that some releases wrap it in. Any other JSON is the output itself."""
    wrapper = mapping(unpacked(output))
    return wrapper["output"] if wrapper.keys() == {"output", "metadata"} else output
