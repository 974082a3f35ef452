"""List items and table rows that name a plan."""

from __future__ import annotations

import re

from flowboard.files.encoding import Span
from flowboard.layouts.gsd.dialect import status_in
from flowboard.layouts.gsd.roadmap.phase_lines import BULLET
from flowboard.layouts.gsd.roadmap.records import PlanRow
from flowboard.markdown.tables import Cell
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.boxes import BOX, box_state
from flowboard.words.icons import ICON, icon_state
from flowboard.words.states import State
from flowboard.words.statuses import is_shouted, leading_phrase, trailing_marks

ITEM = re.compile(rf"{BULLET}(?:{BOX}\s*+|(?P<icon>{ICON})\s*+)?")

_WAVE_TAG = verbose(
    r"""[\[(] Wave[ ]+(?P<aside>\d{1,4})\b [^\[\]()]{0,40} [\])]                 # (Wave 2, parallel)
    | ^\** Wave[ ]+(?P<label>\d{1,4}) \** (?: : | [ ][—–-] )                     # **Wave 2**:
    """,
    re.IGNORECASE,
)
_PLAN = verbose(
    r"""(?P<folder> (?:[\w.-]{1,100}/){0,5} )                                   # phases/03-api/
    (?: (?P<file> (?:[\w.]{1,60}-){0,20} PLAN (?:-\w[\w-]{0,80})? )             # 03-01-PLAN.md
        (?: \.md | (?<=-PLAN) )
      | (?P<word>Plan[ ])?                                                      # Plan 03-01-routes
        (?P<id> (?:[A-Z]{1,10}-?)? \d{1,4}[A-Z]? (?:\.\d{1,4}){0,3} (?:-\d{1,3}[a-z]?){1,2} )
        (?:-[a-z][\w-]*)?
      | Plan[ ] (?P<number> \d{1,3}(?:\.\d{1,3})? | [A-Z] )                     # Plan 2
    ) (?![\w%-]) (?P<more> (?=[./]\w) )? \s*
    (?P<separator> [:—–] | --?\s | $ )? [\s:—–-]*""",
    re.IGNORECASE,
)
_OF_PLANS = re.compile(r"(?:^|/)(?:\.planning/|phases/|plans/$|\d[^/]*/$)")
_DOTTED = re.compile(r"\d{1,3}\.\d{1,3}[: ]")
_PLACEHOLDER = verbose(
    r"\W* (?: TBD | TBA | to[ ]be[ ](?:planned|determined|defined|created) | none\b | run[ ]/ )", re.IGNORECASE
)
# "TBD: the export screen" is a plan with a subject, and "TBD (run /gsd:plan-phase)" is not.
_DESCRIBED = verbose(
    r"\W* TB[DA] [ ]?[(:—–-][ ]? (?!run[ ]|to[ ]be|during|after|will|defined|pending) \w", re.IGNORECASE
)
_DROPPED = re.compile(r"\W*(?:supersed|cancel|dropped|descoped|abandoned)", re.IGNORECASE)
_CAPITALS = verbose(r"\W* [A-Z]{2}")
_FILE_NAME = re.compile(r"\W*\w+\.\w")


def plan_row(
    text: str, line: int, wave: int | None = None, *, in_plans: bool = False, in_criteria: bool = False
) -> PlanRow | None:
    """The plan that a list item names.

    `in_plans` is set below a Plans label, where a box with no id is one too. `in_criteria` is set among success
    criteria, where a sentence that begins with a plan's name is none.
    """
    if not (item := ITEM.match(text)):
        return None
    rest = text[item.end() :]
    if not _is_marked(item) and "-" not in rest[:30]:
        return None
    if tag := _WAVE_TAG.search(rest):
        wave = int(tag["aside"] or tag["label"])
    clean = words(_WAVE_TAG.sub("", rest) if tag else rest)
    named = _PLAN.match(f"Plan {clean}" if in_plans and _DOTTED.match(clean) else clean)
    if named and _is_another_file(named, in_plans=in_plans):
        named = None
    title = named.string[named.end() :] if named else clean
    if in_criteria and named and not named["separator"] and title[:1].islower():
        return None
    is_placeholder = _is_placeholder(named, title)
    if not _is_plan(item, named, in_plans=in_plans, is_placeholder=is_placeholder):
        return None
    remarks = _remarks(rest, clean)
    ticked = _is_ticked(item, remarks)
    return PlanRow(
        name=_name(named) if named else "",
        title=title,
        line=line,
        ticked=ticked,
        box=Span(line, *item.span("brackets")) if _has_box(item) else None,
        wave=wave,
        superseded=rest.startswith("~~") or _is_called_off(title) or _is_dropped_by(remarks),
        certain=bool(named and (named["file"] or named["word"] or named["number"])),
        placeholder=is_placeholder and not ticked,
    )


