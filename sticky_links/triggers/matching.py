"""Matching patterns against a conversation, within a time limit, and quoting what matched without its secrets."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import regex

from sticky_links.portable.errors import Refused
from sticky_links.portable.redaction import MARK, redact
from sticky_links.triggers.checks import compiled
from sticky_links.triggers.note import Triggered

PATTERN_SECONDS = 1.0
TOTAL_SECONDS = 5.0
MAX_SNIPPETS = 10
MARGIN = 80
LONGEST_MATCH = 240


class Hit(NamedTuple):
    """A note whose pattern matched, with the text around each match."""

    note: Triggered
    snippets: list[str]


class Search(NamedTuple):
    """What came of trying the notes.

    `missed` are the notes that were tried and did not match. One in neither list was not reached in time.
    """

    hits: list[Hit]
    missed: list[Triggered]
    problems: list[str]


def search(notes: Iterable[Triggered], texts: Sequence[str]) -> Search:
    """Try each note on each text. A hit has its latest snippets, oldest first."""
    return search_each((note, texts) for note in notes)


def search_each(tries: Iterable[tuple[Triggered, Sequence[str]]]) -> Search:
    """The same, where each note has texts of its own."""
    result = Search([], [], [])
    end = time.monotonic() + TOTAL_SECONDS
    for note, texts in tries:
        if time.monotonic() > end:
            result.problems.append(f"Matching took over {TOTAL_SECONDS:g} s, so some triggered notes were not tried.")
            break
        found: dict[str, None] = {}
        try:
            for snippet in _snippets(compiled(note.context_regex), texts, time.monotonic() + PATTERN_SECONDS):
                found[snippet] = None
                if len(found) == MAX_SNIPPETS:
                    break
        except (TimeoutError, MemoryError):
            if not found:
                result.problems.append(
                    f"The pattern of sticky {note.id} timed out after {PATTERN_SECONDS:g} s. "
                    "Dismiss the note, and write it again with a simpler pattern."
                )
        except Refused as reason:
            result.problems.append(f"Sticky {note.id} was not tried. {reason}")
        if found:
            result.hits.append(Hit(note, list(reversed(found))))
        else:
            result.missed.append(note)
    return result


def _snippets(pattern: regex.Pattern[str], texts: Sequence[str], end: float) -> Iterator[str]:
    """The text around each match, newest first.

    A text is redacted whole before it is cut, since half a secret no longer looks like one.
    """
    for text in reversed(texts):
        first = pattern.search(text, timeout=_left(end))
        if not first:
            continue
        safe = redact(text)
        matches = islice(pattern.finditer(safe, timeout=_left(end)), MAX_SNIPPETS)
        spans = [match.span() for match in matches] or [_mark_near(text, safe, first.start())]
        for start, stop in reversed(spans):
            yield _window(safe, start, stop)


def _mark_near(text: str, safe: str, position: int) -> tuple[int, int]:
    """Where to quote when what matched was itself redacted."""
    moved = len(redact(text[:position]))
    marks = (mark.span() for mark in regex.finditer(regex.escape(MARK), safe))
    return min(marks, key=lambda span: abs(span[0] - moved), default=(moved, moved))


def _window(text: str, start: int, stop: int) -> str:
    start, stop = max(0, start - MARGIN), min(stop, start + LONGEST_MATCH) + MARGIN
    return f"{'…' if start else ''}{text[start:stop]}{'…' if stop < len(text) else ''}"


def _left(end: float) -> float:
    seconds = end - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds
