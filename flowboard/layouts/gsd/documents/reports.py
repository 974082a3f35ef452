"""The lists inside verification reports and acceptance tests: checks by hand, gaps, and test results."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.limits import HEAD_BYTES
from flowboard.files.listing import Files
from flowboard.model import Problem
from flowboard.patterns import verbose
from flowboard.text import shortened, words
from flowboard.words.boxes import BOX, box_state

LONGEST_TEXT = 600
LARGEST_REPORT = 1024 * 1024

_HEADING = verbose(r"(?P<level>\#{1,6}) [ \t]+ (?P<title>.*)")
_FIELD = verbose(
    r"""[ \t]* (?:[-*][ ]+)? \*{0,2} (?P<key>[A-Za-z][\w -]{0,30}?) \*{0,2} [:：] \*{0,2}  # **Expected:**
    (?: [ \t]+ (?P<value>.*) | $ )
    """
)
_NUMBERED = verbose(r"(?:Test[ ])? (?P<number>\d{1,4}[a-z]?) [.:)] [ ]* (?P<name>.*)  # 3. Sign in", re.IGNORECASE)
_TABLE_RULE = verbose(r"(?=.*\|) (?=.*-) [ |:-]+  # |---|:--|")
_ITEM = verbose(rf"(?P<indent>[ \t]*) (?:[-*+]|\d{{1,4}}[.)]) [ \t]+ (?:{BOX}[ \t]*)? (?P<text>\S.*)  # - [ ] It turns")
_BAR = re.compile(r"(?<!\\)\|")
_TITLE_COLUMNS = ("test", "check", "scenario", "description", "item", "name", "what")
_RESULT_COLUMNS = ("result", "status", "outcome", "pass/fail", "pass / fail", "pass?", "pass", "ok?", "✓")


@dataclass
class ReportEntry:
    """One entry of a list, from `line` to `end`. `title` is its heading or its plain text.

    The keys of `fields` are in lower case. `written` has their values with the markup, and the title under no key, and
    `places` the first and last line of each. An item may have a box's `sign`, and a row has its result in a `cell`.
    """

    line: int
    title: str
    fields: dict[str, str] = field(default_factory=dict)
    number: str = ""
    shape: Literal["heading", "item", "row"] = "heading"
    end: int = 0
    written: dict[str, str] = field(default_factory=dict)
    places: dict[str, tuple[int, int]] = field(default_factory=dict)
    sign: str | None = None
    cell: int = 0

    def first(self, *keys: str) -> str:
        """The first of these fields that has a value."""
        return next(filter(None, map(self.fields.get, keys)), "")

    def as_written(self, *keys: str) -> str:
        """The same, with its markup."""
        return next(filter(None, map(self.written.get, keys)), "")

    @property
    def unmet(self) -> str:
        """A gap's `truth`, which is worded as a fact, marked as not being one."""
        return f"Not met: {truth}" if (truth := self.first("truth")) else ""


class ReportSection(NamedTuple):
    """The lines below a heading. `line` is the number of the first."""

    lines: list[str]
    line: int


def document_lines(files: Files, name: str, limit: int = LARGEST_REPORT) -> list[str]:
    """The first lines of a document, blanked inside code fences and comments. One that cannot be read has none."""
    try:
        head = files.read(name, HEAD_BYTES)  # Git keeps these from one commit to the next.
        source = decode(files.read(name, limit) if len(head) == HEAD_BYTES else head, is_whole=False)
    except (OSError, StickiesError):  # Its header has been reported.
        return []
    if source.is_binary:
        return []
    return visible_lines(source.readable())


def cut_short(files: Files, name: str, phase: str | None = None) -> list[Problem]:
    """A problem if a document is longer than what is read of it."""
    with suppress(OSError):  # Its header has been reported.
        if len(files.read(name, HEAD_BYTES)) == HEAD_BYTES and files.read(name, LARGEST_REPORT + 1)[LARGEST_REPORT:]:
            message, fix = "Only its first 1 MB is read", "Move its logs and what is finished to another file."
            return [Problem(file=f"{files.base}/{name}", line=1, message=message, fix=fix, phase=phase)]
    return []


