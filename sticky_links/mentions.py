"""What in a note may name a card."""

from __future__ import annotations

import re

from flowboard.ids import PHASE_ID, PhaseId, typed_phase_id
from sticky_links.portable.note import Note

ID = rf"(?:v[\d.]{{1,12}}/)?{PHASE_ID}(?![.-]\d)"
THROUGH = r"(?: ?[–—] ?| - | to | through )"
SPAN = rf"{ID}(?:{THROUGH}{ID})?"
# Each is slow to compile, so it is tried only on a text that has its word.
_WORD_STARTS = r"(?i)(?<![a-z\d])"
_AFTER = {
    "phase": rf"{_WORD_STARTS}phase[\s_#:-]{{0,3}}({ID})",
    "phases": rf"{_WORD_STARTS}phases[\s/]({SPAN}(?:(?:,? (?:and|or|&) |, ?){SPAN}){{0,20}})",
    "plan": rf"{_WORD_STARTS}plan[\s#]{{1,2}}({ID})",
}
# A whole run such as 05-02, AUTH-01 or 2026-05-02, so that no part of a longer one is taken for an id.
WORD = r"[A-Za-z\d]+(?:[._-][A-Za-z\d]+|(?<=\d)(?::\d+|/\d{1,4}(?![\d-])))*"


def named_after(word: str, text: str) -> list[str]:
    """The ids that follow "phase", "phases" or "plan" in a text."""
    return re.findall(_AFTER[word], text) if word in text.lower() else []


def looks_like_id(word: str) -> bool:
    """Whether a word, such as `05-02` or `R1`, is safe to link by. A bare number or a plain word is not."""
    return any(map(str.isdigit, word)) and not word.replace(".", "").isdigit()


def may_be_a_word_id(word: str) -> bool:
    """Whether a card with this id, such as `M3` or `add-basket`, is linked by a text that has it."""
    return looks_like_id(word) or "-" in word


def ids_named(note: Note) -> list[PhaseId]:
    """What in a note's tags and text has the shape of a phase's id, whether or not a board has it."""
    tags = (typed_phase_id(tag.lstrip("#")) for tag in note.tags)
    return list(dict.fromkeys([*(tag for tag in tags if re.fullmatch(ID, tag)), *_ids_in(note.content)]))


def may_name_a_card(note: Note) -> bool:
    """A quick look, which spares most notes that have no `mentions`."""
    return bool(note.tags) or "-" in note.content or any(map(str.isdigit, note.content))


def mentions(note: Note) -> dict[str, Note]:
    """Every name in a note that may be a card's, each with the note cut down to that name."""
    words = filter(may_be_a_word_id, re.findall(WORD, note.content))
    found = {typed_phase_id(word): note.replace(content=word, tags=()) for word in words}
    found |= {name: note.replace(content=f"phase {name}", tags=()) for name in _ids_in(note.content)}
    return found | {typed_phase_id(tag.lstrip("#")): note.replace(content="", tags=[tag]) for tag in note.tags}


def _ids_in(text: str) -> list[PhaseId]:
    written = named_after("phase", text)
    for several in named_after("phases", text):
        written += re.findall(ID, several)
    return list(map(typed_phase_id, written))
