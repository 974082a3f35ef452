"""A `Depends on` field, read as references to phases and plans. Asides are not edges, and none is guessed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from flowboard.ids import PHASE_ID, VERSION, canonical
from flowboard.patterns import one_of, verbose
from flowboard.text import DATE, words
from flowboard.words.languages import AND, BUT, NOTHING, PHASES, TO, UNRELATED, WORD_END, WORD_START
from flowboard.words.references import Dependencies, Reference

LONGEST_FIELD = 5000
MOST_BRACKETS = 50

# What the words around a phase make of it.
_Sense = Literal["needed", "excluded", "aside", "unclear"]

_PLAIN_LIST = verbose(r"Phase[ ]\d{1,6}(?:\.\d{1,6})? (?: ,[ ]Phase[ ]\d{1,6}(?:\.\d{1,6})? )*  # Phase 2, Phase 3.1")
_NOTHING = verbose(rf"[\W_]*+ (?: $ | {NOTHING} {WORD_END} )", re.I)


def _between_numbers(joint: str) -> str:
    """A word between two phases. In Latin letters it needs spaces, or it would be the A of `1A`."""
    return rf"(?<=\d) (?![a-z]) [ ]* (?:{joint}) [ ]* (?<![a-z]) (?=\d|Phase)"


# Every language's words become these, so that the patterns below need know only one.
_TRANSLATIONS = (
    (verbose("[\u2010\u2011\u2212]"), "-"),
    (verbose(r"(?<=\d) [ ] (?: plus | as[ ]well[ ]as ) [ ] (?=\d)", re.I), " and "),
    (  # After the plural, every number is a phase's, as in "Phases 1 and 2 outputs".
        verbose(r"""(Phases[ ][\d.]+ (?: (?:,[ ]?|,?[ ](?:and|&)[ ]) [\d.]++ )+) [ ]
            (?! (?:and|to|through|of|from|in|is|are|days|weeks|months)\b ) (?=[a-z]+ (?:[,.;]|$) )"""),
        r"\1, ",
    ),
    (
        verbose(rf"第? [ ]? (\d{{1,4}}(?:\.\d{{1,4}})?) [ ]? (?=[^\0-\u2e7f]) {PHASES} (?![ ]?\d)  # 第1阶段"),
        r" Phase \1 ",
    ),
    (verbose(rf"{WORD_START} {PHASES} [ ]?[\#№:-]?[ ]? (?=\d)", re.I), " Phase "),
    (verbose(_between_numbers(rf"{AND} (?:[ ]l?a)?"), re.I), " and "),
    (verbose(_between_numbers(f"{TO} | [~〜～]"), re.I), " to "),
)

_ID = rf"(?!v\d){PHASE_ID}"
_NOT_NOUNS = one_of("and|all|both|are|being|to|must|for|in|with|completed?|done|finished|shipped")
# A number before a noun, as in "3 weeks of data", is no phase.
_NO_NOUN = rf"(?! \s+ (?!{_NOT_NOUNS}\b) (?-i:[a-z]) )"
_UNTIL = r"\s* (?: \.\.\.? | … | to | [–—-] ) \s*"
_ONE = rf"({_ID}) (?: {_UNTIL} (?:Phase\s+)? ({_ID}) )?"
_JOINT = r"\s* (?: ,\s*(?:and|&) | [,&+/、，] | and ) \s*"
_SEVERAL = rf"(?P<list> {_ONE} (?: {_JOINT} {_ONE} {_NO_NOUN} ){{0,200}} )"
_FINISHED = r"(?:completed?|done|finished|shipped|released)\b"
_ITEM = verbose(_ONE, re.I)
_LIST = verbose(
    rf"""(?: (?P<of>{VERSION}) (?:'s)? \s+ )?               # v1.0's
    \b (?: (?P<plans>Plans?) | Phases? ) \s*                # Phases
    {_SEVERAL}                                              # 1, 2 and 4-6
    (?: \s+ (?:of|from|in) \s+ (?P<from>{VERSION}) )?       # of v1.0
    """,
    re.I,
)
_BARE_LIST = verbose(rf"[\s\[\#]* {_SEVERAL} \s* (?: $ | [,:\]] | {_FINISHED} )  # 1, 2 complete", re.I)
_WORD_ID = verbose(r"\b[Pp]hase[ ] ([^\W\d][\w-]{0,60})")
_NAMES_ONE = verbose(r"\b (?:Phase|Plan)s? [ ] \d", re.I)
_ONLY_PHASES = verbose(
    rf"""\s* (?:(?:from|in|after|needs|requires)[ ]+)? (?:{VERSION}[ ]+)?
    Phase[ ]\d (?: [\d\s.,&+/–—-] | Phase | and | to )* (?:{_FINISHED})? \s*    # Phase 1 and 2 complete
    """,
    re.I,
)
_BRACKETS = verbose(r"[(（] (?P<inside>[^()（）]*) [)）]")
_CLAUSE_END = verbose(
    rf"""( [;；。] | \.(?=\s|$)
    | (?: \s(?:—|–|--?)\s | — )                                                 # a dash, unless it makes a range:
      (?! \s* (?:Phase[ ])? [\d.]++ \s* (?: $ | [,;.] | and\b | {_FINISHED} ) ) # Phase 1 - Phase 3
    )""",
    re.I,
)
_EARLIER = verbose(
    r"""\W* (?:
      (?P<all> (?:all|everything) \W*$
      | (?:all|every(?:thing)?) (?:[ ]of)? (?:[ ]the)? [ ]                      # all of the
        (?: previous | prior | earlier | preceding | above | other              # previous
          | (?:v[\d.]+[ ])? phases (?![ ]?\d) ) )                               # v1.0 phases
    | (?:the[ ])? (?:previous|prior|preceding) [ ]phase\b )""",
    re.I,
)
# Words that change the sense of the phases after them.
_CUE = verbose(
    rf"""{WORD_START} (?:
      (?P<needed> (?:cannot|\w+n['’]t|not) (?:[ ](?!Phase)[a-z]+){{0,2}} [ ](?:before|until|without)
        | once | after | when | until | as[ ]soon[ ]as | requires? | needs? | (?:depends|builds|waits?)[ ](?:on|for) )
    | (?P<but> {BUT} | only )
    | (?P<aside> {UNRELATED} (?![ ]\w+[ ]from[ ]Phase)                          # but not "parallel runner from Phase 2"
        | not | no | never | \w+n['’]t | non-blocking | unlike | without
        | ideally | optionally | preferably | soft(?:ly)? | benefits? | before[ ]or[ ]after )
    | (?P<remark> because | since | see | (?<=,[ ])which | (?:required|needed)[ ]by
        | (?:re)?used (?:[ ]again|[ ]later)? [ ](?:by|in)
        | (?:before|(?:un)?blocks|enables|feeds(?:[ ]into)?) (?=:?[ ](?:Phase|Plan)) )
    | (?P<doubt> can | could | may | might )
    ) (?: (?<=[\u2e80-\ud7ff]) | {WORD_END} )""",
    re.I,
)
# Words that, wherever they stand between two commas, make the phases there an aside.
_WAIVED = verbose(
    rf"""\b (?: recommended | helpful | helps | preferred | nice[ ]to[ ]have | depends[ ]on[ ]this ) \b
    | \b optional \b (?! [ ] (?!but|for|if|dep) (?-i:[a-z]) )                    # but not "optional fields"
    | (?:\bnot|n['’]t|no[ ]longer) [ ] (?:strictly[ ])? (?:required|needed|necessary|blocking|a[ ]\w+) \s*$
    | \d [ ] (?:(?:is|are)[ ])? {UNRELATED} \s*$                                # Phase 2 is unrelated
    | \d [ ]? [^\0-\u2e7f]{{0,4}} [ ]? (?=[^\0-\u2e7f]) {UNRELATED}             # フェーズ2と並行
    """,
    re.I,
)
_ONE_MORE = verbose(
    r"""(?: and | plus | also (?:[ ](?:needs|requires))? ) [ ]Phases?[ ]\d       # (and Phase 2)
    | (?:needs|requires) [ ]Phases?[ ]\d .* \b(?:too|as[ ]well)$                # (needs Phase 2 too)
    """,
    re.I,
)
# A cue that is followed by something else than a phase, and only then by one: "soft delete and Phase 2".
_ANOTHER_ITEM = verbose(r"(?:(?!Phase)[^,\d])*? [ ][a-z]+ (?: ,[ ]? | [ ]and[ ] ) (?:and[ ])? Phase[ ]\d", re.I)
_OPENS_WITH_NEED = verbose(
    rf"""\W* (?P<lead> (?: (?:and|also|plus|requires|needs|after|depends[ ]on) \s+ )* )     # also needs
    (?:{VERSION}\s+)? (?:Phase|Plan)s? \b                                                   # v1.0 Phase
    """,
    re.I,
)
_NEXT_ITEM = verbose(r",[ ]+ (?:and[ ]+)? Phase[ ][\d.]+ \s*$  # the schema, Phase 2")


def standing_words(markdown: str) -> str:
    """A field's words, without those that are struck out."""
    return words(re.sub("~~[^~]+~~", "", markdown))


def read_dependencies(markdown: str) -> Dependencies:
    """Read a field's text, in which each line is an item of a list."""
    items = [_read_item(item) for item in markdown[:LONGEST_FIELD].split("\n")]
    return Dependencies(
        references=tuple(reference for item in items for reference in item.references),
        all_previous=any(item.all_previous for item in items),
        previous=any(item.previous for item in items),
        unread=any(item.unread for item in items),
        excluded=tuple(reference for item in items for reference in item.excluded),
        prose=" ".join(item.prose for item in items if item.prose),
    )


def _read_item(markdown: str) -> Dependencies:
    # Nearly every field is one of these two, and the patterns for prose are slow to compile.
    plain = re.sub(r" \((?!and |plus |also |needs |requires )[^()]*\)", "", markdown).rstrip(".")
    if _PLAIN_LIST.fullmatch(plain):
        return Dependencies(tuple(Reference(canonical(number)) for number in re.findall(r"[\d.]+", plain)))
    if _NOTHING.match(markdown) and not re.search(r"\d", markdown):
        return Dependencies()
    return _read_prose(DATE.sub("", standing_words(markdown)))


def _read_prose(written: str) -> Dependencies:
    text = _in_english(written)
    is_none = bool(_NOTHING.match(text))
    main, asides = _without_brackets(text, is_none)
    earlier = _EARLIER.match(main)
    found: dict[_Sense, list[Reference]] = {"needed": [], "excluded": [], "aside": [], "unclear": []}
    for sense, part in _parts(main, is_none):
        found[sense] += _references(part)
    unread = any(not reference.tentative for reference in found["unclear"])
    prose = ""
    names_a_need = earlier or any(not reference.tentative for reference in found["needed"])
    if not names_a_need:
        unread |= any(map(_may_name_a_need, [*asides, main]))
        is_explained = is_none or found["aside"] or found["excluded"]
        if not is_explained:
            unread |= _speaks_of_phases(main)
            prose = re.sub(VERSION, "", main)
    return Dependencies(
        references=tuple(found["needed"]),
        all_previous=bool(earlier and earlier["all"]),
        previous=bool(earlier and not earlier["all"]),
        unread=unread,
        excluded=tuple(found["excluded"]),
        prose=prose,
    )


def _in_english(text: str) -> str:
    for pattern, english in _TRANSLATIONS:
        text = pattern.sub(english, text)
    return " ".join(text.split())


def _speaks_of_phases(text: str) -> bool:
    """Whether a text has the word for a phase, and is not about those of a whole milestone."""
    return bool(re.search(f"(?i){WORD_START}{PHASES}{WORD_END}", text)) and not re.search(VERSION, text)


def _without_brackets(text: str, is_none: bool) -> tuple[str, list[str]]:
    """The text outside brackets, and that inside. In `Clay (Phase 1)` the brackets hold the point, so they open."""
    asides: list[str] = []

    def open_or_remove(found: re.Match[str]) -> str:
        inside = found["inside"]
        before = found.string[: found.start()]
        subject = re.split(r"[,;+&]| and ", before[-200:])[-1]
        says_which = not is_none and _ONLY_PHASES.fullmatch(inside) and not _references(subject)
        if says_which and (version := re.search(VERSION, subject)):
            return f" {version[0]} {inside} "
        is_exception = (is_none or _EARLIER.match(before)) and re.match(rf"(?i){BUT} +Phase", inside)
        if says_which or is_exception or (not is_none and _ONE_MORE.match(inside)):
            return f" {inside} "
        asides.append(inside)
        # A capital after the bracket begins a sentence.
        return ". " if re.match(r" +(?!Phase|Plan|AND)[A-Z]", found.string[found.end() :]) else ""

    for _ in range(4):
        text = _BRACKETS.sub(open_or_remove, text, count=MOST_BRACKETS)
    main, *unclosed = re.split(r"[(（]", text, maxsplit=1)
    return " ".join(main.split()), asides + unclosed


def _parts(text: str, is_none: bool) -> Iterator[tuple[_Sense, str]]:
    """The pieces of a field, each with the sense of the phases in it."""
    first, *rest = _CLAUSE_END.split(text)
    yield from _cued(first, "aside" if is_none else "needed", after_none=is_none)
    for index in range(0, len(rest), 2):
        mark, clause = rest[index : index + 2]
        next_mark = rest[index + 2] if index + 2 < len(rest) else ""
        opening = _OPENS_WITH_NEED.match(clause)
        if opening and opening["lead"]:
            yield from _cued(clause, "needed")
        elif is_none:
            if re.match(rf"(?i) *{BUT} Phase", clause):
                yield from _cued(clause, "aside", after_none=True)
        elif not _is_dash(mark):
            yield from _later_sentence(clause, is_listed=bool(opening or _BARE_LIST.fullmatch(clause)))
        elif (item := _NEXT_ITEM.search(clause)) and not _CUE.search(clause):
            # Phase 1 — the schema, Phase 2 — the login
            yield "needed" if _is_dash(next_mark) else "unclear", item[0]


def _is_dash(mark: str) -> bool:
    return mark.strip().startswith(("—", "–", "-"))


def _later_sentence(clause: str, *, is_listed: bool) -> Iterator[tuple[_Sense, str]]:
    """The pieces of a sentence after the first. It adds needs if it lists phases, and does not talk about them."""
    cue = _CUE.search(clause)
    is_about_its_phase = cue and "," not in clause[: cue.start()]
    if is_listed and not is_about_its_phase:
        yield from _cued(clause, "needed")
    elif is_listed and cue and cue.lastgroup != "needed":
        yield "aside", clause
    else:
        for sense, part in _cued(clause, "needed"):
            yield "unclear" if sense == "needed" else sense, part


def _cued(clause: str, sense: _Sense, *, after_none: bool = False) -> Iterator[tuple[_Sense, str]]:
    """Split a clause at its cues, the words that change the sense of the phases after them."""
    kept = []
    for part in re.split("[,，]", clause):
        if _WAIVED.search(part):
            yield "aside", part
        else:
            kept.append(part)
    clause = ",".join(kept)
    start = 0
    stays_aside = False  # After "ideally" or "not", even "after Phase 1" is no need, up to the next comma.
    for cue in _CUE.finditer(clause):
        part = clause[start : cue.start()]
        start = cue.end()
        yield sense, part
        has_comma = "," in part
        if has_comma:
            stays_aside = False
        sense, stays_aside = _after_cue(cue, sense, stays_aside, after_none=after_none, after_comma=has_comma)
    yield sense, clause[start:]


def _after_cue(
    cue: re.Match[str], sense: _Sense, stays_aside: bool, *, after_none: bool, after_comma: bool
) -> tuple[_Sense, bool]:
    """The sense of the phases after a cue, and whether a later cue leaves them an aside."""
    word = cue[0].lower()
    if cue["but"] and after_none and word != "but not":
        # "Nothing but Phase 1" needs it, while "Nothing, but Phase 1 has the schema" may not.
        return "unclear" if word == "but" and after_comma else "needed", False
    if cue["but"] and word != "only":
        return "unclear" if word == "but" else "excluded", stays_aside
    if cue["aside"] and sense == "needed" and _ANOTHER_ITEM.match(cue.string, cue.end()):
        return "unclear", stays_aside
    if cue["aside"]:
        return "aside", True
    if cue["remark"]:
        return "aside", stays_aside
    if cue["but"] or stays_aside:
        return sense, stays_aside
    return "needed" if cue["needed"] else "unclear", False


def _may_name_a_need(text: str) -> bool:
    """Whether a text names a phase without saying that it is unrelated, or that it comes later."""
    for clause in _CLAUSE_END.split(text):
        if named := _NAMES_ONE.search(clause):
            cues = [cue.lastgroup for cue in _CUE.finditer(clause, 0, named.start())]
            if (not cues or cues[-1] not in ("aside", "remark")) and not _WAIVED.search(clause):
                return True
    return False


def _references(clause: str) -> list[Reference]:
    """The ids in a clause: a bare list at its start, those after "Phase" or "Plan", and words such as "Phase Beta"."""
    by_word = [Reference(canonical(word), tentative=True) for word in _WORD_ID.findall(clause)]
    return [*_bare_references(clause), *_labelled_references(clause), *by_word]


def _bare_references(clause: str) -> Iterator[Reference]:
    if bare := _BARE_LIST.match(clause):
        for first, last in _ITEM.findall(bare["list"]):
            is_plan = bool(re.fullmatch(r"0[\d.]+-\d\d|[\d.]+-0\d", first))
            yield Reference(canonical(first), canonical(last) or None, None, is_plan, not first[0].isdecimal())


def _labelled_references(clause: str) -> Iterator[Reference]:
    for listed in _LIST.finditer(clause):
        milestone = (listed["of"] or listed["from"] or "").lower() or None
        is_plan = bool(listed["plans"])
        for first, last in _ITEM.findall(listed["list"]):
            if is_plan and "-" not in first:
                continue  # "Plan 2" does not say of which phase.
            tentative = not first[0].isdecimal() and not listed["list"].startswith(first)
            yield Reference(canonical(first), canonical(last) or None, milestone, is_plan, tentative)
