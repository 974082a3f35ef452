"""Signs that are escaped or spelled out in a title. They are its text, and never a separator or part of a mark."""

import re

from flowboard.text import words

_GUARD = "\ufdd0"  # A noncharacter, which no text holds.


def guarded_words(markdown: str) -> str:
    """The words of a title, with a guard on either side of each such sign, so that no pattern takes it in."""
    if "\\" in markdown or "&#" in markdown:
        markdown = re.sub(r"\\[-\\|]|(?<!\\)&#\d{2,6};", rf"{_GUARD}\g<0>{_GUARD}", markdown)
    return words(markdown)


def unguarded(title: str) -> str:
    """The title as it is shown."""
    return title.replace(_GUARD, "")
