"""A card's or a task's title: its words without its marks."""

from __future__ import annotations

import re

from flowboard.checklists.marks import CardMark
from flowboard.markdown.tree import Node, title_span
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.icons import ANY_ICON

LONGEST_TITLE = 120

_ICONS = verbose(rf"(?![\u2190-\u21ff]) {ANY_ICON} | [\u200d\ufe0f\u20e3]")
_BOLD_LEAD = verbose(
    r"[^\w*]{0,6} \*\* (?P<lead>[^*]{3,200}) \*\* (?: (?<=[.:]\*\*) | [ ]?[:.—–(-] )  # **Export.** Writes a file"
)
_SIGN_OF_NAME = verbose(r"(?<=[ ]) (?: -- | [./] ) $  # --json, .NET, /search")
_EDGES = " \t:：.,;—–-|·・/→⟶*_`"


def title_of(node: Node, marks: list[CardMark], *, whole: bool = False) -> str:
    """What a line is called: for an item that opens in bold and then explains, the bold part, unless `whole`."""
    text = _without_marks(node, marks)
    lead = _BOLD_LEAD.match(text) if node.kind == "item" and not whole else None
    return tidy(" " + words(lead["lead"] if lead else text[:1000]))


def _without_marks(node: Node, marks: list[CardMark]) -> str:
    """A line's text from after any leading mark up to the first mark that follows its title."""
    text = node.text
    _, start, end = title_span(node)
    resumed = ""
    for mark in marks:
        if mark.line != node.line or mark.place not in ("title", "Status line"):
            continue
        spans = sorted(span for span in (mark.icon, mark.words) if span)
        first, last = spans[0], spans[-1]
        if not start <= first.start < end:
            continue
        before = text[start : first.start]
        if not re.search(r"\w", before):
            has_closing_bracket = text.startswith((")", "]"), last.end)
            start = last.end + 1 if has_closing_bracket else last.end
        elif mark.words or not re.match(r"\W*[^\W\d]", text[first.end : end]):
            if node.kind == "heading" and text.startswith("): ", last.end):  # Phase 2 (current): Glaze
                resumed = text[last.end + 1 :]
                before = before.removesuffix(" (")
            end = start + len(re.sub(r"(?i)\W*status\W*$", "", before))
    return re.sub(r" \[[ xX]\]\s*$", "", text[start:end]) + resumed


def tidy(title: str) -> str:
    """A title without icons, the punctuation at its ends and a bracket left open, cut to a line's length."""
    title = re.sub(r"[(\[（【][^()\[\]（）【】]*$", "", re.sub(r"\s+", " ", _ICONS.sub("", title)))
    kept = title.lstrip(_EDGES + ")]")
    sign = _SIGN_OF_NAME.search(title[: len(title) - len(kept)]) if kept[:1].isalpha() else None
    title = (sign[0] if sign else "") + kept.rstrip(_EDGES)
    return title if len(title) <= LONGEST_TITLE else title[:LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
