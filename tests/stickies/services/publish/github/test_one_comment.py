"""The pull request has one comment of ours, or none."""

import json
import subprocess
import sys
import time

import pytest

from tests.support import github as stand_in
from tests.support.github import ACCOUNTS, ACTIONS, APP_TOKEN, PERSONAL_TOKEN, READ_ONLY_TOKEN, TOKEN, refusal
from tests.support.roadmaps import two


def test_it_is_posted_left_alone_edited_and_deleted(pull, github):
    assert pull.comment().output == "Commented on pull request 7.\n"
    assert github.bodies == [pull.text]
    posted = github.comments[0]["id"]
    assert pull.comment().output == "The comment on pull request 7 is up to date.\n"
    assert pull.push(two(2, 1)).comment().output == "Updated the comment on pull request 7.\n"
    assert [(it["id"], "Glaze step 1" in it["body"]) for it in github.comments] == [(posted, True)]
    assert pull.push(two(1, 0)).comment().output == "Nothing moved on the board, so the comment was deleted.\n"
    assert pull.comment().output == "Nothing moved on the board, so there is no comment.\n"
    assert (github.comments, github.writes) == ([], ["POST", "PATCH", "DELETE"])


def test_other_line_ends_are_no_change(pull, github):
    github.add(pull.text.strip().replace("\n", "\r\n"))
    pull.comment()
    assert github.writes == []


def test_it_is_found_on_a_later_page(pull, github):
    for number in range(230):
        github.add(f"Remark {number}", "reviewer")
    ours = github.add(pull.text + "stale")
    pull.comment()
    assert (ours["body"], github.writes) == (pull.text, ["PATCH"])


@pytest.mark.parametrize("token", [TOKEN, PERSONAL_TOKEN, APP_TOKEN])
def test_a_copy_or_a_quote_of_the_marker_is_never_touched(pull, github, monkeypatch, token):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    for login in {*ACCOUNTS.values(), "github-actions", "stranger"} - {ACCOUNTS[token]}:
        github.add(pull.text + "copied", login)
    github.add(f"> {pull.text}", ACCOUNTS[token])
    github.add(pull.text + "by a deleted account")["user"] = None
    others = github.bodies
    pull.comment()
    pull.push(two(2, 1)).comment()
    assert github.bodies == [*others, pull.text]
    pull.push(two(1, 0)).comment()
    assert github.bodies == others


def test_nothing_is_changed_while_the_account_is_unknown(pull, github):
    github.add(pull.text + "stale")
    github.script["graphql"] = [(200, {"data": None, "errors": [{"message": "No"}]}, {})]
    assert "did not say whose token" in pull.comment(code=1).stderr
    assert github.writes == []


def test_each_board_of_a_repository_keeps_its_own(unopened, github):
    boards = {"a/ROADMAP.md": ("--project", "a"), "b/ROADMAP.md": ("--project", "b")}
    boards["a/PLAN.md"] = ("--project", "a", "--roadmap", "PLAN.md")
    unopened.open(files=dict.fromkeys(boards, "- [ ] Fire\n")).push(files=dict.fromkeys(boards, "- [x] Fire\n"))
    for flags in [*boards.values(), ("--roadmap", "a/PLAN.md"), ("--roadmap", "b/ROADMAP.md")]:
        unopened.comment(*flags)
    assert github.writes == ["POST"] * 3
    assert all(path in body for path, body in zip(boards, github.bodies, strict=True))


def test_duplicates_are_reduced_to_the_oldest(pull, github):
    oldest, *_ = [github.add(f"{pull.text}{number}") for number in range(3)]
    pull.comment()
    assert (github.comments, github.bodies) == ([oldest], [pull.text])


def test_a_run_that_posts_at_the_same_moment_leaves_one(pull, github):
    rival = pull.text + "of a rival"
    github.script["POST"] = [lambda carry_out: github.add(rival) and carry_out()]
    pull.comment()
    assert (github.bodies, github.writes) == ([pull.text], ["POST", "PATCH", "DELETE"])


def test_one_that_two_pages_list_is_not_its_own_duplicate(pull, github):
    ours = github.add(pull.text)
    github.script["GET"] = [(200, [ours], {"Link": f'<{ours["issue_url"]}/comments>; rel="next"'})]
    pull.comment()
    assert github.writes == []


@pytest.mark.parametrize(("method", "roadmap", "left"), [("PATCH", two(2, 1), 1), ("DELETE", two(1, 0), 0)])
def test_it_may_be_deleted_between_the_list_and_the_change(pull, github, method, roadmap, left):
    pull.comment()
    github.script[method] = [lambda _: github.comments.clear()]
    pull.push(roadmap).comment()
    assert github.bodies == [pull.text] * left


def test_with_a_read_only_token_it_goes_to_the_job_summary(pull, github, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_TOKEN", READ_ONLY_TOKEN)
    summary = tmp_path / "summary.md"
    summary.write_text("Of an earlier command")
    assert "so the text is in the job summary" in pull.comment().stdout
    assert summary.read_text(encoding="utf-8").startswith(f"Of an earlier command\n{pull.text}")
    assert (github.comments, github.writes) == ([], ["POST"])
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path))
    assert "the job summary cannot be written" in pull.comment(code=1).stderr
    monkeypatch.delenv("GITHUB_STEP_SUMMARY")
    assert pull.comment().stdout.startswith(pull.text)


def test_a_token_that_may_not_even_list_has_the_summary_too(pull, github, tmp_path):
    github.script["GET"] = [refusal(403, "Resource not accessible by integration")]
    assert "pull-requests: write" in pull.comment().stdout
    assert pull.text in (tmp_path / "summary.md").read_text(encoding="utf-8")


def test_a_read_only_token_passes_though_it_cannot_delete(pull, monkeypatch):
    pull.comment()
    monkeypatch.setenv("GITHUB_TOKEN", READ_ONLY_TOKEN)
    assert "may not delete" in pull.push(two(1, 0)).comment().stdout


def test_the_real_command_against_the_stand_in_as_a_program(pull, spawn, tmp_path, monkeypatch):
    state = tmp_path / "state.json"
    with subprocess.Popen([sys.executable, "-I", "-S", stand_in.__file__, "0", state]) as server:
        try:
            while not state.exists() and server.poll() is None:
                time.sleep(0.02)
            monkeypatch.setenv("GITHUB_API_URL", json.loads(state.read_text())["url"])
            assert spawn("diff", "--comment").stdout == "Commented on pull request 7.\n"
        finally:
            server.kill()
    kept = json.loads(state.read_text())
    assert [(it["user"]["login"], it["body"]) for it in kept["comments"]] == [(ACTIONS, pull.text)]
    assert [it["status"] for it in kept["requests"]] == [200, 201, 200, 200]
