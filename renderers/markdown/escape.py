"""Users' text made to stay text in Markdown."""

import re

from renderers.text import plain

_SPECIAL = re.compile(r"[\\`*\[\]~|$#]|(?<![^\W_])_|_(?![^\W_])")
_LINE_START = re.compile(r"^(?P<number>\d*)(?P<sign>(?<=\d)[.)]|(?<!\d)[-+=])")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_WORD_JOINER = "\u2060"
# The places inside `@name`, `#12`, `GH-12` and `issues/12`.
_IN_ISSUE_PATH = r"(?:(?<=/issues/)|(?<=/pull/)|(?<=/discussions/))(?=\d)"
_IN_REFERENCE = re.compile(rf"(?<=@)|(?<=#)(?=\d)|(?<=GH-)(?=\d)|{_IN_ISSUE_PATH}", re.IGNORECASE)
_IN_ADDRESS = re.compile(r"(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def escaped(text: str) -> str:
    """One line with no emphasis, link, table cell, formula or HTML in it. An underscore inside a word is harmless."""
    text = _SPECIAL.sub(r"\\\g<0>", _ENTITY.sub("&amp;", plain(text)))
    return text.replace("<", "&lt;").replace(">", "&gt;")


def inert(text: str) -> str:
    """The same for text that may be posted on GitHub, where it must notify nobody and refer to no issue.

    GitHub looks for those after it has read the Markdown, so a backslash is no help. An invisible character is.
    """
    return escaped(" ".join(map(_without_reference, plain(text).split(" "))))


def _without_reference(word: str) -> str:
    broken = _IN_REFERENCE.sub(_WORD_JOINER, word)
    # An address that was changed would be a link to nowhere, so it becomes text.
    return word if broken == word else _IN_ADDRESS.sub(_WORD_JOINER, broken)


def escaped_line(text: str) -> str:
    """The same for text that begins a line, where it must not start a list or underline the line above."""
    return _LINE_START.sub(r"\g<number>\\\g<sign>", escaped(text.strip()))


def link_to(text: str, url: str) -> str:
    """A link to a URL that is percent-encoded already."""
    return f"[{escaped(text)}]({_ENTITY.sub('&amp;', url)})"
