"""The text of RTF as the Mac writes it. striprtf does the reading, once the Mac's own forms are spelled its way."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from striprtf.striprtf import charset_map, rtf_to_text

Token = re.Match[str]

MOST_NESTING = 100
MOST_FONTS = 1000

# striprtf numbers the Mac's character sets in an order of its own, and names codecs that Python does not have.
charset_map.update({78: "cp932", 79: "cp949", 80: "cp936", 81: "cp950", 83: "cp1255", 84: "mac_arabic"})
charset_map.update({82: "johab", 85: "mac_greek", 86: "mac_turkish", 87: "cp874", 88: "mac_latin2", 89: "mac_cyrillic"})

_FLAT = r"(?:\\.|[^\\{}])*+"
_TOKEN = re.compile(
    r"(?P<attachment>\{\{\\NeXTGraphic (?P<file>(?:\\(?!width).|[^\\{}])*+)" + _FLAT + r"\}" + _FLAT + r"\})"
    r'|(?P<link>\{\\field\{\\\*\\fldinst\{HYPERLINK "(?P<url>(?:\\.|[^\\{}"])*+)"\}\}'
    r"\{\\fldrslt ?(?P<label>" + _FLAT + r")\}\})"
    r"|(?P<word>\\(?P<name>[a-zA-Z]{1,32})(?P<number>-?[0-9]{1,10})? ?)"
    r"|(?P<byte>\\'[0-9a-fA-F]{2})|(?P<newline>\\(?:\r\n?|\n))|(?P<symbol>\\.)"
    r"|(?P<open>\{)|(?P<close>\})|(?P<blank>[\r\n]+)|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
# Unicode sets these three aside for marking up text inside a program.
_LINK = re.compile("\ufff9([^\ufff9-\ufffb]*)\ufffa([^\ufff9-\ufffb]*)\ufffb")
# A byte that is not UTF-8, as `decode` keeps it, and what may be the second byte of its character.
_RAW_BYTES = re.compile(r"[\udc80-\udcff](?:(?![\\{}])[@-~])?")
_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_UNSEEN = re.compile(
    "\x1b\\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufff9-\ufffc]"
)


class BadRtf(ValueError):
    """Says what is wrong with the file, as the end of a sentence."""


def tokens(rtf: str) -> Iterator[tuple[int, Token]]:
    """Each token up to the document's closing brace, with its depth. A group's braces count as inside it."""
    if not rtf.lstrip().startswith("{\\rtf"):
        raise BadRtf("is not RTF")
    depth = fonts = 0
    for token in _TOKEN.finditer(rtf, rtf.index("{")):
        depth += token.lastgroup == "open"
        fonts += token["name"] == "fcharset"
        if depth > MOST_NESTING or fonts > MOST_FONTS:
            raise BadRtf(f"nests more than {MOST_NESTING} groups or has more than {MOST_FONTS:,} fonts")
        yield depth, token
        depth -= token.lastgroup == "close"
        if not depth:
            return
    raise BadRtf("is cut short")


def read_text(rtf: str) -> str:
    """The plain text. A picture or file is `[attachment: NAME]`, and a link is `label (address)`."""
    readable = _for_striprtf(token for _, token in tokens(rtf))
    try:
        text: str = rtf_to_text(readable, errors="replace")
    except (ValueError, TypeError, OverflowError, LookupError) as error:
        raise BadRtf(f"has a faulty escape ({error})") from error
    return tidy(_LINK.sub(_link_text, text))


def tidy(text: str) -> str:
    """Surrogate pairs joined, every line break as `\\n`, and nothing that could steer a terminal."""
    joined = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return _UNSEEN.sub("", _LINE_BREAK.sub("\n", joined))


def escaped(text: str) -> str:
    """Text as RTF that reads the same in any font and code page."""
    text = re.sub(r"[\\{}\n]", r"\\\g<0>", text)
    return re.sub(r"[^\x00-\x7f]+", lambda run: f"{{\\uc0{_units(run[0])}}}", text)


def _units(text: str) -> str:
    data = text.encode("utf-16-be")
    return "".join(f"\\u{int.from_bytes(data[at : at + 2])} " for at in range(0, len(data), 2))


def _for_striprtf(found: Iterable[Token]) -> str:
    """The tokens as RTF that striprtf reads correctly."""
    pieces: list[str] = []
    for token in found:
        kind, written = token.lastgroup, token[0]
        if kind == "attachment":
            written = f"{{[attachment: {_inner(token['file'].rstrip())}]}}"
        elif kind == "link":
            written = f"{{\ufff9{_inner(token['url'])}\ufffa{_inner(token['label'])}\ufffb}}"
        elif kind == "word":
            written = _word(token)
        elif kind == "newline":
            written = "\\par "
        elif kind == "symbol" and written[1] in "\\{}":  # striprtf would take the text C:\\pict\\bin for a picture.
            written = f"\\'{ord(written[1]):x}"
        elif kind == "text" and pieces and re.fullmatch(r"\\'[89a-fA-F].", pieces[-1]) and "@" <= written[0] <= "~":
            written = f"\\'{ord(written[0]):x}{written[1:]}"  # It may be the second byte of a double-byte character.
        if kind != "blank":
            pieces.append(written)
    return _RAW_BYTES.sub(_byte_escapes, "".join(pieces))


def _byte_escapes(raw: re.Match[str]) -> str:
    """Raw bytes as the escapes that mean the same, which are read in the character set that the document declares."""
    return "".join(f"\\'{byte:02x}" for byte in raw[0].encode("ascii", "surrogateescape"))


def _word(token: Token) -> str:
    """A control word, ended by a space. That also keeps links from striprtf's pattern, which mixes up two on a line."""
    word = token[0].rstrip() + " "
    if token["name"] == "f":  # striprtf looks along the line for a font's character set, past the font's end.
        return "\n" + word
    return word + "-;\n" if token["name"] == "fcharset" else word


def _inner(rtf: str) -> str:
    return _for_striprtf(_TOKEN.finditer(rtf))


def _link_text(link: re.Match[str]) -> str:
    url, label = link.groups()
    is_address = label.strip().rstrip("/") in (url.rstrip("/"), re.sub(r"^\w+:(?://)?", "", url).rstrip("/"))
    return label if is_address else f"{label} ({url})"
