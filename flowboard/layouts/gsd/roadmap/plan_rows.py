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
from flowboard.words.statuses import is_shouted, leading_phrase, trailing_marks

ITEM = re.compile(rf"{BULLET}(?:{BOX}\s*+|(?P<icon>{ICON})\s*+)?")

_WAVE_TAG = verbose(
    r"""[\[(] Wave[ ]+(?P<aside>\d{1,4})\b [^\[\]()]{0,40} [\])]                 # (Wave 2, parallel)
    | ^\** Wave[ ]+(?P<label>\d{1,4}) \** (?: : | [ ][—–-] )                     # **Wave 2**:
    """,
    re.IGNORECASE,
)
_PLAN = verbose(
    r"""(?:[\w.-]{1,100}/){0,5}                                                 # phases/03-api/
    (?: (?P<file> (?:[\w.]{1,60}-){0,20} PLAN (?:-\w[\w-]{0,80})? )             # 03-01-PLAN.md
        (?: \.md | (?<=-PLAN) )
      | (?P<word>Plan[ ])?                                                      # Plan 03-01-routes
        (?P<id> (?:[A-Z]{1,10}-?)? \d{1,4}[A-Z]? (?:\.\d{1,4}){0,3} (?:-\d{1,3}[a-z]?){1,2} )
        (?:-[a-z][\w-]*)?
      | Plan[ ] (?P<number> \d{1,3}(?:\.\d{1,3})? | [A-Z] )                     # Plan 2
    ) (?![\w%-]) \s*
    (?P<separator> [:—–] | --?\s | $ )? [\s:—–-]*""",
    re.IGNORECASE,
)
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


def plan_row(text: str, line: int, wave: int | None = None, *, in_plans: bool = False) -> PlanRow | None:
    """The plan that a list item names. `in_plans` is set below a Plans label, where a box with no id is one too."""
    if not (item := ITEM.match(text)):
        return None
    rest, has_box = text[item.end() :], item["sign"] is not None
    is_marked = has_box or bool(item["icon"])
    if not is_marked and "-" not in rest[:30]:
        return None
    tag = _WAVE_TAG.search(rest)
    clean = words(_WAVE_TAG.sub("", rest) if tag else rest)
    found = _PLAN.match(f"Plan {clean}" if in_plans and _DOTTED.match(clean) else clean)
    title = found.string[found.end() :] if found else clean
    is_file = bool(found and found["file"])
    is_placeholder = not is_file and bool(_PLACEHOLDER.match(title)) and not _DESCRIBED.match(title)
    if found and not (is_marked or is_file or (in_plans and found["separator"])):
        return None
    if not found and (is_placeholder or not (in_plans and has_box)):
        return None
    prose = words(re.sub(r"`[^`]*`", "code", rest)) if "`" in rest else clean
    marks = {prose[start:end]: state for start, end, state in trailing_marks(prose, 0)}
    state = box_state(item["sign"]) if has_box else icon_state(item["icon"] or "")
    ticked = state == "done" or (not is_marked and "done" in marks.values())
    # In "Login form; OAuth (deferred to v2)" only a part is set aside, so a quiet aside does not drop the plan.
    parked = [said for said, state in marks.items() if state == "parked"]
    return PlanRow(
        name=_name(found) if found else "",
        title=title,
        line=line,
        ticked=ticked if is_marked or ticked else None,
        box=Span(line, *item.span("brackets")) if has_box else None,
        wave=int(tag["aside"] or tag["label"]) if tag else wave,
        superseded=rest.startswith("~~")
        or _is_called_off(title)
        or any(_DROPPED.match(said) or is_shouted(said) for said in parked),
        certain=bool(found and (is_file or found["word"] or found["number"])),
        placeholder=is_placeholder and not ticked,
    )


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
