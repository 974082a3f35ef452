import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sticky_links.portable.redaction import redact
from sticky_links.portable.rules import scrub

BODY = "a1B2c3D4" * 5
PREFIXES = (
    "sk-ant-api03- sk-proj- sk_live_ rk_test_ whsec_ ghp_ gho_ github_pat_ glpat- npm_ dop_v1_ xoxb- xapp- AIza ya29. "
    "GOCSPX- hf_ fo1_ fm2_"
)
TOKENS = [
    *(prefix + BODY for prefix in PREFIXES.split()),
    "AKIA" + "A1" * 8,
    f"SG.{BODY}.{BODY}",
    f"eyJ{BODY}.{BODY}.{BODY}",
    f"https://hooks.slack.com/services/T0/B0/{BODY}",
    f"https://discord.com/api/v10/webhooks/12/{BODY}",
    f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize(("before", "after"), [("use ", " today"), ("鍵は", "です"), ("(`", "`)")])
def test_tokens_go_and_their_surroundings_stay(token, before, after):
    assert redact(before + token + after) == f"{before}[REDACTED]{after}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Staging login password=hunter2, ask Sam", "Staging login password=[REDACTED], ask Sam"),
        ("DB_PASSWORD: correct horse; next", "DB_PASSWORD: [REDACTED]; next"),
        ("PGPASSWORD=abc", "PGPASSWORD=[REDACTED]"),
        ('{"apiKey": "a,b\\"c", "n": 1}', '{"apiKey": "[REDACTED]", "n": 1}'),
        ("the API key: abcdef", "the API key: [REDACTED]"),
        ("note: clientSecret = 'abc' ok", "note: clientSecret = '[REDACTED]' ok"),
        ("**Password:** hunter2", "**Password:** [REDACTED]"),
        ("postgres://app:p@ss@db/main", "postgres://[REDACTED]@db/main"),
        ("Authorization: Bearer  abc123def456", "Authorization: Bearer [REDACTED]"),
        (f"secret: -----BEGIN PGP PRIVATE KEY BLOCK-----\n{BODY}", "secret: [REDACTED]"),
    ],
)
def test_values(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Use bearer authentication",
        "tokenizer: unicode61, max_tokens=400",
        "The secretary: Ann",
        "sort key: created_at",
        "pwd=ok",
        "See http://localhost:7317/a@b and git@github.com:a/b",
        "risk-assessment-for-the-next-quarter",
        "Token::new is slow",
    ],
)
def test_ordinary_text_is_kept(text):
    assert redact(text) == text


def test_a_line_break_ends_a_value_and_a_control_character_hides_no_token():
    assert scrub("token=abcdef\nring Sam") == "token=[REDACTED] ring Sam"
    assert scrub(f"gh\x00p_{BODY}") == scrub(f"\x1b[32mghp_{BODY}\x1b[0m") == "[REDACTED]"


PIECES = [*TOKENS, "password", "api key", "Bearer ", "://", "abc", "[REDACTED]", *"=:\"' \n\t,@-.\x1f\ud800\u2028"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_scrubbing_twice_changes_nothing(text):
    assert scrub(scrub(text)) == scrub(text)
