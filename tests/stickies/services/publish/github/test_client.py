"""Failures, rate limits and the token."""

import time
from types import SimpleNamespace

import pytest

from flowboard.errors import StickiesError
from stickies.services.publish.github import client
from stickies.services.publish.github.access import configured_access
from tests.support.github import TOKEN, GitHub, refusal
from tests.support.roadmaps import two

NOON = {"Date": "Sun, 01 Mar 2026 12:00:00 GMT"}
USED_UP = NOON | {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1772366400 + 30}


@pytest.fixture
def waits(monkeypatch):
    """The client's waits of a second or more, on a clock that only they move."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept), time=time.time)
    monkeypatch.setattr(client, "time", clock)
    return lambda: [round(seconds) for seconds in slept if seconds > 0.9]


@pytest.mark.parametrize("failure", ["hang up", "silence", (502, "<html>Bad gateway</html>", {})])
@pytest.mark.parametrize(("arrives", "posts"), [(True, 1), (False, 2)])
def test_a_post_without_an_answer_is_looked_for(pull, github, monkeypatch, failure, arrives, posts):
    monkeypatch.setattr(client, "REQUEST_SECONDS", 1.0)
    github.script["POST"] = [lambda carry_out: carry_out() and failure] if arrives else [failure]
    pull.comment()
    assert (github.bodies, github.writes) == ([pull.text], ["POST"] * posts)


def test_a_post_is_not_repeated_where_it_cannot_be_looked_for(pull, github):
    github.script = {"POST": ["hang up"], "GET": [None, *[refusal(503, "Down")] * 3]}
    assert "GitHub is having trouble (HTTP 503 Down)" in pull.comment(code=1).stderr
    assert github.writes == ["POST"]


def test_posts_end_after_three_tries(pull, github):
    github.script["POST"] = [refusal(500, "Down")] * 4
    assert "Run the job again later" in pull.comment(code=1).stderr
    assert [it["method"] for it in github.requests] == ["GET", *["POST", "GET"] * 3]


def test_what_is_safe_to_repeat_is_repeated(pull, github):
    pull.comment()
    github.script = {name: ["hang up", refusal(502, "Down")] for name in ("GET", "graphql", "PATCH")}
    pull.push(two(2, 1)).comment()
    assert github.bodies == [pull.text]


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        (refusal(429, "Slow down", {"retry-after": 7}), 7),
        (refusal(403, "Slow down", USED_UP | {"retry-after": 7}), 7),
        (refusal(403, "Slow down", USED_UP), 30),
        (refusal(403, "You have exceeded a secondary rate limit."), 60),
        (refusal(429, "Slow down", {"retry-after": "soon"}), 60),
    ],
)
def test_a_rate_limit_is_waited_out(pull, github, waits, answer, seconds):
    github.script["POST"] = [answer]
    pull.comment()
    assert (waits(), github.bodies) == ([seconds], [pull.text])


def test_the_last_request_of_an_allowance_delays_the_next(pull, github, waits):
    github.script["GET"] = [(200, [], USED_UP)]
    pull.comment()
    assert waits() == [30]


@pytest.mark.parametrize(("seconds", "waited", "advice"), [(3000, [], "in 51 min"), (50, [50, 50], "in 1 min")])
def test_waiting_has_an_end_and_is_no_missing_permission(pull, github, waits, tmp_path, seconds, waited, advice):
    github.script["POST"] = [refusal(403, "Slow down", {"retry-after": seconds})] * 5
    assert f"longer than 120 s. Run the job again {advice}" in pull.comment(code=1).stderr
    assert waits() == waited
    assert not (tmp_path / "summary.md").exists()


def test_writes_are_a_second_apart(pull, github, waits, monkeypatch):
    monkeypatch.setattr(client, "PAUSE_SECONDS", 1.0)
    for _ in range(4):
        github.add(pull.text)
    pull.comment()
    assert (github.writes, waits()) == (["DELETE"] * 3, [1, 1])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (refusal(401, f"Bad credentials: {TOKEN}"), "does not accept the token"),
        (refusal(404, "Not Found"), "does not find the pull request in kiln/pots"),
        (refusal(422, f"{'x' * 180}{TOKEN}"), "refused the request"),
        (refusal(400, "No\n::error::forged ##[error]forged"), "No ::error::forged ## [error]forged"),
        ((200, "<html>Sign in</html>", {}), "not from GitHub's API"),
    ],
)
def test_a_failure_is_one_clear_line_without_the_token(pull, github, answer, said):
    github.script["GET"] = [answer]
    [line] = pull.comment(code=1).output.splitlines()
    assert said in line
    assert TOKEN[:8] not in line


def test_a_server_that_is_gone(pull, github):
    github.shutdown()
    github.server_close()
    assert "Cannot reach GitHub" in pull.comment(code=1).stderr


@pytest.mark.parametrize(("status", "header", "form"), [(200, "Link", '<{}>; rel="next"'), (301, "Location", "{}")])
def test_the_token_goes_to_no_other_server(pull, github, status, header, form):
    with GitHub() as other:
        github.script["GET"] = [(status, [], {header: form.format(f"{other.url}/?{TOKEN}")})]
        assert TOKEN not in pull.comment(code=1).output
        assert (other.requests, github.writes) == ([], [])


def test_a_list_that_never_ends(pull, github, monkeypatch):
    monkeypatch.setattr(client, "MOST_PAGES", 3)
    github.script["GET"] = [(200, [], {"Link": f'<{github.url}/more>; rel="next"'})] * 4
    assert "does not end after 3 pages" in pull.comment(code=1).stderr


def test_the_other_variable_a_final_line_break_and_an_enterprise_server(pull, github, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    monkeypatch.setenv("GH_TOKEN", f"{TOKEN}\n")
    monkeypatch.setenv("GITHUB_API_URL", f"{github.url}/api/v3/")
    pull.comment()
    assert {it["path"] for it in github.requests} == {"/api/v3/repos/kiln/pots/issues/7/comments", "/api/graphql"}


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("GITHUB_TOKEN", "", "There is no token"),
        ("GITHUB_TOKEN", "s3cret\ns3cret", "a line break"),
        ("GITHUB_TOKEN", "s3cret…", "no token has"),
        ("GITHUB_REPOSITORY", "", "OWNER/NAME"),
        ("GITHUB_REPOSITORY", "kiln/..", "OWNER/NAME"),
        ("GITHUB_API_URL", "http://github.example.invalid", "https address"),
        ("GITHUB_API_URL", "https://me:s3cret@github.example.invalid", "https address"),
        ("GITHUB_API_URL", "https://github.example.invalid:s3cret", "https address"),
    ],
)
def test_an_unusable_setting_is_named_but_not_repeated(github, monkeypatch, name, value, said):
    monkeypatch.setenv(name, value)
    with pytest.raises(StickiesError, match=said) as raised:
        configured_access()
    assert name in str(raised.value)
    assert "s3cret" not in str(raised.value)
