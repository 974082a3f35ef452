"""A description as its paragraphs and list items, and the opening of it that fits on a card."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from flowboard.model import Phase
from flowboard.text import shortened
from renderers.text import plain

LONGEST_OPENING = 200
DEEPEST = 3

# What may come before a title in its line, such as `T04. `.
_LONGEST_NUMBER = 8
SENTENCE_ENDS = (".", "!", "?", "…", "。", "！", "？")
_PLACEHOLDER = re.compile(r"\[[^\]]*\]|TBD\.?")
_ABBREVIATIONS = frozenset({"e.g.", "i.e.", "vs.", "cf.", "incl.", "approx.", "dr.", "mr.", "ms.", "st."})


class Block(NamedTuple):
    """A paragraph, or a list item with its `depth` from 0."""

    text: str
    depth: int | None = None


def of_card(phase: Phase) -> str:
    """What a card tells a stranger of itself: its description, or its goal. A placeholder for one says nothing."""
    return phase.description or ("" if _PLACEHOLDER.fullmatch(phase.goal) else phase.goal)


def blocks(description: str) -> list[Block]:
    """The paragraphs and items, each safe for one line. An item is at most one level below the one before."""
    found: list[Block] = []
    deepest = 0
    for line in description.split("\n"):
        text = line.lstrip(" ")
        if text.startswith("- "):
            depth = min((len(line) - len(text)) // 2, deepest)
            found.append(Block(plain(text[2:]).strip(), depth))
            deepest = min(depth + 1, DEEPEST)
        elif text.strip():
            found.append(Block(plain(text).strip()))
            deepest = 0
    return found


def opening(description: str, most: int = LONGEST_OPENING) -> str:
    """How it begins, on one line of at most `most` characters. It ends with a sentence or an item, or an ellipsis."""
    parts = blocks(description[: 4 * most])
    if not parts:
        return ""
    first = parts[0]
    is_whole_paragraph = first.depth is None and not first.text.endswith(":")
    text = first.text if is_whole_paragraph else _run_on(parts)
    if len(text) <= most:
        return text
    return _first_sentences(text, most) or shortened(text, most - 1)


def below_title(title: str, description: str) -> str:
    """A description to stand right below its title. Where that was cut from its first line, it goes on from there."""
    start = title.removesuffix("…")
    before, found, rest = description.partition(start) if start and start != title else ("", "", "")
    if not found or "\n" in before or len(before) > _LONGEST_NUMBER:
        return description
    return f"…{rest.lstrip(' ,;:')}"


def beyond_opening(description: str) -> list[Block]:
    """What a fold below the opening holds: the rest or, where the opening is not its first paragraph, all of it."""
    parts = blocks(description)
    return parts[1:] if parts and parts[0].text == opening(description) else parts


def _run_on(parts: list[Block]) -> str:
    text = parts[0].text
    for before, part in pairwise(parts):
        text += " " if before.text.endswith((*SENTENCE_ENDS, ":", ";", ",")) else " · "
        text += part.text
    return text


def _first_sentences(text: str, most: int) -> str:
    """The whole sentences that fit, unless they would leave most of the room unused."""
    for end in range(most, most // 3, -1):
        if _ends_a_sentence(text, end):
            return text[:end]
    return ""


def _ends_a_sentence(text: str, end: int) -> bool:
    if text[end - 1] in "。！？":
        return True
    is_before_a_capital = text[end : end + 1] == " " and text[end + 1 : end + 2].isupper()
    last_word = text[:end].rpartition(" ")[2].lstrip("(").lower()
    return is_before_a_capital and last_word.endswith(SENTENCE_ENDS) and last_word not in _ABBREVIATIONS
