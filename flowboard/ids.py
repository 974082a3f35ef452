"""Phase, plan and milestone ids: their spellings, their one canonical form and their order."""

import re
from functools import lru_cache
from unicodedata import normalize

PhaseId = str
Order = tuple[tuple[int, int, str], ...]

# 7, 2.10, 12A.1, 2-01, B7, ABC-7
PHASE_ID = r"(?:[A-Za-z]{1,10}-?)?\d{1,6}[A-Za-z]?(?:[.-]\d{1,6}[A-Za-z]?){0,4}(?![A-Za-z\d])"
# v2, v1.10.3, v1.x, v2.0-beta1, but not the whole of the range v1.0-v2.8
VERSION = r"v\d{1,8}(?:\.(?:\d{1,8}|x)){0,20}+(?:-(?!v\d)[a-z]{1,10}(?:\.?\d{1,3})?)?(?![\w+])"

_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_ONE_DIGIT_PART = re.compile(r"(?<=\d-)(?=\d(?!\d))")


@lru_cache(maxsize=16384)
def canonical(written: str) -> PhaseId:
    """An id without zero padding and in upper case, so that `02.1a` is `2.1A` and `02-01` is `2-01`.

    The part after a hyphen in a milestone-prefixed id keeps two digits, which is how GSD writes it.
    """
    if not written.isascii():
        written = re.sub(r"\d", lambda digit: str(int(digit[0])), written)
    if written.isdecimal():
        return written.lstrip("0") or "0"
    return _ONE_DIGIT_PART.sub("0", _PADDING.sub("", written.strip().upper()))


@lru_cache(maxsize=4096)
def milestone_id(written: str) -> str:
    """The form in which two spellings of a milestone are equal: `2.1`, `V2.1.0` and `v2.01` all give `v2.1`.

    It is for comparing. A board shows the roadmap's own spelling.
    """
    name = written.strip().lower()
    if not (found := re.fullmatch(r"(?:v ?|m(?=\d+\.))?(\d+(?:\.\d+)*)([-.+].*)?", name)):
        return name
    parts = [*_PADDING.sub("", found[1]).split("."), "0"]
    while len(parts) > 2 and parts[-1] == "0":
        parts.pop()
    return f"v{'.'.join(parts)}{found[2] or ''}"


def typed_phase_id(typed: str) -> PhaseId:
    """The id in what a person typed: `3`, `Phase 03`, `phase-3` or `v1.0/3`."""
    milestone, slash, number = re.sub(r"(?i)^phase[\s_-]*", "", typed.strip()).rpartition("/")
    return milestone.lower() + slash + canonical(number)


def plain_id(phase_id: PhaseId) -> PhaseId:
    """The number alone, without the milestone that tells a reused number apart."""
    return phase_id.rpartition("/")[2]


def task_key(card: PhaseId, task: str) -> str:
    """What tells a task or a plan from all others on a board: `2/T014`, or `5/05-02`."""
    return f"{card}/{task.rpartition('/')[2]}"


@lru_cache(maxsize=16384)
def order(any_id: str) -> Order:
    """A sort key for phase, plan and milestone ids: 2, 2.1, 2.10, 2A, 10."""
    if any_id.isdecimal() and len(any_id) < 19:
        return ((0, int(any_id), ""),)
    parts = re.findall(r"\d{1,18}|[^\W\d_]+", any_id.upper())
    return tuple((0, int(part), "") if part.isdecimal() else (1, 0, part) for part in parts)


def is_backlog(phase_id: PhaseId) -> bool:
    """Whether this is one of GSD's 999.x backlog numbers."""
    return phase_id.startswith("999.")


def is_made_from(any_id: str, title: str) -> bool:
    """Whether an id such as `offline-maps` only repeats words of a title."""
    said = unaccented(re.sub("['’]", "", title.casefold()))
    whole = any_id.casefold()
    parts = re.sub(r"(?<=\D)-\d+$", "", whole).split("-")  # A namesake's id ends in a number.
    is_the_title = whole == "-".join(re.findall(r"[^\W_]+", said))
    is_in_words = is_the_title or any(map(str.isalpha, parts)) or bool(re.match(r"[qh]\d-", any_id))
    return not any_id.isupper() and is_in_words and all(part in said for part in parts[:2])


def unaccented(text: str) -> str:
    """The text with plain Latin letters in place of accented ones, as ids are typed."""
    return text if text.isascii() else re.sub(r"[À-ɏ]", lambda letter: normalize("NFKD", letter[0])[0], text)
