"""How wide text is in Helvetica and its kin, by estimate, since no font is at hand and the bytes must not vary."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

import regex

from renderers.text import cells

FAMILY = "Helvetica, Arial, 'Liberation Sans', 'Noto Sans', 'DejaVu Sans', sans-serif"

# In ems, a little on the wide side.
_LETTERS = {
    **dict.fromkeys("ijl'|", 0.24),
    **dict.fromkeys(" ftI.,:;!/\\[]·’", 0.29),
    **dict.fromkeys('r()-"`{}*', 0.35),
    **dict.fromkeys("cksvxyzJ", 0.51),
    **dict.fromkeys("wCDGHNOQRU&", 0.76),
    **dict.fromkeys("mM%мжфшщыю", 0.86),
    **dict.fromkeys("W@—…ЖШЩЮ", 1.0),
}
_SMALL, _CAPITAL, _OTHER_SCRIPT, _SQUARE, _EMOJI = 0.57, 0.69, 0.85, 1.0, 1.3
_BOLDER = 1.08
# The letters that a cut gives up to end with a whole word.
_MOST_GIVEN_UP = 7
# A word, with the space before it. Chinese and Japanese break anywhere, but not before their punctuation.
_PIECE = regex.compile(
    r"""\ ?(?: [「『（【]? [\p{Han}\p{Hiragana}\p{Katakana}] [\p{M}、。，．：；！？」』）】ー]*
             | [^\ \p{Han}\p{Hiragana}\p{Katakana}] [^\ \p{Han}\p{Hiragana}\p{Katakana}「『（【]* )""",
    regex.VERBOSE,
)
_CHARACTER = regex.compile(r"\X")


class Font(NamedTuple):
    """A size of type, and the distance between its lines."""

    size: float
    leading: float
    is_bold: bool = False

    def width(self, text: str) -> float:
        return sum(map(self._advance, _CHARACTER.findall(text)))

    def fit(self, text: str, room: float) -> str:
        """The text, cut with an ellipsis where it is wider than the room."""
        if self._start(text, room) == text:
            return text
        room -= self.width("…")
        letters, words = self._start(text, room), self._whole_words(text, room)
        kept = words if len(letters) - len(words) <= _MOST_GIVEN_UP and words else letters
        return kept.rstrip(" ,;:·.…-") + "…"

    def wrap(self, text: str, room: float, most: int) -> list[str]:
        """At most so many lines. A word that no line can hold is broken."""
        lines: list[str] = []
        rest = " ".join(text.split())
        while rest and len(lines) < most - 1:
            line = self._whole_words(rest, room) or self._start(rest, room) or rest[0]
            lines.append(line)
            rest = rest[len(line) :].lstrip()
        return [*lines, self.fit(rest, room)] if rest else lines

    def _whole_words(self, text: str, room: float) -> str:
        fitting = len(self._start(text, room))
        ends = (piece.end() for piece in _PIECE.finditer(text, endpos=fitting + 1))
        return text[: max((end for end in ends if end <= fitting), default=0)]

    def _start(self, text: str, room: float) -> str:
        for character in _CHARACTER.finditer(text):
            room -= self._advance(character[0])
            if room < 0:
                return text[: character.start()]
        return text

    def _advance(self, character: str) -> float:
        ems = _ems(character)
        return self.size * ems * (_BOLDER if self.is_bold and ems < _SQUARE else 1)


def _ems(character: str) -> float:
    """The width of a letter with its accents, or of an emoji with its parts."""
    first = unicodedata.normalize("NFD", character)[0]
    if first in _LETTERS:
        return _LETTERS[first]
    if unicodedata.category(first) == "So":
        return _EMOJI
    if cells(character) > 1:
        return _SQUARE
    if first > "\u06ff":
        return _OTHER_SCRIPT
    return _CAPITAL if first.isupper() else _SMALL
