"""Reading a status from text. The whole leading phrase counts, and words beat icons."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from flowboard.patterns import one_of, verbose
from flowboard.words.icons import ICON, icon_state
from flowboard.words.merges import find_merge
from flowboard.words.states import State
from flowboard.words.status_words import PHRASES

# The words with which a phrase may go on and still mean the same. Any other word makes it another phrase.
_WHEN = r"(?:on|as of|in|at|since) (?:v?\d|{month}|phase|pr\b|#)|(?:em|el|le|am|il) \d|{month}|today|yesterday".format(
    month=r"(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?|q[1-4]) \d"
)
_GOES_ON: dict[State, str] = {
    "parked": r"(?:to|until|by|for|in|into|from|as|because|due|per|pending|indefinitely)\b|v\d",
    "blocked": r"(?:on|by|until|for|at|because|due|pending|waiting|awaiting)\b",
    "planned": r"(?:for|with)\b",
    "doing": r"(?:on|with|by|for|since|plans?|waves?|now)\b",
    "todo": r"(?:until|for|after)\b",
    "done": r"(?:by|via|in) (?:plan|phase|pr\b|commit|quick|#|\d{1,3}-\d\d\b)|with v\d"
    r"|(?:in|into|on|to) (?:main|master|prod(?:uction)?)\b",
}
_ANY_PHRASE = "|".join(f"(?P<{state}>{phrases})" for state, phrases in PHRASES.items())
_LEADING = verbose(
    rf"""(?:\[[ xX]\][ ])? [\s*_`\[(]*+                                         # [x] **
    (?: (?P<icon>{ICON}) | [^\w\s*`\[(]\ufe0f? )? [\s*_`]*+                     # ✅
    (?: (?:{_ANY_PHRASE}) (?![^\W_]|-\w)                                        # Complete
      | (?P<count> (?P<part>\d{{1,4}}) [ ]?/[ ]? (?P<whole>\d{{1,4}})           # 2/3 plans done
          [ ] (?:plans?[ ])? (?:completed?|done|executed) )
    )?""",
    re.IGNORECASE,
)
_NEXT_WORD = verbose(r"[*_`]* [ ]+ [*_`]* (?=[^\W\d_])")
# What takes back a word for done.
_QUALIFIED = verbose(
    r"""[*_`]* (?: \?                                                           # Done?
    | [ ]\d{1,3}[ ] (?!of[ ]|/) (?!(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)) [a-z]     # Completed 2 tasks
    | [ ]*[:,—–-][ *]* (?: none | failed | needs | awaiting | pending | untested | unverified )\b
    | [\s:(\[,—–~*-]+ (?: reverted | re-?opened | rolled[ ]back | won['’]?t[ ]?(?:fix|do) | gaps[ ]found | not[ ]yet
      | (?:uat|verification|tests?)[ ]fail(?:ed|ing) )\b                        # Done (reverted)
    | [\s:(\[,—–~*-]* (?: \d{1,2} (?:\.\d+)? [ ]?%                              # Done: 20%
      | (?P<part>\d{1,4}) [ ]?(?:/|of)[ ]? (?P<whole>\d{1,4})                   # Done (2/5 plans)
        (?= [ ]?(?:$|[)\]]) | [ ](?:plans|tasks|steps|features|items) )
      | (?: except | but | not(?![ ]\w+[ ]\w) | no(?=\s*$) | false | partial(?:ly)? | partly | tbd | pending(?=\s*$) )\b
    ) )""",
    re.IGNORECASE,
)

# After a title, only words that can hardly be part of it, standing alone or with a date or a short reason.
_PLAIN = one_of(
    "completed?|done|shipped|verified|implemented|in[ -]+progress|wip|planned|not +started|blocked|on +hold",
    "deferred|cancell?ed|dropped|skipped|superseded|abandoned|postponed|descoped",
    "completad[oa]|conclu[ií]d[oa]|已完成|进行中",
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w{0,6}[ ]\d"
_REASON = rf"(?: [ ](?:(?:to|on|until|by)\b|{_MONTH}|{ICON}) | [ ]?[:—–] | [ ]- | [ ]?,?[ ]{{0,4}}\d )"
_MAY_BE_MARKED = verbose(f"{_PLAIN} | backlog | {ICON}")
_TRAILING = verbose(
    rf"""[*_]{{0,2}} [(\[] (?:{ICON}[ ]?)? (?:{_PLAIN}|backlog)                 # (deferred to v2)
        (?:{_REASON}[^()\[\]]{{0,200}})? [)\]] [*_]{{0,2}}
    | (?: (?:[—–|·]|(?<=[ ])--?) [ ]? (?:{ICON}[ ]?)? | {ICON}[ ]? )            # — Complete 2026-01-05
        [*_]{{0,2}} {_PLAIN} [*_]{{0,2}}
        (?: [ ]{{0,4}}\(?\d{{4}}-\d\d-\d\d\)?\*{{0,2}} | (?= \.?\s*+$ | [ ]?\( | {_REASON} ) )
    | (?: (?:[—–]|(?<=[ ])-) [ ] )? {ICON} (?= \s*+$ | [ ]?\( | [ ]?\d{{4}}- )  # ✅ at the end
    | (?<=\*\*[ ]) {ICON}                                                       # ✅ after a bold title
    | (?<=[a-z)][ ]) \*{{0,2}} (?-i:COMPLETED?|DONE|SHIPPED|DEFERRED) \*{{0,2}} (?=\s*+$)
    """,
    re.IGNORECASE,
)
_WORDS_END = re.compile(r"[\w),/+] ?$")
_SENTENCE_GOES_ON = re.compile(r" ?[,+/&]? ?[^\W\d]")
# What makes a last word or icon the object of its sentence: "mark a task as DONE", "show a green ✓".
_TAKES_AN_OBJECT = verbose(
    r"""\b (?: (?: as | is | are | be | to | an? | the | when | until | not | or | green ) [ ]+
      | (?: mark | flag | show | display ) (?:s|ing)? (?: [ ]+ \w+ ){0,2} [ ]+ ) $""",
    re.IGNORECASE,
)
_LONGEST_PHRASE = 300
_MOST_MARKS = 30


class Phrase(NamedTuple):
    """A status and where its icon and its words stand in the text. An absent part is an empty range."""

    state: State
    icon: tuple[int, int]
    words: tuple[int, int]


NO_STATUS = Phrase("unknown", (0, 0), (0, 0))


@lru_cache(maxsize=1024)
def leading_phrase(text: str) -> Phrase:
    """The status that a cell or a Status line begins with. It is unknown unless the whole phrase is understood."""
    # Wide gaps are closed, and `at` leads back from each character to where it was.
    at = [found.start() for found in re.finditer(r"\s+|.|$", text[:_LONGEST_PHRASE])]
    state, icon, said = _read_phrase(re.sub(r"\s+", " ", text[:_LONGEST_PHRASE]).replace("：", ":"))
    return Phrase(state, (at[icon[0]], at[icon[1]]), (at[said[0]], at[said[1]]))


def _read_phrase(text: str) -> Phrase:
    found = _LEADING.match(text)
    assert found  # Every part of the pattern is optional.
    icon = found.span("icon") if found["icon"] else (0, 0)
    if (merge := find_merge(text)) and merge.start == 0:
        return Phrase("parked", icon, (icon[1], merge.end))
    state = next((state for state in PHRASES if found[state]), None)
    rest = text[found.end() :]
    if state and _is_whole(state, found[state], rest):
        return Phrase(state, icon, found.span(state))
    if found["count"] and (part := int(found["part"])):
        return Phrase("done" if part >= int(found["whole"]) else "doing", icon, found.span("count"))
    by_icon = icon_state(found["icon"] or "")
    has_unclear_words = state or found["count"]
    if by_icon == "done" and (has_unclear_words or _takes_back_a_tick(rest)):
        return NO_STATUS
    return Phrase(by_icon, icon, (0, 0))


def _takes_back_a_tick(rest: str) -> bool:
    return _is_qualified(rest) or bool(re.match(r"(?i)not |needs? ", rest))


def _is_whole(state: State, said: str, rest: str) -> bool:
    """Whether the words of a status end their phrase, as they do not in "Complete rewrite needed"."""
    if state == "done" and _is_qualified(rest):
        return False
    if not (gap := _NEXT_WORD.match(rest)) or said.lower() in ("pending", "moved to"):
        return True
    return bool(re.match(f"{_WHEN}|{_GOES_ON[state]}", rest[gap.end() :], re.IGNORECASE))


def _is_qualified(rest: str) -> bool:
    found = _QUALIFIED.match(rest)
    return bool(found and (not found["part"] or int(found["part"]) < int(found["whole"])))


def trailing_marks(text: str, start: int) -> list[tuple[int, int, State]]:
    """The status marks after a title that begins at `start`, such as `(in progress)` or `✓ Complete`."""
    if not _MAY_BE_MARKED.search(text.lower(), max(start, 0)):
        return []
    text = re.sub(r"`[^`]*`", lambda code: "x" * len(code[0]), text)
    marks: list[tuple[int, int, State]] = []
    for mark in islice(_TRAILING.finditer(text, start + 1), _MOST_MARKS):
        before, after = text[start + 1 : mark.start()], text[mark.end() :]
        is_bracketed = mark[0].rstrip("*_").endswith((")", "]"))
        is_prose = _is_mid_sentence(before, after) if is_bracketed else _is_an_object(mark[0], before, after)
        if is_prose:
            continue
        state = leading_phrase((mark[0] if is_bracketed else mark[0] + after).lstrip("—–|·-")).state
        if state != "unknown":
            marks.append((*mark.span(), state))
    return marks


def _is_mid_sentence(before: str, after: str) -> bool:
    """Whether words go on around a bracket, as in "the red (DEFERRED) and green badges"."""
    return bool(_WORDS_END.search(before[-3:]) and _SENTENCE_GOES_ON.match(after))


def _is_an_object(mark: str, before: str, after: str) -> bool:
    """Whether a last icon or word in capitals completes its sentence, as in "mark a task as DONE"."""
    if after.strip() or not re.fullmatch(rf"{ICON}|\**[A-Z]+\**", mark):
        return False
    verb = _TAKES_AN_OBJECT.search(before[-80:])
    return bool(verb and not verb[0].istitle())


def is_shouted(mark: str) -> bool:
    """Whether a mark's own words are in capitals. A file's name in its reason does not make them so."""
    text = mark.lstrip("—–|·-")
    start, end = leading_phrase(text).words
    return text[start:end].isupper()
