"""Users' text made to stay text in Markdown."""

import re

from renderers.text import plain

_SPECIAL = re.compile(r"[\\`*\[\]~|$#]|(?<![^\W_])_|_(?![^\W_])")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def escaped(text: str) -> str:
    """One line with no emphasis, link, table cell, formula or HTML in it. An underscore inside a word is harmless."""
    text = _SPECIAL.sub(r"\\\g<0>", _ENTITY.sub("&amp;", plain(text)))
    return text.replace("<", "&lt;").replace(">", "&gt;")
