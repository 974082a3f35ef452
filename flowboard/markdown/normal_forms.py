"""One spelling for what Markdown and keyboards spell in several ways. Every character keeps its column."""

from __future__ import annotations

import re

from flowboard.patterns import verbose

_OTHER_SPACE = verbose(r"[\x0b\x0c\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
# After Chinese, Japanese or Korean text it is the author's punctuation, and stays unless it ends a bold label.
_WIDE_COLON = verbose(r"(?<![\u3001-\ud7ff）]) ： | ： (?=[*_])")
_UNDERSCORES = verbose(
    r"""`[^`]{0,300}`                                           # `__code__` stays
    | (?<!\w) __[a-z_]{1,40}__ (?![ ]?:)                        # and so does __init__
    | (?<!\w) __ (?P<bold> [^\s_] .{0,500}? ) __ (?!\w)         # __Phase 1: Clay__
    """
)
_CLOSING_HASHES = verbose(r"(?<=\s) \#+ (?=\s*$)")


def plain_spaces_and_colons(text: str) -> str:
    """The text with ordinary spaces for no-break and wide ones, and ordinary colons for full-width ones."""
    text = _OTHER_SPACE.sub(" ", text)
    return _WIDE_COLON.sub(":", text) if "：" in text else text


def starred_bold(line: str) -> str:
    """The line with `**bold**` for `__bold__`."""
    if "__" not in line:
        return line
    return _UNDERSCORES.sub(lambda found: f"**{found['bold']}**" if found["bold"] else found[0], line)


def open_heading(line: str) -> str:
    """A heading without the hashes that may close it."""
    return _CLOSING_HASHES.sub("", line).rstrip() if re.search(r"#\s*$", line[-200:]) else line
