"""Read and change a TOML settings file, keeping its comments, layout and encoding."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from stickies.install.jsonc import Settings


def read(data: bytes, name: str) -> Settings:
    """The file's values. Floats stay text, since `nan` does not equal itself."""
    try:
        return tomllib.loads(decode(data, name).text, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise StickiesError(f"{name} is not valid TOML ({error}).", "Correct it and try again.") from None


def edited(data: bytes, change: Callable[[Settings], Settings], name: str) -> bytes:
    """The file's bytes with `change` made to its settings."""
    old, new = read(data, name), change(read(data, name))
    if new == old:
        return data
    source = decode(data, name)
    is_crlf = 0 < source.text.count("\r\n") == source.text.count("\n")
    before = source.text.replace("\r\n", "\n") if is_crlf else source.text
    for attempt in (_appended, _rewritten):
        with suppress(TOMLKitError, ValueError, StickiesError):  # The next attempt, or the error below, takes over.
            text = attempt(before, old, new)
            result = source.encode(text.replace("\n", "\r\n") if is_crlf else text)
            if read(result, name) == new:
                return result
    raise StickiesError(f"{name} is written in a way that cannot be edited safely.", "Save it as UTF-8, with [tables].")


def _appended(text: str, old: Settings, new: Settings) -> str:
    """New tables at the very end. tomlkit would put one between a comment and the table that it is about."""
    if text:
        text = text.removesuffix("\n") + "\n\n"
    return text + tomlkit.dumps(_additions(old, new))


def _additions(old: Settings, new: Settings) -> Settings:
    changed = {key: value for key, value in new.items() if value != old.get(key)}
    return {key: _additions(old[key], it) if isinstance(old.get(key), dict) else it for key, it in changed.items()}


def _rewritten(text: str, old: Settings, new: Settings) -> str:
    document = tomlkit.parse(text)
    _update(document, old, new)
    body = _with_comments_of(text, document.as_string()).rstrip("\n")
    return body and body + text[len(text.rstrip("\n")) :]


def _update(table: Any, old: Settings, new: Settings) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            _update(table[key], old[key], value)
        elif value != old.get(key):
            table[key] = value


def _with_comments_of(before: str, after: str) -> str:
    """Put back the comment lines that went with a deleted table: those at its end are about whatever follows."""
    lines, kept = after.split("\n"), set(after.splitlines())
    old = before.splitlines()
    for at, line in enumerate(old):
        if line.lstrip().startswith("#") and line not in kept:
            following = next((later for later in old[at:] if later.lstrip().startswith("[") and later in kept), None)
            lines.insert(lines.index(following) if following in lines else len(lines) - (not lines[-1]), line)
    return "\n".join(lines)
