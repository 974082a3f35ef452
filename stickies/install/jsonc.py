"""Read and change JSON settings files, keeping their comments, layout and encoding."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any, NoReturn

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from stickies.install.jsonc_layout import STRING_OR_COMMENT, JsoncText

Settings = dict[str, Any]

# Strings are matched so as to be skipped, and so is a comma that follows no value.
_TRAILING_COMMA = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[{]\s*+,|,(?=\s*+[\]}])')


def read(data: bytes, name: str) -> Settings:
    """The object in a file that may have comments and trailing commas. An empty file holds an empty object."""
    return _parse(_as_plain_json(decode(data, name).text), name)


def edited(data: bytes, change: Callable[[Settings], Settings], name: str) -> bytes:
    """The file's bytes with `change` made to its settings. Only the text of values that differ is touched."""
    source = decode(data, name)
    text, plain = source.text, _as_plain_json(source.text)
    old = _parse(plain, name)
    try:
        new = change(deepcopy(old))
    except RecursionError:
        raise _too_deep(name) from None
    if new == old:
        return data
    if not plain.strip():
        newline = "\r\n" if "\r\n" in text else "\n"
        start = ("" if not text or text.endswith("\n") else newline) + "{}" + newline
        text, plain = text + start, plain + start
    result = source.encode(JsoncText(text, plain).rewritten(old, new))
    if read(result, name) != new:
        raise StickiesError(f"{name} is laid out in a way that cannot be edited safely.", "Reformat it and try again.")
    return result


def member(settings: Settings, key: str, name: str) -> Settings:
    """The object under `key`, or an empty one where it is missing or null."""
    value = settings.get(key)
    if value is not None and not isinstance(value, dict):
        raise StickiesError(f'In {name}, "{key}" should hold named entries.', "Correct it and try again.")
    return value or {}


def with_member(settings: Settings, key: str, value: Any) -> Settings:
    """A copy with `value` under `key`. A member that has just become empty goes; one that was empty stays."""
    if value:
        return {**settings, key: value}
    return {name: old for name, old in settings.items() if name != key or not old}


def _as_plain_json(text: str) -> str:
    """The text with comments and trailing commas turned to spaces, so that offsets and line numbers still hold."""
    bare = STRING_OR_COMMENT.sub(lambda m: re.sub(r"[^\r\n]", " ", m[0]) if m["comment"] else m[0], text)
    return _TRAILING_COMMA.sub(lambda m: " " if m[0] == "," else m[0], bare)


def _parse(plain: str, name: str) -> Settings:
    try:
        value = json.loads(plain, parse_constant=_refuse) if plain.strip() else {}
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as error:
        cause = str(error).partition(" (char ")[0]
        raise StickiesError(f"{name} is not valid JSON ({cause}).", "Correct it and try again.") from None
    if not isinstance(value, dict):
        raise StickiesError(f"{name} should hold one JSON object, in braces.", "Correct it and try again.")
    return value


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a JSON value")


def _too_deep(name: str) -> StickiesError:
    return StickiesError(f"{name} is nested hundreds of levels deep.", "Check that it is a settings file.")
