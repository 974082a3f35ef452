"""Headings and checklist lines that name a phase."""

from __future__ import annotations

import re
from typing import Literal

from flowboard.files.encoding import Span
from flowboard.ids import PHASE_ID, canonical
from flowboard.layouts.gsd.roadmap.leftovers import INSERTED, up_to, without_closing, without_leftovers
from flowboard.layouts.gsd.roadmap.literal_signs import guarded_words, unguarded
from flowboard.layouts.gsd.roadmap.records import Count, Mention, PhaseMark, Place
from flowboard.patterns import verbose
from flowboard.text import DATE
from flowboard.words.boxes import BOX, box_state
from flowboard.words.icons import ICON, icon_state
from flowboard.words.languages import PHASE
from flowboard.words.merges import find_merge
from flowboard.words.states import State
from flowboard.words.statuses import is_shouted, leading_phrase, trailing_marks

BULLET = r"\s*+(?:[-+*]|\d{1,9}[.)])\s++"
# Why a phase is parked. Its round brackets must pair up, and not nest.
REASON = r"(?:[^()]|\([^()]*+\))*+"

_WORD_ID = r"""(?-i: [A-Z] | [IVX]{2,4}                                         # B, IV
    | [A-Z]{2,20}(?:-[A-Z]{1,20}){0,3} | [a-z]{2,20}(?:-[a-z]{2,20}){0,3} )     # AUTH, auth-ui
    """
_NAME = rf"""
    (?P<lead> (?: [\s*_~] | (?P<icon>{ICON}) | [^\w\s\[\]*~("'`]                # ✅ **
        | \[(?P<tag>[^\[\]]{{1,40}})\](?!\() | \[ ){{0,12}}? )                  # [DONE], or a link's [
    (?: {PHASE}\s*+ | (?<=\d\][ ])(?=\d) )                                      # Phase, or [GSD.02] before a number
    (?: (?P<id>{PHASE_ID})                                                      # 2.1
      | (?<=\s) (?P<word>{_WORD_ID}) (?= \*{{0,2}}: | [ ][—–-][ ] ) )
    (?P<aside> (?: \s*+ [(\[] [^()\[\]]{{1,60}} [)\]] )? )                      # (INSERTED)
    (?P<close> (?: \]\([^()\s]{{0,200}}\) )? [*_~]{{0,4}} ) \s*+                # ](address)**
    (?P<separator> [:：—–·|] | --?(?=\s) | \.(?=\s) )? \s*+
    """
_HEADING = verbose(
    rf"""[ ]{{0,8}} (?: \#{{1,6}} \s++ )?                                       # ###, unless it is underlined
    (?: \d{{1,3}}(?:\.\d{{1,3}})*\.? \s+ )?                                     # 4.2, a section's number
    (?:{BOX}\s+)? {_NAME}""",
    re.IGNORECASE,
)
_MAY_NAME = verbose(rf"{PHASE} | \d\][ ]")
_ITEM = verbose(rf"{BULLET} (?:{BOX}\s*+)? {_NAME}", re.IGNORECASE)
# What follows the first number of "Phase 1 → Phase 2:" or "Phase 5+:", which name no one phase.
_RANGE_TAIL = verbose(
    r"""[ ]? (?: (?: [–—→↔&+,/-] | -> | to\b | and\b | vs\b ) \s*
        (?:Phase\s*)? \d+(?:\.\d+)? \s* (?:[:(*]|$)
    | [–-]\d+[ ][—–][ ] | \+: )""",
    re.IGNORECASE,
)
_COUNT = verbose(r"[(（] (?P<count> (?:(?P<done>\d{1,4})/)? (?P<total>\d{1,4}) ) [ ]plans?\b  # (2/3 plans")
_ONLY_ASIDES = re.compile(r"(?:[\s*~]|\([^()]*+\))*+")
_DESCRIPTION = re.compile(r" (?:[—–]|--?) ")
_NOT_AN_ID = re.compile(
    "details|overview|summary|status|numbering|dependencies|order(?:ing)?|goals?|notes|structure|plans?"
    "|breakdown|list|progress|map|name|n|x|tbd"
)


def heading_mention(text: str, line: int) -> Mention | None:
    """The phase that a heading names, with any mark in it."""
    found = _HEADING.match(text)
    if not found or not (mention := _mention("heading", found, text, line)):
        return None
    end = _add_marks(mention, "heading", found, text)
    end = min(end, _add_merge(mention, "heading", text, found.start("aside"), len(text)))
    mention.title = _title(found, end)
    mention.weak = not found["separator"] and bool(mention.title)
    return mention


def checklist_mention(text: str, line: int, *, plain_bullets: bool) -> Mention | None:
    """The phase that a list item names. Without a box or an icon it is prose, except where `plain_bullets` is set."""
    found = _ITEM.match(text) if _MAY_NAME.search(text.lower()) else None
    if not found or _is_prose(found, text, plain_bullets):
        return None
    if not (mention := _mention("checklist", found, text, line)):
        return None
    marks_start = _add_marks(mention, "remark", found, text)
    count_start = _add_count(mention, found, text)
    title_end = _description_start(found, text, min(marks_start, count_start))
    mention.marks = [
        mark for mark in mention.marks if mark.span.start < found.end() or _is_of_phase(mark, text, title_end)
    ]
    merge_start = _add_merge(mention, "remark", text, found.start("aside"), title_end)
    mention.title = _title(found, min(title_end, merge_start))
    mention.weak = not found["separator"] or found["sign"] is None
    return mention


