"""The names of numbered and dated units: Phase 2, M3, v1.4, Q1 2027, 第二阶段."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from flowboard.checklists.dialect import DIALECT
from flowboard.ids import canonical
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.text import REMEMBERED_LINES, words
from flowboard.words.fields import opening_status
from flowboard.words.headings import MONTHS, NOT_UNITS, RELEASES, STEPS, UNITS, UNITS_AFTER
from flowboard.words.languages import field_name

# The families of units that the reader treats specially. Any other goes by its word, such as "sprint".
STEP = "phase"
MILESTONE = "m"
VERSION = "version"
DATE = "date"
BARE = "bare"  # A dotted number with no word or `v`, which may be a version or a section's number.

_END = r"(?![A-Za-z\d])"
_CHINESE = "[一二三四五六七八九十]{1,3}"
_NUMBER = r"\d{1,4}[a-z]? (?: \.(?:\d{1,4}[a-z]?|[a-z]) ){0,3}"
_VERSION = r"\d{1,4} (?: \.(?:\d{1,4}|[a-z]) ){0,3} (?: -(?:alpha|beta|rc)[.\d]{0,4} )?"
_NAME = verbose(
    rf"""(?: (?P<quarter>[QH][1-4]) (?:[ ]?[-–/][ ]?Q[1-4])? [ /,'’-]{{1,3}} (?P<year>20\d\d)   # Q1 2027
    | (?P<year_first>20\d\d) [ /-]? (?P<quarter_last>[QH][1-4])                                 # 2027-Q1
    | (?P<month>{MONTHS}) \.?,?[ ] (?P<month_year>20\d\d)                                       # March 2027
    | (?: (?:(?:current|latest|next)[ ])? {RELEASES} [ :—–(-]{{0,3}} v? | v\.?[ ]? )
        (?P<version>{_VERSION})                                                                 # v1.4
    | (?P<word>{UNITS}) s? [ ]?[-\#№]?[ ]?                                                      # Phase 2, Phase IV
        (?P<number> (?:[A-Z]{{1,2}}-?)? {_NUMBER} | (?<=[ ]) (?-i: [IVX]{{1,5}} | [A-Z] ) | {_CHINESE}
          | zero | one | two | three | four | five | six | seven | eight | nine | ten )
        (?P<until> [-–]\d{{1,3}}(?:\.\d)? )?
    | 第?[ ]? (?P<number_first> \d{{1,3}} | {_CHINESE} ) [ ]? (?P<word_last>{UNITS_AFTER})          # 第二阶段
    | (?P<bare> \d{{1,3}} (?: \.(?:\d{{1,3}}|x) ){{1,3}} (?:-rc\d{{0,2}})? ) (?![ ]?%)           # 1.4.2
    | (?P<alone> 20\d\d ) (?! [-/.]\d )                                                         # 2027
    | (?P<code> (?P<letters>(?-i:[A-Z]{{1,4}})) -? \d{{1,4}}[a-z]? (?:\.\d{{1,3}})? )           # M3, DG-1
    | (?!{NOT_UNITS}[ ]) (?P<other>[^\W\d_]{{3,14}}) [ ] (?P<its_number>{_NUMBER}) (?=[ ]?[:.—–(-]|$)  # Quest 4:
    ) {_END} \+?""",
    re.IGNORECASE,
)
_DECORATION = verbose(
    r"(?: :\w{1,30}: | [\W_] )*+ (?: \d{1,2} (?:\.\d{1,2})? (?:[.)]|\ufe0f?\u20e3)? [ ]+ (?=[^\W\d]) )?"
)
_HEADER = verbose(rf"{UNITS} s? (?:[ ]?(?:\#|no\.?|id))?", re.IGNORECASE)
_CELL_NUMBER = verbose(rf"\W*+ (?P<number> {_NUMBER} | (?-i:[A-Z]) ) {_END}", re.IGNORECASE)
SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Unit(NamedTuple):
    """A unit's name. Those of one `family` are numbered together, and a `weak` one needs company to count.

    `title` is what follows the name, marks included.
    """

    family: str
    id: str
    name: str
    title: str
    weak: bool = False

    @property
    def key(self) -> tuple[str, str]:
        """Equal for two mentions of one unit."""
        return _key(self.family, self.id)


def unit_of(node: Node) -> Unit | None:
    """The unit that a heading, label, item or row begins with."""
    if node.kind == "row":
        return _of_row(node)
    is_prose = node.kind == "text" and not node.has_bold_lead
    return None if is_prose else unit_in(words(node.content[:400]))


@lru_cache(maxsize=REMEMBERED_LINES)
def unit_in(text: str) -> Unit | None:
    """The unit that a text begins with, after any icon, section number or leading status."""
    decoration = _DECORATION.match(text)
    starts = [len(text) - len(re.sub(r"^\W+", "", text)), decoration.end() if decoration else 0]
    if (end := _status_end(text)) and (gap := re.match(r"[\])]? ?[:—–(-] ?|[\])] ", text[end:])):
        starts.append(end + gap.end())
    units = [_unit(found, text[found.end() :]) for start in starts if (found := _NAME.match(text, start))]
    return min(units, key=lambda unit: unit.weak, default=None)


@lru_cache(maxsize=REMEMBERED_LINES)
def _key(family: str, number: str) -> tuple[str, str]:
    family = {BARE: VERSION, "milestone": MILESTONE}.get(family, family)
    return family, re.sub(r"^[vm]|(?:\.0)+$", "", number.lower())


def _unit(found: re.Match[str], title: str) -> Unit:
    name = found[0]
    if year := found["year"] or found["year_first"] or found["month_year"] or found["alone"]:
        part = found["quarter"] or found["quarter_last"] or (found["month"] or "")[:3]
        return Unit(DATE, f"{part}-{year}".lower().lstrip("-"), name, title, weak=not part)
    if found["version"]:
        return Unit(VERSION, f"v{found['version']}".lower(), name, title)
    if found["bare"]:
        return Unit(BARE, found["bare"].lower(), name, title, weak=True)
    if word := found["word"] or found["word_last"]:
        number = _number(found["number"] or found["number_first"]) + (found["until"] or "").replace("–", "-")
        return Unit(_family(word), number, name, title, weak=word.lower() in ("tier", "day", "year"))
    if found["code"] and re.fullmatch("Q[1-4]|H[12]", found["code"]):
        return Unit(DATE, found["code"], name, title, weak=True)
    if found["code"]:
        return Unit(found["letters"].lower(), canonical(found["code"]), name, title, weak=True)
    return Unit(found["other"].lower(), canonical(found["its_number"]), name, title, weak=True)


def _of_row(row: Node) -> Unit | None:
    """The unit in a row's first cell or, after a cell that is only a status or a number, in its second."""
    cells = [_without_status(words(cell.text)) for cell in row.cells[:4]]
    for index, (header, text) in enumerate(zip(row.headers[:2], cells, strict=False)):
        if unit := _of_cell(header, text) or _of_row_number(text, row.headers, cells):
            if not re.search(r"[^\W\d]", unit.title):
                unit = unit._replace(title=_first_title(cells[index + 1 :]))
            return unit._replace(weak=unit.weak and not _HEADER.fullmatch(header))
        if re.search(r"[^\W\d]", text) and field_name(header) != "status":
            break
    return None


def _of_cell(header: str, text: str) -> Unit | None:
    """The unit in a cell. Under a header such as "Phase", a number is enough."""
    unit = unit_in(text)
    if (unit and unit.family != BARE and _begins_with(text, unit)) or not _HEADER.fullmatch(header):
        return unit
    if not (found := _CELL_NUMBER.match(text)):
        return unit
    family = _family(header)
    unit = unit if unit and unit.family == BARE else None
    number = unit.id if unit and family == VERSION else canonical(found["number"])
    title = unit.title if unit else text[found.end() :]
    return Unit(family, number, f"{header} {number}", title)


def _begins_with(text: str, unit: Unit) -> bool:
    return not re.search(r"\d", text.partition(unit.name)[0])


def _of_row_number(text: str, headers: list[str], cells: list[str]) -> Unit | None:
    """The unit of a numbered row whose second column is of units: the one named there, or else that number's."""
    if not (text.isdecimal() and len(headers) > 1 and _HEADER.fullmatch(headers[1])):
        return None
    named = unit_in(cells[1]) if len(cells) > 1 else None
    return named or Unit(_family(headers[1]), canonical(text), f"{headers[1]} {text}", "")


def _first_title(cells: list[str]) -> str:
    return next((cell for cell in cells if not _status_end(cell) and len(cell) > 2), "")


def _status_end(text: str) -> int:
    """Where the status words at the start of a text end, or 0 if it has none."""
    return opening_status(text, DIALECT).words[1]


def _without_status(text: str) -> str:
    before, bracket, remark = text.rpartition(" (")
    return before if bracket and _status_end(remark) else text


def _family(word: str) -> str:
    if re.fullmatch(f"{STEPS}s?|段階", word, re.IGNORECASE):
        return STEP
    return VERSION if re.fullmatch(RELEASES, word, re.IGNORECASE) else word.lower()


def _number(written: str) -> str:
    """A number as it can be typed: 三 and "three" are 3."""
    if written.lower() in SPELLED:
        return str(SPELLED.index(written.lower()))
    if not re.match(_CHINESE, written):
        return canonical(written)
    tens, ten, ones = written.rpartition("十")
    whole_tens = unicodedata.numeric(tens[:1] or "1") * 10 if ten else 0
    return str(int(whole_tens + unicodedata.numeric(ones[:1] or "0")))
