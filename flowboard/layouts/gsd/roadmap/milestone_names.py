"""A milestone's name, apart from its status, its phases, and the words that only say what a section or file holds."""

from __future__ import annotations

from flowboard.patterns import verbose
from flowboard.words.languages import PHASES
from flowboard.words.statuses import leading_phrase

_LONGEST = 120
_PART = rf"""(?: {PHASES} | phase | roadmap | milestone | archived? | details? | progress | summary | overview | status
    | requirements | goals? | scope | breakdown | snapshot | execution[ ]order | success[ ]criteria )"""
_CAPTION = verbose(rf"(?i: {_PART} (?:[ ]{_PART}){{0,3}} ) (?: $ | [ ]?:[ ] | [ ][—–·|-][ ] | [ ](?=[(\[]) )")
# Hardly a name, even in a line that lists the milestone. "Archive" and "Progress" may well be one.
_PLAINLY_A_CAPTION = verbose(rf"(?i: \b(?:{PHASES}|phase|roadmap|milestone)\b )")
_LAST_CAPTION = verbose(r"(?i: [ ](?:phase[ ]details|(?:roadmap|milestone)[ ]archive) $ )")
_NO_NAME = verbose(
    rf"""(?i: (?:{PHASES}|phase):?[ ]\d | \d+[ ](?:phases?|plans?)\b            # Phases 3-4, 2 plans
    | [\d.]+[-–][\d.-]+$ | not[ ]yet\b )"""
)


def after_caption(rest: str, *, is_listed: bool = False) -> str:
    """What follows a version, without a caption such as "Phases" or "Roadmap Archive", after which the name may come.

    A line that `is_listed` among the milestones, with its phases or its date, is no heading of a section.
    """
    caption = _CAPTION.match(rest)
    if not caption or _NO_NAME.match(rest) or (is_listed and not _PLAINLY_A_CAPTION.search(caption[0])):
        return rest
    rest = rest[caption.end() :]
    if rest.startswith("("):
        rest = rest[1:].partition(")")[0]
    is_a_remark = _CAPTION.fullmatch(rest) or leading_phrase(rest).state != "unknown"
    return "" if is_a_remark else rest


def as_name(text: str) -> str:
    """The name in the words that stand where one is expected. Empty where they are a remark."""
    if _NO_NAME.match(text) or text.startswith("/") or not any(map(str.isalnum, text)):
        return ""
    return _LAST_CAPTION.sub("", text.strip(" :,—–-"))[:_LONGEST]
