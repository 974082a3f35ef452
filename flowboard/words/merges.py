"""Words which say that another phase took a phase's work over: `→ merged into Phase 12`."""

import re
from typing import NamedTuple

from flowboard.ids import PHASE_ID, canonical
from flowboard.patterns import one_of, verbose
from flowboard.words.languages import PHASE

_JOINED = one_of(
    "(?:merged|folded|absorbed|rolled|combined|consolidated|subsumed|integrated|incorporated) +(?:in ?to|by|under)",
    "(?:merged|folded) +(?:in|to)|absorbed +in",
    "fusionad[ao] +(?:en|con)(?: la)?|объединен[ао]? +с|(?:已)?(?:合并[到至入]|并入)",
)
# These are as often said of one part of a phase.
_HANDED_OVER = one_of("(?:superseded|replaced) +by|moved +(?:in)?to")
_MAY_BE_MERGED = verbose(f"{_JOINED} | {_HANDED_OVER}")
_MERGED = verbose(
    rf"""(?P<opener> ^ | (?P<arrow>→|⇒|➜|[-=]>) | [(\[（—–·|:,;] | (?<=[ ])--? | (?<=\*\*|~~)[ ] )
    [ *_]*+ (?:[^\w\s]\ufe0f?[ ]*)? (?:(?:was|now|all|fully|work|scope)[ ])?
    (?P<verb> (?P<joined>{_JOINED}) | {_HANDED_OVER} ) [ *_\[]*+                # merged into
    (?: (?:v[\d.]+[ ])? {PHASE}[ ]* | (?=[\d.]+[*_]*(?:$|[),;:])) )             # Phase
    (?P<id>{PHASE_ID}) [*_]{{0,2}} [)\]）]? [*_]{{0,2}}                         # 12
    """,
    re.IGNORECASE,
)


class Merge(NamedTuple):
    """The phase that took over, and where the words stand. A `plain` one can only be about the whole phase."""

    into: str
    start: int
    end: int
    plain: bool


def find_merge(text: str, start: int = 0) -> Merge | None:
    """The first phrase from `start` on that says so by itself, and not as the end of a sentence about a part."""
    if not _MAY_BE_MERGED.search(text[start:].lower()) or not (found := _MERGED.search(text[start:])):
        return None
    ends_the_text = not text[start + found.end() :].strip(" .*_~")
    stands_apart = found["opener"] not in (",", ";", ":")
    plain = bool(found["arrow"] or found["verb"].isupper() or (found["joined"] and ends_the_text and stands_apart))
    return Merge(canonical(found["id"]), start + found.start(), start + found.end(), plain)
