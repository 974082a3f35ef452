"""The globs by which an OpenSpec schema names a change's files."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

MOST_CHOICES = 64

_CHOICE = re.compile(r"\{([^{}]*,[^{}]*)\}")
_UNKNOWN = re.compile(r"[!*+?@]\(|\{[^{}]*\.\.|^!")


def is_understood(glob: str) -> bool:
    """Whether it has nothing but `*`, `**`, `?`, `[ab]` and `{a,b}`, and stays in its folder."""
    leaves = glob.startswith("/") or ".." in re.split(r"[/\\]", glob)
    return len(glob) < 500 and not leaves and not _UNKNOWN.search(glob) and len(_choices(glob)) <= MOST_CHOICES


def fits(path: str, glob: str) -> bool:
    """Whether a glob names a path. No wildcard stands for the dot at the start of a name."""
    return any(_fits(path.split("/"), choice) for choice in _choices(glob))


@lru_cache(maxsize=256)
def _choices(glob: str) -> list[list[str]]:
    """The parts of each glob that the braces stand for. It stops once there are too many."""
    waiting = [glob.replace("\\", "/").replace("[^", "[!")]
    found: list[list[str]] = []
    while waiting and len(found) <= MOST_CHOICES:
        text = waiting.pop()
        if choice := _CHOICE.search(text):
            waiting += [text[: choice.start()] + each + text[choice.end() :] for each in choice[1].split(",")]
        else:
            found.append([part for part in text.split("/") if part not in ("", ".")])
    return found


def _fits(names: list[str], parts: list[str]) -> bool:
    reached = {0}
    for part in [*parts, "*"] if parts[-1:] == ["**"] else parts:
        if part == "**":
            reached = {end for at in reached for end in range(at, len(names)) if _are_visible(names[at:end])}
        else:
            reached = {at + 1 for at in reached if at < len(names) and _part_fits(names[at], part)}
    return len(names) in reached


def _are_visible(names: list[str]) -> bool:
    return not any(name.startswith(".") for name in names)


def _part_fits(name: str, part: str) -> bool:
    return fnmatchcase(name, part) and (part.startswith(".") or not name.startswith("."))
