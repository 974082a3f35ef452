"""Secrets as people tell them: beside a user's name, before the word for them, or in another language."""

from __future__ import annotations

import re

from .secret_names import FOREIGN_PASSWORDS, OWNERS
from .secret_values import is_remark, looks_chosen, looks_like_a_product, looks_random, looks_strong, stands_in, trimmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_QUOTE = "[\"'`“”«»*]{0,2}"
_VALUE = rf"{_QUOTE}(?P<value>[!#-&(-_a-~]{{4,200}}?){_QUOTE}"
_VALUE_END = r"(?![!#-&(-_a-~])"
_WORD_START = r"(?<![^\s(])"
_CLAUSE_END = r"""(?xi) [ ]?(?:$|[^\w\s/-])
    | [ ](?:-|(?:for|on|of|to|at|in|with|until|till|now|and|or|but|if|when|then|there|here|we|you|i|is|works?)\b)"""
_ANY_WORD = r"(?<![\w!#$%&*@./=-])(?P<value>[A-Za-z\d][\w!#$%&*@-]{6,40})(?![\w!#$%&*@/=(-]|\.\w)"
_PASSWORDS = ("password", "passwd", "passphrase", "passcode", *FOREIGN_PASSWORDS)
_NEAR = 45

# admin / …   ann@example.com:…
_PAIR = rf"""(?x) (?<![\w.@+/\\-]) {_QUOTE} (?P<user>[\w.@+-]{{1,60}}) {_QUOTE}
    (?= (?P<gap>[ ]/[ ]|[/:]) {_VALUE} {_VALUE_END} )"""
_MAY_BE_A_PAIR = r"/|:\S"
_USERS = r"(?i)admin(?:istrator)?|root|guest|postgres|sa|superuser|[\w.+-]+@[\w-]+\.[\w.-]+"
_USER_AND_PASSWORD = r"(?:user(?:[ ]?name)?|login|e-?mail|u)[ ]?(?:[/:&+]|and)[ ]?(?:pass(?:word)?|pwd?|p)"
_ACCESS = r"""log(?:s|ged)?[ -]?(?:in|on)(?:s|to)? | sign(?:s|ed)?[ -]?in | cred(?:ential)?s | account | user(?:name)?
    | auth | zugang(?:sdaten)? | credenciales | credenciais | identifiants | usu[aá]rio | benutzer | логин"""
_LABELLED = rf"(?xi) \b{_USER_AND_PASSWORD} \)? (?:[ ](?:is|are)|[ ]?[:=]) [ ]$"
_INTRODUCED = rf"(?xi) \b(?:{_USER_AND_PASSWORD}|{_ACCESS}) (?:[ ](?:is|are|as|with|using))? :? [ ]$"
_STATED = r"(?xi) \b (?: (?:log[ -]?in|cred(?:ential)?s) [ ] (?:is|are) :? | cred(?:ential)?s: ) [ ]$"
_ROLES = r"(?i)(?:user|owner|member|staff|editor|viewer|manager|moderator|operator|customer|guest|sudo|superuser)s?"
_MENTIONED = rf"(?xi) \b(?:{_USER_AND_PASSWORD}|{_ACCESS})\b [^.;]{{0,40}} $"

# user ann, password …
_SPELLED_OUT = r"""(?xi) \b(?:user(?:name)?|login|e-?mail):?[ ]\S{1,60}
    (?:[ ](?:and|with|/))? [ ](?:pass(?:word)?|pwd?)[ ]"""

# … is the wifi password   use … as the token   … (password)
_NAMED_AFTER = rf"""(?x) {_WORD_START} {_VALUE} [ ]
    (?i: (?: (?:is|was|as|for|=|<-+|←)[ ] (?:(?:now|still)[ ])? (?:(?:the|my|our|your|his|her|their|its)[ ])? | \( )
      (?:[\w'’-]{{1,20}}[ ]){{0,3}}?
      (?: (?P<password> pass(?:word|phrase|code) | pwd? | (?:{OWNERS})[ ]pass\b ) | token | secret | api[ ]key ) )"""
_QUOTED_AND_TOLD = r"""["'“«][^\s"']+["'”»][ ](?:is|was)[ ]"""

_IS = "ist|lautet|war|es|era|est|é|è|is|är|er|on|to|jest|je|là|adalah|это|[—–=-]"
_FOREIGN_BEFORE = rf"""(?xi) (?<!palabra[ ]) WORD \**
    (?: (?:[ ][\w'’.-]{{1,30}}){{0,5}}? (?: [ ]?[:：=] | [ ](?:{_IS}):?[ ] )
      | [是为為はが는은][:：]? | [ ] ) [* ]{{0,4}}
    {_VALUE} {_VALUE_END}"""
