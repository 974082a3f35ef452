"""Where a card's own lines end. What only follows it, such as a closing tag or a farewell, is not its to carry off."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose

_TAG = verbose(r"(?<![`\\]) < (?P<closes>/)? (?:details|div|section|center) \b[^<>]{0,200} >", re.IGNORECASE)
_OPENS_BLOCK = verbose(r"\s* <!-- \s* (?: stickies \s*:\s* board | [^>]{0,60} \b(?:start|begin|end)\b )", re.IGNORECASE)
# A reference's address, and the anchor or comment of whatever comes next.
_UNSEEN = verbose(r"[ ]{0,3} (?: \[[^\[\]]+\]: | <a[ ](?:name|id)= | <!--(?!\s*stickies:) )")
_OF_THE_WHOLE = verbose(
    r"""\b (?: (?:see|read|check|want[ ]to|like[ ]to|how[ ]to) [^.]{0,30} contribut | want[ ]to[ ]help
    | (?:contributions|prs|pull[ ]requests)[ ](?:are[ ])?(?:always[ ])?welcome | thank[ ]you | thanks[ ]for
    | last[ ](?:updated|reviewed) | (?:this|our|the)[ ]road[ ]?map | this[ ](?:document|list|file)
    | subject[ ]to[ ]change | disclaimer | priorities[ ](?:can|may|will) | copyright | licensed[ ]under
    | (?:open|file|raise)[ ]an[ ]issue | (?:your|any)[ ](?:feedback|suggestions?) | let[ ]us[ ]know | join[ ](?:us|our)
    | (?:have|got)[ ]an?[ ](?:idea|feature|suggestion|question) )""",
    re.IGNORECASE,
)


class Extents:
    """The lines of the cards and tasks of one file."""

    def __init__(self, reading: PlainReading) -> None:
        self._tree, self._sections = reading.sections.tree, reading.sections
        cards = reading.arrangement.cards
        self._cards = {card.node for card in cards}
        groups = (node for node in reading.arrangement.groups if node.children or node.kind == "heading")
        self._apart = {*self._cards, *groups}

    def first_line(self, node: Node) -> int:
        """Its own line or, for the summary of a fold, the one on which that opens."""
        if not node.is_a_fold or "<details" in node.text:
            return node.line
        above = self._tree.trimmed(1, node.line - 1)
        return above if above and "<details" in self._tree.lines[above - 1] else node.line

    def end_of_section(self, section: Node) -> int:
        """The line after which another section can begin."""
        if section.is_a_fold:
            return self.last_line(section)
        last = next((node for node in reversed(list(section.below())) if node in self._cards), None)
        is_its_end = (
            last is not None and last.last_line >= section.last_line and not any(it.is_a_fold for it in last.above())
        )
        return self.last_line(last) if last and is_its_end else section.last_line

    def last_line(self, node: Node) -> int:
        """The last of the lines that go wherever a card or a task goes."""
        if node.kind == "row":
            return node.line
        if node.is_a_fold and (end := self._end_of_fold(node)):
            return end
        first = node.line + node.underlined
        inner = next((self.first_line(below) for below in node.below() if below in self._apart), node.last_line + 1)
        last = self._tree.trimmed(first, min(inner, *self._foreign(node), node.last_line + 1) - 1)
        while last > first and self._is_unseen(last):
            last = self._tree.trimmed(first, last - 1)
        return last

    def end_of_own_text(self, section: Node) -> int:
        """A section's last line before any sub-heading or fold, or the line above the first of all for the root."""
        inner = (child.line for child in section.children if child.kind == "heading")
        end = min(next(inner, section.last_line + 1), *self._foreign(section), section.last_line + 1)
        folds = (number for number in range(section.line + 1, end) if _TAG.search(self._tree.lines[number - 1]))
        last = self._tree.trimmed(section.line + section.underlined, next(folds, end) - 1)
        while last > section.line + section.underlined and self._is_unseen(last):
            last = self._tree.trimmed(section.line, last - 1)
        return last

    def _end_of_fold(self, summary: Node) -> int | None:
        depth = 0
        for number in range(self.first_line(summary), len(self._tree.lines) + 1):
            line = self._tree.lines[number - 1]
            depth += line.count("<details") - line.count("</details")
            if depth <= 0:
                return number if "</details" in line else None
        return None

    def _is_unseen(self, number: int) -> bool:
        return number not in self._tree.code and bool(_UNSEEN.match(self._tree.lines[number - 1]))

    def _foreign(self, node: Node) -> Iterator[int]:
        """The lines at which something begins that is not the node's."""
        opened: list[int] = []
        for number in range(node.line + 1, node.last_line + 1):
            line = self._tree.lines[number - 1]
            if "<" not in line or number in self._tree.code:
                continue
            if _OPENS_BLOCK.match(line):
                yield number
            for tag in _TAG.finditer(line):
                if not tag["closes"]:
                    opened.append(number)
                elif opened:
                    opened.pop()
                elif not _TAG.search(node.text):
                    yield number
        yield from opened[:1]
        yield from (text.line for text in self._closing_prose(node))
        yield node.last_line + 1

    def _closing_prose(self, node: Node) -> list[Node]:
        """The paragraphs after the last card of a section that its neighbours have no like of, or that tell of all."""
        peers = [other for other in node.parent.children if other in self._cards] if node.parent else []
        if peers[-1:] != [node]:
            return []
        ending = self._last_paragraphs(node)
        if node.kind == "item":
            return [text for text in ending if _OF_THE_WHOLE.search(text.content)]
        follows_a_list = len(ending) < len(node.children) and node.children[-len(ending) - 1].kind != "heading"
        others = [other for other in peers[-20:-1] if other.children]
        if follows_a_list and len(ending) < 3 and others and not any(map(self._last_paragraphs, others)):
            return ending
        later = ending[1:] if len(ending) == len(node.children) else ending
        return [text for text in later[-3:] if _OF_THE_WHOLE.search(text.content) or self._is_under_a_rule(text)]

    def _last_paragraphs(self, node: Node) -> list[Node]:
        """Less those that are indented under an item, or that give the node a status or a field."""
        marked = {mark.line for mark in self._sections.marks.of(node)}
        ending: list[Node] = []
        for child in reversed(node.children):
            is_prose = child.kind == "text" or (child.kind == "label" and not child.children)
            is_field = child.line in marked or re.match(r"[*_]*[\w ]{1,20}[*_]*:", child.content)
            is_its_own = is_field and not _OF_THE_WHOLE.search(child.content[:40])
            if not is_prose or is_its_own or (node.kind == "item" and child.start > node.level):
                break
            ending.append(child)
        return ending[::-1]

    def _is_under_a_rule(self, text: Node) -> bool:
        return "rule" in self._tree.kinds[max(text.line - 3, 0) : text.line - 1]
