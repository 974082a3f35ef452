"""The texts that a person gives to an edit: what is allowed in them, and when a board shows one as it was typed."""

import re
import unicodedata

from flowboard.errors import StickiesError

LONGEST_TITLE, LONGEST_DESCRIPTION = 500, 5000


def one_line(text: str, what: str = "title") -> str:
    """A title or a reason, without stray spaces."""
    if len(text.strip().splitlines()) > 1:
        raise StickiesError(f"A {what} is one line.", "Leave out the line breaks.")
    return _checked(text, what, LONGEST_TITLE)


def title_from(text: str) -> str:
    """One line, with a word in it."""
    title = one_line(text)
    if not any(map(str.isalnum, title)):
        raise StickiesError("A title needs a word.", "Say what the work is.")
    return title


def description_from(text: str) -> str:
    """A line for each paragraph."""
    _checked(text, "description", LONGEST_DESCRIPTION)
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def reads_as(shown: str, typed: str) -> bool:
    """Whether a board's title is the one that was typed. It may lack icons and the signs at its ends, or be cut."""
    if shown.endswith("…") and not typed.endswith("…"):
        return _core(typed).startswith(_core(shown))
    return _core(shown) == _core(typed)


def _core(title: str) -> str:
    kept = "".join(sign for sign in title.replace("：", ":") if unicodedata.category(sign) not in ("So", "Mn", "Cf"))
    return re.sub(r"^[\W_]+|(?<![\W_])[\W_]+$", "", " ".join(kept.split()))


def _checked(text: str, what: str, most: int) -> str:
    if len(text) > most:
        raise StickiesError(f"The {what} has over {most:,} characters.", "Shorten it.")
    tidied = " ".join(text.split())
    if unfit := next((sign for sign in tidied if unicodedata.category(sign) in ("Cc", "Cs")), None):
        raise StickiesError(f"The {what} holds U+{ord(unfit):04X}, which is not text.", "Leave that out.")
    return tidied
