"""The project's name in a plain roadmap's title."""

from __future__ import annotations

import re

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.titles import tidy, title_of
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.words.section_names import ROADMAP
from flowboard.words.section_statuses import heading_status, is_only_plain_words

_KIND = "project|produ[ck]t|development|feature|technical|implementation|strategic|public|complete"
_CALLED_ROADMAP = verbose(
    rf"(?: (?:{_KIND}) [ -] )* (?<![a-z]) (?: {ROADMAP} | ^to[ -]?do | (?-i:TODO) ) (?:\.md)? (?![a-z])", re.IGNORECASE
)
_SUBTITLE = verbose(r"\s* (?: [:—–|-] | for | of ) \s* (?P<name> .+ )")


def board_title(heading: Node | None) -> str:
    """What stands before "Roadmap", or else after it. Nothing where the heading names no project."""
    title = title_of(heading, []) if heading else ""
    if called := _CALLED_ROADMAP.search(title):
        subtitle = _SUBTITLE.fullmatch(title, called.end())
        before = tidy(re.sub(r"(?i)^(?:the|our)\b", "", title[: called.start()]))
        title = before or (tidy(subtitle["name"]) if subtitle else "")
    is_generic = is_only_plain_words(title) or heading_status(title, DIALECT)
    return "" if is_generic else title
