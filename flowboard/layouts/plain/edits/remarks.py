"""What follows a status: how much of that is true only of the old one, and how it is kept while a card is parked."""

from __future__ import annotations

import re

from flowboard.checklists.marks import CardMark
from flowboard.files.encoding import Span
from flowboard.layouts.plain.edits.habits import whole_span
from flowboard.patterns import verbose
from flowboard.words.headings import MONTHS
from flowboard.words.status_words import PHRASES

_LINK = r"\[ [^\[\]]{1,200} \] \( [^()\s]{1,500} \) | https?://[^\s|)]+"
_EMPHASIS = re.compile(r"[*_`]*")
_RUNS_ON = verbose(
    rf"""[ ] (?=[^\W_]) (?: {_LINK} | [ ]?\*\*[^*:|]+\*\*(?!:) | `[^`]+`           # by legal review, in [#4](url)
    | (?! [ ][—–|·(-] | [;,.](?:\s|$) | [ ]?\*\* | [()\[\]|] | [ ]*$ ) . )*"""
)
_REMARK = verbose(
    r"""[ ]? [(（] [^()（）]{1,40} [)）]
    | (?: [ ]?[:,—–] | [ ]- ) [ ]? [^()|*;—]{1,40}? (?= \.?[ ]*(?:$|[|)\]*]) | [ ][(—] | \.[ ] )"""
)
_WHY_PARKED = verbose(r"(?: [ ]?[:—–] | [ ]- ) (?: [^()|] | \\\| )*? (?= [ ]* (?: $ | (?<!\\)[|)] | <!-- ) )")
_OUTDATED = verbose(
    rf"""\b20\d\d\b | \bQ[1-4]\b | \b{MONTHS}\.?[ ]\d | \d[ ]?(?:%|/[ ]?\d|of[ ]\d)
    | \b (?: {PHRASES["done"]} | in[ ]progress | not[ ]started | pending | remaining | a?waiting ) \b""",
    re.IGNORECASE,
)
_END_OF_VALUE = verbose(r"\s* (?: $ | (?<!\\)\| | [ ]·[ ] | <!-- | [ ]\*\*[^*]{1,30}: )")
_WAS = verbose(r"[ ] \(was:[ ] (?P<status>.+) \) $")
_LONGEST_CLAUSE = 60


def outdated(mark: CardMark, text: str) -> Span | None:
    """What follows a mark and is true only of its old status, such as a date. None where that is a long sentence."""
    span = whole_span(mark)
    emphasis = _EMPHASIS.match(text, span.end)
    start = end = emphasis.end() if emphasis else span.end
    follows_words = re.search(r"\w|[(\[]$", text[: span.start].lstrip("#-*+. "))
    if mark.place == "title" and not (mark.words and follows_words):  # The title itself may come next.
        date = re.match(r" \(?\d{4}-\d\d-\d\d\)?", text[end:])
        return Span(mark.line, start, end + (date.end() if date else 0))
    if mark.words and (clause := _RUNS_ON.match(text, end)):
        if len(re.sub(_LINK, "", clause[0], flags=re.VERBOSE)) > _LONGEST_CLAUSE:
            return None
        end = clause.end()
    if mark.state == "parked" and (why := _WHY_PARKED.match(text, end)):
        end = why.end()
    while (remark := _REMARK.match(text, end)) and _is_outdated(remark[0], mark):
        end = remark.end()
    return Span(mark.line, start, end)


def links_in(text: str, span: Span) -> str:
    """What is kept of outdated words: their links, in brackets."""
    links = re.findall(_LINK, text[span.start : span.end], re.VERBOSE)
    return f" ({', '.join(links)})" if links else ""


def whole_value(mark: CardMark, text: str) -> Span:
    """A Status line's or a cell's whole value, with the emphasis that it opens with."""
    span = whole_span(mark)
    start = len(text[: span.start].rstrip("*_`"))
    start = start if text[start - 1 : start] in (" ", "|") else span.start
    end = _END_OF_VALUE.search(text, span.end)
    return Span(mark.line, start, end.start() if end else len(text))


def says_more(mark: CardMark, text: str) -> bool:
    """Whether a mark is more than a bare status, so that words of the author's would go with it."""
    span = whole_span(mark)
    if mark.place == "title":
        rest = outdated(mark, text)
        return mark.state == "blocked" or rest is None or rest.end > rest.start
    has_words = re.search(r"\w", text[span.end : whole_value(mark, text).end])
    return mark.state in ("doing", "blocked") or bool(has_words)


def parked(value: str, words: str) -> str:
    """`Deferred (was: Blocked by legal review)`."""
    return f"{words} (was: {value})"


def before_parking(value: str) -> str | None:
    """The status that a value says it had."""
    found = _WAS.search(value)
    return found["status"] if found else None


def _is_outdated(remark: str, mark: CardMark) -> bool:
    return bool(_OUTDATED.search(remark) or (mark.state == "done" and re.search(r"\bv?\d+\.\d", remark)))
