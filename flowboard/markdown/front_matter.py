"""The front matter of plans, summaries, verifications and STATE.md, read one key at a time."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.inputs import HEAD_BYTES
from flowboard.files.listing import Files
from flowboard.markdown.normal_forms import plain_spaces_and_colons
from flowboard.patterns import verbose
from flowboard.text import words

LONGEST_VALUE = 8000

_OPENING = re.compile(r"\s*+(?P<title>#[ ].*\n\s*+)?---[ \t]*(?=\n)")
_STARTS_WITH_KEY = re.compile(r"\s*\n[a-z][\w-]*:")
_MARKDOWN = re.compile(r"\n(?:##+ |\*\*|\||- \[[ xX]\])")
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?=\n|$)")
_KEYS = "status|wave|depends_on|requirements|title|milestone|milestone_name"
# Whole headers are often invalid YAML, so each key is sliced out and loaded by itself.
_ENTRY = r"""\n (?P<key>{keys}) [ \t]* :
    (?P<value> .* (?: \n (?: [ \t\]\#-].* | (?=\n) ) )* )       # with the indented lines and list items below it
    """
_USUAL_ENTRY = verbose(_ENTRY.format(keys=_KEYS), re.IGNORECASE)
_ANY_ENTRY = verbose(_ENTRY.format(keys=r"\w[\w.-]*"))

# The values that are read without YAML, which is slow to load.
_QUOTED = r""" "[^"\\\n]*" | '[^'\n]*' """
_SCALAR = verbose(
    rf"""[ ]* (?P<scalar> {_QUOTED}                             # "Login: the form"
      | \[ [\w./ ,"'-]* \]                                      # [01-01, "01-02"]
      | [\w~./(] (?: [^\s:] | :(?=\S) | [ ]++(?=[^\s\#]) )*+    # gaps_found
    )? (?: (?:^|[ ]+) \#.* )? [ ]*                              # a comment
    """
)
_LISTED_WORD = verbose(r"""[ ]* (?: \w[\w./-]*(?:[ ][\w./-]+)* | "[\w./ -]*" | '[\w./ -]*' ) [ ]*""")

_BODY_STATUS = verbose(
    r"^\W{0,4} [*_]{2}Status (?: :[*_]{2} | [*_]{2}: ) [\W_]* (\w[\w ]{0,30})  # **Status:** passed",
    re.MULTILINE | re.IGNORECASE,
)
_OPENING_STATUS = verbose(
    r"^[ *_|>-]{0,6} Status [ *_]{0,3} [:：|] [ *_]{0,4} (?P<status>[^|\n]{1,99})  # - Status: blocked", re.M | re.I
)
_STATUS_SECTION = verbose(r"^\#\#[ ]Status (?: [:：][ ]* | [ ]*\n{1,3} ) (?P<status>[^\#|\n]{1,99})", re.M | re.I)
_FAILED_CHECK = verbose(r"^\#\#[ ]Self-Check:[ ] (?P<status>FAILED)  # GSD's executor writes this", re.M)
_BODY_TITLE = verbose(r"^\#[ ]+ (.{1,300}) | <objective>\s*+ ([^<\n]{1,300})", re.MULTILINE)


class FrontMatter(NamedTuple):
    """A document in two parts. `text` runs from its first line up to the closing `---`, so lines keep their numbers.

    `title` is the heading above the front matter, if there is one, and `text` begins with it.
    """

    text: str
    body: str
    closed: bool
    title: str = ""


class Entry(NamedTuple):
    """What is written after a top-level key's colon, with the lines below it, and the line of the key."""

    text: str
    line: int

    @property
    def values(self) -> tuple[str, ...]:
        """The strings that it holds: none if it is not valid YAML."""
        return _value(self.text) or ()


class Header(NamedTuple):
    """A document's front matter with its values by key, and what could not be read. The body is not kept."""

    text: str
    values: dict[str, tuple[str, ...]]
    problems: tuple[tuple[int, str], ...] = ()
    title: str = ""
    status_line: str = ""
    own_status: tuple[str, int] | None = None

    def entry(self, key: str) -> Entry | None:
        """Any top-level key as it is written. `values` holds only the keys that every read needs."""
        for found in _ANY_ENTRY.finditer(self.text):
            if found["key"].lower() == key.lower():
                return Entry(found["value"].rstrip(), self.text.count("\n", 0, found.start("key")) + 1)
        return None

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

    def line_of(self, key: str) -> int:
        """The line of a key, or 1 if it is absent."""
        entry = self.entry(key)
        return entry.line if entry else 1


def split_front_matter(text: str) -> FrontMatter:
    """Part a document, whose lines end in LF, into front matter and body. One never closed is both."""
    none = FrontMatter("", text, closed=False)
    if not (opening := _OPENING.match(text)):
        return none
    if not (closing := _CLOSING.search(text, opening.end())):
        return none if opening["title"] else FrontMatter(text, text, closed=False)
    inside = text[opening.end() : closing.start()]
    if opening["title"] and (not _STARTS_WITH_KEY.match(inside) or _MARKDOWN.search(inside)):
        return none  # Two rules with a part of the document between them.
    title = text[: opening.end("title")] if opening["title"] else ""
    return FrontMatter(text[: closing.start()], text[closing.end() :], True, title)


def read_header(files: Files, name: str) -> Header:
    """A document's header. One that cannot be read has no values and a fault."""
    try:
        return parse_header(files.read(name, HEAD_BYTES))
    except OSError as error:
        return Header("", {}, ((1, f"It cannot be read: {error.strerror or error}"),))


@lru_cache(maxsize=2048)
def parse_header(data: bytes) -> Header:
    """The header in a document's first bytes."""
    try:
        text = decode(data, "It").readable()
    except StickiesError:
        text = "\0"
    if "\0" in text and (text.startswith("\0") or text.count("\0") > 4):
        return Header("", {}, ((1, "It is not text"),))
    if "\r" in text or "\0" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text.isascii():
        text = plain_spaces_and_colons(text)
    head, body, closed, above = split_front_matter(text)
    values: dict[str, tuple[str, ...]] = {}
    problems = []
    if head and not closed and len(data) != HEAD_BYTES:
        problems.append((1, "Its front matter is never closed with ---"))
    for entry in _USUAL_ENTRY.finditer(head):
        key, value = entry["key"].lower(), _value(entry["value"].rstrip())
        if value is not None:
            values.setdefault(key, value)
        elif key in ("title", "milestone_name"):
            values.setdefault(key, (entry["value"].strip(),))
        else:
            problems.append((text.count("\n", 0, entry.start()) + 2, f"Its `{key}` is not valid YAML"))
    heading = _BODY_TITLE.search(above + body)
    title = next(iter(values.get("title", ())), "") or (words(heading[1] or heading[2]) if heading else "")
    status = _BODY_STATUS.search(text) if "**Status" in text or "__Status" in text else None
    return Header(head, values, tuple(problems), title, status[1] if status else "", _own_status(text, body))


def _own_status(text: str, body: str) -> tuple[str, int] | None:
    """What a body says of the whole document, with its line. A Status line inside a section is about that section."""
    if "Status" not in body and "STATUS" not in body and "Self-Check: FAILED" not in body:
        return None
    start = len(text) - len(body)
    first_section = text.find("\n##", start)
    found = _OPENING_STATUS.search(text, start, first_section if first_section >= 0 else len(text))
    found = _FAILED_CHECK.search(text, start) or found or _STATUS_SECTION.search(text, start)
    return (words(found["status"]), text.count("\n", 0, found.start("status")) + 1) if found else None


@lru_cache(maxsize=4096)
def _value(written: str) -> tuple[str, ...] | None:
    """The strings in a YAML value, which stay strings: `1.10` is not 1.1."""
    if len(written) > LONGEST_VALUE or written.count("[") + written.count("{") + written.count("- ") > 200:
        return None
    plain = _plain_value(written)
    return _yaml_value(written) if plain is None else plain


def _plain_value(written: str) -> tuple[str, ...] | None:
    """The strings of a scalar, a list of words on one line or a block list of scalars. None for anything else."""
    first, *below = written.replace("\t", " ").split("\n")
    below = [line for line in below if line.strip() and not line.lstrip().startswith("#")]
    if not (found := _SCALAR.fullmatch(first)):
        return None
    scalars = [found["scalar"] or ""]
    if below:
        bullet = " " * (len(below[0]) - len(below[0].lstrip())) + "- "
        items = [_SCALAR.fullmatch(line[len(bullet) :]) if line.startswith(bullet) else None for line in below]
        if found["scalar"] or not all(item and not item[0].lstrip().startswith("[") for item in items):
            return None
        scalars = [item["scalar"] or "" for item in items if item]
    elif scalars[0].startswith("["):
        scalars = scalars[0][1:-1].split(",") if scalars[0].strip("[ ]") else []
        if not all(_LISTED_WORD.fullmatch(word) for word in scalars):
            return None
    unquoted = (scalar[1:-1] if scalar.startswith(("'", '"')) else scalar for scalar in map(str.strip, scalars))
    return tuple(filter(None, map(str.strip, unquoted)))


def _yaml_value(written: str) -> tuple[str, ...] | None:
    import yaml

    try:
        loaded = yaml.load(f"key: {written}", getattr(yaml, "CBaseLoader", yaml.BaseLoader))["key"]
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    items = loaded if isinstance(loaded, list) else [loaded]
    named = (next(iter(item.values()), "") if isinstance(item, dict) else item for item in items)
    return tuple(item.strip() for item in named if isinstance(item, str) and item.strip())
