"""Whether a value looks like a secret, like a word, or like something that only stands for a secret."""

from __future__ import annotations

import re

from .secret_names import kind_of

_STAND_IN = r"""(?x)
      \$(?:[{(].*|[A-Z_][A-Z0-9_]*|[a-z_:A-Z]+) | %\w+% | %[s(].* | \{[{\w].* | [<\[].*    # $TOKEN, {{ x }}, <yours>
    | [*xX•.…_?-]+ | .*(?:\.\.\.|…)                                                       # ****, abc…
    | (?:~|\.\.?|[A-Z]:)[/\\].* | /[a-z._-]+(?:/[\w.-]*)* | [a-z]+://.*                   # ./file, op://vault
    | (?:await\ |new\ )?[A-Za-z_][A-Za-z_.:]+\d{0,2}[(\[<](?:["'\w.,\ ]*[)\]>].*|["'].*|[A-Za-z_.,]*)  # read(x)
    | (?:process|os|env|self|this|req|request|config|settings|secrets|vars?|ctx|user|data)\??\.[A-Za-z_.?!]+
    | [$@]?[A-Za-z_]+(?:(?:->|::|\??\.)[A-Za-z_]+)+(?:[(\[].*) | \$[a-z_]+(?:->\w+)+ | [a-z_]+\([$@&*].*  # $a->b()
    | arn:aws[a-z-]*:.* | projects/[\w-]+/secrets/.*                                      # Where a cloud keeps it
    | [A-Za-z_.]+\([a-z_]{2,}=[\w."']*[,)]?                                               # Field(min_length=8)
    | key | creds | :[a-z_]+                                                              # A variable's usual name
    | [&!*][A-Za-z][a-z]+ | --[a-z][a-z\d-]*                                              # &Token, !vault, --flag
    | [a-z]{2,10}[-_][xX]{3,} | Test(?:_?[A-Z][a-z]+\d{0,2}){2,}                          # re_xxx, TestSignIn
    | [A-Z]+(?:_[A-Z][A-Z0-9]*)+ | (?i:your|my)[_-][A-Za-z_-]+                            # API_KEY, your-key
"""
_NOTATION = r"""(?x)
      v?\d+(?:[.,:/-]\d+)+(?:T[\d:.]+Z?)? | [~<>+$]?\d[\d.,]{0,5}-?(?:[A-Za-z]{1,7}|%|\+)(?:/[a-z]+)?   # 2.1, 15min
    | [A-Z]{2,10}-\d{1,5} | \#\d+ | @[\w/-]+ | [\w.+-]+@[a-z-]+\.[a-z.]+                  # AUTH-12, #4, addresses
    | [\w./-]+\.(?:[cm]?[jt]sx?|py|rb|go|rs|md|json|ya?ml|toml|env|txt|pem|sh|html|css|sql|java)(?::\d+)*
    | (?i:(?:oauth|sha|md|aes|rsa|[hrep]s|base|utf|argon|pbkdf|ed|x|tls|http|ipv|auth|fido|uuid|int|uint|varchar|
        rfc|iso|phase|step|plan|python|node|ios|pkcs|bcrypt)[\#-]?v?\d{1,5}(?:id|[id])?(?:[-/.][a-z0-9]{1,8}){0,3})
    | [a-z]+@[\d.]{7,15} | [a-z]+=[a-z./]+                                                # pi@10.0.0.2, id=app
    | \([a-z]+                                                                            # (configured)
    | (?i:changeme|1password|i18n|l10n|a11y)
"""
# Encodings, hashes, ciphers and the like, each with the numbers that it really has: `blake2024` is none.
_BITS = "(?:8|16|32|64|96|128|160|192|224|256|384|512|1024|2048|3072|4096)"
_TERM = rf"""(?xi) (?: (?:url|hmac)? (?:base|b)(?:16|32|36|58|62|64|85) (?:url|safe|(?:en|de)coded?)?
    | (?:hmac)? (?:sha|shake|keccak|ripemd|md|crc|adler|fnv|xxh(?:ash)?|murmur(?:hash)?)
      (?:[1-5]|{_BITS}) (?:sum|crypt)?
    | (?:aes|rsa|[hrep]s|a|ecdsa|p|nistp|u?int|[uif]|float|hex|ascii|utf|ucs) {_BITS} (?:gcm|cbc|ctr|kw|le|be|mb4)?
    | blake[23][bs]? | x?(?:chacha|salsa)20 | poly1305 | (?:ed|x|curve)(?:25519|448) | (?:secp|prime)\d{{3}}[krv]1
    | argon2(?:id|[id])? | pbkdf2 | pkcs\#?\d\d? | x\.?509
    | (?:uuid|ulid|ipv|tls|ssl|oauth|saml|ntlm|snmp)v?\d(?:\.\d)?
    | latin1 | ascii85 | rot13 | 3des | rc4 | wpa[23] | [2m]fa | u2f | fido2 | sqlite3 | log4j2? | boto3
    | k8s | e2ee? | (?:16|32)[lb]e )"""
