"""A person's text as Markdown that shows it, sign for sign."""

import re

from flowboard.patterns import verbose

_MARKUP = verbose(
    r"""\\(?![^\W_]) | [`*\[\]] | ~(?=~) | (?<=~)~ | \{(?=\#) | &(?=\#?\w+;)
    | (?<![^\W_])_ | _(?![^\W_])                                                # but not in snake_case
    | ^[-+>\#=] | (?<=[ ])\#(?=\#*$)                                            # what opens a block or ends a heading
    """
)
_ORDINAL = re.compile(r"(?<=\d)(?=[.)](?: |$))")
_TAG = re.compile(r"<(?=[A-Za-z/!?])")
_SIGN = verbose(r"""(?! ['"’%+@] | (?<=[^\W_]) [-./_] [^\W_] ) (?: [^\w\s] | _ )""")


def escaped(text: str, *, in_cell: bool = False) -> str:
    """One line with a backslash before what would be markup. Other readers look for `<!--` even after one."""
    text = _TAG.sub("&lt;", _MARKUP.sub(r"\\\g<0>", text))
    if re.match(r"\d+[.)](?: |$)", text):
        text = _ORDINAL.sub(r"\\", text, count=1)
    return text.replace("|", r"\|") if in_cell else text


def spelled_out(text: str) -> str:
    """One line with each sign as its number, so that no bracket, dash or colon is taken for the end of a title."""
    return _SIGN.sub(lambda sign: f"&#{ord(sign[0])};", text)
