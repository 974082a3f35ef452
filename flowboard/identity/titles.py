"""Whether two titles say the same, or one only says more. A word put in place of another makes other work."""

from __future__ import annotations

import re
from functools import lru_cache

from flowboard.ids import unaccented

# Left as text, which `re` compiles on first use.
_WORD = r"[^\W_]+(?:(?<=\d)\.\d+)*[+#]*"  # 1.2, C++ and C# stay whole.
_LIST_NUMBER = r"^\d{1,3}(?:(?:\.\d{1,2})*[.)] (?=.*\w)|(?:\.\d{1,2})+ (?=\w+ \w))"  # 2. or 2.1, but not "3.11 support"
_EAST_ASIAN = "\u2e80"  # From here on, scripts have no spaces between words.

_FILLER = frozenset("a an and as at be by for from in into is of on or s the to via with".split())  # noqa: SIM905
# These say that there is work, and not which.
_GENERAL = frozenset(
    "ability add allow basic better build create enable feature implement improve initial introduce make new "  # noqa: SIM905
    "provide support".split()
)
_CONTRARY = frozenset({"deprecate", "disable", "drop", "no", "not", "remove", "revert", "without"})
_ENDINGS = ("ations", "ation", "ments", "ment", "ions", "ion", "ies", "ing", "ed", "es", "s", "e", "y")


@lru_cache(maxsize=65536)
def name_of(title: str) -> str:
    """A title without case, accents, punctuation or its place in a list. One that has no word is left as it is."""
    text = re.sub(_LIST_NUMBER, "", unaccented(title.casefold()))
    return " ".join(re.findall(_WORD, text)) or title


def sentences(text: str) -> list[str]:
    """The name of each line and sentence of a text."""
    return [name_of(sentence) for sentence in re.split(r"\n|(?<=[.;!?]) ", text) if any(map(str.isalnum, sentence))]


@lru_cache(maxsize=65536)
def terms(name: str) -> tuple[str, ...]:
    """The stems of the words that carry a name's meaning, in order."""
    found: list[str] = []
    for word in name.split():
        if word >= _EAST_ASIAN:
            found += word
        elif word not in _FILLER:
            found.append(_stem(word))
    return tuple(dict.fromkeys(found))


def shares_a_term(one: str, other: str) -> bool:
    """Whether two names have a word in common that says what the work is."""
    return not _own_terms(one).isdisjoint(_own_terms(other))


def says_the_same(one: str, other: str) -> bool:
    """Whether two names differ only in small words, endings, a verb such as "add", or one slip of the pen."""
    first, second = _own_terms(one), _own_terms(other)
    if first == second:
        return bool(first) and not _turns_round(one, other)
    old, new = first - second, second - first
    return len(old) == len(new) == 1 and _is_slip(min(old), min(new))


def is_within(one: str, other: str) -> bool:
    """Whether one name says all that the other does."""
    return says_the_same(one, other) or share_kept(one, other) > 0


def share_kept(one: str, other: str) -> float:
    """Where one name only adds words to the other, the share of its words that both have. Otherwise 0."""
    shorter, longer = sorted((one, other), key=lambda name: len(_own_terms(name)))
    few, many = _own_terms(shorter), _own_terms(longer)
    if not few or not few < many or not _stems(_CONTRARY).isdisjoint(many - few):
        return 0
    has_another_verb = terms(shorter)[0] in _stems(_GENERAL) and terms(longer)[0] in many - few
    if has_another_verb and terms(longer)[0] != terms(shorter)[0]:  # "Add login" is not "Test login".
        return 0
    return len(few) / len(many)


@lru_cache(maxsize=65536)
def _own_terms(name: str) -> frozenset[str]:
    return frozenset(terms(name)) - _stems(_GENERAL)


def _turns_round(one: str, other: str) -> bool:
    """Whether the same words stand on other sides of a "to" or "from", as in "CSV to JSON" and "JSON to CSV"."""
    ends = [re.split(r" (?:to|from|into) ", name, maxsplit=1)[1:] for name in (one, other)]
    if not (ends[0] and ends[1]):
        return False
    is_reversed = (" from " in one) != (" from " in other)
    return is_reversed or _own_terms(ends[0][0]) != _own_terms(ends[1][0])


def _is_slip(one: str, other: str) -> bool:
    """Whether a word is another with a letter missing inside it, or with letters swapped."""
    short, long = sorted((one, other), key=len)
    if len(long) < 5 or short[0] != long[0] or not (short + long).isalpha():
        return False
    return sorted(short) == sorted(long) or any(long[:at] + long[at + 1 :] == short for at in range(len(long) - 1))


@lru_cache
def _stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(_stem, words))


def _stem(word: str) -> str:
    ending = next((it for it in _ENDINGS if word.endswith(it) and len(word) - len(it) > 2), "")
    stem = word.removesuffix(ending)
    return stem.removesuffix("at") if len(stem) > 5 else stem
