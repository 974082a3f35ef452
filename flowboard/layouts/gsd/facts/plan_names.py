"""The many names of plan files, summaries and other documents, and the plan that each name means."""

import re
from functools import lru_cache
from typing import NamedTuple

from flowboard.ids import canonical
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, plan_readings
from flowboard.patterns import verbose

_FILE = verbose(
    r"""(?:plans/)? (?: (?P<before>[^/]+?) - )?? (?P<kind>PLAN|SUMMARY)         # 03-01-PLAN
    (?: - (?!CHECK|REVIEW|OUTLINE|INDEX|NOTES|OVERVIEW|VERIF|FEEDBACK|REVIS|SUMMARY)
        (?P<after>[^/]+?) )?                                                    # PLAN-01-export
    (?P<superseded>\.superseded)? (?<!-OUTLINE) (?<!-REVIEW) (?<!\.pre-bounce) \.md
    """,
    re.IGNORECASE,
)
# `02-PLAN-01-SUMMARY.md` has both words, and the last one counts.
_SUMMARY = verbose(r"(?:plans/)? ([^/]+) -SUMMARY\.md", re.IGNORECASE)
_IN_OWN_FOLDER = verbose(
    r"""(?:plans/)? (?:plan-?)? (?P<folder>\d[^/]*) /                           # 02-export/
    (?P<stem>[^/]*-)? (?P<kind>PLAN|SUMMARY) \.md                               # 03-02-SUMMARY.md
    """,
    re.IGNORECASE,
)
_KIND = verbose(
    r"""(?:^|-) ( (?:HUMAN-|UI-)? [A-Z]{3,} (?: -(?:LOG|REVIEW|CHECK|FIX) )? )  # 03-DISCUSSION-LOG
    (?:[-.][^/]*)? \.MD$
    """
)
_PLAN_WORD = verbose(r"(?:^|-)PLAN(?=-|$)", re.IGNORECASE)
_NUMBERED = verbose(r"(\d+[A-Z]?(?:\.\d+)?)(?:-|$)", re.IGNORECASE)


class FileName(NamedTuple):
    """A document's kind. For a PLAN or SUMMARY, `stem` is the name without that word, such as `03-01-slug`."""

    kind: str
    stem: str = ""
    superseded: bool = False


def file_name(name: str, folder: PhaseFolder, number: str) -> FileName:
    """What a file in a phase's folder is, by its path below that folder."""
    return _file_name(name, folder.name, number)


@lru_cache(maxsize=8192)
def _file_name(name: str, folder: str, number: str) -> FileName:
    if "/" in name and (own := _IN_OWN_FOLDER.fullmatch(name)):
        name = f"{own['folder']}-{own['kind']}.md" if not own["stem"] else f"{own['stem']}{own['kind']}.md"
    if summary := _SUMMARY.fullmatch(name):
        kind, stem, superseded = "SUMMARY", summary[1], False
    elif file := _FILE.fullmatch(name):
        kind, superseded = file["kind"].upper(), bool(file["superseded"])
        stem = "-".join(filter(None, (file["before"], file["after"])))
    else:
        named = _KIND.search(name.upper())
        return FileName(named[1] if named and named[1] not in ("PLAN", "SUMMARY") else "NOTES")
    return FileName(kind, without_slug(_without_plan_word(stem), folder, number), superseded)


@lru_cache(maxsize=4096)
def plan_key(name: str, number: str) -> str:
    """A plan's number within phase `number`: `2` for `01-02-slug`, `1-PLAN-02` and `02`."""
    name = _without_plan_word(name)
    own = next((rest for found, rest in plan_readings(name) if found == number), None)
    if own is None:
        own = re.sub(r"^\d+[A-Za-z]?(?:\.\d+)*-(?=\d)", "", name)
    numbered = _NUMBERED.match(own)
    return canonical(numbered[1] if numbered else own)


def plan_id(number: str, key: str) -> str:
    """The id as GSD writes it: `02.1-03`."""
    return f"{padded(number)}-{padded(key or '1')}"


@lru_cache(maxsize=4096)
def padded(text: str) -> str:
    """An id with two digits in its leading numbers, as in GSD's file names: `02.1` for `2.1`."""
    return text.zfill(2) if text.isdecimal() else re.sub(r"(?:^|(?<=-))(?=\d(?!\d))", "0", text)


def without_slug(name: str, folder: str, number: str) -> str:
    """`02-01` for `02-search-01`, which some versions of GSD write in the folder `02-search`."""
    return padded(number) + name[len(folder) :] if (name + "-").startswith(folder + "-") else name


def is_numbered_alone(stem: str, number: str) -> bool:
    """Whether a name is like `01-schema` in another phase than 1, so that its number is the plan's own."""
    first, _, rest = stem.partition("-")
    return first.isdecimal() and rest[:1].isalpha() and canonical(first) != number


def is_number(stem: str, number: str | None) -> bool:
    """Whether a name is this phase number and nothing else."""
    return number is not None and stem.count("-") == number.count("-") and canonical(stem) == number


def _without_plan_word(name: str) -> str:
    return (_PLAN_WORD.sub("", name) if "PLAN" in name.upper() else name).strip("-")
