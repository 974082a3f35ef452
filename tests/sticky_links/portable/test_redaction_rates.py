"""Redaction measured both ways, on invented lines. The secrets are made up at run time, so no scanner finds one here.

In a line of secrets, `§` stands for a password or a token, and `¤` for a token alone.
"""

import random
import string

import pytest

from sticky_links.portable.redaction import MARK, redact
from tests.support.paths import FIXTURES

WORDS = ("harbour", "Maple", "otter", "Quartz", "violin", "Tundra", "pepper", "Winter")
ALPHANUMERIC = string.ascii_letters + string.digits
SETS = ["first", "later", "last"]


def lines(name):
    return (FIXTURES / "redaction" / f"{name}.txt").read_text("utf-8").splitlines()


def secrets_for(line, chance):
    def drawn(alphabet, length):
        return "".join(chance.choices(alphabet, k=length))

    tokens = [drawn("0123456789abcdef", 32), drawn(ALPHANUMERIC, 24), drawn(ALPHANUMERIC + "+/", 38) + "=="]
    if "¤" in line:
        return [*tokens, drawn(ALPHANUMERIC + "-_", 43)]
    word, other = chance.sample(WORDS, 2)
    number = chance.randrange(10, 3000)
    return [
        f"{word}{number}",
        f"{word}{chance.choice('!#%*-_')}{other}{number}!",
        drawn(ALPHANUMERIC, 12),
        chance.choice(tokens),
    ]


def secret_lines(name):
    chance = random.Random(name)
    return [
        (line.replace("¤", "§"), secret) for line in lines(f"secrets-{name}") for secret in secrets_for(line, chance)
    ]


@pytest.mark.parametrize("name", SETS)
def test_no_ordinary_line_is_changed(name):
    ordinary = lines(f"ordinary-{name}")
    assert len(set(ordinary)) >= 200
    assert [line for line in ordinary if redact(line) != line] == []


@pytest.mark.parametrize("name", SETS)
def test_nineteen_secrets_in_twenty_go_and_nothing_else_with_them(name):
    cases = secret_lines(name)
    missed = [(line, secret) for line, secret in cases if redact(line.replace("§", secret)) != line.replace("§", MARK)]
    assert len(cases) >= 200
    assert len(missed) <= len(cases) * 0.05, missed


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("SENTRY_DSN=https://§@o1.example.com/2", "3f2a9c8b" * 4),
        ("use § for the upload", "pypi-" + "AgEI" + "c4Hl" * 10),
        ("gh secret set NPM --body §", "x7Kq92mLp"),
        ("openssl pkcs12 -passin pass:§", "Cert9pw"),
        ('ssh-keygen -N "§" -f id', "otter violin 9"),
        ("staging login: admin / §", "Winter2026!"),
        ('auth=("u","§")', "tulip42"),
        ("twine upload -p § dist/*", "tulip42"),
        ("smbclient -U u%§ //nas", "tulip42"),
        ("echo § | sudo -S reboot", "tulip42"),
        ('echo "§" | docker login -u me --password-stdin', "tulip42"),
        ("openssl enc -aes-256-cbc -k § -in a", "tulip42"),
        ('ConvertTo-SecureString "§" -AsPlainText', "tulip42"),
        ("net user potter § /add", "tulip42"),
        ("the bot is §", "7123456789:AA" + "c4Hl" * 8),
        ("§ opens the shop", "shpat_" + "3f2a" * 8),
        ("Passwort: §", "tulip42"),
        ("数据库密码：§，周一更换", "tulip42"),
        ("**Admin password: §** until Monday", "tulip42"),
        ("DB_PASS=§", "otter+violin"),
    ],
)
def test_a_secret_is_known_by_the_command_or_address_around_it(line, secret):
    assert redact(line.replace("§", secret)) == line.replace("§", MARK)


@pytest.mark.parametrize(
    "line",
    [
        "- **Key rotation**: once a month",
        "**Task 2: Move the session handling** - see below",
        "Replace the TokenBucket lock+sleep with a condition",
        "--- PASS: TestSignInTwice",
        "MAIL_API_KEY=(configured) and RESEND_API_KEY=re_xxx",
        "Passwort: vergessen, 密码：已过期",
        "echo $PW | sudo -S reboot",
    ],
)
def test_markup_and_placeholders_are_no_secrets(line):
    assert redact(line) == line
