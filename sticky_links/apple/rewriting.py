"""New text for an RTF document. Only the lines that change are written anew, so the rest keeps its formatting."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import zip_longest

from sticky_links.apple.rtf import BadRtf, Token, escaped, read_text, tokens

MOST_LINES = 5000

_NEWLINE = "\\\n"
_DIVIDER = "\uffff"  # Unicode promises that this is never a character.
_TEXT_WORDS = {"u", "tab", "bullet", "emdash", "endash", "emspace", "enspace", "qmspace", "page", "sect"}
_TEXT_WORDS |= {"lquote", "rquote", "ldblquote", "rdblquote"}
_HEADER_GROUP = re.compile(r"\{\s*\\(?:\*|fonttbl|colortbl|stylesheet|info)")


@dataclass
class _RtfLine:
    """A line's RTF. The Mac leaves a style on until it is turned off, so `lead` and `trail` outlive the line's text."""

    lead: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    trail: list[str] = field(default_factory=list)
    ending: str = _NEWLINE

    def add(self, rtf: str, *, is_style: bool) -> None:
        (self.lead if is_style and not self.body else self.body).append(rtf)
        if is_style and self.body:
            self.trail.append(rtf)

    def kept(self) -> str:
        return "".join(self.lead + self.body)

    def holding(self, rtf: str) -> str:
        return _closed("".join(self.lead)) + rtf + _closed("".join(self.trail))


def appended(rtf: str, text: str) -> str:
    """The document with more text at its end, in the style that it ends in."""
    *_, (_, closing) = tokens(rtf)
    return _closed(rtf[: closing.start()]) + escaped(text) + rtf[closing.start() :]


def rewritten(rtf: str, text: str) -> str:
    """The document with this text. A changed line takes the style that the old one began in."""
    header, lines, footer = _split(rtf)
    if max(len(lines), text.count("\n") + 1) > MOST_LINES:
        raise BadRtf(f"has or would have over {MOST_LINES:,} lines")
    divided = read_text(header + "".join(f"{line.kept()}{{{_DIVIDER}}}" for line in lines) + footer)
    old, new = divided.split(_DIVIDER)[:-1], text.split("\n")
    if len(old) != len(lines):
        raise BadRtf("cannot be divided into lines")
    attachments = {read_text(f"{{\\rtf1 {t[0]}}}"): t[0] for _, t in tokens(rtf) if t.lastgroup == "attachment"}
    has_lists = "{\\listtext" in rtf
    pieces: list[str] = []
    last_ending = 0
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        for at, wanted in zip_longest(range(old_start, old_end), new[new_start:new_end]):
            line = _RtfLine() if at is None else lines[at]
            is_same = at is not None and old[at] == wanted
            pieces.append(line.kept() if is_same else line.holding(_written(wanted or "", attachments, has_lists)))
            if wanted is not None:
                last_ending = len(pieces)
                pieces.append(line.ending)
    del pieces[last_ending]
    return _closed(header) + "".join(pieces) + footer


def _split(rtf: str) -> tuple[str, list[_RtfLine], str]:
    """What comes before the first text, the lines, and the closing brace with whatever follows it."""
    lines, group_start = [_RtfLine()], 0
    for depth, token in tokens(rtf):
        kind = token.lastgroup
        if token["name"] == "trowd":
            raise BadRtf("holds a table")
        if depth == 2 and kind == "open":
            group_start = token.start()
        elif depth == 2 and kind == "close":
            group = rtf[group_start : token.end()]
            lines[-1].add(group, is_style=bool(_HEADER_GROUP.match(group)))
        elif depth == 1 and _ends_line(token):
            lines[-1].ending = _closed(token[0])
            lines.append(_RtfLine())
        elif depth == 1 and kind not in ("open", "close"):
            lines[-1].add(token[0], is_style=kind in ("word", "blank") and token["name"] not in _TEXT_WORDS)
    header, lines[0].lead = rtf[: rtf.index("{") + 1] + "".join(lines[0].lead), []
    return header, lines, rtf[token.start() :]


def _ends_line(token: Token) -> bool:
    return token.lastgroup == "newline" or token[0].rstrip() in ("\\par", "\\line", "\\u8232")


def _written(line: str, attachments: dict[str, str], has_lists: bool) -> str:
    """A line as RTF, with its list marker and attachments as what they were and not as the text that shows them."""
    marker = re.match(r"\t[^\t]{1,8}\t", line) if has_lists else None
    if marker:
        return f"{{\\listtext {escaped(marker[0])}}}" + _written(line[marker.end() :], attachments, False)
    parts = re.split(f"({'|'.join(map(re.escape, attachments))})", line) if attachments else [line]
    return "".join(attachments.get(part) or escaped(part) for part in parts)


def _closed(rtf: str) -> str:
    """RTF that text can follow: a bare line feed ends a control word, and is itself no text."""
    return rtf + "\n" if re.search(r"\\[a-zA-Z]+-?[0-9]*\Z", rtf[-48:]) else rtf