def _is_prose(found: re.Match[str], text: str, plain_bullets: bool) -> bool:
    """Whether an item only talks about a phase, as "Phase 2 needs a kiln" does."""
    is_marked = found["sign"] is not None or found["icon"]
    if found["separator"]:
        return not (is_marked or plain_bullets)
    runs_on = text[found.end() : found.end() + 1].islower() and not found["aside"] and "**" not in found["lead"]
    return runs_on or not is_marked


def _description_start(found: re.Match[str], text: str, end: int) -> int:
    """Where an item's title ends: with its bold part, or else at a dash."""
    title = text[found.end() : end]
    is_bold = "**" in found["lead"] and not found["close"] and not text.startswith("**", found.end())
    title = title.partition("**")[0] if is_bold else _DESCRIPTION.split(title, maxsplit=1)[0]
    return found.end() + len(title)


def _add_count(mention: Mention, found: re.Match[str], text: str) -> int:
    """Record a count such as "(2/3 plans)", and return where it begins."""
    count = _COUNT.search(text, found.end("id" if found["id"] else "word"))
    if not count:
        return len(text)
    done = int(count["done"]) if count["done"] else None
    mention.counts.append(Count(done, int(count["total"]), Span(mention.line, *count.span("count"))))
    return count.start()


def _mention(kind: Literal["heading", "checklist"], found: re.Match[str], text: str, line: int) -> Mention | None:
    written = found["id"] or found["word"]
    if _NOT_AN_ID.fullmatch(written.lower()) or _RANGE_TAIL.match(text, found.end("close")):
        return None
    return Mention(
        kind,
        canonical(written),
        "",
        line,
        inserted=bool(INSERTED.search(text)),
        struck="~~" in found["lead"] or text.startswith("~~", found.end()),
        number_at=Span(line, *found.span("id" if found["id"] else "word")),
        title_at=found.end(),
    )


def _add_marks(mention: Mention, place: Place, found: re.Match[str], text: str) -> int:
    """Record the marks before and after the title, and return where the title ends."""

    def add(where: Place, state: State, start: int, end: int) -> None:
        mention.marks.append(PhaseMark(where, state, Span(mention.line, start, end), text[start:end]))

    if found["sign"] is not None:
        span = Span(mention.line, *found.span("brackets"))
        mention.marks.append(PhaseMark("box", box_state(found["sign"]), span, f"[{found['sign']}]"))
    if found["icon"]:
        is_the_box = place == "remark" and found["sign"] is None
        add("box" if is_the_box else place, icon_state(found["icon"]), *found.span("icon"))
    if found["tag"] and (phrase := leading_phrase(found["tag"])).words == (0, len(found["tag"])):
        add(place, phrase.state, found.start("tag") - 1, found.end("tag") + 1)
    title_end = len(text)
    for start, end, state in trailing_marks(_without_inner_brackets(text), found.start("aside") - 1):
        add(place, state, start, end)
        if start >= found.end() or not text[end:].strip():
            title_end = min(title_end, start)
    return title_end


def _without_inner_brackets(text: str) -> str:
    """The line with spaces for the brackets inside a reason, as in `(DEFERRED: no money (yet))`."""
    if "ED: " not in text:
        return text
    return re.sub(rf"(?<=\()(?:DEFERRED|CANCELLED): {REASON}(?=\))", lambda it: re.sub(r"[()\[\]]", " ", it[0]), text)


def _add_merge(mention: Mention, place: Place, text: str, start: int, title_end: int) -> int:
    """Record a "merged into Phase 12" that is about the phase and not a part of it, and return where it begins."""
    merge = find_merge(text, start)
    if not merge or not (merge.plain or _ONLY_ASIDES.fullmatch(text, min(title_end, merge.start), merge.start)):
        return len(text)
    span = Span(mention.line, merge.start, merge.end)
    mention.merge(merge.into, PhaseMark(place, "parked", span, text[merge.start : merge.end]))
    return merge.start


def _is_of_phase(mark: PhaseMark, line: str, title_end: int) -> bool:
    """Whether a remark is the phase's status. In "Cards; PayPal (deferred to v2)" it is part of the description."""
    after = line[mark.span.end :]
    if "**" in mark.text or is_shouted(mark.text) or (mark.state != "parked" and DATE.search(mark.text)):
        return True
    if _ONLY_ASIDES.fullmatch(line, min(title_end, mark.span.start), mark.span.start):
        return not after.startswith(":")
    if mark.text.endswith((")", "]")):
        return mark.state in ("doing", "blocked")
    return not after.strip() and not re.search(r"\w", mark.text)


def _title(found: re.Match[str], end: int) -> str:
    """The words between a phase's name and `end`."""
    markdown = without_leftovers(up_to(found.string, found.end(), end))
    title = guarded_words(markdown if found["close"] else without_closing(markdown, found["lead"]))
    return unguarded(re.sub(r"\]\([^()]*\)$", "", title).strip(" —–-:·|"))
