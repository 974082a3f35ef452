"""Text of several lines, and JSON values, without control characters or secrets."""

from __future__ import annotations

import re

from sticky_links.portable.errors import Refused
from sticky_links.portable.redaction import MARK, redact
from sticky_links.portable.secret_names import PASSWORD, TOKEN, kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH = 20

_UNSEEN = r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"


def visible(text: str) -> str:
    """The text as a person sees it: lines end in LF, and colour codes and controls other than tabs are gone."""
    if text.isprintable():
        return text
    return re.sub(_UNSEEN, "", text.replace("\r\n", "\n").replace("\r", "\n"))


def cleaned(text: str) -> str:
    """Like `rules.scrub`, but it keeps lines and indentation."""
    return redact(visible(text))


def names_a_secret(name: str) -> bool:
    """Whether a value under this name, such as `db_password`, is a secret whatever it looks like."""
    return kind_of(name) in (PASSWORD, TOKEN)


def cleaned_value(value: Any, depth: int = 0) -> Any:
    """A JSON value with every string cleaned, and with nothing left under a key that names a secret."""
    if depth > MAX_DEPTH:
        raise Refused(f"The value is nested more than {MAX_DEPTH} deep.", "Flatten it.")
    if isinstance(value, dict):
        named = ((cleaned(str(key)), item) for key, item in value.items())
        return {key: MARK if _is_secret(key, item) else cleaned_value(item, depth + 1) for key, item in named}
    if isinstance(value, list | tuple):
        return [cleaned_value(item, depth + 1) for item in value]
    return cleaned(value) if isinstance(value, str) else value


def _is_secret(key: str, item: object) -> bool:
    return bool(item) and not isinstance(item, bool) and names_a_secret(key)