def _has_box(item: re.Match[str]) -> bool:
    return item["sign"] is not None


def _is_marked(item: re.Match[str]) -> bool:
    return _has_box(item) or bool(item["icon"])


def _is_another_file(named: re.Match[str], *, in_plans: bool) -> bool:
    """Whether a name is that of a file of the product, such as `lib/firing-plan.py` or `docs/test-plan.md`."""
    if named["file"] and named["more"] is not None:
        return True
    if in_plans:
        return False
    if named["folder"]:
        return not _OF_PLANS.search(named["folder"]) and not (named["file"] or "")[:1].isdecimal()
    return bool(named["file"]) and not re.search(r"\d|PLAN", named["file"])


def _is_placeholder(named: re.Match[str] | None, title: str) -> bool:
    """Whether a row such as `03-01: TBD` only keeps a place for plans that are still to be written."""
    if named and named["file"]:
        return False
    return bool(_PLACEHOLDER.match(title)) and not _DESCRIBED.match(title)


def _is_plan(item: re.Match[str], named: re.Match[str] | None, *, in_plans: bool, is_placeholder: bool) -> bool:
    """Whether an item is a plan, and not prose that begins like one."""
    if not named:
        return in_plans and _has_box(item) and not is_placeholder
    return bool(_is_marked(item) or named["file"] or (in_plans and named["separator"]))


def _remarks(markdown: str, clean: str) -> dict[str, State]:
    """The statuses after a plan's title, by their words. What stands in code says nothing."""
    prose = words(re.sub(r"`[^`]*`", "code", markdown)) if "`" in markdown else clean
    return {prose[start:end]: state for start, end, state in trailing_marks(prose, 0)}


def _is_ticked(item: re.Match[str], remarks: dict[str, State]) -> bool | None:
    """Whether its box, else its icon, else a remark says done. None where it has no way to say."""
    if _has_box(item):
        return box_state(item["sign"]) == "done"
    if item["icon"]:
        return icon_state(item["icon"]) == "done"
    return True if "done" in remarks.values() else None


def _is_dropped_by(remarks: dict[str, State]) -> bool:
    """Whether a remark sets the whole plan aside. In "Login form; OAuth (deferred to v2)" it is only a part."""
    return any(_DROPPED.match(said) or is_shouted(said) for said, state in remarks.items() if state == "parked")


def _is_called_off(title: str) -> bool:
    """Whether a title opens with a word such as SUPERSEDED. Few open in capitals, so that is asked first."""
    if not _CAPITALS.match(title) or _FILE_NAME.match(title):
        return False
    return leading_phrase(title).state == "parked" and is_shouted(title)


def table_plan_row(cells: dict[str, Cell], line: int, wave: int | None) -> PlanRow | None:
    """The plan that a table's row names."""
    text = {name: words(cell.text) for name, cell in cells.items()}
    name = text.get("plans", "")
    if not (found := _PLAN.match(f"Plan {name}" if name.isdecimal() else name)):
        return None
    state = status_in(text.get("status", "")).state
    return PlanRow(
        name=_name(found),
        title=text.get("name") or text.get("goal") or name[found.end() :],
        line=line,
        ticked=state == "done" if "status" in text else None,
        wave=int(text["wave"]) if re.fullmatch(r"[0-9]{1,4}", text.get("wave", "")) else wave,
        superseded=state == "parked",
        certain=True,
    )


def _name(found: re.Match[str]) -> str:
    return str(found["file"] or found["id"] or found["number"].replace(".", "-"))