def visible_lines(text: str) -> list[str]:
    """The lines, blanked inside code fences and comments. One that is never closed hides nothing."""
    lines = [line.rstrip() for line in text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").split("\n")]
    kept: list[str] = []
    closer, opened = "", 0
    for line in lines:
        start = line.lstrip()
        is_hidden = bool(closer) or start.startswith(("```", "~~~", "<!--"))
        if not closer:
            closer, opened = _closer_awaited(start), len(kept)
        elif closer in line:
            closer = ""
        kept.append("" if is_hidden else line)
    return [*kept[: opened + 1], *lines[opened + 1 :]] if closer else kept


def _closer_awaited(line: str) -> str:
    """What will end the fence or comment that a line opens and does not close itself."""
    if line.startswith(("```", "~~~")) and line[:3] not in line.lstrip("`~"):
        return line[:3]
    return "-->" if line.startswith("<!--") and "-->" not in line else ""


def section(lines: list[str], title: str) -> ReportSection | None:
    """The first section whose heading begins with the pattern `title`, up to the next heading of its level."""
    start, level = None, 0
    for index, line in enumerate(lines):
        if not (line.startswith("#") and (found := _HEADING.match(line))):
            continue
        is_entry = _NUMBERED.match(found["title"])  # Numbered entries are often written at their section's level.
        if start is not None and len(found["level"]) <= level and not is_entry:
            return ReportSection(lines[start:index], start + 1)
        if start is None and re.match(rf"\W*(?:{title})", found["title"], re.IGNORECASE):
            start, level = index + 1, len(found["level"])
    return None if start is None else ReportSection(lines[start:], start + 1)


def listed_records(lines: list[str], first_line: int) -> list[ReportEntry]:
    """The items of a YAML-like list. Agents often write it as invalid YAML, and each item needs its line."""
    records: list[ReportEntry] = []
    margin, key = None, ""
    for number, line in enumerate(lines, first_line):
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if text.startswith("- ") and margin in (None, indent):
            margin, text, indent = indent, text[2:], indent + 2
            found = _FIELD.match(text)
            records.append(_entry(number, "" if found and " " not in found["key"] else text, shape="item"))
        if not text or margin is None or indent <= margin:
            key = ""
            continue
        records[-1].end = number
        if indent == margin + 2:
            key = _set_field(records[-1], text, number)
        elif key:
            _continue_field(records[-1], key, text, number)
    return [_finished(record) for record in records]


def headed_records(lines: list[str], first_line: int) -> list[ReportEntry]:
    """The entries that each begin with a heading or a numbered bold line, and go on with `key: value` lines."""
    records: list[ReportEntry] = []
    key = ""
    for number, line in enumerate(lines, first_line):
        heading = _HEADING.match(line)
        numbered = _NUMBERED.match(words(heading["title"] if heading else line))
        if heading or (numbered and "**" in line[:6]):
            title = numbered["name"] if numbered else words(line.lstrip("#"))
            records.append(_entry(number, title, numbered["number"] if numbered else ""))
            if heading and (as_written := _NUMBERED.match(heading["title"])):
                records[-1].written[""] = as_written["name"]
            key = ""
        elif not records or not line.strip("-\t "):
            key = ""
        else:
            records[-1].end = number
            if _FIELD.match(line) and not (key and line.startswith(" ") and "**" not in line):
                key = _set_field(records[-1], line, number)
            elif key:
                _continue_field(records[-1], key, line.strip(), number)
    return [_finished(record) for record in records]


def item_records(lines: list[str], first_line: int) -> list[ReportEntry]:
    """The boxes that hold no open box or, where there is no box, the outermost items. Fields lie indented below."""
    starts = {index: found for index, line in enumerate(lines) if (found := _ITEM.match(line))}
    boxes = {index: found for index, found in starts.items() if found["brackets"]}
    records = []
    for index, found in (boxes or {at: it for at, it in starts.items() if not it["indent"]}).items():
        below = list(_indented(lines, index, len(found["indent"])))
        if all(box_state(boxes[at]["sign"]) == "done" for at in below if at in boxes):
            record = _entry(first_line + index, found["text"], shape="item")
            record.sign = found["sign"]
            for at in takewhile(lambda at: at not in boxes, below):
                record.end = first_line + at
                _set_field(record, lines[at], record.end)
            records.append(_finished(record))
    return records


def _indented(lines: list[str], index: int, indent: int) -> Iterator[int]:
    """The lines that hang below a list item."""
    for at in range(index + 1, min(index + 200, len(lines))):
        if not lines[at] or len(lines[at]) - len(lines[at].lstrip()) <= indent:
            return
        yield at


def table_records(lines: list[str], first_line: int = 1, *, every_table: bool = False) -> list[ReportEntry]:
    """The rows of each table that has a Result or Status column, with that cell as their `result`."""
    records = []
    names: list[str] = []
    for index, line in enumerate(lines):
        cells = [line[start:end].strip() for start, end in row_cells(line)]
        if not cells:
            names = []
        elif lines[index + 1 : index + 2] and _TABLE_RULE.fullmatch(lines[index + 1]):
            names = [words(cell).lower() for cell in cells]
        elif names and not _TABLE_RULE.fullmatch(line):
            column = next((names.index(name, 1) for name in _RESULT_COLUMNS if name in names[1:]), 0)
            if column or every_table:
                records.append(_row(first_line + index, cells + [""] * (len(names) - len(cells)), names, column))
    return records


def row_cells(line: str) -> list[tuple[int, int]]:
    """Where each cell of a table's row starts and ends. Any other line has none."""
    if "|" not in line or not (bars := [bar.start() for bar in _BAR.finditer(line)]):
        return []
    before = [-1] if line[: bars[0]].strip() else []
    after = [len(line)] if line[bars[-1] + 1 :].strip() else []
    return [(start + 1, end) for start, end in pairwise([*before, *bars, *after])]


def _row(line: int, cells: list[str], names: list[str], column: int) -> ReportEntry:
    said = {at: cell for at, cell in enumerate(cells) if cell and at != (column or None) and not cell.isdecimal()}
    named = (
        said[at]
        for at, name in enumerate(names)
        if at in said and name.startswith(_TITLE_COLUMNS) and "id" not in name.split()
    )
    record = _entry(line, next(named, "") or next(iter(said.values()), ""), shape="row")
    record.cell = column
    for name, cell in zip(names, cells, strict=False):
        if name.startswith("expected"):
            record.written["expected"] = cell
    if column:
        record.written["result"] = cells[column]
    return _finished(record)


def _entry(
    line: int, title: str, number: str = "", shape: Literal["heading", "item", "row"] = "heading"
) -> ReportEntry:
    return ReportEntry(line, _clean(title), number=number, shape=shape, end=line, written={"": title})


def _set_field(record: ReportEntry, text: str, line: int) -> str:
    if not (found := _FIELD.match(text)) or (key := found["key"].lower()) in record.written:
        return ""
    value = (found["value"] or "").strip()
    record.written[key] = "" if value in ("|", ">", "|-", ">-") else value
    record.places[key] = line, line
    return key


def _continue_field(record: ReportEntry, key: str, text: str, line: int) -> None:
    record.places[key] = record.places[key][0], line
    if len(record.written[key]) < 2 * LONGEST_TEXT:
        record.written[key] = f"{record.written[key]} {text.removeprefix('- ')}".strip()


def _finished(record: ReportEntry) -> ReportEntry:
    record.fields = {key: _clean(value) for key, value in record.written.items() if key}
    record.written = {key: _unquoted(value) for key, value in record.written.items()}
    return record


def _unquoted(value: str) -> str:
    if value[:1] in "\"'" and value[-1:] == value[:1]:
        return re.sub(r'\\(["\\])', r"\1", value[1:-1])
    return value


def _clean(value: str) -> str:
    return shortened(words(_unquoted(value)[: 2 * LONGEST_TEXT]), LONGEST_TEXT)
