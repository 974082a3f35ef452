"""Lines that name a milestone, whether it has shipped, and which phases it spans."""

from __future__ import annotations

import re

from flowboard.ids import VERSION, canonical
from flowboard.layouts.gsd.roadmap.milestone_names import after_caption, as_name
from flowboard.layouts.gsd.roadmap.records import EARLIER, MilestoneLine
from flowboard.patterns import verbose
from flowboard.text import DATE, words
from flowboard.words.icons import ICON, icon_state
from flowboard.words.languages import PHASES, TO
from flowboard.words.states import State

_START = verbose(
    rf"""(?:\[(?P<box>[ xX])\][ ]?)? (?P<icon>{ICON})? [^\w(]{{0,6}}            # [x] ✅
    (?: (?P<word>current|active|next|planned|completed?|done|shipped|archived|previous)
        (?P<called>[ ]milestone)? (?:[ ]?[:—–-][ ]?|[ ]\(?) )?                  # Current milestone:
    (?: (?P<label>milestone|release|version) (?::?[ ]\(?) )??
    (?: (?P<version>{VERSION})                                                  # v1.1
      | (?:milestone[ ]|M) (?P<number>\d{{1,3}}(?:\.\d{{1,3}})?) (?!\w|\.\d)    # Milestone 2
      | (?P<bare>\d{{1,4}}(?:\.\d{{1,8}}){{1,20}}+) (?![\w+%]) )                # 1.1
    (?P<until> (?: [ ]?(?:[–—→-]|\.\.|to|through)[ ]?{VERSION}                  # - v1.4
      | [–-]\d+(?:\.\d+)+ ) (?![ ](?-i:[a-z])) )? \)?
    (?:[ ]milestone\b)? [\s:—–-]*
    """,
    re.IGNORECASE,
)
_OPENER = r"(?: [(\[—–·|,;:] | \s--? | ^ ) \s*"
_FINISHED = rf"""(?:{ICON}[ ]?)? (?:shipped|released|archived|completed?|done|closed)
    (?= \s* (?: $ | [\d)\],;:(—–✅-] | on\b ) )"""
_NOT_DENIED = r"(?<!not[ ]) (?<!be[ ])"
# A phrase of its own, which beats an icon: "(shipped 2026-01-05)".
_SHIPPED = verbose(rf"(?: [(\[—–·|] | \s--? | ^ ) \s* {_FINISHED} | {_NOT_DENIED} (?-i:\bSHIPPED\b)", re.IGNORECASE)
# Further into a phrase, the word may be about a phase or another milestone: "Phases 1-4, shipped".
_SHIPPED_IN_PASSING = verbose(rf"[,;]\s* {_FINISHED} | {_NOT_DENIED} (?<!\d[ ]) \bshipped:?[ ]\d{{4}}", re.IGNORECASE)
_CLOSED = verbose(rf"{_OPENER} (?:archived|closed)\b", re.IGNORECASE)
_TO_BE_CLOSED = verbose(
    r"""\b(?: ready[ ](?:to|for) | awaiting | pending | needs | not(?:[ ]yet)? | to[ ]be ) [ ] (?:milestone[ ])?
        (?: clos(?:e|ed|ing|ure|e-?out) | archiv(?:e|ed|ing|al) )\b
    | \b(?:close|close-?out|archive|archival)[ ]pending\b | \bcomplete-milestone\b""",
    re.IGNORECASE,
)
_MARKER = rf"(?P<marker> {ICON}[ ] | \[[ xX]\][ ] )"
_NAME_FIRST = verbose(rf"^{_MARKER} (?P<name>[^()]{{1,80}}) [ ] \((?P<version>{VERSION})\)  # ✅ Launch (v1.0)")
# What a fold of several milestones is called: "Completed milestones", "Earlier releases", "Archive".
_SEVERAL = verbose(
    r"""(?: (?:all|completed?|done|shipped|archived|previous(?:ly)?|prior|past|earlier|older) [ ]? )*
    (?: milestones? | releases | versions | phases | work | archives? | history )? $ | .* \bmilestones\b""",
    re.IGNORECASE,
)
_WISHES = verbose(
    r"""(?:.*[ ])? (?: ideas | wish[ ]?list | backlog | candidates | considerations | requirements | deferred
      | future | beyond | someday | nice[ -]to[ -]haves? ) (?:[ ](?:items|features|work|scope))? $""",
    re.IGNORECASE,
)
_UNDER_WAY = verbose(rf"{_OPENER} (?:in[ -]progress|active|current)\b (?![ ]\w)", re.IGNORECASE)
_PLANNED = verbose(rf"{_OPENER} (?:planned|not[ ]started|not[ ]shipped|future|upcoming)\b (?![ ]\w)", re.IGNORECASE)
_NUMBER = r"\d{1,6}(?:\.\d{1,4}){0,2}"
_ONE_RANGE = rf"({_NUMBER}) (?: [ ]?(?:[-–—~〜]|{TO})[ ]? ({_NUMBER}) )?"
_RANGE = verbose(_ONE_RANGE, re.IGNORECASE)
_RANGES = verbose(
    rf"""\b{PHASES}:?[ ]                                                        # Phases
    (?P<ranges> (?: {_ONE_RANGE} (?![ ]plans|\d)                                # 1-4
        (?: [ ]?(?:[,+/&]|and)[ ]? )? ){{1,30}} )                               # , 7 and 9
    """,
    re.IGNORECASE,
)
_NAME_END = verbose(
    rf"""(?:^|[ ]) (?: [(\[—–·|] | --?[ ] | {ICON} | SHIPPED | (?i:{PHASES}):?[ ]\d )
    | [:,][ ] (?i:{_FINISHED})                                                  # Lids: shipped 2026-03-12
    """
)
_WORD_STATES: dict[str, State] = {"current": "doing", "active": "doing", "next": "planned", "planned": "planned"}


