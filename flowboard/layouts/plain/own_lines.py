"""What a card's own line says: a short title, and the rest of its words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.checklists.needs import is_only_needs, remark_start
from flowboard.checklists.titles import CLOSE, OPEN, parted, revealed, tidy, with_marks_shown
from flowboard.checklists.units import DATE, unit_in
from flowboard.layouts.plain.cards import CardLine
from flowboard.markdown.inline import Definitions, read_inline
from flowboard.model import Link
from flowboard.patterns import verbose
from flowboard.text import shortened, words
from flowboard.words.section_statuses import is_only_plain_words

# A longer title is cut well short of that, so that the cut is worth making.
LONGEST_TITLE, CUT_TITLE = 100, 80
_SHORT_ENOUGH = 60

_END_OF_CLAUSE = verbose(
    r"""(?<!\be\.g) (?<!\bi\.e) (?<!\bvs) (?<!\betc) (?<!\bincl) (?<!\bapprox)
      (?<![ .][A-Z]) (?<!\b[A-Z][a-z]) (?<!\bMrs) (?<!\bProf) \. (?=[ ][^a-z\d])    # a sentence ends, but not at Dr.
    | (?<=[!?]) (?=[ ][A-Z]) | [。；] | ;[ ] | —— | (?P<colon> :[ ] | ： )
    | (?<!\d) [ ](?:[—–]|--?)[ ] | [ ](?:[—–]|--?)[ ] (?!v?\d)                      # a dash, but not in 3.8 - 3.9
    """
)
_TAG = verbose(r"(?: @\S+ | feat | fix | chore | docs | to[ ]?do | bug | idea | new | note ) :?", re.IGNORECASE)
_LAST_BRACKET = verbose(r"[ ]? [(（] [^()（）]* [)）] \W* $")
_REFERENCE = r"(?: [\w./-]{0,80} \#\d+ | https?://\S+ )"
_LAST_REFERENCES = verbose(rf"(?<=[^\s(\[,—–:-]) [\s(\[,—–:-]++ (?: {_REFERENCE} [\s,)\].]*+ ){{1,20}} $")
_BARE_MARK = verbose(
    rf"""(?: [(\[][ ]? | (?i:status):?[ ]? )? {OPEN} [^{CLOSE}]* {CLOSE} (?: [ ]?[)\]] | (?=[^\w(]*(?:$|{OPEN})) )
    | \[[ xX]\] \s*$"""
)
_ORDINAL = verbose(r"^\d{1,3} [.)] [ ] (?=.*[^\W\d])  # 7. Glaze, whose number is only its place")
_OBSIDIANS_OWN = verbose(r"[ ]✅[ ]\d{4}-\d\d-\d\d | [ ]\^[\w-]+$  # the day of a tick, and the id of a block")
_PATH_OR_GLOB = verbose(
    r"""(?! .* \w\*+\w )                                       # a star within a word would change the card's id
    (?: (?= .* [_*] ) .* (?: / | \.\w ) | __[a-z]+__ )"""
)
_NAME = re.compile(r"[^\W\d_]{3}|[^\x00-\u2fff]")


class OwnLine(NamedTuple):
    """`whole` is all that stands before the line's marks, and `rest` is what the `title` leaves unsaid."""

    title: str
    rest: str
    whole: str


def own_line(card: CardLine, marks: list[CardMark], definitions: Definitions, *, in_full: bool = False) -> OwnLine:
    """A card's title: its bold lead, its link's text or its first clause or, `in_full` and in a heading, all of it."""
    said = read_inline(_with_names_kept(with_marks_shown(card.node, marks), definitions), definitions)
    head, tail = parted(said.text)
    lead = parted(said.lead)[0]
    if card.unit:
        head, lead = _without_unit(card, head), _without_unit(card, lead)
    end = 0 if card.unit and head.lstrip().startswith("(") and is_only_needs(head) else remark_start(head)
    if card.node.box and (added := _OBSIDIANS_OWN.search(head, 0, end)):
        end = added.start()
    references = _LAST_REFERENCES.search(head, 0, end)
    if references and not _is_in_brackets(head[: references.start()]):
        end = references.start()
    whole = tidy(f" {head[:end]}")
    is_cut = card.node.kind != "heading" and not in_full
    cut = _end_of_title(_without_code(head[:end], said.code), lead) if is_cut else end
    title = _ORDINAL.sub("", tidy(f" {head[:cut]}"))
    title = shortened(title, CUT_TITLE) if len(title) > LONGEST_TITLE else title
    is_mid_sentence = title.endswith("…") or re.match(r"[^.:] [a-z]", head[cut - 1 : end])
    rest = _tidied(head + tail, []) if is_mid_sentence else _tidied(head[cut:] + tail, said.links)
    if card.unit and not title and (card.unit.id.isdecimal() or (card.unit.family == DATE and card.unit.id.islower())):
        title = card.unit.name
    return OwnLine(revealed(title), revealed(rest), revealed(whole))


def _with_names_kept(markdown: str, definitions: Definitions) -> str:
    """With the signs escaped that Markdown would take for emphasis in a name, as in `pkg/__init__.py`."""
    if "_" not in markdown and "*" not in markdown:
        return markdown
    names = {word.strip(".,:;()") for word in words(markdown[:1000]).split() if _PATH_OR_GLOB.match(word)}
    shown = read_inline(markdown, definitions).text if names else ""
    for name in sorted((name for name in names if name not in shown), key=len, reverse=True):
        markdown = markdown.replace(name, re.sub(r"[_*]", r"\\\g<0>", name))
    return markdown


def _without_unit(card: CardLine, text: str) -> str:
    """A title without its number. A row's may be in another cell than its number is."""
    assert card.unit
    named = unit_in(text.strip())
    if named and (card.node.kind != "row" or not named.weak or named.key == card.unit.key):
        text = named.title
    if card.node.kind != "row" or not text:
        return text
    is_its_title = tidy(card.unit.title) and tidy(text).endswith(tidy(card.unit.title))
    return card.unit.title if is_its_title else text


def _without_code(text: str, code: Sequence[str]) -> str:
    """The text with letters in place of the punctuation in its code spans, which ends no clause."""
    for span in code[:20]:
        if " " in span:
            text = text.replace(span, "x" * len(span))
    return text


def _end_of_title(text: str, lead: str) -> int:
    """After a lead that can stand alone, else after the first clause, else before a long line's closing remark."""
    is_a_tag = lead.startswith("[") or _TAG.fullmatch(lead) or is_only_plain_words(lead)
    start = text.find(lead) if _NAME.search(lead) and not is_a_tag else -1
    if start >= 0:
        end = start + len(lead)
        runs_on = re.match(r"[\w'’,/]| [a-z&+]", text[end:]) and not lead.endswith((":", "：", "."))
        if not runs_on or (len(lead.split()) > 2 and len(text) > _SHORT_ENOUGH):
            return end
    for found in _END_OF_CLAUSE.finditer(text[:400]):
        if _is_a_clause(text[: found.start()], ends_in_colon=bool(found["colon"])):
            return found.start()
    bracket = _LAST_BRACKET.search(text[:1000]) if len(text) > _SHORT_ENOUGH else None
    return bracket.start() if bracket and _NAME.search(text[: bracket.start()]) else len(text)


def _is_a_clause(text: str, *, ends_in_colon: bool) -> bool:
    """Whether it can be a title. One word before a colon, as in "Docs: add a guide", is a tag."""
    is_a_tag = ends_in_colon and len(text.split()) < 2 and (text.isascii() or len(text) < 4)
    return bool(_NAME.search(text)) and not (_is_in_brackets(text) or is_a_tag)


def _is_in_brackets(before: str) -> bool:
    return before.count("(") > before.count(")") or before.count('"') % 2 == 1


def _are_links(references: str, links: Sequence[Link]) -> bool:
    return set(re.findall(r"[^\s,()\[\]]*\w", references)) <= {link.text for link in links}


def _tidied(rest: str, links: Sequence[Link]) -> str:
    """The rest of a line without the marks that stand alone in it. Nothing, if only its links are left."""
    rest = _BARE_MARK.sub("", rest).replace(OPEN, "").replace(CLOSE, "")
    rest = " ".join(rest.split()).lstrip(" :：.。,;—–-|·→⟶").rstrip(" :,;—–-|·→⟶")
    references = _LAST_REFERENCES.search(rest)
    follows_a_sentence = references and rest[references.start() - 1] in ".!?。"
    if references and follows_a_sentence and _are_links(references[0], links):
        rest = rest[: references.start()]
    unlinked = rest
    for link in links[:20]:
        unlinked = unlinked.replace(link.text, "")
    if not re.search(r"\w", unlinked):
        return ""
    bracketed = re.fullmatch(r"\(([^()]*)\)?\.?", rest)
    return bracketed[1] if bracketed else rest
