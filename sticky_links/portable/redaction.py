"""Secrets become `[REDACTED]`, in time linear in the text."""

from __future__ import annotations

import re

from .secret_names import FOREIGN_PASSWORDS

MARK = "[REDACTED]"

_MOST_PASSES = 5
# Plain words hold none, and most notes are plain words.
_COULD_HOLD_A_VALUE = r"""[:=：＝>"'@$!#%&*+]| -|^-|[A-Za-z][_-]?\d|\d[A-Za-z]|\d{6}|[a-z][A-Z]|[a-z]{20}"""
_COULD_BE_TOLD = (
    r"[A-Za-z][_-]?\d|\d[A-Za-z]|\w[!#$%&*+@]\w|\d{6}|[a-z][A-Z].?.?[A-Z]|[a-z]{20}|[:=] \S{1,60} ?/"
    r"| (?:is|are) \S{1,60} / |[\"'”»] (?:is|was) "
)

# A pattern is compiled only once one of its clues turns up, since most notes hold no secret and hooks must start fast.
# Each begins at a boundary and either fails within one run of characters or consumes that run, which keeps it linear.
_SHAPES = (
    ("private key", r"(?s)-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY[A-Z ]{0,6}-----.*?(?:-----END [A-Z0-9 ]+-----|\Z)"),
    ("hooks.slack.com", r"(?i)(?:https?://)?hooks\.slack\.com/[\w/-]+"),
    ("/webhooks/", r"(?i)(?:https?://)?(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d\d?)?/webhooks/[\w/-]+"),
    ("bearer", r"(?i)(?<=\bbearer ) *(?=[\w.~+/=-]*\d|[\w.~+/=-]{16})[\w.~+/=-]{8,}"),
)
_SHORTEST_TOKEN = 15

# Such as `sk-learn-compatible-estimators`, `YOUR_ACCESS_TOKEN_HERE` or `RS256-signed`.
_WORDS = r" *(?:[a-z]{1,14}(?:[-_/][a-z]{1,14}){1,20}|[A-Z]{1,14}(?:_[A-Z]{1,14}){1,20}|\w{1,6}-[a-z]{3,14})\.?"
_PLACE_CLUES = (
    *("pass", "pw", "psk", "secret", "token", "bearer", "cred", "key", "auth", "cookie", "sess", "salt", "sig", "_pat"),
    *("://", "curl", "mysql", "login", "redis-cli", "identified by", "ssh-keygen", "twine", "smbclient", "rpcclient"),
    *("net ", " -p ", " -w ", "sudo -s", "openssl", "securestring"),
)
_SENTENCE_CLUES = (
    *("pass", "pw", "token", "secret", "api key", " / ", "@", "admin", "root", "guest", "postgres", "u/p"),
    *("user", "account", "log", "sign", "cred", "auth", "zugang", "identifiants", "usu", "benutzer", "логин"),
    *FOREIGN_PASSWORDS,
)


def redact(text: str) -> str:
    """The text without its secrets, and otherwise as it was. Redacting it again changes nothing."""
    for _ in range(_MOST_PASSES):  # Hiding one secret can show where the one before it ends.
        before, text = text, _without_placed(_without_shaped(text))
        if text == before:
            break
    return text


def _without_shaped(text: str) -> str:
    lowered = text.lower()
    patterns = [pattern for clue, pattern in _SHAPES if clue in lowered]
    if max(map(len, text.split()), default=0) >= _SHORTEST_TOKEN:
        from .secret_tokens import shapes_for

        patterns += shapes_for(text)
    for pattern in patterns:
        text = re.sub(pattern, _hidden, text, flags=re.ASCII)
    return text


def _hidden(found: re.Match[str]) -> str:
    from .secret_values import is_technical

    return found[0] if re.fullmatch(_WORDS, found[0]) or is_technical(found[0].strip(" .")) else MARK


def _without_placed(text: str) -> str:
    pieces: list[str] = []
    copied = 0
    for start, end in sorted(_places(text)):
        if start >= copied:
            pieces += text[copied:start], MARK
        copied = max(copied, end)
    return "".join(pieces) + text[copied:]


def _places(text: str) -> list[tuple[int, int]]:
    lowered = text.lower()
    found: list[tuple[int, int]] = []
    has_place_clue = any(clue in lowered for clue in _PLACE_CLUES)
    has_sentence_clue = any(clue in lowered for clue in _SENTENCE_CLUES)
    if has_place_clue and re.search(_COULD_HOLD_A_VALUE, text):
        from .secret_places import places

        found += places(text, MARK)
    if has_sentence_clue and re.search(_COULD_BE_TOLD, text):
        from .secret_sentences import told

        found += told(text, MARK)
    return found
