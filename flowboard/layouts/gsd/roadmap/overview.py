"""What a roadmap says of its project: the first prose below its title, or under a heading such as "Overview"."""

from __future__ import annotations

import re

from flowboard.markdown.lines import Page
from flowboard.text import words

_OVERVIEW = re.compile(r"overview|summary|introduction|about|vision", re.IGNORECASE)
# A list item, a tag, a row, a link or an image, or a field such as `**Created:** 2026-05-01`.
_NO_PROSE = re.compile(r"[-*+]\s|\d+[.)]\s|[<|\[!]|\*\*[^*]{1,40}(?::\*\*|\*\*:)")
_BARE_FIELD = re.compile(r"[^:]{1,24}:")


def overview(page: Page) -> str:
    """One paragraph as plain text, or nothing. Under any other heading the roadmap has begun to tell of its phases."""
    paragraph: list[str] = []
    for line in page.lines():
        text = line.text.lstrip("> ").strip()
        is_prose = line.kind == "text" and bool(text) and not _NO_PROSE.match(text)
        if paragraph and not (is_prose and line.follows):
            break
        if line.level > 1 and not _OVERVIEW.fullmatch(words(text.lstrip("#"))):
            break
        if is_prose and (paragraph or not (line.follows or _BARE_FIELD.match(text))):
            paragraph.append(text)
    return words(" ".join(paragraph))
