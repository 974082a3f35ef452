"""What the top of a plan, a summary, a verification or STATE.md says: its front matter, title and status."""

import re
from functools import lru_cache
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.contents import NOT_UTF_8
from flowboard.files.encoding import decode
from flowboard.files.limits import HEAD_BYTES
from flowboard.files.listing import Files
from flowboard.markdown.front_matter import KeyValue, find_key, key_pattern, split_front_matter, yaml_strings
from flowboard.markdown.normal_forms import plain_spaces_and_colons
from flowboard.patterns import verbose
from flowboard.text import words

_USUAL_KEY = key_pattern("status|wave|depends_on|requirements|title|milestone|milestone_name")
# Titles are often invalid YAML, with a colon and no quotes.
_FREE_TEXT = ("title", "milestone_name")

_IN_CONFLICT = "It is in a merge conflict"
_MOMENT = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d)?"

# Those that are sought through a whole document begin with a line break, which is found far sooner than `^`.
_BODY_STATUS = verbose(
    r"\n (?i: \W{0,4} [*_]{2}Status (?: :[*_]{2} | [*_]{2}: ) [\W_]* (\w[\w ]{0,30}) )  # **Status:** passed"
)
_OPENING_STATUS = verbose(
    r"^[ *_|>-]{0,6} Status [ *_]{0,3} [:：|] [ *_]{0,4} (?P<status>[^|\n]{1,99})  # - Status: blocked", re.M | re.I
)
_STATUS_SECTION = verbose(r"\n\#\#[ ] (?i:Status) (?: [:：][ ]* | [ ]*\n{1,3} ) (?P<status>[^\#|\n]{1,99})")
_FAILED_CHECK = verbose(r"\n\#\#[ ]Self-Check:[ ] (?P<status>FAILED)  # GSD's executor writes this")
_BODY_TITLE = verbose(r"^\#[ ]+ (.{1,300}) | <objective>\s*+ ([^<\n]{1,300})", re.MULTILINE)


class Header(NamedTuple):
    """A document's front matter with its values by key, and what could not be read. The body is not kept."""

    text: str
    values: dict[str, tuple[str, ...]]
    problems: tuple[tuple[int, str], ...] = ()
    title: str = ""
    status_line: str = ""
    own_status: tuple[str, int] | None = None

    def entry(self, key: str) -> KeyValue | None:
        """Any top-level key as it is written. `values` holds only the keys that every read needs."""
        return find_key(self.text, key)

    def first(self, key: str) -> str:
        """The first of a key's values, or nothing."""
        values = self.values.get(key)
        return values[0] if values else ""

    @property
    def status(self) -> str:
        """The status in the front matter, spelt like `gaps_found`."""
        return self.first("status").lower().replace(" ", "_").replace("-", "_")

    @property
    def written_status(self) -> str:
        """The status in the front matter or, failing that, on a Status line."""
        return self.status or self.status_line.strip().lower().replace(" ", "_")

    @property
    def is_in_conflict(self) -> bool:
        return any(message == _IN_CONFLICT for _, message in self.problems)

    def moment(self, *keys: str) -> str:
        """The first of these timestamps, in a form that sorts."""
        entries = filter(None, map(self.entry, keys))
        found = next(filter(None, (re.search(_MOMENT, entry.text) for entry in entries)), None)
        return found[0].replace(" ", "T") if found else ""

    def line_of(self, key: str) -> int:
        """The line of a key, or 1 if it is absent."""
        entry = self.entry(key)
        return entry.line if entry else 1


_NOT_TEXT = Header("", {}, ((1, "It is not text"),))


def read_header(files: Files, name: str) -> Header:
    """A document's header. One that cannot be read has no values and a fault."""
    try:
        return parse_header(files.read(name, HEAD_BYTES))
    except OSError as error:
        return Header("", {}, ((1, f"It cannot be read: {error.strerror or error}"),))


@lru_cache(maxsize=8192)  # An edit reads every header twice, and gains nothing unless all are held.
def parse_header(data: bytes) -> Header:
    """The header in a document's first bytes."""
    is_whole = len(data) != HEAD_BYTES
    try:
        source = decode(data, is_whole=is_whole)
    except StickiesError:
        return _NOT_TEXT
    if source.is_binary:
        return _NOT_TEXT
    text = _normal(source.readable())
    front = split_front_matter(text)
    values, problems = _usual_values(front.text)
    if front.text and not front.closed and is_whole:
        problems.insert(0, (1, "Its front matter is never closed with ---"))
    if "\n>>>>>>> " in text and (start := text.find("\n<<<<<<< ")) >= 0:
        problems.insert(0, (text.count("\n", 0, start) + 2, _IN_CONFLICT))
    if line := source.stray_line():
        problems.append((line, NOT_UTF_8))
    title = next(iter(values.get("title", ())), "") or _heading(front.title + front.body)
    status = _BODY_STATUS.search(f"\n{text}") if "**Status" in text or "__Status" in text else None
    status_line = status[1] if status else ""
    return Header(front.text, values, tuple(problems), title, status_line, _own_status(text, front.body))


def _normal(text: str) -> str:
    if "\r" in text or "\0" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return text if text.isascii() else plain_spaces_and_colons(text)


def _usual_values(front_matter: str) -> tuple[dict[str, tuple[str, ...]], list[tuple[int, str]]]:
    """The values of the keys that every read needs, and the line and fault of each that cannot be read."""
    values: dict[str, tuple[str, ...]] = {}
    problems = []
    for found in _USUAL_KEY.finditer(front_matter):
        key, value = found["key"].lower(), yaml_strings(found["value"].rstrip())
        if value is not None:
            values.setdefault(key, value)
        elif key in _FREE_TEXT:
            values.setdefault(key, (found["value"].strip(),))
        else:
            problems.append((front_matter.count("\n", 0, found.start()) + 2, f"Its `{key}` is not valid YAML"))
    return values, problems


def _heading(body: str) -> str:
    found = _BODY_TITLE.search(body)
    return words(found[1] or found[2]) if found else ""


def _own_status(text: str, body: str) -> tuple[str, int] | None:
    """What a body says of the whole document, with its line. A Status line inside a section is about that section."""
    if "Status" not in body and "STATUS" not in body and "Self-Check: FAILED" not in body:
        return None
    start, text = len(text) - len(body), f"\n{text}"
    first_section = text.find("\n##", start + 1)
    opening = _OPENING_STATUS.search(text, start + 1, first_section if first_section >= 0 else len(text))
    found = _FAILED_CHECK.search(text, start) or opening or _STATUS_SECTION.search(text, start)
    return (words(found["status"]), text.count("\n", 0, found.start("status"))) if found else None
