"""Text as words: inline Markdown reduced, texts and lists cut short, and how alike two titles are."""

import re
from collections.abc import Sequence
from functools import lru_cache

DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
# A write reads its file twice, and nearly every line is the same the second time.
REMEMBERED_LINES = 16_384

# Left as text, which `re` compiles on first use: many runs meet no markup.
_MARKUP = r"""(?x)
    \\(?P<escaped>[!-/:-@\[-`{-~])                                          # \*
    | (?P<entity> &lt; | &\#\d{2,6}; )
    | `(?P<code>[^`]{1,300})`
    | (?P<glob> (?<=/)\*\*/\*? | (?<!\S)\*\*/\* )                            # src/**/*.py
    | !?\[(?P<link>[^\[\]]{1,300})\]\([^()\s]{0,500}\)                      # [words](address)
    | (?<![\w*])[*_] (?P<emphasis>[^*_\s](?:[^*_]{0,200}[^*_\s])?) [*_](?![\w*])
    | \x1b\[[\d;]{0,20}m | \0                                               # a terminal's colours
    | <!--.{0,500}?--> | \*\* | ~~ | </?(?:b|strong|em|i|summary|h[1-6])>
    | \{\#[\w-]{1,80}\}                                                     # {#anchor}
"""
_MAY_BE_MARKUP = re.compile(r"[\\`\[*_<~{&\0]")
_FILLER = frozenset({"and", "the", "of", "a", "for", "to", "in", "with"})


def words(markdown: str) -> str:
    """The text without emphasis, links, code marks, comments and stray spaces."""
    if _MAY_BE_MARKUP.search(markdown):
        markdown = re.sub(_MARKUP, _kept, markdown)
    return " ".join(markdown.split())


def _kept(found: re.Match[str]) -> str:
    kept = found[found.lastgroup] if found.lastgroup else ""
    if found.lastgroup == "entity":
        sign = "<" if kept == "&lt;" else chr(int(kept[2:-1]))
        return sign if sign.isprintable() else " "
    return words(kept) if found.lastgroup == "link" else kept


def shortened(text: str, most: int) -> str:
    """At most `most` characters. A longer text ends after a whole word, with an ellipsis."""
    return text if len(text) <= most else (text[:most].rpartition(" ")[0] or text[: most - 1]).rstrip(" ,;:") + "…"


def first_few(names: Sequence[str], most: int) -> str:
    """`1, 2, 3, …`"""
    return ", ".join(names[:most]) + (", …" if names[most:] else "")


def likeness(one: str, other: str) -> float:
    """The share of the shorter title's words that the other has too. An empty title is like any other."""
    first, second = _terms(one), _terms(other)
    return len(first & second) / min(len(first), len(second)) if first and second else 1.0


def alike(one: str, other: str) -> bool:
    """Whether two titles could name the same work."""
    return likeness(one, other) >= 0.5


@lru_cache(maxsize=4096)
def _terms(title: str) -> frozenset[str]:
    return frozenset(term[:6] for term in re.findall(r"[^\W_]+", title.casefold()) if term not in _FILLER)
