"""A task's number as it is written, and the one that a new task gets."""

import re
from itertools import count

from flowboard.patterns import verbose

NUMBERED = verbose(
    r"""(?P<open> [*\[]{0,3} (?:Task[ ])? )                                     # **
    (?P<series> [A-Z]{1,4}-? (?:\d{1,4}\.(?=\d))? | (?:\d{1,3}\.){1,3}(?=\d) | (?=\d{1,3}\\?[.):]) )    # T, or 2.
    (?P<count> \d{1,4} ) [a-z]?                                                 # 014b
    (?P<close> \]? \\?[.):*]* (?:[ ]+[—–-])? ) (?= \s | $ )"""
)


def next_number(last: re.Match[str], others: list[re.Match[str]], text: str) -> str:
    """The next in the series of the `last` task, with its padding. The file's `text` may still name a removed one."""
    series = last["series"]
    highest = max(int(other["count"]) for other in (last, *others) if other["series"] == series)
    width = len(last["count"]) if last["count"].startswith("0") else 0
    numbers = (f"{series}{number:0{width}}" for number in count(highest + 1))
    named = set(re.findall(r'\b[A-Z]{1,4}-?[\d.]*\d\b|(?<=")[\d.]+(?=")', text))
    return next(number for number in numbers if number not in named)
