"""Finding the secrets that have no shape of their own, by where they stand and by how they look."""

from __future__ import annotations

import re

from .secret_names import DOUBTFUL, FOREIGN_PASSWORDS, PASSWORD, is_a_stage, kind_of
from .secret_values import is_gibberish, is_remark, looks_made_up, looks_random, stands_in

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
_PRODUCT = r"[A-Za-z]{2,12}\d{1,2}"  # Safari17
_SLUG = r"[a-z]+(?:[-_./][a-z]+)*[-_./]v?\d{1,3}"  # color-primary-500
_FEATURES = ("reset", "forgot", "forgotten", "change", "show", "hide", "confirm", "update", "wrong", "empty", "weak")
_SHORTEST = 3

# One argument of a command, with or without quotes.
_ARGUMENT = r"""["']?(?P<value>(?<=["'])[^\n"']{1,200}(?=["'])|(?<!["'])[^\s"'`]+)"""
_WORD = r"""["']?(?P<value>[^\s"'`]{1,200})"""
# Places that may as well hold a port, a page or a name, so the value must look made up: (clue, pattern).
_LIKELY = (
    (" / ", r"(?i)\b(?:login|creds|credentials)(?: is|:)? [\w.@+-]{1,60} / (?P<value>[^\s/]{1,200})"),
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
    *((word, rf"""(?i){word}\** ?[:：=][* ]*["'`]?(?P<value>[!#-&(-_a-~]{{1,200}})""") for word in FOREIGN_PASSWORDS),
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
    lowered = text.lower()
    for pattern in (pattern for clue, pattern in _SURE if clue in lowered):
        for found in re.finditer(pattern, text):
            value = found["value"]
            if value.isalpha() and re.compile(_SENTENCE).match(text, found.end("value")):
                continue
            if not (mark in value or stands_in(value) or value.lower() in (*_EXAMPLES, "") or _is_word(value)):
                yield found.span("hide" if "hide" in found.groupdict() else "value")
    for pattern in (pattern for clue, pattern in _LIKELY if clue in lowered):
        for found in re.finditer(pattern, text):
            value = _trimmed(found["value"])
            if looks_made_up(value) and not (mark in value or stands_in(value)):
                yield found.start("value"), found.start("value") + len(value)
    passed = 0
    for named in re.finditer(_NAMED, text, re.ASCII):
        place = _named_secret(text, named, mark) if named.start() >= passed else None
        if place:
            passed = place[1]
            yield place


def _is_word(value: str) -> bool:
    return value.isalpha() and is_remark(value)


def _named_secret(text: str, named: re.Match[str], mark: str) -> tuple[int, int] | None:
    name = _Name(text, named)
    found = re.compile(_VALUE).match(text, named.end("gap")) if name.kind else None
    if not found or not found.lastgroup or mark in found[0]:
        return None
    start, whole, is_quoted = found.start(found.lastgroup), found[found.lastgroup], found.lastgroup != "bare"
    value = whole if is_quoted else _trimmed(whole.partition("**")[0] if _is_in_bold(text, start) else whole)
    if len(value) < _SHORTEST or stands_in(value) or stands_in(whole) or value.lower() == name.last_part:
        return None
    if found.lastgroup == "code" and " " in value:  # A shell's `command`.
        return None
    end = start + len(value)
    if _is_secret(name, value, is_quoted, ends_clause=bool(re.compile(_CLAUSE_END).match(text, end))):
        rest = re.compile(f"{_BARE}*").match(text, end) if len(whole) == _JUDGED and not is_quoted else None
        return start, rest.end() if rest else end
    phrase = re.compile(_PHRASE).match(text, start) if name.takes_a_phrase and not is_quoted else None
    return phrase.span() if phrase and not any(map(is_remark, phrase[0].split())) else None


class _Name:
    """A name, and how firmly the text around it says that its value comes next."""

    def __init__(self, text: str, named: re.Match[str]) -> None:
        name = named["name"]
        before = re.split(r"[^\w ]", text[max(0, named.start() - 30) : named.start()])[-1].lower().split()[-1:]
        # "API key" and "Render pass" have their other half in the word before.
        if name.lower() == "pass" and before and is_a_stage(before[0]):
            name = ""
        elif name.lower() == "key" and before:
            name, before = f"{before[0]} key", []
        is_file = text[named.start() - 1 : named.start()] in ("/", "\\") and not named["gap"].strip()
        self.kind = None if is_file else kind_of(name)
        self.sign, self.in_prose = named["sign"], bool(named["prose"])
        self.last_part = named["name"].rpartition(".")[2].lower()
        self.is_flag = name.startswith("--")
        # Spelled as in a file of settings, and not as in a sentence.
        self.is_setting = bool(re.search(_SETTING, name) or (named["closing"] or "").strip("*"))
        self.is_assigned = named["gap"] in ("=", ">")
        # "Wifi password:" labels a value, while "Reset password:" and "Refresh token:" name a topic.
        self.is_label = self.is_setting or not before or (self.kind == PASSWORD and before[0] not in _FEATURES)
        self.is_label &= named["gap"] != ":" or self.kind == PASSWORD  # `token:refresh` is a scope or an anchor.
        self.takes_a_phrase = (
            self.kind == PASSWORD and bool(self.sign) and (self.is_setting or "phrase" in name.lower())
        )


def _is_secret(name: _Name, value: str, is_quoted: bool, *, ends_clause: bool) -> bool:
    """The less sure the name and the punctuation are, the more the value must look like a secret."""
    words = value.split()
    if "=" in value.rstrip("=") and not name.is_assigned and kind_of(value.partition("=")[0]):
        return False  # In `Cookie: session=…` the inner name has its own turn.
    is_announced = name.is_label or name.is_assigned or name.in_prose or ends_clause
    if re.fullmatch(_PRODUCT, value) and not (
        is_announced and (name.sign or name.is_flag or name.is_assigned or name.kind == PASSWORD)
    ):
        return False
    if len(words) == 1 and looks_random(value):
        return True
    if name.kind == DOUBTFUL or name.sign in ("==", "===") or not words:
        return False
    if name.is_assigned or (is_quoted and (name.is_flag or (name.sign and (name.is_setting or "=" in name.sign)))):
        is_pin = name.kind == PASSWORD and value.isdigit() and len(value) > _SHORTEST
        return is_pin or not any(map(is_remark, words))
    if len(words) > 1:
        return False
    if not (name.sign or name.is_flag):
        return name.kind == PASSWORD and (name.in_prose or is_quoted) and looks_made_up(value)
    is_lone_word = (is_quoted or ends_clause) and bool(re.fullmatch(r"[\w!-]+", value, re.ASCII))
    if looks_made_up(value):
        return name.is_label or name.is_flag or is_quoted or not re.fullmatch(_SLUG, value)
    could_be_a_word = name.kind == PASSWORD or (name.is_setting and name.sign != "=")
    return name.is_label and is_lone_word and (is_gibberish(value) or (could_be_a_word and not is_remark(value)))


def _is_in_bold(text: str, position: int) -> bool:
    """Whether Markdown's `**` is open here, so that the next one ends it and is no part of a value."""
    return text[max(0, position - _JUDGED) : position].rpartition("\n")[2].count("**") % 2 == 1


def _trimmed(value: str) -> str:
    """Without the punctuation of the sentence around it."""
    return value.rstrip(".,;:?)]}\"'") if not value.endswith("...") else value