_PLAIN_PART = rf"[a-z]{{1,12}}|[A-Z]{{2,6}}|{_BITS}|\d\d?"
_NAMED_THING = r"""(?x)
      ^[@\#] | ^[A-Z]{1,10}(?:-\d+)+\b | ^[a-z]+(?:[-_.:/][a-z\d]+)*[-_.:/]v?\d{1,3}$     # @ann, D-32-07, shelf-2
    | /.*/ | \d\.\d | ^[a-z_]+= | ^[a-z]+(?:_[a-z]+)+\d$                                  # a/b/c, 1.2, a=b, user_id2
"""
_JOINED_WORDS = r"\d{1,3}(?:-[a-z]+)+|\(?[a-z_]{2,12}(?:\+[a-z_]{2,12})+"  # 30-day, lock+sleep
# Words that say something about a secret, and are hardly ever one.
_REMARKS = frozenset(
    """a about absent again all also an and any anything are argument ask at auto available bad be before blank bool
    boolean broken but by bytes can cannot check daily default do docs does done empty env environment error every
    expires fails false field fine fix flag flaky for form from get gone has have here hidden hourly how if in include
    input instead int invalid is it its jwt keep keychain later leave long make mandatory maybe me move must my n/a
    need needs never new next nil no none not nothing now null number object of off okay old omit on one only opaque
    open option optional or our out page parameter per please present private prompt public read ready remove renew
    reset review revoke rotate same same-origin secretstr see sent set short should soon stale still stdin store str
    string support takes tbd test text than that the their them then there these they this to todo tomorrow too true
    type undefined unknown unset update use uses valid value vault via wait was we weak what when where which who why
    will wip with without work works write wrong yes yet you your
    bcrypt scrypt argon bitwarden lastpass bearer basic lost stolen forgotten known kept given
    shown written chosen taken held found left strong random secure insecure plain plaintext""".split()  # noqa: SIM905
)


def stands_in(value: str) -> bool:
    """A variable, a placeholder, a path or a piece of code."""
    if re.fullmatch(_STAND_IN, value):
        return True
    is_identifier = re.fullmatch(r"[a-z]+(?:[._][a-z]+|[A-Z][a-z]+)+", value)
    # next_token holds no secret of its own, but it is a variable all the same.
    return bool(is_identifier and (kind_of(value) or re.search(r"(?:_t|T)oken$|(?:_s|S)ecret$|(?:_k|K)ey$", value)))


def is_remark(word: str) -> bool:
    """An everyday word such as `expired` or `null`, a small number, or a date or the like."""
    lowered = word.lower()
    return lowered in _REMARKS or bool(
        re.fullmatch(r"[a-z-]{2,}(?:ed|ing|ly|tion|able|less)|\d{1,5}|[a-z]+'[a-z]+", lowered) or _is_notation(word)
    )


def is_technical(word: str) -> bool:
    """Whether a word names an encoding or an algorithm, as `base64url` and `HMAC-SHA256` do."""
    bare = word.partition("(")[0].rstrip("!")
    terms = [part for part in re.split(r"[-_/+:]", bare) if not re.fullmatch(_PLAIN_PART, part)]
    return bool(terms) and all(re.search(r"\d", term) and re.fullmatch(_TERM, term) for term in terms)


def _is_notation(word: str) -> bool:
    return bool(re.fullmatch(_NOTATION, word)) or is_technical(word)


def is_gibberish(word: str) -> bool:
    """Letters that were typed at random, or along the alphabet or the keyboard."""
    return bool(re.search(r"abc|xyz|qwer|asdf|[b-df-hj-np-tv-xz]{6}", word))


def looks_made_up(value: str) -> bool:
    """Unlike any word: it mixes letters with digits or signs, or is long and random."""
    if len(value) < 6 or _is_notation(value) or re.fullmatch(_JOINED_WORDS, value):
        return False
    if re.search(r"[A-Za-z]", value) and re.search(r"\d|[!@#$%^&*+=~].", value):
        return True
    case_changes = len(re.findall(r"[a-z][A-Z]|[A-Z]{2}[a-z]", value))
    return (
        value.isdigit()
        or (len(value) >= 12 and case_changes * 5 > len(value))
        or bool(re.fullmatch("[a-z]{20,}", value))
    )


def looks_chosen(value: str) -> bool:
    """Made up as a password is, and not as a path, a version or the name of a thing in code."""
    return not re.search(_NAMED_THING, value) and looks_made_up(value)


def looks_strong(value: str) -> bool:
    """Chosen as the rules for passwords demand, with a digit and a sign. Little else is spelled so."""
    has_a_sign = re.search(r"[!$]|[#@&*%][A-Za-z]|^[A-Z][a-z]+@\d{3}", value) and re.fullmatch(
        r"[A-Za-z\d][\w!#$%&*@-]{6,40}", value
    )
    return bool(has_a_sign and re.search(r"\d", value)) and looks_chosen(value)


def looks_like_a_product(value: str) -> bool:
    """Such as `Safari17`, which may as well be a weak password."""
    return bool(re.fullmatch(r"[A-Za-z]{2,12}\d{1,2}", value))


def looks_random(value: str) -> bool:
    """Enough of a secret to be taken for one where its name leaves doubt."""
    runs = re.findall(r"[A-Za-z\d+!@#$%^&*]{8,}", value)
    is_uuid = re.fullmatch(r"(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", value)
    return looks_made_up(value) and bool(is_uuid or any(looks_made_up(run) and not run.isdigit() for run in runs))


def trimmed(value: str) -> str:
    """Without the punctuation of the sentence around it."""
    return value.rstrip(".,;:?)]}\"'") if not value.endswith("...") else value
