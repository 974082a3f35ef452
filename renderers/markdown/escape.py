"""Users' text made to stay text in Markdown."""

import re

from renderers.text import plain

_SPECIAL = re.compile(r"[\\`*\[\]~|$#]|(?<![^\W_])_|_(?![^\W_])")
_LINE_START = re.compile(r"^(?P<number>\d*)(?P<sign>(?<=\d)[.)]|(?<!\d)[-+=])")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def escaped(text: str) -> str:
    """One line with no emphasis, link, table cell, formula or HTML in it. An underscore inside a word is harmless."""
    text = _SPECIAL.sub(r"\\\g<0>", _ENTITY.sub("&amp;", plain(text)))
    return text.replace("<", "&lt;").replace(">", "&gt;")


def escaped_line(text: str) -> str:
    """The same for text that begins a line, where it must not start a list or underline the line above."""
    return _LINE_START.sub(r"\g<number>\\\g<sign>", escaped(text.strip()))


def link_to(text: str, url: str) -> str:
    """A link to a URL that is percent-encoded already."""
    return f"[{escaped(text)}]({_ENTITY.sub('&amp;', url)})"
