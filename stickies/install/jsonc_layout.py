"""Write new values into JSON text in that text's own style."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

# An unclosed string or comment is consumed whole, so that scanning stays linear.
STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"?|(?P<comment>//[^\r\n]*|/\*.*?\*/)|/\*.*', re.DOTALL)
_SPACE = re.compile(r"\s*")
_REST_OF_LINE = re.compile(r"(?:[ \t]|/\*.*?\*/)*+(?://[^\r\n]*)?(?=[\r\n])|", re.DOTALL)
_COMMA = re.compile(r"(?:\s|//[^\r\n]*|/\*.*?\*/)*+,", re.DOTALL)
_INDENT = re.compile(r"[\r\n]([ \t]*)\Z")
_DECODER = json.JSONDecoder()
_ABSENT: Any = object()


class _Member(NamedTuple):
    """A member or an element, cut so that lead + label + value + comma + trail is its whole text."""

    lead: str
    label: str
    start: int
    end: int
    comma: str
    trail: str
    key: str | None
    value: Any


class JsoncText:
    """JSON text, beside a copy of the same length whose comments and trailing commas are spaces."""

    def __init__(self, text: str, plain: str) -> None:
        self.text, self.plain = text, plain
        self.newline = "\r\n" if "\r\n" in text else "\n"
        first = re.search(r'[\r\n]([ \t]+)"', plain)
        self.step = first[1] if first else "  "

    def rewritten(self, old: Any, new: Any) -> str:
        start, end = self._skip(0), len(self.plain.rstrip())
        return self.text[:start] + self._value(start, end, old, new, "") + self.text[end:]

    def _value(self, start: int, end: int, old: Any, new: Any, indent: str | None) -> str:
        """The text for `new` in the place of `old`. Without an indent it stays on one line."""
        if old == new and type(old) is type(new):
            return self.text[start:end]
        if isinstance(old, dict | list) and type(old) is type(new):
            return self._container(start, end, new, indent)
        return self._fresh(new, indent)

    def _container(self, start: int, end: int, new: Any, outer: str | None) -> str:
        """An object or a list with its items changed. `outer` is the indent of the line that it starts on."""
        items, tail = self._items(start, end)
        opening, closing = self.text[start], self.text[end - 1]
        indent = self._indent_of(items, outer)
        if not items and outer is not None:
            opening += tail.rstrip()
            indent, tail = outer + self.step, self.newline + outer
        pieces = self._new_items(items, new, indent)
        if not any(pieces) and not tail.strip():
            tail = ""
        return self._joined([opening, *pieces, tail + closing])

    def _indent_of(self, items: list[_Member], outer: str | None) -> str | None:
        """The indent for a new item, or None where the items share one line."""
        for item in reversed(items):
            if found := _INDENT.search(item.lead):
                return found[1]
        if items and items[-1].trail:
            return (outer or "") + self.step
        return None

    def _new_items(self, items: list[_Member], new: Any, indent: str | None) -> list[str]:
        """The pieces of text between the brackets: items kept, changed and added, and the comments of removed ones."""
        pairs = list(_members(items, new) if isinstance(new, dict) else _elements(items, new))
        remaining = sum(value is not _ABSENT for _, _, value in pairs)
        has_trailing_comma = bool(items and items[-1].comma)
        pieces: list[str] = []
        for item, key, value in pairs:
            if item and value is _ABSENT:
                pieces += self._comments_of(item, indent)
                continue
            remaining -= 1
            comma = "," if remaining or has_trailing_comma else ""
            if item:
                written = self._value(item.start, item.end, item.value, value, indent)
                pieces += [item.lead + item.label + written + item.comma[:-1] + comma, item.trail]
            else:
                pieces.append(self._added(key, value, indent, is_first=not pieces) + comma)
        return pieces

    def _added(self, key: str | None, value: Any, indent: str | None, *, is_first: bool) -> str:
        label = "" if key is None else json.dumps(key) + ": "
        text = label + self._fresh(value, indent)
        if indent is not None:
            return self.newline + indent + text
        return text if is_first else f" {text}"

    def _items(self, start: int, end: int) -> tuple[list[_Member], str]:
        """The container's items, and the text between the last one and the closing bracket."""
        items, at = [], start + 1
        while (first := self._skip(at)) < end - 1:
            key, begin = None, first
            if self.plain[start] == "{":
                key, after_key = _DECODER.raw_decode(self.plain, first)
                begin = self._skip(self._skip(after_key) + 1)
            value, stop = _DECODER.raw_decode(self.plain, begin)
            comma = _match(_COMMA, self.text, stop)
            trail = _match(_REST_OF_LINE, self.text, stop + len(comma))
            items.append(_Member(self.text[at:first], self.text[first:begin], begin, stop, comma, trail, key, value))
            at = stop + len(comma) + len(trail)
        return items, self.text[at : end - 1]

    def _comments_of(self, item: _Member, indent: str | None) -> list[str]:
        """What stays of a removed item: the comments before, in and after it."""
        rest = item.label + self.text[item.start : item.end] + item.comma + item.trail
        return [item.lead.rstrip(), *(self.newline + (indent or "") + comment for comment in _comments(rest))]

    def _joined(self, pieces: list[str]) -> str:
        """The pieces in a row, with a line break wherever a `//` comment would swallow the next one."""
        out, in_comment = [], False
        for piece in filter(None, pieces):
            out.append(self.newline + piece if in_comment and piece[0] not in "\r\n" else piece)
            last = _comments(piece)[-1:] if "//" in piece else []
            in_comment = any(comment.startswith("//") and piece.endswith(comment) for comment in last)
        return "".join(out)

    def _fresh(self, value: Any, indent: str | None) -> str:
        if indent is None:
            return json.dumps(value)
        return json.dumps(value, indent=self.step).replace("\n", self.newline + indent)

    def _skip(self, at: int) -> int:
        return at + len(_match(_SPACE, self.plain, at))


def _members(items: list[_Member], new: dict[str, Any]) -> Iterator[tuple[_Member | None, str | None, Any]]:
    """Each old member with its new value, then the added ones. Of a repeated key, readers take the last."""
    last = {item.key: item for item in items}
    for item in items:
        value = new.get(item.key or "", _ABSENT)
        yield item, item.key, value if item is last[item.key] or value is _ABSENT else item.value
    yield from ((None, key, value) for key, value in new.items() if key not in last)


def _elements(items: list[_Member], new: list[Any]) -> Iterator[tuple[_Member | None, str | None, Any]]:
    """Old elements paired with new ones, equal with equal where possible."""
    matcher = SequenceMatcher(None, [repr(item.value) for item in items], list(map(repr, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for item, value in zip_longest(items[old_start:old_end], new[new_start:new_end], fillvalue=_ABSENT):
            yield None if item is _ABSENT else item, None, value


def _comments(text: str) -> list[str]:
    return [found[0] for found in STRING_OR_COMMENT.finditer(text) if found["comment"]]


def _match(pattern: re.Pattern[str], text: str, at: int) -> str:
    found = pattern.match(text, at)
    return found[0] if found else ""
