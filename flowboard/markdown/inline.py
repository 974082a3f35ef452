"""A line of Markdown as its reader sees it: the words without their markup, and the links among them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from mistletoe import core_tokens, span_token, span_tokenizer, token

from flowboard.markdown.blocks import TOKENIZER
from flowboard.model import Link
from flowboard.patterns import one_of, verbose
from flowboard.text import words

# Matching brackets and emphasis takes the square of their number. A line with more is read without its links.
MOST_SIGNS = 400

# What a reference such as `[the design]` leads to, with its title.
Definitions = Mapping[str, tuple[str, str]]

_DEFINITION = verbose(
    r"""[ ]{0,3} \[ (?P<label> [^\[\]^] [^\[\]]{0,300} ) \] : [ ]* <? (?P<url> [^\s<>]+ ) >?
    (?: [ ]+ ["'(] .* )? \s*                                                    # [design]: docs/design.md
    """
)
_SIGN = re.compile(r"[\\`\[\]*_<~&]")
_TAGS = one_of(
    "a|b|i|u|s|p|em|strong|del|strike|sub|sup|kbd|code|span|div|center|small|img|br|hr|details|summary|h[1-6]",
    "ul|ol|li",
)
_HTML = verbose(
    rf"""(?P<code> `[^`]{{1,300}}` )
    | <a[ ][^<>]{{0,200}}? href=["'] (?P<url>[^"'<>\s]{{1,500}}) ["'][^<>]{{0,200}}> (?P<text>[^<>\[\]]{{1,300}}) </a>
    | (?P<gap> <br[ ]?/?> ) | <!--.{{0,2000}}?--> | </? (?:{_TAGS}) (?:[ ][^<>]{{0,500}})? /?>
    | \{{\#[\w-]{{1,80}}\}}"""
)
_ADDRESS = verbose(
    r"""\b https?:// (?: [^\s<>()\[\]"`，。（）] | \([^\s<>()]{0,100}\) ){1,2000}
    (?<![.,;:!?'*_])                                                            # less the end of its sentence
    """
)
_TOKENS = [
    span_token.EscapeSequence,
    span_token.Strikethrough,
    span_token.AutoLink,
    span_token.CoreTokens,
    span_token.InlineCode,
    span_token.RawText,
]


class Inline(NamedTuple):
    """A line's words and links.

    `lead` is the bold text or the link's text that it opens with, and `code` holds the text of its code spans.
    """

    text: str
    links: tuple[Link, ...] = ()
    lead: str = ""
    code: tuple[str, ...] = ()


def definition_in(line: str) -> Definitions:
    """The reference that a line defines, if it is only that."""
    found = _DEFINITION.fullmatch(line) if "]:" in line else None
    return {core_tokens.normalize_label(found["label"]): (found["url"], "")} if found else {}


def read_inline(markdown: str, definitions: Definitions) -> Inline:
    """The words and links of one line. Only web, mail and relative links are kept."""
    if not 0 < len(_SIGN.findall(markdown)) <= MOST_SIGNS:
        return Inline(words(markdown), tuple(_addresses_in(markdown)))
    spans = _spans(_HTML.sub(_without_html, markdown).strip(), definitions)
    links = tuple(link for span in spans for link in _links(span) if _may_be_followed(link.url))
    first = next((span for span in spans if re.search(r"\w", _text(span))), None)
    lead = _text(first) if isinstance(first, span_token.Strong | span_token.Link) else ""
    code = tuple(_text(span) for span in spans if isinstance(span, span_token.InlineCode))
    return Inline(" ".join("".join(map(_text, spans)).split()), links, " ".join(lead.split()), code)


def _without_html(found: re.Match[str]) -> str:
    if found["url"]:
        return f"[{found['text']}](<{found['url']}>)"
    return found["code"] or " " * bool(found["gap"])


def _spans(markdown: str, definitions: Definitions) -> list[Any]:
    with TOKENIZER:
        usual, token._root_node = token._root_node, SimpleNamespace(footnotes=definitions)
        try:
            return list(span_tokenizer.tokenize(markdown, _TOKENS))
        finally:
            token._root_node = usual


def _text(span: Any) -> str:
    if isinstance(span, span_token.Image):
        return ""
    return str(span.content) if span.children is None else "".join(map(_text, span.children))


def _links(span: Any) -> Iterator[Link]:
    if isinstance(span, span_token.AutoLink):
        yield Link(text=span.target, url=f"mailto:{span.target}" if span.mailto else span.target)
    elif isinstance(span, span_token.Link):
        yield Link(text=" ".join(_text(span).split()) or span.target, url=span.target)
    elif isinstance(span, span_token.RawText):
        yield from _addresses_in(span.content)
    elif not isinstance(span, span_token.InlineCode | span_token.Image):
        for child in span.children:
            yield from _links(child)


def _addresses_in(text: str) -> Iterator[Link]:
    for address in _ADDRESS.findall(text) if "://" in text else ():
        if _may_be_followed(address):
            yield Link(text=address, url=address)


def _may_be_followed(url: str) -> bool:
    """Whether it is a web, mail or relative address. Browsers take `//host` and `\\\\host` for another site."""
    if not url or not url.isprintable() or re.match(r"\s|[/\\]{2}", url):
        return False
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    if parts.scheme in ("http", "https"):
        return bool(parts.netloc)
    return parts.scheme == "mailto" or ":" not in re.split(r"[/?#]", url)[0]
