"""The `!!sticky CATEGORY [MODIFIER…] :: TEXT` lines in an agent's reply."""

from __future__ import annotations

import re
from datetime import datetime

from .errors import Refused
from .note import Note, new_note
from .rules import IMPORTANCES, clip_tags, scrub
from .times import parse_due

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

PREFIX = "!!sticky"
MAX_NOTES = 20
MAX_EXAMINED = 100
_MAX_LINE = 20_000
_FORM = f"{PREFIX} CATEGORY [P1|P2|P3] [global] [due:WHEN] [#tag] :: TEXT"


class Directive:
    """A note that an agent asked for, and whether it asked for every project to see it."""

    def __init__(self, note: Note, is_global: bool) -> None:
        self.note, self.is_global = note, is_global


def find_directives(texts: Iterable[str], now: datetime) -> tuple[list[Directive], list[str]]:
    """The distinct directives in a turn's replies, and a message for each one that was dropped or changed."""
    lines = list(dict.fromkeys(line for text in texts if PREFIX in text.lower() for line in _directive_lines(text)))
    found: dict[tuple[str, str, str], Directive] = {}
    problems: list[str] = []
    for position, line in enumerate(lines):
        if position == MAX_EXAMINED or len(found) == MAX_NOTES:
            problems.append(f"Dropped the last {len(lines) - position} {PREFIX} line(s): a turn may add {MAX_NOTES}.")
            break
        try:
            directive = _read_line(line, now, problems)
        except Refused as error:
            problems.append(f"Dropped {_quoted(line)}: {error}")
        else:
            note = directive.note
            found.setdefault((note.content, note.category, note.importance), directive)
    return list(found.values()), problems


def _directive_lines(text: str) -> Iterator[str]:
    """Lines that start with the prefix in column 0, outside code fences. An unclosed fence runs to the end."""
    fence = ""
    for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n"):
        bare = line.strip()
        if fence:
            if bare.startswith(fence) and not bare.strip(fence[0]):
                fence = ""
        elif bare.startswith(("```", "~~~")):
            info = bare.lstrip(bare[0])
            if bare[0] == "~" or "`" not in info:  # ```code``` on one line opens no fence.
                fence = bare[: len(bare) - len(info)]
        elif line[: len(PREFIX)].lower() == PREFIX and not line[len(PREFIX) :][:1].isalnum():
            yield bare


def _read_line(line: str, now: datetime, problems: list[str]) -> Directive:
    head, separator, content = line[len(PREFIX) :].partition("::")
    if not separator or not head.strip():
        raise Refused(f"Write it as {_FORM}.")
    if len(line) > _MAX_LINE:
        raise Refused(f"The line is {len(line)} characters long.", "Shorten it.")
    category, *modifiers = head.split()
    importances, dues, tags, is_global = [], [], [], False
    for modifier in modifiers:
        if modifier.upper().strip("[]") in IMPORTANCES:
            importances.append(modifier.strip("[]"))
        elif modifier.lower() == "global":
            is_global = True
        elif modifier.lower().startswith("due:"):
            dues.append(modifier[len("due:") :])
        elif re.fullmatch("#[^#]+", modifier):
            tags.append(modifier[1:].rstrip(","))
        else:
            raise Refused(f"{_quoted(modifier)} is not a modifier.", f"Write it as {_FORM}.")
    note = new_note(content, now, category=category, importance=[*importances, "P2"][0], tags=clip_tags(tags))
    try:
        due_at = parse_due(dues[0], now) if dues else None
    except Refused as error:
        due_at = None
        problems.append(f"Kept {_quoted(note.content)} without its due date: {scrub(str(error))}")
    return Directive(note.replace(due_at=due_at, source="auto").with_lifetime(), is_global)


def _quoted(text: str) -> str:
    safe = scrub(text[:_MAX_LINE])
    return f"“{safe[:60]}…”" if len(safe) > 60 else f"“{safe}”"
