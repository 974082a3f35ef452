"""A roadmap's lines as their author meant them, however a formatter has wrapped them, and the way back to the file.

A line that was wrapped is joined again, and fields that were run together are parted. Each line starts in its real
column, and a column past the end of the file's line lies in the lines that were joined to it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.files.encoding import Span
from flowboard.markdown.blocks import Kind
from flowboard.markdown.normal_forms import open_heading, starred_bold
from flowboard.patterns import verbose
from flowboard.words.languages import PLAIN_LABEL, SECTION_FIELDS, field_name

LONGEST_LINE = 10_000
MOST_FIELDS = 50
# Formatters wrap between these widths, so a line that ends in that range may have been cut there.
NARROWEST_WRAP, WIDEST_WRAP = 60, 120

_BOLD_LABEL = r"""(?P<bold>\*\*|__) (?P<name>[^*_:\s][^*_:]{0,60}+)
    (?: :[ ]?(?P=bold)                                          # **Goal:**
      | (?P=bold) (?:[ ]?\([^()]{0,60}\))? [ ]?: )              # **Success Criteria** (what must be true):
    """
_STARTS_BY_ITSELF = verbose(
    rf"[\s>]*+ (?: {_BOLD_LABEL} | (?:{PLAIN_LABEL})[ ]?[:：] | [*_]*Wave[ ]+\d | [<|] | [-=]+\s*$ )", re.IGNORECASE
)
_LABEL_INSIDE = verbose(
    rf"""(?<=[^\s|·•>*+-][ ]) (?: {_BOLD_LABEL}
    | (?P<plain> Depends[ ]on | Requirements | Success[ ]Criteria | Plans | Status | Goal ) :
    | (?P<wave> \*\*Wave[ ]\d+\*\* ) )"""
)
# In prose, `<details>` is only a word. As a tag it ends its line or stands beside another.
_FOLD = verbose(r"(?<!`) </?details\b[^<>]{0,200}> (?= \s* (?:$|<) )", re.IGNORECASE)
_UNDERLINE = verbose(r"[ ]{0,3} (?: (?P<double>={2,}) | -{2,} ) \s*")
_NO_TITLE = verbose(r"[*_][^*_] | [<>|] | .* [.:;]\s*$ | .{121}  # *Updated in May*, or a sentence, above a rule")


class Line(NamedTuple):
    """`follows` is set where it comes straight after text or an item. `level` is that of a heading."""

    text: str
    number: int
    kind: Kind
    follows: bool = False
    level: int = 0
    underlined: bool = False


class Page:
    """The lines of a file, given without their endings, and the kind of each."""

    def __init__(self, lines: list[str], kinds: list[Kind]) -> None:
        self._lines, self._kinds = [*lines, ""], [*kinds[: len(lines)], "hidden"]
        self._joined: set[int] = set()
        self._is_reflowed = any(map(self._runs_fields_together, range(len(lines))))

    def lines(self) -> Iterator[Line]:
        """Each line that is neither blank nor hidden."""
        at = 0
        while at < len(self._lines):
            text, kind, first = self._lines[at], self._kinds[at], at
            follows = self._kinds[at - 1] in ("text", "item")
            if kind == "text" and (level := self._underline_level(at)):
                yield Line(starred_bold(text), at + 1, "heading", level=level, underlined=True)
                at += 1
            elif kind in ("text", "item"):
                while len(text) < LONGEST_LINE and self._goes_on(text, at):
                    self._joined.add(at := at + 1)
                    text = f"{text.rstrip()} {_unindented(self._lines[at])}"
                yield from self._parted(Line(starred_bold(text[:LONGEST_LINE]), first + 1, kind, follows))
            elif kind == "heading":
                level = len(text.lstrip()) - len(text.lstrip().lstrip("#"))
                yield from self._parted(Line(starred_bold(open_heading(text)), at + 1, kind, level=level))
            elif kind != "hidden" and text:
                yield Line(starred_bold(text), at + 1, kind, follows)
            at += 1

    def locate(self, span: Span) -> Span:
        """Where a span lies in the file: if it was wrapped, the part of it on its first line."""
        line, start, end = span
        while line in self._joined and start > (width := len(self._lines[line - 1].rstrip())):
            below = self._lines[line]
            shift = len(below) - len(_unindented(below)) - width - 1
            line, start, end = line + 1, start + shift, end + shift
        if line in self._joined:
            end = min(end, len(self._lines[line - 1].rstrip()))
        return Span(line, start, end)

    def _underline_level(self, at: int) -> int:
        """The level of a heading that is underlined. A field or a sentence just above a rule is none."""
        text, below = self._lines[at], self._lines[at + 1]
        if not (below.lstrip().startswith(("=", "-")) and (underline := _UNDERLINE.fullmatch(below))):
            return 0
        if at and self._kinds[at - 1] in ("text", "item") and not _UNDERLINE.fullmatch(self._lines[at - 1]):
            return 0
        label = _STARTS_BY_ITSELF.match(text)
        if (label and not re.search(r"\d", label[0])) or _NO_TITLE.match(text):
            return 0
        return 1 if underline["double"] else 2

    def _goes_on(self, so_far: str, at: int) -> bool:
        """Whether the next line is the rest of this one. People also put a new thought on a new line."""
        if self._kinds[at + 1] != "text" or so_far.lstrip().startswith(("<", "|")):
            return False
        below = _unindented(self._lines[at + 1])
        if leaves_its_list(so_far, self._lines[at + 1]):
            return False
        if not below or _STARTS_BY_ITSELF.match(f"{below} {_unindented(self._lines[at + 2])}".rstrip()):
            return False
        if self._is_reflowed or so_far.count("**") % 2 or so_far.count("__") % 2:
            return True
        width = _width(self._lines[at].rstrip())
        if so_far.count("(") > so_far.count(")") or (below[0].islower() and width >= NARROWEST_WRAP / 2):
            return True
        return width <= WIDEST_WRAP and width + 1 + _width(below.split(" ", 1)[0]) > NARROWEST_WRAP

    def _runs_fields_together(self, at: int) -> bool:
        """Whether a field begins in the middle of this line, as one does after a formatter has filled the paragraph."""
        line = self._lines[at]
        if self._kinds[at] != "text" or not any(sign in line[2:] for sign in (" **", " __", " Depends on:")):
            return False
        first = _STARTS_BY_ITSELF.match(line)
        after_field = first and field_name(first["name"] or "") in SECTION_FIELDS and len(line) <= WIDEST_WRAP
        labels = _LABEL_INSIDE.finditer(f"{line} {_unindented(self._lines[at + 1])}")
        firm = (label for label in labels if label.start() < len(line) and label["plain"] in (None, "Depends on"))
        return any(after_field or _is_field(label) for label in firm)

    def _parted(self, line: Line) -> Iterator[Line]:
        """The line cut before each field that was run into it, and before a `<details>` tag."""
        text, cuts = line.text, []
        if self._is_reflowed and line.kind != "heading" and not text.lstrip().startswith("<"):
            in_fields = bool(_STARTS_BY_ITSELF.match(text))
            for label in _LABEL_INSIDE.finditer(text):
                is_first_word = not re.search(r"[^\W\dxX]", text[: min(label.start(), 20)])
                # Between bold fields, a plain "Status:" is a word of the text.
                is_prose = label["plain"] and label["plain"] != "Plans" and "**" in text[: label.start()]
                if (in_fields or _is_field(label)) and not is_first_word and not is_prose:
                    in_fields = True
                    cuts.append(label.start())
        if "<" in text and not text.lstrip().startswith("<") and (fold := _FOLD.search(text)):
            cuts = [*(cut for cut in cuts if cut < fold.start()), fold.start()]
        cuts = cuts[:MOST_FIELDS]
        yield line._replace(text=text[: cuts[0]].rstrip()) if cuts else line
        for start, end in zip(cuts, [*cuts[1:], None], strict=False):
            number, column, _ = self.locate(Span(line.number, start, start))
            yield Line(" " * column + text[start:end].rstrip(), number, "text", follows=True)


def leaves_its_list(above: str, line: str) -> bool:
    """Whether a line is a quotation at the margin, which ends the list or the paragraph `above` it."""
    return line.startswith((">", " >")) and not above.startswith((">", " >"))


def _is_field(label: re.Match[str]) -> bool:
    return bool(label["wave"]) or field_name(label["name"] or label["plain"]) in SECTION_FIELDS


def _unindented(line: str) -> str:
    return line.lstrip(" \t>")


def _width(text: str) -> int:
    """The columns that a text takes, where an ideograph takes two."""
    return len(text) if text.isascii() else len(text) + sum(char >= "\u2e80" for char in text)
