"""Secrets become `[REDACTED]`, in time linear in the text."""

from __future__ import annotations

import re

from .secret_names import FOREIGN_PASSWORDS

MARK = "[REDACTED]"

_MOST_PASSES = 5
# Plain words hold none, and most notes are plain words.
_COULD_HOLD_A_VALUE = r"""[:=：＝>"'@$!#%&*+]| -|^-|[A-Za-z]\d|\d[A-Za-z]|\d{6}|[a-z][A-Z]|[a-z]{20}"""
_START = r"(?<![A-Za-z0-9])"

# A pattern is compiled only once one of its clues turns up, since most notes hold no secret and hooks must start fast.
# Each begins at a boundary and either fails within one run of characters or consumes that run, which keeps it linear.
_SHAPES = (
    (("private key",), r"(?s)-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY[A-Z ]{0,6}-----.*?(?:-----END [A-Z0-9 ]+-----|\Z)"),
    (("hooks.slack.com",), r"(?i)(?:https?://)?hooks\.slack\.com/[\w/-]+"),
    (("/webhooks/",), r"(?i)(?:https?://)?(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d\d?)?/webhooks/[\w/-]+"),
    (("eyj",), r"(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*"),
    (("bearer",), r"(?i)(?<=\bbearer ) *(?=[\w.~+/=-]*\d|[\w.~+/=-]{16})[\w.~+/=-]{8,}"),
    (("sk-",), _START + r"sk-[\w-]{20,}"),  # Anthropic, OpenAI
    (("k_live_", "k_test_", "whsec_"), _START + r"(?:[sr]k_live|[sr]k_test|whsec)_\w{10,}"),  # Stripe
    (("akia", "asia"), _START + r"A[KS]IA[A-Z0-9]{16}[A-Za-z0-9]*"),  # AWS
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), _START + r"(?:gh[pousr]|github_pat)_\w{20,}"),
    (("glpat-", "glrt-", "gldt-", "glptt-"), _START + r"gl(?:pat|rt|dt|ptt)-[\w-]{16,}(?:\.[\w-]+)*"),  # GitLab
    (("npm_", "hf_"), _START + r"(?:npm|hf)_[A-Za-z0-9]{30,}"),  # npm, Hugging Face
    (("pypi-",), _START + r"pypi-Ag[\w-]{30,}"),  # PyPI
    (("_v1_",), _START + r"do[opr]_v1_[A-Za-z0-9]{32,}"),  # DigitalOcean
    (("sg.",), r"(?<![\w-])SG\.[\w-]{16,}\.[\w-]{16,}"),  # SendGrid
    (("xox", "xapp-"), _START + r"(?:xox[a-z]|xapp)-[\w-]{10,}"),  # Slack
    (("aiza", "ya29.", "gocspx-"), _START + r"(?:AIza|ya29\.|GOCSPX-)[\w-]{20,}"),  # Google
    (("fm1", "fm2_", "fo1_"), _START + r"(?:fm1[ar]|fm2|fo1)_[\w+/=-]{20,}"),  # Fly.io
    (("shp", "sbp_", "lin_api_"), _START + r"(?:shp(?:at|ca|ss)|sbp|lin_api)_[A-Za-z0-9]{32,}"),  # Shopify and others
    ((":aa",), r"(?<!\d)\d{8,10}:AA[\w-]{30,}"),  # Telegram
)
_CLUES = tuple((clue, pattern) for clues, pattern in _SHAPES for clue in clues)

# Such as `sk-learn-compatible-estimators`, `YOUR_ACCESS_TOKEN_HERE` or `RS256-signed`.
_WORDS = r" *(?:[a-z]{1,14}(?:[-_/][a-z]{1,14}){1,20}|[A-Z]{1,14}(?:_[A-Z]{1,14}){1,20}|\w{1,6}-[a-z]{3,14})\.?"
_PLACE_CLUES = (
    *("pass", "pw", "psk", "secret", "token", "bearer", "cred", "key", "auth", "cookie", "sess", "salt", "sig", "_pat"),
    *("://", "curl", "mysql", "login", "redis-cli", "identified by", "ssh-keygen", "twine", "smbclient", "rpcclient"),
    *("net ", " -p ", " -w ", "sudo -s", "openssl", "securestring"),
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
    for pattern in dict.fromkeys([pattern for clue, pattern in _CLUES if clue in lowered]):
        text = re.sub(pattern, lambda found: found[0] if re.fullmatch(_WORDS, found[0]) else MARK, text, flags=re.ASCII)
    return text


def _without_placed(text: str) -> str:
    lowered = text.lower()
    if not any(clue in lowered for clue in _PLACE_CLUES) or not re.search(_COULD_HOLD_A_VALUE, text):
        return text
    from .secret_places import places

    pieces: list[str] = []
    copied = 0
    for start, end in sorted(places(text, MARK)):
        if start >= copied:
            pieces += text[copied:start], MARK
        copied = max(copied, end)
    return "".join(pieces) + text[copied:]
