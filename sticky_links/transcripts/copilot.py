"""Copilot's chats in VS Code: one JSON object, or since 1.109 a log of the changes that build it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from sticky_links.transcripts import records
from sticky_links.transcripts.records import Record, Utterance, listed, mapping, text_in, unpacked

_START, _SET, _APPEND, _DELETE = range(4)


def load(file: str) -> Record:
    """A Copilot session, from its JSON or its log of changes."""
    return records.parsed(records.whole(file)) if file.lower().endswith(".json") else replay(records.everything(file))


def replay(changes: Iterable[Record]) -> Record:
    """The chat that a change log describes."""
    chat: Record = {}
    for change in changes:
        if change.get("kind") == _START:
            chat = mapping(change.get("v"))
            continue
        try:
            _apply(chat, change)
        except (LookupError, TypeError, ValueError, AttributeError):  # It builds on a line that was torn.
            continue
    return chat


def entries(chat: Record) -> Iterator[Utterance]:
    """Prompts, replies, thinking, tool calls and their results."""
    for request in map(mapping, listed(chat.get("requests"))):
        message = request.get("message")
        yield Utterance(text_in(message.get("text") if isinstance(message, dict) else message))
        for part in listed(request.get("response")):
            if mapping(part).get("kind") == "toolInvocationSerialized":
                yield from _tool(part)
            else:
                yield Utterance(text_in(_prose(part)))


def folders(file: str) -> list[str]:
    """The folders that were open in the chat's window, as `workspace.json` beside `chatSessions/` names them."""
    window = _object_in(os.path.join(os.path.dirname(os.path.dirname(file)), "workspace.json"))
    if isinstance(window.get("folder"), str):
        return [_path(window["folder"])]
    if not isinstance(window.get("workspace"), str):
        return []
    workspace = _path(window["workspace"])
    members = (mapping(member).get("path") for member in listed(_object_in(workspace).get("folders")))
    beside = os.path.dirname(workspace)
    return [os.path.join(beside, member) for member in members if isinstance(member, str)] or [beside]


def _apply(chat: Record, change: Record) -> None:
    *steps, last = change["k"]
    parent: Any = chat
    for step in steps:
        parent = parent[step]
    if change["kind"] == _SET and isinstance(parent, list) and last == len(parent):
        parent.append(change["v"])
    elif change["kind"] == _SET:
        parent[last] = change["v"]
    elif change["kind"] == _APPEND:
        items = parent.setdefault(last, []) if isinstance(parent, dict) else parent[last]
        del items[len(items) if change.get("i") is None else change["i"] :]
        items.extend(listed(change.get("v")))
    elif change["kind"] == _DELETE:
        parent[last] = None  # Removing an item would renumber the ones that later changes name.


def _prose(part: object) -> object:
    if not isinstance(part, dict):
        return part
    return part.get("value") or mapping(part.get("content")).get("value")


def _tool(part: Record) -> Iterator[Utterance]:
    call = str(part.get("toolCallId") or id(part))
    yield Utterance(f"Tool Call: {part.get('toolId')}\nArguments: {_arguments(part)}", call)
    yield Utterance(_results(part), call)


def _arguments(tool: Record) -> str:
    """What a tool was given. Each kind of tool keeps that in a place of its own."""
    specific = mapping(tool.get("toolSpecificData"))
    line = mapping(specific.get("commandLine"))
    command = line.get("userEdited") or line.get("toolEdited") or line.get("original") or specific.get("command")
    given = mapping(tool.get("resultDetails")).get("input") or command or specific.get("rawInput")
    return text_in(unpacked(given) or _prose(tool.get("invocationMessage")))


def _results(tool: Record) -> str:
    """What a tool gave back: the files that it found or its text, and a terminal's output."""
    details = tool.get("resultDetails")
    if isinstance(details, list):
        results = [mapping(mapping(place).get("uri") or place).get("path") for place in details]
    else:
        results = [_prose(item) for item in listed(mapping(details).get("output")) if _is_text(item)]
    terminal = mapping(mapping(tool.get("toolSpecificData")).get("terminalCommandOutput"))
    return text_in(results, terminal.get("text"))


def _is_text(output: object) -> bool:
    return mapping(output).get("isText") is not False


def _object_in(file: str) -> Record:
    return records.parsed(records.whole(file)) if os.path.isfile(file) else {}


def _path(uri: str) -> str:
    """`file:///c%3A/code` is `c:/code`."""
    from urllib.parse import unquote, urlsplit  # The prompt hook never needs it.

    return re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(uri).path))
