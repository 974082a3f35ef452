"""Users' text made safe for one line of output, and measured in terminal cells."""

_BIDI = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_UNSAFE: dict[int, str | None] = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), *_BIDI, 0xFFFE, 0xFFFF))
_UNSAFE.update(dict.fromkeys((0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029), " "))

# Every generated file carries this, by which a later run knows that it may replace the file.
MARK = "stickies:generated"


def plain(text: str) -> str:
    """One line with no control character, so that it cannot move a cursor or start an escape sequence."""
    if text.isprintable():
        return text
    return text.translate(_UNSAFE).encode("utf-8", "replace").decode()


def cells(text: str) -> int:
    """How many terminal cells the text fills."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Its tables are slow to load, and most text is ASCII.

    return max(0, int(wcswidth(text)))


def fit(text: str, width: int) -> str:
    """The text, cut with an ellipsis where it is wider than `width` cells."""
    if cells(text) <= width:
        return text
    kept = text[: max(0, width - 1)]
    while kept and cells(kept) > width - 1:
        kept = kept[:-1]
    return kept.rstrip().removesuffix("…") + "…" if width > 0 else ""


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 plan`, `2 plans`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def pad(text: str, width: int, visible: str | None = None) -> str:
    """The text with spaces after it, up to `width` cells. `visible` is what shows of a styled text."""
    return text + " " * (width - cells(text if visible is None else visible))


def wrap(text: str, width: int, indent: str = "", separator: str = " ") -> list[str]:
    """Break at separators, counting cells. Later lines are indented. No piece is cut, and no bullet is left alone."""
    lines: list[str] = []
    for piece in text.split(separator):
        if lines and (cells(lines[-1] + separator + piece) <= width or len(lines[-1]) == 1):
            lines[-1] += separator + piece
        else:
            lines.append(indent + piece if lines else piece)
    return lines
