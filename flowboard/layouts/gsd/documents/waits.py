"""Whether STATE.md says that the work waits for a person."""

import re
from collections.abc import Sequence

from flowboard.layouts.gsd.documents.loose_ends import Listed
from flowboard.layouts.gsd.documents.reports import LONGEST_TEXT, section
from flowboard.patterns import verbose
from flowboard.text import shortened, words

_FIELD = verbose(
    r"""[\s*_>-]* (?:current[ ])? (?P<key> status | plan | phase | paused[ _]at | checkpoint
    | blocked(?:[ _](?:on|by))? | waiting(?:[ _](?:on|for))? | awaiting ) [*_]* [:：] [*_]* \s* (?P<value>\S.*)
    """,
    re.IGNORECASE,
)
_STOP = verbose(r"\W* stopped[ _]at", re.IGNORECASE)
_CLAUSES = verbose(r"[;()] | [.,](?!\S) | [ ](?:[—–→]|--?)[ ]")
_OF_A_PERSON = r"""(?: human | manual | visual | sign[ -]?off | approval | UAT | decision | checkpoint | your?\b
    | (?:user|owner|operator)[ ](?:to|must|needs|input|action|confirm|review|verif|test|feedback) )"""
_STILL_OPEN = r"""(?: a?wait(?:s|ing)? | pending | remain(?:s|ing)? | need(?:s|ed)? | require[sd]? | must | outstanding
    | ready[ ]for | not[ ](?:yet|done|approved|run|started) )"""
_WAITS_FOR = r"(?: awaiting | awaits | waiting[ ](?:for|on) | blocked[ ](?:on|by) )"
# What GSD does by itself, once it is told to go on.
_A_STEP = r"""(?: [/$]gsd | plan | discuss | execut | research | rout | phase | wave | milestone | requirement | roadmap
    | verif\w*+ (?![ ](?:by|from|on)\b) | kickoff | start | transition | code[ -]review | audit
    | v?\d[\d.-]*+ (?![ ]?[a-z]) )"""
_WAITS = verbose(
    rf"""^ (?=.*\b{_OF_A_PERSON}) (?=.*\b{_STILL_OPEN}\b)                       # visual sign-off pending
    | \b {_WAITS_FOR} [ ] (?! (?:(?:the|an?|next|new|first)[ ])* {_A_STEP} ) \w  # waiting for the store's keys
    | \b (?: blocked (?![ ](?:on|by)\b) | on[ ]hold ) \b
    """,
    re.IGNORECASE,
)
# GSD's own kinds of checkpoint, which wait unless they are said to be over.
_CHECKPOINT = verbose(
    r"""^\W* checkpoint\b | \b at[ ](?:a[ ]|the[ ])?(?:\w+[ -])?checkpoint\b
    | \b (?: human[ -](?:verify|action|needed) | blocking-human ) \b
    """,
    re.IGNORECASE,
)
_IS_OVER = verbose(
    r"""\b (?: none | approved | passed | signed[ ]off | resolved | cleared | confirmed | deferred | skipped | waived
    | checkpoint[ ](?:complete|done) ) \b""",
    re.IGNORECASE,
)
_IS_DENIED = verbose(
    rf"""^ (?: (?! {_WAITS_FOR} | blocked ) . )*?
      \b (?: no | none | nothing | without | 0 | was | were | not (?![ ](?:yet|done|approved|run|started)) ) \b
    | \b (?: {_WAITS_FOR} | blocked ) \W+ (?: none | nothing | no(?:body|[ ]one)? | n/a | resolved | cleared ) \W*$
    """,
    re.IGNORECASE,
)


def stated_waits(lines: list[str], title: str, stops: Sequence[str]) -> list[Listed]:
    """The first field about the present that says so or, with none, each "Stopped at" that does."""
    for line, key, value in _statements(lines):
        is_labelled = key.startswith(("blocked", "waiting", "awaiting", "checkpoint"))
        said = f"{key} {value}" if is_labelled else value
        if _is_a_wait(said, title):
            return [Listed(line, line, shortened(said[0].upper() + said[1:], 300))]
    places = [(number, words(line)) for number, line in enumerate(lines, 1) if _STOP.match(line)]
    found = []
    for stop in (stop for stop in stops if _is_a_wait(stop, title)):
        line = next((number for number, text in places if stop[:40] in text), 1)
        found.append(Listed(line, line, stop))
    return found


def _is_a_wait(said: str, title: str) -> bool:
    """The words of the phase's `title` are not its status."""
    text = re.sub(re.escape(title), " ", said, flags=re.IGNORECASE) if title else said
    clauses = _CLAUSES.split(text.replace("_", " "))
    return any(_waits(clause) and not _IS_DENIED.search(clause) for clause in clauses)


def _waits(clause: str) -> bool:
    return bool(_WAITS.search(clause) or (_CHECKPOINT.search(clause) and not _IS_OVER.search(clause)))


def _statements(lines: list[str]) -> list[tuple[int, str, str]]:
    """The line, label and text of each field of the Current Position, its status first, then those elsewhere."""
    position = section(lines, "current position")
    inside = range(position.line, position.line + len(position.lines)) if position else range(0)
    found: dict[str, tuple[int, str, str]] = {}
    for number, line in sorted(enumerate(lines, 1), key=lambda numbered: numbered[0] not in inside):
        field = _FIELD.match(line[:LONGEST_TEXT])
        key = field["key"].lower().replace("_", " ") if field else ""
        is_general = key == "paused at" or (key == "status" and not line.startswith(("- ", " ")))
        if field and (number in inside or is_general):
            found.setdefault(key, (number, key, words(field["value"].strip("\"'"))))
    return sorted(found.values(), key=lambda field: (field[0] not in inside, field[1] != "status"))
