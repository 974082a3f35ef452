"""The flags of `stickies status`, in the one table that both click and the shortcut ahead of it read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

THEMES = ("light", "dark")


def _theme(typed: str) -> str:
    if (theme := typed.strip().lower()) not in THEMES:
        raise ValueError(f"Choose one of: {', '.join(THEMES)}.")
    return theme


def _width(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise ValueError("Give a number of terminal cells, such as 60.")
    return int(typed)


class Flag:
    """A flag, passed to `print_status` as `name`. With a `metavar` it takes a value, which `read` may refuse."""

    def __init__(
        self, name: str, meaning: str, metavar: str | None = None, read: Callable[[str], object] = str
    ) -> None:
        self.name, self.meaning, self.metavar, self.read = name, meaning, metavar, read


FLAGS = {
    "--project": Flag("folder", "Use this folder's project (default: Claude Code's, else the current folder).", "DIR"),
    "--verbose": Flag("verbose", "Add the text of the top P1 note, and the current phase."),
    "--width": Flag("width", "Fit the line to this width (default: COLUMNS, else 60).", "N", _width),
    "--theme": Flag(
        "theme", "Choose colours for this background (default: detected, else dark).", "[light|dark]", _theme
    ),
    "--light": Flag("light", "Do the same as --theme light."),
    "--no-color": Flag("no_color", "Print no colours."),
    "--no-link": Flag("no_link", "Do not link to the dashboard."),
    "--json": Flag("as_json", "Print JSON."),
}


def parse(args: list[str]) -> dict[str, Any] | None:
    """The values by parameter name, or None where click should have a look."""
    found: dict[str, Any] = {}
    words = iter(args)
    for word in words:
        typed_flag, joined, value = word.partition("=")
        flag = FLAGS.get(typed_flag)
        if flag is None or (joined and not flag.metavar):
            return None
        if not flag.metavar:
            found[flag.name] = True
            continue
        try:
            found[flag.name] = flag.read(value if joined else next(words))
        except (StopIteration, ValueError):
            return None
    return found
