"""Kinds of secret, and what only looks like them. Each secret is invented, and put together at run time."""

import time

import pytest

from sticky_links.portable.redaction import MARK, redact

MIXED, HEX, UPPER = "q7Lm2Xv9" * 20, "3f2a9c8b" * 20, "Q7LM2XV4" * 20


@pytest.mark.parametrize(
    "parts",
    [
        *((prefix, MIXED[:44]) for prefix in ("ntn_", "pplx-", "hvs.", "glc_", "dp.pt.", "pscale_pw_", "HRKU-AA")),
        *((prefix, MIXED[:44]) for prefix in ("ATATT3", "sntrys_", "gloas-", "sha256~", "sq0atp-", "gsk_", "xai-")),
        *((prefix, HEX[:32]) for prefix in ("dapi", "key-", "SK", "pul-", "shppa_", "rubygems_")),
        ("PMAK-", HEX[:24], "-", HEX[:34]),
        ("AGE-SECRET-", "KEY-1", UPPER[:58]),
        ("NRAK-", UPPER[:27]),
        ("pat", MIXED[:14], ".", HEX[:64]),
        (HEX[:32], "-us", "14"),
        (MIXED[:14], ".atlasv1.", MIXED[:64]),
        ("abc8", "Q~", MIXED[:34]),
        ("sk.", "eyJ", MIXED[:50], ".", MIXED[:22]),
        ("M", MIXED[:25], ".", MIXED[:6], ".", MIXED[:38]),
    ],
)
def test_a_token_goes_whole_by_its_shape(parts):
    assert redact(f"Deploy with {''.join(parts)}. Ask Sam") == f"Deploy with {MARK}. Ask Sam"


@pytest.mark.parametrize("secret", ["hunter2!", "Winter-2026", "t0p-S3cret"])
@pytest.mark.parametrize(
    "line",
    [
        "Grafana is admin / §",
        "ann@example.com / § works on staging",
        "Log in with potter / §, then open the shop",
        "Test account for the shop: potter / §",
        "user / password: potter / §",
        "log in as potter/§",
        "login is `potter` / `§`",
        "test account potter:§",
        "§ is the password",
        "`§` is the new wifi password for guests",
        "username potter, password §",
        "Use § as the password.",
        "potter, § (password)",
        "Das Passwort für die Datenbank ist §",
        "La contraseña es §.",
        "Le mot de passe du serveur : §",
        "a senha do banco é §",
        "пароль от базы — §",
        "Lösenord §",
        "パスワードは§です",
        "비밀번호는 §입니다",
        "The Wi-Fi key is §",
        "数据库密码是§",
        "§ ist das WLAN-Passwort",
        "§ es la contraseña",
    ],
)
def test_a_password_goes_however_it_is_told(line, secret):
    assert redact(line.replace("§", secret)) == line.replace("§", MARK)


@pytest.mark.parametrize("secret", ["changeme", "correct-horse", "tulip"])
@pytest.mark.parametrize(
    "line", ["login is admin / §", "Creds: root / § on the router", "'§' is my db pass", '"§" was the wifi password']
)
def test_a_plain_word_goes_where_the_sentence_leaves_no_doubt(line, secret):
    assert redact(line.replace("§", secret)) == line.replace("§", MARK)


@pytest.mark.parametrize("line", ["Jenkins (deploy / §)", "type § at the password prompt", "пароль на сервере §"])
def test_a_strong_password_needs_no_grammar(line):
    assert redact(line.replace("§", "Otter77!")) == line.replace("§", MARK)


@pytest.mark.parametrize(
    "word", ["base64url", "sha256", "HMAC-SHA256", "chacha20-poly1305", "blake2b", "secp256k1", "url-safe-base64"]
)
@pytest.mark.parametrize(
    "line",
    ["The password is §", "Secret: §", "token=§", "Send Bearer § values", "§ is the password", "Passwort ist §"],
)
def test_a_technical_word_is_no_secret(line, word):
    assert redact(line.replace("§", word)) == line.replace("§", word)


@pytest.mark.parametrize(
    "line",
    [
        "Login works on Safari17 / Chrome120",
        "Sign in with OAuth2 / SAML2.0",
        "The user / password form needs labels",
        "Awaiting user SC-1/SC-2/SC-3 sign-off",
        "The user tab (IMP-01 / D-32-07)",
        "Admin / Settings2 page needs a back button",
        "Login test matrix: win11 / macos14",
        "Hash the password with Argon2id!",
        "Palabra clave: SEO2026",
        "La clave primaria es user_id2",
        "The password is UTF-16LE before hashing",
        "user/password: both required",
        "The login page is admin/users2.html",
        "Run as user postgres:16-alpine",
        "Clone git@example.com:kiln2/shop",
        "Keycloak24 is the password provider",
        "a1b2c3d is the password reset fix",
        "Das Passwort ist abgelaufen",
        "The login is admin / editor",
        "Login: admin / settings page is broken",
        "'cleanup' is my second pass",
        "'bcrypt' is the password hash",
        "Click 'Reset' for the password",
        "Authorization: Basic base64(user:pass)",
        f"The lock file has sha512-{MIXED[:86]}",
        f"The page uses pk_live_{MIXED[:40]}",
        f"Reverted in commit-{HEX[:40]}",
        "See test_createsOAuth2ClientWhenTheUserHasNoSession2",
        "npm_config_registry and key-value-store-for-sessions-and-carts",
    ],
)
def test_what_only_looks_like_these_stays(line):
    assert redact(line) == line


@pytest.mark.parametrize(
    "piece",
    ["a / ", "admin/", "a1 is the ", "senha a ", "密码", "ab_", "ab-aB1", "A", "glc_", "key-3f", "aQ~", "a.b@", "*"],
)
def test_the_cost_is_linear(piece):
    def seconds(count):
        text, started = f"login password senha 密码 x1: {piece * count}", time.process_time()
        redact(text)
        return time.process_time() - started

    seconds(100)
    assert seconds(16_000) < 24 * seconds(2_000) + 0.1