_FOREIGN_AFTER = rf"""(?xi) (?<![!-'*-~]) {_VALUE}
    (?: [ ](?:{_IS}|als|como|comme|come)[ ] (?:[\w'’]{{1,12}}[ ]){{0,3}}? [\w-]{{0,20}}? | [ ]?[是がは] \w{{0,8}}? )
    WORD (?![a-z-])"""


def told(text: str, mark: str) -> Iterator[tuple[int, int]]:
    """Where each such secret starts and ends. One that has the mark in it was hidden already."""
    for found in (*_in_pairs(text), *_before_names(text), *_in_other_languages(text), *_near_the_word(text)):
        start, value = found.start("value"), trimmed(found["value"])
        if not (mark in found["value"] or stands_in(value)):
            yield start, start + len(value)


def _in_pairs(text: str) -> Iterator[re.Match[str]]:
    if re.search(_MAY_BE_A_PAIR, text):
        yield from filter(_is_a_login, re.finditer(_PAIR, text))
    if "pass" in text.lower() or "pw" in text.lower():
        matches = re.finditer(_SPELLED_OUT + _VALUE + _VALUE_END, text)
        yield from (found for found in matches if looks_chosen(trimmed(found["value"])))


def _is_a_login(pair: re.Match[str]) -> bool:
    """Whether two words are a user and a password. Without spaces they may well be a path, or an image and its tag."""
    value, before = trimmed(pair["value"]), pair.string[max(0, pair.start() - 60) : pair.start()]
    if re.search(_LABELLED, before):
        return not is_remark(value) and "/" not in value
    goes_on = not re.compile(_CLAUSE_END).match(pair.string, pair.end("value"))
    is_a_user = bool(re.fullmatch(_USERS, pair["user"]))
    if is_a_user and pair["gap"] == " / " and not goes_on and re.search(_STATED, before) and _may_be_a_password(value):
        return True
    describes_a_thing = goes_on and looks_like_a_product(value)
    if describes_a_thing or not looks_chosen(value) or re.fullmatch(r"v\d+", pair["user"]):
        return False
    if pair["gap"] == " / ":
        is_numbered = any(map(str.isdigit, pair["user"]))  # As in "Login works on Safari17 / Chrome120".
        return is_a_user or looks_strong(value) or bool(re.search(_INTRODUCED if is_numbered else _MENTIONED, before))
    if is_a_user and pair["user"].partition("@")[0] != "git":
        return bool(re.search(_MENTIONED, before) or re.search(r"[A-Z].*\d|[!#$%&*@]", value))
    return bool(re.search(_INTRODUCED, before))


def _may_be_a_password(word: str) -> bool:
    """For a sentence that leaves no doubt. There `changeme` is no placeholder, but one that was never changed."""
    return word.lower() == "changeme" or not (is_remark(word) or re.fullmatch(_ROLES, word) or "/" in word)


def _before_names(text: str) -> Iterator[re.Match[str]]:
    lowered = text.lower()
    if any(clue in lowered for clue in ("pass", "pw", "token", "secret", "api key")):
        for found in re.finditer(_NAMED_AFTER, text):
            if re.compile(_CLAUSE_END).match(text, found.end()) and _is_what_is_named(found):
                yield found


def _is_what_is_named(found: re.Match[str]) -> bool:
    value = trimmed(found["value"])
    if not found["password"]:
        return looks_random(value)
    return looks_chosen(value) or bool(re.match(_QUOTED_AND_TOLD, found[0]) and _may_be_a_password(value))


def _in_other_languages(text: str) -> Iterator[re.Match[str]]:
    lowered = text.lower()
    for word in (word for word in FOREIGN_PASSWORDS if word in lowered):
        for pattern in (_FOREIGN_BEFORE, _FOREIGN_AFTER):
            matches = re.finditer(pattern.replace("WORD", re.escape(word)), text)
            yield from (found for found in matches if looks_chosen(trimmed(found["value"])))


def _near_the_word(text: str) -> Iterator[re.Match[str]]:
    """What looks like a password, and stands a few words from one that says so, whatever the grammar between them."""
    lowered = text.lower()
    if not any(word in lowered for word in _PASSWORDS):
        return
    for found in re.finditer(_ANY_WORD, text, re.ASCII):
        if looks_strong(trimmed(found["value"])):
            around = text[max(0, found.start() - _NEAR) : found.end() + _NEAR].lower()
            if any(word in around for word in _PASSWORDS):
                yield found
