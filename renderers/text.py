"""Users' text made safe for one line of output, and measured in terminal cells."""

_BIDI = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_UNSAFE: dict[int, str | None] = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), *_BIDI, 0xFFFE, 0xFFFF))
_UNSAFE.update(dict.fromkeys((0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029), " "))

# Every generated file carries this, by which a later run knows that it may replace the file.
MARK = "stickies:generated"
# For `wcwidth.wrap`: a word that is too long, such as a path, is left whole.
WHOLE_WORDS = {"break_long_words": False, "break_on_hyphens": False}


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
    at_most = 2 * len(text) - len(text.encode("ascii", "ignore"))  # No character fills more than two cells.
    if at_most <= width or cells(text) <= width:
        return text
    kept = text[: max(0, width - 1)]
    while kept and cells(kept) > width - 1:
        kept = kept[:-1]
    return kept.rstrip().removesuffix("…") + "…" if width > 0 else ""


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 plan`, `2 plans`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
