"""A Markdown file's text made ready to be read line by line, within the limits."""

from __future__ import annotations

import re

from flowboard.errors import StickiesError
from flowboard.layouts.gsd.roadmap.records import ParseProblem
from flowboard.markdown.front_matter import split_front_matter

MOST_LINES = 200_000
LONGEST_FRONT_MATTER = 500


def body_of(text: str, name: str) -> str:
    """The text with `\\n` for every ending, and blank lines for its front matter. `name` is for error messages."""
    text = _without_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.count("\n") >= MOST_LINES:
        raise StickiesError(f"{name} has over {MOST_LINES:,} lines.", "Archive its shipped milestones.")
    return text


def unclosed_problems(unclosed: list[tuple[int, str]]) -> list[ParseProblem]:
    """An error for each fence or comment that is never closed."""
    return [
        ParseProblem(number, f"This {what} is never closed, so what follows it is not read", f"Close the {what}.", True)
        for number, what in unclosed
    ]


def _without_front_matter(text: str) -> str:
    """The text with blank lines for its front matter. Two rules with prose between them are no front matter."""
    front = split_front_matter(text)
    lines = front.text.count("\n") + 2
    if (
        not front.closed
        or lines > LONGEST_FRONT_MATTER
        or not re.match(r"\s*---\s*?\n[\w-]+:", front.text[len(front.title) :])
    ):
        return text
    return front.title + "\n" * (lines - 1 - front.title.count("\n")) + front.body
