"""A document's front matter. Agents often write it as invalid YAML, so each key is cut out and loaded by itself."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from flowboard.patterns import verbose

LONGEST_VALUE = 8000
MOST_ITEMS = 200

_OPENING = re.compile(r"\s*+(?P<title>#[ ].*\n\s*+)?---[ \t]*(?=\n)")
_STARTS_WITH_KEY = re.compile(r"\s*\n[a-z][\w-]*:")
_MARKDOWN = re.compile(r"\n(?:##+ |\*\*|\||- \[[ xX]\])")
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?=\n|$)")


def key_pattern(keys: str) -> re.Pattern[str]:
    """What finds the top-level keys that match `keys`, each with its `value`."""
    return verbose(
        rf"""\n (?P<key>{keys}) [ \t]* :
        (?P<value> .* (?: \n (?: [ \t\]\#-].* | (?=\n) ) )* )   # with the indented lines and list items below it
        """,
        re.IGNORECASE,
    )


_ANY_KEY = key_pattern(r"\w[\w.-]*")


class FrontMatter(NamedTuple):
    """A document in two parts. `text` runs from its first line up to the closing `---`, so lines keep their numbers.

    `title` is the heading above the front matter, if there is one, and `text` begins with it.
    """

    text: str
    body: str
    closed: bool
    title: str = ""


class KeyValue(NamedTuple):
    """A top-level key, what is written after its colon with the lines below it, and its line."""

    key: str
    text: str
    line: int

    @property
    def values(self) -> tuple[str, ...]:
        """The strings that it holds: none if it is not valid YAML."""
        return yaml_strings(self.text) or ()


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


def keys_of(front_matter: str) -> Iterator[KeyValue]:
    """Each top-level key, in order."""
    line, counted = 1, 0
    for found in _ANY_KEY.finditer(front_matter):
        line += front_matter.count("\n", counted, found.start("key"))
        counted = found.start("key")
        yield KeyValue(found["key"], found["value"].rstrip(), line)


def find_key(front_matter: str, key: str) -> KeyValue | None:
    """The first top-level key of this name, in any letter case."""
    if key not in front_matter.lower():
        return None
    return next((found for found in keys_of(front_matter) if found.key.lower() == key), None)


@lru_cache(maxsize=4096)
def yaml_strings(written: str) -> tuple[str, ...] | None:
    """The strings in a YAML value, which stay strings: `1.10` is not 1.1. None where it is not valid YAML."""
    if len(written) > LONGEST_VALUE or written.count("[") + written.count("{") + written.count("- ") > MOST_ITEMS:
        return None
    import yaml  # It is slow to load, and most roadmaps have no front matter.

    try:
        loaded = yaml.load("key: " + written.replace("\t", " "), getattr(yaml, "CBaseLoader", yaml.BaseLoader))["key"]
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    items = loaded if isinstance(loaded, list) else [loaded]
    named = (next(iter(item.values()), "") if isinstance(item, dict) else item for item in items)
    return tuple(item.strip() for item in named if isinstance(item, str) and item.strip())
