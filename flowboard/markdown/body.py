"""A Markdown file's text made ready to be read line by line, within the limits."""

import re
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.markdown.front_matter import split_front_matter
from flowboard.model import Problem, Severity

MOST_LINES = 200_000
LONGEST_FRONT_MATTER = 500


class ParseProblem(NamedTuple):
    """A fault in a file's Markdown, and what to do about it."""

    line: int
    message: str
    fix: str
    is_error: bool = False

    def in_file(self, path: str) -> Problem:
        """The fault as a board has it."""
        severity: Severity = "error" if self.is_error else "warning"
        return Problem(file=path, line=self.line, message=self.message, fix=self.fix, severity=severity)


def body_of(text: str, name: str) -> str:
    """The text with `\\n` for every ending, and blank lines for its front matter. `name` is for error messages."""
    text = _without_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.count("\n") >= MOST_LINES:
        raise StickiesError(f"{name} has over {MOST_LINES:,} lines.", "Move what is finished to another file.")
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
