"""Which addresses are accepted, and what each of Discord's answers leads to."""

import logging
import socket

import pytest

from flowboard.errors import StickiesError
from renderers.discord.message import payload
from stickies.services.publish.discord import client
from stickies.services.publish.discord.webhook import read_webhook, required
from tests.support.discord import TOKEN


@pytest.fixture
def post(run, discord):
    def invoke():
        result = run("notify", "--test")
        assert TOKEN not in result.output
        return result

    return invoke


@pytest.mark.parametrize(
    "typed",
    [
        "https://discord.com/api/webhooks/1/a-B_c",
        ' "HTTPS://Discord.com:443/api/v9/webhooks/1/a-B_c/?wait=false"\r',
    ],
)
def test_a_pasted_address_uses_the_current_api(typed):
    assert read_webhook(typed).url == "https://discord.com/api/v10/webhooks/1/a-B_c"


@pytest.mark.parametrize(
    ("origin", "accepted"),
    [
        ("https://discordapp.com", True),
        ("https://ptb.discord.com", True),
        ("https://canary.discord.com", True),
        ("http://localhost:8000", True),
        ("http://[::1]:8000", True),
        ("http://discord.com", False),
        ("https://discord.com:8443", False),
        ("https://discord.com.example.invalid", False),
        ("https://discord.com@example.invalid", False),
        ("http://localhost.example.invalid", False),
        ("http://localhost:99999", False),
    ],
)
def test_only_discord_and_this_machine_parse_as_a_webhook(origin, accepted):
    assert (read_webhook(f"{origin}/api/webhooks/1/abc") is not None) == accepted


def test_a_missing_or_mistyped_webhook_is_explained(post, discord, monkeypatch):
    monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", discord.url.replace("webhooks", "webhook"))
    assert "is not of the form" in post().output
    monkeypatch.delenv("STICKIES_DISCORD_WEBHOOK")
    result = post()
    assert (result.exit_code, "set STICKIES_DISCORD_WEBHOOK" in result.output, discord.requests) == (1, True, [])


def test_the_stand_in_refuses_what_discord_would(discord):
    with pytest.raises(StickiesError, match="6000 in all"):
        client.Client(required()).post(payload([{"description": "x" * 3001}] * 2))


@pytest.mark.parametrize("answer", [(429, {"retry_after": 0.2}), (429, "<html>", {"Retry-After": 0.2})])
def test_a_rate_limit_is_waited_out(post, discord, answer):
    discord.script = [answer]
    assert post().exit_code == 0
    first, second = discord.requests
    assert second.time - first.time >= 0.2


def test_a_long_rate_limit_is_reported_in_place_of_waited_out(post, discord):
    discord.script = [(429, {"retry_after": 3600})]
    assert "Try again in 360" in post().output
    assert len(discord.requests) == 1


def test_an_empty_allowance_delays_the_next_post(discord):
    discord.headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.2}
    sender = client.Client(required())
    for _ in range(2):
        sender.post(payload([], "hello"))
    assert discord.requests[1].time - discord.requests[0].time >= 0.2


@pytest.mark.parametrize(("failures", "code", "posted"), [(2, 0, 1), (3, 1, 0)])
def test_a_server_error_gets_three_tries(post, discord, failures, code, posted):
    discord.script = [(502, "<html>Bad gateway")] * failures
    assert (post().exit_code, len(discord.requests), len(discord.messages)) == (code, 3, posted)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((404, {"code": 10015}), "The webhook was deleted"),
        ((401, {"code": 50027}), "its token is wrong"),
        ((400, {"code": 220001}), "?thread_id="),
        ((400, {"message": f"Bad \x1b[31m{TOKEN}"}), "HTTP 400 Bad [REDACTED]"),
        ((307, "", {"Location": "/elsewhere"}), "HTTP 307"),
        ("hang up", "may have arrived"),
        ("silence", "did not answer in time. The post may have arrived"),
    ],
)
def test_a_post_that_cannot_or_must_not_be_repeated_is_sent_once(post, discord, monkeypatch, answer, said):
    monkeypatch.setattr(client, "REQUEST_SECONDS", 0.5 if answer == "silence" else 10)
    discord.script = [answer]
    result = post()
    assert said in result.output
    assert (result.exit_code, len(discord.requests)) == (1, 1)


def test_an_edit_is_repeated_since_it_cannot_double(discord):
    sender = client.Client(required())
    message = sender.post(payload([], "old"))
    discord.script = ["hang up"]
    sender.edit(message, payload([], "new"))
    assert [sent["content"] for sent in discord.messages.values()] == ["new"]


def test_no_connection_is_reported(post, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", f"http://127.0.0.1:{port}/api/webhooks/42/{TOKEN}")
        assert "Cannot reach Discord" in post().output


def test_the_token_is_not_logged(post, caplog):
    with caplog.at_level(logging.DEBUG):
        assert post().exit_code == 0
    assert TOKEN not in caplog.text
