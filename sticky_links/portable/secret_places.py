"""Finding the secrets that have no shape of their own, by where they stand and by how they look."""

from __future__ import annotations

import re

from .secret_names import DOUBTFUL, PASSWORD, is_a_stage, kind_of
from .secret_values import (
    is_gibberish,
    is_remark,
    is_technical,
    looks_like_a_product,
    looks_made_up,
    looks_random,
    stands_in,
    trimmed,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# DB_PASS=…   "apiKey": …   --token …   the password for staging is …   <secret>…
_NAMED = r"""(?x)
    (?<![\w.-]) (?=[\w.-]{0,80}?(?i:pass|pw|psk|secret|token|bearer|cred|key|auth|cookie|sess|salt|sig|pat))
    (?P<name> [\w.-]{2,100} ) (?![\w.-])
    (?= (?P<gap>
        (?P<closing> ["'`*\]]{0,2} ) (?:\ \([\w\ -]{1,30}\))? [ \t]{0,40}
        (?P<sign> :=|=>|===?|:(?!:)|=|：|＝ ) (?:\*\*(?=\ ))? [ \t]{0,40}
      | (?P<prose> (?:\ (?:for|of|on|to)(?:\ [\w.@-]{1,30}){1,3}?)?
                 (?:\ (?:is|was)(?:\ now)?:?|\ (?:set\ )?to|\ [-–—]|:)\  )
      | (?P<markup> >(?=[^<>\n]{1,200}</) | ["'] (?:,\ ?|\ value=) (?=["']) )
      | [ \t]{1,40}
    ))"""
_SETTING = r"[A-Za-z][_.][A-Za-z]|[a-z][A-Z]|^[A-Z]{9}"
_JUDGED = 200  # Of a longer value only the start is looked at, which keeps the search linear.
_BARE = r"""(?:(?![&;,][\w-]{1,40}=|</|["'][,;)\]}]|["'](?!\S))[^\s`\u3000-\u9fff\uff00-\uffef])"""
_VALUE = rf"""(?x)
      "(?P<double>(?:[^"\\\n]|\\.){{0,4000}})" | '(?P<single>[^'\n]{{0,4000}})' | `(?P<code>[^`\n]{{0,4000}})`
    | “(?P<curly>[^“”\n]{{0,4000}})” | ["']?(?P<bare>{_BARE}{{1,{_JUDGED}}})"""
_CLAUSE_END = r"[.)]?[ \t]*(?:[,;\r\n]|$)|\. | +(?:--?[a-z]|[#(|])"
_PHRASE = r"[a-z]+(?: [a-z]+){1,5}(?=[ \t]*(?:[,;\r\n]|$))"
_SLUG = r"[a-z]+(?:[-_./][a-z]+)*[-_./]v?\d{1,3}"  # color-primary-500
_FEATURES = ("reset", "forgot", "forgotten", "change", "show", "hide", "confirm", "update", "wrong", "empty", "weak")
_SHORTEST = 3

# One argument of a command, with or without quotes.
_ARGUMENT = r"""["']?(?P<value>(?<=["'])[^\n"']{1,200}(?=["'])|(?<!["'])[^\s"'`]+)"""
_WORD = r"""["']?(?P<value>[^\s"'`]{1,200})"""
# Places that may as well hold a port, a page or a name, so the value must look made up: (clue, pattern).
_LIKELY = (
    # Any command that names a user and then gives -p or -w
    (" -", rf"(?<= )(?:-[uUD]|--user(?:name)?)[ =][^\s-][^\n]{{0,120}}? -[pPw] (?![\d:.-]+(?:/\w+)?(?!\S)){_WORD}"),
    ("zip", rf"\b(?:un)?zip (?:[^\n]{{0,120}}? )?-P {_WORD}"),
    ("htpasswd", rf"\bhtpasswd -\w{{0,4}}b\w{{0,4}} \S{{1,200}} \S{{1,80}} {_WORD}"),
    ("vault login", rf"\bvault login (?![\w-]+=|-){_WORD}"),
    ("://", r"(?<=://)(?P<value>[\w+=-]{20,200}):?@(?=\w)"),
    ("echo", rf"""\becho (?:-n )?{_WORD}["']? ?\| ?(?:sudo -S|[^\n|]{{0,120}}--password-stdin)"""),
    ("openssl", rf"\bopenssl enc [^\n]{{0,120}}?(?<= )-k {_WORD}"),
    ("securestring", rf"(?i)\bConvertTo-SecureString (?:-String )?{_WORD}"),
    ("net user", rf"\bnet user \S{{1,80}} {_WORD}"),
)

# Places where any value but a stand-in is a secret: (clue, pattern).
_SURE = (
    # postgres://app:…@db, but not http://localhost:3000?to=a@b
    (
        "://",
        r"""(?<=://)(?P<hide>[^\s/:@?#\[]{0,200}:(?!\d{1,5}[/?#])(?P<value>[^\s/]{1,400}|[^\s@]{1,400}))@(?=[\w\[$<{])""",
    ),
    (
        "curl",
        r"""\bcurl\b[^\n]{0,300}? (?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])["']?[^\s:]{1,80}:(?P<value>[^\s"'`]+)""",
    ),
    ("mysql", r"""\bmysql\w{0,8} [^\n]{0,200}?(?<= )-p["']?(?P<value>[^\s"'`]+)"""),
    ("sshpass", r"""\bsshpass -p ?["']?(?P<value>[^\s"'`]+)"""),
    ("login", r"""\b(?:docker|podman|az|helm registry) login [^\n]{0,200}?(?<= )-p ["']?(?P<value>[^\s"'`]+)"""),
    ("redis-cli", r"""\bredis-cli [^\n]{0,200}?(?<= )-a ["']?(?P<value>[^\s"'`]+)"""),
    # https://3f2a…@host, where a token stands for the user
    ("://", r"(?<=://)(?P<value>(?=[A-Za-z]{0,200}\d)(?:[\da-f]{20,200}|[A-Za-z\d]{32,200})):?@(?=\w)"),
    ("gh secret set", rf"\bgh secret set [^\n]{{0,200}}?(?<= )(?:--body[ =]|-b ?){_ARGUMENT}"),
    ("pass:", r"""(?<!\S)-(?:pass(?:in|out|word)?) ["']?pass:(?P<value>[^\s"'`]+)"""),
    ("ssh-keygen", rf"\bssh-keygen [^\n]{{0,200}}?(?<= )-N {_ARGUMENT}"),
    ("ssh-keygen", rf"\bssh-keygen [^\n]{{0,200}}?(?<= )-P {_ARGUMENT}"),
    ("twine", rf"\btwine (?:upload|register) [^\n]{{0,200}}?(?<= )-p {_ARGUMENT}"),
    (
        "%",
        r"""\b(?:smbclient|rpcclient|net) [^\n]{0,200}?(?<= )(?:-U ?|--user=)["']?[^\s%]{1,80}%(?P<value>[^\s"'`]+)""",
    ),
    # auth=("bob", "…") and HTTPBasicAuth("bob", "…")
    ("auth", r"""(?:\bauth ?= ?|(?:Basic|Digest)Auth)\(["'][^\n"']{0,80}["'], ?["'](?P<value>[^\n"']{1,200})["']"""),
    ("identified by", r"""(?i)\bidentified by ["'](?P<value>[^\n"']{1,200})"""),
    ("authorization", r"""(?i)\bauthorization["']?[:=] ?["']?(?:basic|token|bot|apikey) +(?P<value>[\w.~+/=-]{8,})"""),
)
_SENTENCE = r" (?:the|an?|its|your) "  # As in "-N sets the passphrase", which tells of a flag.
_EXAMPLES = ("pass", "password", "passwd", "pw", "pwd", "token", "secret", "port")


def places(text: str, mark: str) -> Iterator[tuple[int, int]]:
    """Where each secret starts and ends. One that has the mark in it was hidden already."""
    yield from _in_sure_places(text, mark)
    yield from _in_likely_places(text, mark)
    yield from _after_names(text, mark)


def _matches(table: tuple[tuple[str, str], ...], text: str) -> Iterator[re.Match[str]]:
    """The matches of each pattern whose clue is in the text."""
    lowered = text.lower()
    for clue, pattern in table:
        if clue in lowered:
            yield from re.finditer(pattern, text)


def _in_sure_places(text: str, mark: str) -> Iterator[tuple[int, int]]:
    for found in _matches(_SURE, text):
        value = found["value"]
        if value.isalpha() and re.compile(_SENTENCE).match(text, found.end("value")):
            continue
        if not (mark in value or stands_in(value) or value.lower() in (*_EXAMPLES, "") or _is_word(value)):
            yield found.span("hide" if "hide" in found.groupdict() else "value")


def _in_likely_places(text: str, mark: str) -> Iterator[tuple[int, int]]:
    for found in _matches(_LIKELY, text):
        value = trimmed(found["value"])
        if looks_made_up(value) and not (mark in value or stands_in(value)):
            yield found.start("value"), found.start("value") + len(value)


def _after_names(text: str, mark: str) -> Iterator[tuple[int, int]]:
    passed = 0
    for named in re.finditer(_NAMED, text, re.ASCII):
        place = _named_secret(text, named, mark) if named.start() >= passed else None
        if place:
            passed = place[1]
            yield place


def _is_word(value: str) -> bool:
    return (value.isalpha() and is_remark(value)) or is_technical(value)


def _named_secret(text: str, named: re.Match[str], mark: str) -> tuple[int, int] | None:
    """Where the secret after a name starts and ends, if one follows it."""
    name = _Name(text, named)
    found = re.compile(_VALUE).match(text, named.end("gap")) if name.kind else None
    if not found or not found.lastgroup or mark in found[0]:
        return None
    quoting = found.lastgroup
    start, whole, is_quoted = found.start(quoting), found[quoting], quoting != "bare"
    value = whole if is_quoted else _bare_value(text, start, whole)
    is_shell_command = quoting == "code" and " " in value
    if is_shell_command or _is_placeholder(name, value, whole):
        return None
    end = start + len(value)
    ends_clause = bool(re.compile(_CLAUSE_END).match(text, end))
    if not _is_secret(name, value, is_quoted, ends_clause=ends_clause):
        return _passphrase(text, start) if name.takes_a_phrase and not is_quoted else None
    goes_on = len(whole) == _JUDGED and not is_quoted
    rest = re.compile(f"{_BARE}*").match(text, end) if goes_on else None
    return start, rest.end() if rest else end


def _bare_value(text: str, start: int, whole: str) -> str:
    """A value that has no quotes, without the Markdown and the punctuation that follow it."""
    return trimmed(whole.partition("**")[0] if _is_in_bold(text, start) else whole)


def _is_placeholder(name: _Name, value: str, whole: str) -> bool:
    """Whether the value is too short for a secret, only stands for one, or repeats its name."""
    return len(value) < _SHORTEST or stands_in(value) or stands_in(whole) or value.lower() == name.last_part


def _passphrase(text: str, start: int) -> tuple[int, int] | None:
    """Where a few plain words start and end, unless one of them only says something about the password."""
    phrase = re.compile(_PHRASE).match(text, start)
    return phrase.span() if phrase and not any(map(is_remark, phrase[0].split())) else None


class _Name:
    """A name, and how firmly the text around it says that its value comes next."""

    def __init__(self, text: str, named: re.Match[str]) -> None:
        name, before = _whole_name(text, named)
        is_file = text[named.start() - 1 : named.start()] in ("/", "\\") and not named["gap"].strip()
        self.kind = None if is_file else kind_of(name)
        self.sign, self.in_prose = named["sign"], bool(named["prose"])
        self.last_part = named["name"].rpartition(".")[2].lower()
        self.is_flag = name.startswith("--")
        # Spelled as in a file of settings, and not as in a sentence.
        self.is_setting = bool(re.search(_SETTING, name) or (named["closing"] or "").strip("*"))
        self.is_assigned = named["gap"] in ("=", ">")
        self.is_label = self._labels_a_value(before, named["gap"])
        could_be_a_phrase = self.is_setting or "phrase" in name.lower()
        self.takes_a_phrase = self.kind == PASSWORD and bool(self.sign) and could_be_a_phrase

    def _labels_a_value(self, before: str, gap: str) -> bool:
        """Whether it labels a value, as `Wifi password:` does. `Reset password:` and `Refresh token:` name a topic."""
        if self.kind == PASSWORD:
            return self.is_setting or before not in _FEATURES
        if gap == ":":  # `token:refresh` is a scope or an anchor.
            return False
        return self.is_setting or not before


def _whole_name(text: str, named: re.Match[str]) -> tuple[str, str]:
    """The name, and the word before it or "". "API key" and "Render pass" have their other half in that word."""
    name = named["name"]
    clause = re.split(r"[^\w ]", text[max(0, named.start() - 30) : named.start()])[-1]
    words = clause.lower().split()
    if not words:
        return name, ""
    if name.lower() == "key":
        return f"{words[-1]} key", ""
    if name.lower() == "pass" and is_a_stage(words[-1]):
        return "", words[-1]
    return name, words[-1]


def _is_secret(name: _Name, value: str, is_quoted: bool, *, ends_clause: bool) -> bool:
    """Whether a value is a secret. The less sure its name and the punctuation are, the more it must look like one."""
    words = value.split()
    if _holds_a_name(name, value) or _is_a_product(name, value, ends_clause):
        return False
    if len(words) == 1 and looks_random(value):
        return True
    if name.kind == DOUBTFUL or name.sign in ("==", "===") or not words:
        return False
    if _is_set_in_code(name, is_quoted):
        return _is_pin(name, value) or not any(map(is_remark, words))
    return len(words) == 1 and _is_secret_word(name, value, is_quoted, ends_clause)


def _holds_a_name(name: _Name, value: str) -> bool:
    """Whether the value is itself a name and a value, as in `Cookie: session=…`. That name has its own turn."""
    return "=" in value.rstrip("=") and not name.is_assigned and bool(kind_of(value.partition("=")[0]))


def _is_a_product(name: _Name, value: str, ends_clause: bool) -> bool:
    """Whether the value reads like `Safari17`, and nothing around it says firmly that it is a secret."""
    if not looks_like_a_product(value):
        return False
    is_announced = name.is_label or name.is_assigned or name.in_prose or ends_clause
    expects_a_value = name.sign or name.is_flag or name.is_assigned or name.kind == PASSWORD
    return not (is_announced and expects_a_value)


def _is_set_in_code(name: _Name, is_quoted: bool) -> bool:
    """Whether the value is given as a program or a file of settings gives it: `PASS=x`, `--token "x"`."""
    if name.is_assigned:
        return True
    is_setting = bool(name.sign) and (name.is_setting or "=" in name.sign)
    return is_quoted and (name.is_flag or is_setting)


def _is_pin(name: _Name, value: str) -> bool:
    return name.kind == PASSWORD and value.isdigit() and len(value) > _SHORTEST


def _is_secret_word(name: _Name, word: str, is_quoted: bool, ends_clause: bool) -> bool:
    """Whether a single word is a secret, where it follows its name as it might in a sentence."""
    if not (name.sign or name.is_flag):
        return name.kind == PASSWORD and (name.in_prose or is_quoted) and looks_made_up(word)
    if looks_made_up(word):
        return name.is_label or name.is_flag or is_quoted or not re.fullmatch(_SLUG, word)
    return name.is_label and (is_quoted or ends_clause) and _could_be_chosen(name, word)


def _could_be_chosen(name: _Name, word: str) -> bool:
    """Whether a person might have chosen this plain word as the secret."""
    if not re.fullmatch(r"[\w!-]+", word, re.ASCII):
        return False
    could_be_a_word = name.kind == PASSWORD or (name.is_setting and name.sign != "=")
    return is_gibberish(word) or (could_be_a_word and not is_remark(word))


def _is_in_bold(text: str, position: int) -> bool:
    """Whether Markdown's `**` is open here, so that the next one ends it and is no part of a value."""
    return text[max(0, position - _JUDGED) : position].rpartition("\n")[2].count("**") % 2 == 1
