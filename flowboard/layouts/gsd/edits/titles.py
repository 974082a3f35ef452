"""A phase's title in a line: where it stands, and how a new one is spelled so that the line reads back."""

import re
from collections.abc import Callable, Iterator

from flowboard.files.encoding import Span
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.roadmap.phase_lines import checklist_mention, heading_mention
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.layouts.gsd.roadmap.tables import Table
from flowboard.markdown.literal import escaped, spelled_out
from flowboard.markdown.normal_forms import open_heading, plain_spaces_and_colons, starred_bold
from flowboard.text import words

_MOST_WRAPS = 4
_BEFORE_TITLE = re.compile(r"(?:[\s*_~.:)—–·|-]|[(\[]INSERTED[^()\[\]]*[)\]])*", re.IGNORECASE)
_AFTER_TITLE = re.compile(r"(?:\]\([^()\s]*\))?(?:(?: \(INSERTED\))?[:.]?(?:\*\*|__|[*_](?!\w)))*")


def text_from(plan: OpenPlan, line: int, count: int = _MOST_WRAPS) -> str:
    """Some lines as one text, spelled as the reader sees them. Every character keeps its column."""
    lines = plan.lines[line - 1 : line - 1 + count]
    return "\n".join(starred_bold(plain_spaces_and_colons(text)) for text in lines)


def title_span(plan: OpenPlan, mention: Mention, title: str) -> Span | None:
    """Where a line has the phase's `title` or else its own, without the markup around it. It may be wrapped."""
    if not mention.number_at:
        return None
    line = mention.number_at.line
    text = text_from(plan, line, _MOST_WRAPS if mention.kind == "checklist" else 1)
    before = _BEFORE_TITLE.match(text, mention.title_at)
    assert before
    latest = before.end() + text.startswith("[", before.end())
    starts = range(latest, max(mention.title_at, before.end() - 3) - 1, -1)
    for wanted in filter(None, sorted({title, mention.title}, key=len, reverse=True)):
        for start in starts:
            if end := _end_of(wanted, text, start):
                return Span(line, start + len(text[start:end]) - len(text[start:end].lstrip()), end)
    return None


def _end_of(title: str, text: str, start: int) -> int | None:
    shortest = start + len(title)
    ends = (found.end() for found in re.finditer(rf"[{re.escape(title[-1])}`*_;)>]", text))
    return next((end for end in ends if end >= shortest and words(text[start:end]) == title), None)


def end_of_markup(plan: OpenPlan, title: Span) -> int:
    """The column at which the bold or the link that holds a title ends."""
    closing = _AFTER_TITLE.match(text_from(plan, title.line), title.end)
    assert closing
    return closing.end()


def spellings(text: str, *, in_cell: bool = False) -> Iterator[str]:
    """The ways to write a person's text, the plainest first."""
    yield escaped(text, in_cell=in_cell)
    yield spelled_out(text)
    # A last word such as DONE is a mark even without a sign.
    yield re.sub(r"(?<= )[A-Z](?=[A-Z]+$)", lambda letter: f"&#{ord(letter[0])};", spelled_out(text))


def spelled_in(kind: str, title: str, line_with: Callable[[str], str], header: str = "") -> str:
    """The plainest spelling with which a line has this very title. A row is read by its table's `header`."""
    ways = list(spellings(title, in_cell=kind == "row"))
    return next((way for way in ways if _title_of(kind, line_with(way), header) == title), ways[0])


def _title_of(kind: str, line: str, header: str) -> str | None:
    line = starred_bold(plain_spaces_and_colons(line))
    if kind == "heading":
        mention = heading_mention(open_heading(line), 1)
    elif kind == "checklist":
        mention = checklist_mention(line, 1, plain_bullets=True)
    else:
        table = Table(starred_bold(header))
        mention = table.phase(table.cells(line, 1)[0], 1)
    return mention.title if mention else None
