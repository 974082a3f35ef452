"""Which lines of a Markdown file are headings, items, tables, code and comments."""

import re
import threading
from typing import Any, Literal, NamedTuple

from mistletoe import block_token, block_tokenizer

from flowboard.errors import StickiesError

MOST_NESTING = 40

Kind = Literal["hidden", "indented", "heading", "item", "text", "header", "row", "rule"]

_MARKER = r"(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])"
_NESTED_ON_ONE_LINE = re.compile(rf"^(?:[ \t]*+{_MARKER}){{{MOST_NESTING + 1}}}(?![-* \t]*$)", re.MULTILINE)
_ITEM_INDENT = re.compile(rf"^[ \t]++(?={_MARKER})", re.MULTILINE)
_WIDE_GAP = re.compile(r"([^\S\n]{200})[^\S\n]+")
# A table without outer pipes, whose first header would make the line a heading: "# | Phase".
_NUMBER_HEADER = re.compile(r"^#(?= +\|.*\n *:?-+:? *\|)", re.MULTILINE)
TOKENIZER = threading.Lock()  # mistletoe keeps its token list and its last match in globals.


class LineKinds(NamedTuple):
    """The kind of each line, the lines that open a fence or comment which never closes, and the lines of fences."""

    kinds: list[Kind]
    unclosed: list[tuple[int, str]]
    fenced: set[int]


class _Comment:
    """An HTML comment. mistletoe's HtmlBlock would also hide the phases that follow a `<summary>`."""

    @staticmethod
    def start(line: str) -> bool:
        return "<!--" in line and line.lstrip(" ").startswith("<!--")

    @classmethod
    def check_interrupts_paragraph(cls, lines: Any) -> bool:
        return cls.start(lines.peek())

    @staticmethod
    def read(lines: Any) -> bool:
        """Pass over the comment, and say whether it is closed."""
        return any("-->" in line for line in lines)


class _Fence(block_token.CodeFence):  # type: ignore[misc]
    @classmethod
    def read(cls, lines: Any) -> tuple[int, bool]:
        """Pass over the fenced code, and say how many lines it has and whether it is closed."""
        start = lines.get_pos()
        body, _ = super().read(lines)
        length = lines.get_pos() - start
        return length, length > len(body) + 1


class _Paragraph(block_token.Paragraph):  # type: ignore[misc]
    parse_setext = False  # Otherwise a field just above `---` becomes a heading.


_TOKENS = [
    block_token.BlockCode,
    block_token.Heading,
    _Comment,
    block_token.Quote,
    _Fence,
    block_token.ThematicBreak,
    block_token.List,
    block_token.Table,
    _Paragraph,
]


def outline(lines: list[str], name: str) -> LineKinds:
    """Classify lines, given with plain spaces and no endings. Only blocks are tokenized: inline text is read raw."""
    text = _NUMBER_HEADER.sub("n", "\n".join(_WIDE_GAP.sub(r"\1", line) if len(line) > 200 else line for line in lines))
    too_deep = StickiesError(f"{name} nests lists or quotes more than {MOST_NESTING} deep.", "Flatten them.")
    if _NESTED_ON_ONE_LINE.search(text) or len(set(_ITEM_INDENT.findall(text))) > MOST_NESTING:
        raise too_deep
    # mistletoe takes only "\n" for a blank line, and trips over other white space at the start of one.
    ready = [line.rstrip() + "\n" for line in text.split("\n")]
    found = LineKinds(["hidden"] * len(ready), [], set())
    with TOKENIZER:
        usual, block_token._token_types = block_token._token_types, _TOKENS
        try:
            _classify(block_tokenizer.tokenize_block(ready, _TOKENS), found, ready)
        except RecursionError:
            raise too_deep from None
        finally:
            block_token._token_types = usual
    return found


def _classify(blocks: Any, found: LineKinds, lines: list[str], shift: int = 0) -> None:
    kinds = found.kinds
    for token, read, number in blocks:
        first = number - 1 + shift
        if token is _Paragraph:
            kinds[first : first + len(read)] = ["text"] * len(read)
        elif token is block_token.List:
            for children, _, _, leader, line in read:
                at = line - 1 + shift
                # mistletoe numbers the children of a bare marker one line too low.
                is_bare = lines[at].strip(" \t\n>") == leader
                _classify(children, found, lines, shift + 1 if is_bare else shift)
                if kinds[at] == "text":
                    kinds[at] = "item"
        elif token is block_token.Heading:
            kinds[first] = "heading"
        elif token is block_token.Table:
            kinds[first : first + len(read[0])] = ["row"] * len(read[0])
            kinds[first : first + 2] = "header", "hidden"
        elif token is block_token.BlockCode:
            kinds[first : first + len(read)] = ["indented"] * len(read)
        elif token is block_token.ThematicBreak:
            kinds[first] = "rule"
        elif token is block_token.Quote:
            _classify(read, found, lines, shift)
        elif token is _Fence:
            length, is_closed = read
            found.fenced.update(range(first + 1, first + 1 + length))
            if not is_closed:
                found.unclosed.append((first + 1, "code fence"))
        elif not read:
            found.unclosed.append((first + 1, "HTML comment"))
