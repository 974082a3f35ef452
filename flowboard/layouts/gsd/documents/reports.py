"""The lists inside verification reports and acceptance tests: checks by hand, gaps, and test results."""

import re
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.limits import HEAD_BYTES
from flowboard.files.listing import Files
from flowboard.patterns import verbose
from flowboard.text import shortened, words

LONGEST_TEXT = 600

_HEADING = verbose(r"(?P<level>\#{1,6}) [ \t]+ (?P<title>.*)")
_FIELD = verbose(
    r"""[ \t]* (?:[-*][ ]+)? \*{0,2} (?P<key>[A-Za-z][\w -]{0,30}?) \*{0,2} [:：] \*{0,2}  # **Expected:**
    (?: [ \t]+ (?P<value>.*) | $ )
    """
)
_NUMBERED = verbose(r"(?:Test[ ])? (?P<number>\d{1,4}[a-z]?) [.:)] [ ]* (?P<name>.*)  # 3. Sign in", re.IGNORECASE)
_TABLE_RULE = verbose(r"(?=.*\|) (?=.*-) [ |:-]+  # |---|:--|")


class ReportEntry(NamedTuple):
    """One entry of a list. `title` is its heading or its plain text, and the keys of `fields` are in lower case."""

    line: int
    title: str
    fields: dict[str, str]
    number: str = ""

    def first(self, *keys: str) -> str:
        """The first of these fields that has a value."""
        return next(filter(None, map(self.fields.get, keys)), "")

    @property
    def unmet(self) -> str:
        """A gap's `truth`, which is worded as a fact, marked as not being one."""
        return f"Not met: {truth}" if (truth := self.first("truth")) else ""


class ReportSection(NamedTuple):
    """The lines below a heading. `line` is the number of the first."""

    lines: list[str]
    line: int


def document_lines(files: Files, name: str, limit: int = HEAD_BYTES) -> list[str]:
    """The first lines of a document, blanked inside code fences and comments. One that cannot be read has none."""
    try:
        source = decode(files.read(name, limit), is_whole=False)
    except (OSError, StickiesError):  # Its header has been reported.
        return []
    if source.is_binary:
        return []
    text = source.readable().replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return _without_code(text.split("\n"))


def _without_code(lines: list[str]) -> list[str]:
    """The lines, blanked inside code fences and comments."""
    kept, closer = [], ""
    for line in lines:
        start = line.lstrip()
        is_hidden = bool(closer) or start.startswith(("```", "~~~", "<!--"))
        if not closer:
            closer = _closer_awaited(start)
        elif closer in line:
            closer = ""
        kept.append("" if is_hidden else line.rstrip())
    return kept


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
            field = _FIELD.match(text)
            records.append(ReportEntry(number, "" if field and " " not in field["key"] else _clean(text), {}))
        if not text or margin is None or indent <= margin:
            key = ""
        elif indent == margin + 2:
            key = _set_field(records[-1], text)
        elif key:
            _continue_field(records[-1], key, text)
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
            records.append(ReportEntry(number, _clean(title), {}, numbered["number"] if numbered else ""))
            key = ""
        elif not records or not line.strip():
            key = ""
        elif _FIELD.match(line) and not (key and line.startswith(" ") and "**" not in line):
            key = _set_field(records[-1], line)
        elif key:
            _continue_field(records[-1], key, line.strip())
    return [_finished(record) for record in records]


def table_records(lines: list[str]) -> list[ReportEntry]:
    """The rows of each table that has a Result or Status column, with that cell as their `result`."""
    records = []
    column: int | None = None
    for index, line in enumerate(lines):
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")] if "|" in line else []
        if not cells:
            column = None
        elif lines[index + 1 : index + 2] and _TABLE_RULE.fullmatch(lines[index + 1]):
            names = [words(cell).lower() for cell in cells]
            column = next((names.index(name) for name in ("result", "status") if name in names[1:]), None)
        elif column and column < len(cells) and not _TABLE_RULE.fullmatch(line):
            title = next((cell for cell in cells if not cell.isdecimal()), "")
            records.append(ReportEntry(index + 1, _clean(title), {"result": _clean(cells[column])}))
    return records


def _set_field(record: ReportEntry, text: str) -> str:
    if not (found := _FIELD.match(text)) or (key := found["key"].lower()) in record.fields:
        return ""
    value = (found["value"] or "").strip()
    record.fields[key] = "" if value in ("|", ">", "|-", ">-") else value
    return key


def _continue_field(record: ReportEntry, key: str, text: str) -> None:
    if len(record.fields[key]) < LONGEST_TEXT:
        record.fields[key] = f"{record.fields[key]} {text.removeprefix('- ')}".strip()


def _finished(record: ReportEntry) -> ReportEntry:
    return record._replace(fields={key: _clean(value) for key, value in record.fields.items()})


def _clean(value: str) -> str:
    if value[:1] in "\"'" and value[-1:] == value[:1]:
        value = value[1:-1].replace('\\"', '"')
    return shortened(words(value[: 2 * LONGEST_TEXT]), LONGEST_TEXT)
