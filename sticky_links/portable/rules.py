"""What each field of a note may hold."""

from __future__ import annotations

import re
from datetime import timedelta

from .errors import Refused
from .paths import normal_path
from .redaction import MARK, redact
from .times import shifted

TYPE_CHECKING = False  # Importing typing would slow every hook down.
if TYPE_CHECKING:
    from collections.abc import Iterable

LIFETIME_DAYS = {"decision": 30, "blocker": 7, "preference": 90, "context": 14, "todo": None}
OVERDUE_FOR = timedelta(days=3)
CATEGORIES = tuple(LIFETIME_DAYS)
IMPORTANCES = ("P1", "P2", "P3")
ORIGINS = ("terminal", "desktop", "mobile", "dashboard", "unknown")
MAX_CONTENT = 500
MAX_TAGS = 20
MAX_TAG = 40
PIN = r"""(?x)
    pin: (?P<id>[^:]+) : (?P<milestone>[^:]*)                 # pin:3:v1.1
    : (?P<mark>[0-9a-f]{3}) (?P<after>[0-9a-f]{3})            # :5c1e07
    : (?P<slug>[^:]*)                                         # :export
"""

_PHASE_TAG = r"(?i)#?phase[ _-].+"
_TERMINAL_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF)
_INVISIBLE = dict.fromkeys(code for code in _CONTROLS if not chr(code).isspace())


def units(text: str) -> int:
    """Length in UTF-16 units, as the Node program and agents' hosts count it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def scrub(text: str) -> str:
    """One trimmed line without control characters or secrets."""
    if not text.isprintable():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = re.sub(_TERMINAL_CODE, "", text).translate(_INVISIBLE)
        # Line breaks end a secret's value, so look for secrets before the lines are joined as well as after.
        text = " ".join(redact(text).splitlines()).replace("\t", " ").replace("\x1f", " ")
    return redact(text.strip())


def check_content(text: object, name: str = "note") -> str:
    """The text as it is stored. It is never cut to fit."""
    content = scrub(text) if isinstance(text, str) else ""
    if not content:
        raise Refused(f"The {name} has no text.", "Write a few words.")
    if _length(content) > MAX_CONTENT:
        raise Refused(f"The {name} is {units(content)} characters long and the limit is {MAX_CONTENT}.", "Shorten it.")
    return content


def check_category(typed: object) -> str:
    """The category in its own spelling, or a refusal."""
    return _choice(typed, CATEGORIES, "category")


def check_importance(typed: object) -> str:
    """The importance in its own spelling, or a refusal."""
    return _choice(typed, IMPORTANCES, "importance")


def check_tags(typed: Iterable[str]) -> tuple[str, ...]:
    """The tags without blanks and repeats. Too many, or one too long, is refused."""
    tags = tuple(dict.fromkeys(filter(None, map(scrub, typed))))
    if (count := sum(not is_pin(tag) for tag in tags)) > MAX_TAGS:
        raise Refused(f"The note has {count} tags and the limit is {MAX_TAGS}.", "Leave some out.")
    for tag in tags:
        if _length(tag) > MAX_TAG:
            raise Refused(f"The tag {tag[:MAX_TAG]!r}… is over the limit of {MAX_TAG} characters.", "Shorten it.")
    return tags


def is_pin(tag: str) -> bool:
    """Whether a stored tag is the program's own record of which phase a number meant."""
    return tag.startswith("pin:") and bool(re.fullmatch(PIN, tag))


def clip_tags(found: object) -> tuple[str, ...]:
    """Tags from a file or an agent, cut to the limits, where nobody is there to correct them."""
    texts = [tag for tag in found if isinstance(tag, str)] if isinstance(found, (list, tuple)) else []
    return tuple(dict.fromkeys(filter(None, map(_clip_tag, texts))))[:MAX_TAGS]


def check_path(path: object) -> str:
    """A project's folder as it is stored, or a refusal."""
    normal = normal_path(path) if isinstance(path, str) else ""
    if not normal or any(c in "<>" or c < " " or "\ud800" <= c <= "\udfff" for c in normal):
        raise Refused(f"{path!r:.80} cannot be a project's folder.", "Choose another, or make the note global.")
    return normal


def expiry(category: str, start: str, due: str | None = None, tags: Iterable[str] = ()) -> str | None:
    """When a note that was written at `start` expires.

    A blocker that is on a phase or has a due date lasts until it is dismissed. With no board to ask, a tag such as
    `phase-3` is believed.
    """
    days = LIFETIME_DAYS.get(category)
    if not days or (category == "blocker" and (due or any(re.fullmatch(_PHASE_TAG, tag) for tag in tags))):
        return None
    return outlasting(shifted(start, timedelta(days=days)), due)


def outlasting(expires: str | None, due: str | None) -> str | None:
    """The expiry, put off if need be so that the note is seen to be overdue before it goes."""
    return max(expires, shifted(due, OVERDUE_FOR)) if expires and due else expires


def _choice(typed: object, choices: tuple[str, ...], name: str) -> str:
    for choice in choices:
        if isinstance(typed, str) and typed.strip().lower() == choice.lower():
            return choice
    raise Refused(f"There is no {name} {scrub(repr(typed)):.40}.", f"Choose one of: {', '.join(choices)}.")


def _length(text: str) -> int:
    """The length that counts against a limit. `[REDACTED]` counts as one, as it can be longer than the secret."""
    return units(text.replace(MARK, "*"))


def _clip_tag(tag: str) -> str:
    tag = scrub(tag)
    if _length(tag) <= MAX_TAG:
        return tag
    return scrub(tag.encode("utf-16-le")[: 2 * MAX_TAG].decode("utf-16-le", "ignore"))
