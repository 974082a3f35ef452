"""A `Depends on` field cut into the things that it asks for, each with what is said of it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from flowboard.patterns import verbose
from flowboard.words.languages import AND, PHASES

_ALSO = rf"(?: {AND} | plus | also | as[ ]well[ ]as )"
_SIGN = verbose(
    rf"""(?P<opens> [(（\[] ) | (?P<closes> [)）\]] )
    | (?P<stop> [;；。][ ]? | (?<!e\.g)(?<!i\.e) \. (?:[ ]|$) | [ ](?:[—–]|--?)[ ]{_ALSO}[ ] )
    | (?P<remark> [ ]?—[ ]? | [ ](?:–|--?)[ ] | :[ ] | ,?[ ](?:which|because|since|so)[ ] )
    | (?P<joint> ,?[ ](?:{_ALSO}|[&+])[ ] | ,[ ] | [、，] )""",
    re.IGNORECASE,
)
_A_PHASE = verbose(rf"(?:{PHASES}) [ ]? \d", re.IGNORECASE)
_ONE_MORE = verbose(rf"[(（] (?:{_ALSO}|but) [ ] (?P<what>[^()（）]+) [)）]  # (and the contract)", re.IGNORECASE)


class Part(NamedTuple):
    """One thing that a field asks for, and what joins it to the one before."""

    joint: str
    text: str


def parts_of(text: str) -> list[Part]:
    """There is always a first, which may be empty. A remark runs on to the end of its sentence, or the next phase."""
    parts = []
    joint, start, depth, is_in_remark = "", 0, 0, False
    for sign in _SIGN.finditer(text):
        if sign["opens"]:
            depth += 1
        elif sign["closes"]:
            depth = max(0, depth - 1)
        elif depth:
            continue
        elif sign["remark"]:
            is_in_remark = True
        elif sign["stop"] or not is_in_remark or _A_PHASE.match(text, sign.end()):
            parts.append(Part(joint, text[start : sign.start()]))
            joint, start, is_in_remark = sign[0], sign.end(), False
    return [*parts, Part(joint, text[start:])]


def also_needed(text: str) -> list[Part]:
    """What the asides in a text ask for as well."""
    return [Part(", ", found["what"]) for found in _ONE_MORE.finditer(text)]


def joined(parts: Iterable[Part]) -> str:
    return "".join(part.joint + part.text for part in parts)
