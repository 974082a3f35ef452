"""What stands beside a phase's title and is no part of it: GSD's INSERTED, and the markup of what was cut off."""

from flowboard.patterns import verbose

INSERTED = verbose(
    r"""(?: (?<![^\s*_`])[*_`]{1,4} )?
    [(\[] [*_`]{0,3} (?i:INSERTED) [^()\[\]]{0,40} [)\]] [*_`]{0,4}             # _(INSERTED)_
    | [ ][—–-][ ] [*_]{0,3} INSERTED [*_]{0,3} (?=[ ]?$)                        # - INSERTED
    """
)
_ANCHOR = verbose(r"""<a[ ](?:id|name)=[^<>]{1,100}> (?:</a>)? | (?<=\S)<br[ ]?/?>$""")
_BOLD_ITALICS = verbose(r"(?<![\\*`]) \*\*[*_] (?P<inner>[^*_]{1,300}) [*_]\*\*")
_OPENING = verbose(r"(?: ,[ ]? | [ ][*_(\[]{1,4} | <(?:sub|sup|small)> ){1,3} $")


def without_leftovers(markdown: str) -> str:
    """A title as written, without INSERTED, anchors and the second of two emphases."""
    return _BOLD_ITALICS.sub(r"**\g<inner>**", _ANCHOR.sub("", INSERTED.sub("", markdown)))


def up_to(text: str, start: int, end: int) -> str:
    """A part of a line, without the signs at its end that only open or lead to what follows it."""
    part = text[start:end]
    return _OPENING.sub("", part) if text[end:].strip() else part


def without_closing(markdown: str, lead: str) -> str:
    """A title without the end of the italics that began in the `lead` before its number: `_Phase 1: Clay_`."""
    sign = lead.replace("**", "").replace("__", "").rstrip()[-1:]
    return markdown.rstrip().removesuffix(sign) if sign in ("*", "_") else markdown
