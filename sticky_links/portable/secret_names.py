"""What a name such as `DB_PASS` or `token_count` says of the value that follows it."""

from __future__ import annotations

import re

PASSWORD = "password"  # A person chose it, so it may be any word.
TOKEN = "token"
DOUBTFUL = "doubtful"  # Such as `sort_key`: only a value that looks random is a secret.
FOREIGN_PASSWORDS = (
    *("contraseña", "senha", "mot de passe", "passwort", "kennwort", "wachtwoord", "hasło", "пароль"),
    *("contrasena", "clave", "palavra-passe", "mdp", "parola", "lösenord", "adgangskode", "passord", "salasana"),
    *("haslo", "heslo", "lozinka", "jelszó", "şifre", "κωδικός", "mật khẩu", "kata sandi", "סיסמה", "كلمة المرور"),
    *("密码", "密碼", "口令", "パスワード", "비밀번호", "암호", "पासवर्ड", "รหัสผ่าน"),
)

_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+"
OWNERS = "db|pg|mysql|redis|smtp|mail|ftp|ssh|admin|root|user|key|store|wifi|vpn|proxy|ldap|auth|sudo"
_PASSWORD = rf"""(?x) .*pass_?(?:word|wd|phrase|code) | (?:.*_)?(?:pwd|pw|psk) | .+_pass | (?:wi_?)?fi_key
    | (?:.*_)?(?:{OWNERS})(?:pass|pwd?)"""
_NO_PASSWORD = (
    r"(?:.*_)?(?:first|second|single|multi|render|must|should|tests?|all|low|high|by|(?:reset|forgot|show))_.*"
)
_STAGES = r"""(?x) first|second|third|last|final|next|single|multi|forward|backward|render|shadow|depth|lighting|blur
    | compute|compiler|layout|lint|review|cleanup|optimi[sz](?:ation|er)|tests?"""
_KEYS = "api|access|account|private|secret|encryption|signing|master|license|licence|auth|app|client|deploy|hmac|jwt"
_TOKEN = rf".*(?:token|secret|credentials?)|(?:.*_)?(?:bearer|creds)|.*(?:{_KEYS})_?key"
_NO_TOKEN = r"""(?x) (?:.*_)?(?:existing|pull|tls)_secret
    | (?:.*_)?(?:design|colou?r|css|theme|cancel|cancellation|eos|bos|pad|unk|next|page|max|per|is|has)_token"""
_DOUBTFUL = r"""(?x) .*(?:key|auth|authorization|cookie|sessionid|sessid)
    | (?:.*_)?(?:pass|salt|sig|signature|signing|pat|session)
    | (?:.*_)?(?:password|secret|token|api_key)s?(?:_.*)?"""
_PUBLIC = r"""(?x) .*_(?:id|ids|sha|commit|name|file|path|url|version|ts|tsx|js|py|rb|go|rs)
    | (?:.*_)?(?:public|pub|publishable|cache|idempotency|primary|foreign)_?key
    | (?:.*_)?(?:sort|partition|object|row|host|hot|shortcut|mon)_?key"""
_SAYS_NOTHING = ("prod", "production", "dev", "staging", "test", "live", "local", "old", "new", "value", "base", "hex")


def is_a_stage(word: str) -> bool:
    """Whether `pass` after this word is a step of some work, as in `render pass`."""
    return bool(re.fullmatch(_STAGES, word))


def kind_of(name: str) -> str | None:
    """`PASSWORD`, `TOKEN`, `DOUBTFUL`, or None for an ordinary name. Its last word counts most."""
    words = [word.lower() for word in re.findall(_WORD, name[-80:])]
    while len(words) > 1 and words[-1] in _SAYS_NOTHING and "." not in name:
        words.pop()
    spelled = "_".join(words)
    if re.fullmatch(_PUBLIC, spelled) or re.fullmatch(_NO_TOKEN, spelled):
        return None
    if re.fullmatch(_PASSWORD, spelled) and not re.fullmatch(_NO_PASSWORD, spelled):
        return PASSWORD
    if re.fullmatch(_TOKEN, spelled):
        return TOKEN
    return DOUBTFUL if re.fullmatch(_DOUBTFUL, spelled) else None