def milestone_line(markdown: str, line: int, *, expected: bool = False, fold: bool = False) -> MilestoneLine | None:
    """The milestone that a line begins with.

    Where one is `expected`, its version needs no `v`. A `fold`, or `<summary>`, that has shipped needs no version.
    """
    text = _NAME_FIRST.sub(r"\g<marker>\g<version> \g<name>", words(markdown[:1000]))
    ranges = _phase_ranges(text)
    found = _START.match(text)
    if found and found["bare"] and not expected and not _is_version_here(found, text, has_ranges=bool(ranges)):
        found = None
    rest = text[found.end() :] if found else re.sub(r"^\W+", "", text)
    name = _first_phrase(rest)
    state = _state(text, found, rest)

    if found and not found["until"]:
        identity = _id_in(found)
    elif state == "done" and (found or (fold and (name or ranges))):
        is_several = found or _SEVERAL.match(name)
        identity = EARLIER if is_several else name.lower().replace("/", "-")
        name = ""
    else:
        return None
    date = _shipping_date(rest) if state == "done" and identity != EARLIER else None
    is_wish = state not in ("done", "doing") and not ranges and bool(_WISHES.match(name or rest.strip("()[] ")))
    if name:
        name = milestone_name(rest, is_listed=bool(ranges or date))
    return MilestoneLine(identity, name, line, state, date, ranges, tentative=is_wish, closed=_is_closed(rest))


def milestone_name(rest: str, *, is_listed: bool) -> str:
    """The name in what follows a milestone's version, or nothing."""
    return as_name(_first_phrase(after_caption(rest, is_listed=is_listed)))


def _first_phrase(rest: str) -> str:
    return _NAME_END.split(rest, maxsplit=1)[0].strip(" :,")


def _is_closed(rest: str) -> bool | None:
    if _TO_BE_CLOSED.search(rest):
        return False
    return True if _CLOSED.search(rest) else None


def _phase_ranges(text: str) -> tuple[tuple[str, str], ...]:
    """The first and last number of each range in "Phases 1-4, 7 and 9"."""
    found = _RANGES.search(text)
    if not found:
        return ()
    return tuple((canonical(low), canonical(high or low)) for low, high in _RANGE.findall(found["ranges"]))


def _is_version_here(found: re.Match[str], text: str, *, has_ranges: bool) -> bool:
    """Whether a number such as `1.1` is a version, and not the number of a section."""
    if found["called"] or found["label"] or re.search(r"(?i)\b(?:shipped|released|milestone)\b", text):
        return True
    return bool(has_ranges and found["icon"]) or "Phases " in text


def _id_in(found: re.Match[str]) -> str:
    if found["number"]:
        return f"m{found['number']}"
    return (found["version"] or f"v{found['bare']}").lower()


def _shipping_date(rest: str) -> str | None:
    """The first date after the word that says shipped or, with no such word, the first of all."""
    said = _SHIPPED.search(rest) or _SHIPPED_IN_PASSING.search(rest)
    date = DATE.search(rest, said.start() if said else 0)
    return date[0] if date else None


def _state(text: str, found: re.Match[str] | None, rest: str) -> State:
    """A milestone's state, by the words after its version, else the word or box before it, else its icon."""
    shipped, under_way = _SHIPPED.search(rest), _UNDER_WAY.search(rest)
    if under_way and not (shipped and shipped.start() < under_way.start()):
        return "doing"
    if shipped:
        return "done"
    if _PLANNED.search(rest):
        return "planned"
    if found and found["word"]:
        return _WORD_STATES.get(found["word"].lower(), "done")
    if found and found["box"]:
        return "todo" if found["box"] == " " else "done"
    if icon := re.search(rf"^{ICON}|{ICON}$", text):
        return icon_state(icon[0])
    in_passing = _SHIPPED_IN_PASSING.search(rest)
    is_about_this_one = in_passing and not re.search(VERSION, rest[: in_passing.start()])
    return "done" if is_about_this_one else "unknown"
