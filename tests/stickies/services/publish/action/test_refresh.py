"""The task `refresh`, with real git and a server that wants the token."""

import pytest

from stickies.services.publish.action.tasks import MOST_PUSHES
from tests.support.git_server import GitServer
from tests.support.github import TOKEN
from tests.support.hosted import ADDRESS, GENERATED, ROADMAP, Hosted, git, write
from tests.support.roadmaps import two

BOT = "github-actions[bot]"
WITH_SELLING = {"ROADMAP.md": f"{ROADMAP}- [ ] Sell\n"}


def hook(folder, name, script):
    write(folder, {name: f"#!/bin/sh\n{script}\n"})
    (folder / name).chmod(0o755)


def test_the_files_are_committed_once_by_the_bot(hosted, refresh):
    assert "Pushed BOARD.badge.svg, BOARD.md, BOARD.picture.svg to main." in refresh(hosted).output
    assert hosted.last_changed == GENERATED
    assert git(hosted.bare, "log", "-1", "--format=%cn %ce") == f"{BOT} 41898282+{BOT}@users.noreply.github.com"
    assert refresh(hosted).output == "The board is up to date.\n"
    assert hosted.authors == ["test", BOT]


def test_the_bots_files_are_those_that_the_author_would_write(hosted, refresh, run):
    refresh(hosted)
    hosted.pull()
    assert run("board", "--picture", "--badge", "--check", "--project", hosted.author).exit_code == 0


@pytest.mark.parametrize("out", [".planning/BOARD.md", "BOARD.html", ".planning/phases/01-a/BOARD.md"])
def test_no_file_depends_on_the_bots_own_commit(tmp_path, refresh, monkeypatch, out):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-03-02T12:00:00Z")
    hosted = Hosted(tmp_path, {".planning/ROADMAP.md": two(0, 0), ".planning/phases/01-a/01-CONTEXT.md": "Clay\n"})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-03-09T12:00:00Z")
    hosted.push({".planning/ROADMAP.md": two(1, 0)})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-03-20T12:00:00Z")
    refresh(hosted, options=f"--picture -o {out}")
    refresh(hosted, options=f"--picture -o {out}")
    assert hosted.authors == ["test", "test", BOT]


def test_a_race_is_retried_and_the_work_of_earlier_steps_stays_uncommitted(hosted, action, server):
    hosted.push({"changed.txt": "old"})
    clone = hosted.checkout(server.url)
    write(clone, {"changed.txt": "new", "staged.txt": "new", "untracked.txt": "new"})
    git(clone, "add", "staged.txt")
    before = git(clone, "status", "--short")
    server.before_push.append(lambda: hosted.push(WITH_SELLING))
    assert action(clone, readme="README.md").exit_code == 0
    assert hosted.authors == ["test", "test", "test", BOT]
    assert hosted.last_changed == [*GENERATED, "README.md"]
    assert b"Sell" in hosted.read("BOARD.md")
    assert hosted.read("README.md").count(b"BOARD.picture.svg") == 1
    assert git(clone, "status", "--short") == before


@pytest.mark.parametrize("flags", [(), ("--depth=1",)])
def test_a_run_that_waited_works_on_the_newest_commit(hosted, action, refresh, server, flags):
    waiting = hosted.checkout(server.url, *flags)
    hosted.push(WITH_SELLING)
    refresh(hosted)
    assert action(waiting).output == "The board is up to date.\n"
    assert b"Sell" in hosted.read("BOARD.md")


def test_it_gives_up_when_it_always_loses_the_race(hosted, action, server):
    server.before_push += [lambda: hosted.push({})] * MOST_PUSHES
    result = action(hosted.checkout(server.url))
    assert result.exit_code == 1
    assert "Run the workflow again." in result.output
    assert BOT not in hosted.authors


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_earlier_steps_work_is_not_given_up_to_follow_the_branch(hosted, action, server, is_committed):
    clone = hosted.checkout(server.url)
    write(clone, {"README.md": "An earlier step's"})
    if is_committed:
        git(clone, "commit", "--all", "--message", "Earlier")
    hosted.push({"README.md": "The author's"})
    result = action(clone)
    assert result.exit_code == 1
    assert "put this step before" in result.output
    assert (clone / "README.md").read_text() == "An earlier step's"


def test_a_protected_branch_is_named_and_not_tried_again(hosted, action, server):
    hook(hosted.bare, "hooks/pre-receive", "echo tried >> tries; echo 'GH006: Protected branch update failed'; exit 1")
    result = action(hosted.checkout(server.url))
    assert result.exit_code == 1
    assert result.output.startswith("::error::The server refused the push to main: remote: GH006")
    assert "use the task `check`" in result.output
    assert (hosted.bare / "tries").read_text() == "tried\n"


def test_a_branch_that_was_deleted_is_not_made_again(hosted, action, server):
    clone = hosted.checkout(server.url)
    git(clone, "checkout", "-b", "gone")
    assert "Cannot fetch gone" in action(clone).output
    assert "gone" not in git(hosted.bare, "branch")


def test_a_tag_or_a_pull_request_has_no_branch_to_push_to(hosted, action, server):
    clone = hosted.checkout(server.url)
    git(clone, "checkout", "--detach")
    result = action(clone)
    assert result.exit_code == 1
    assert "No branch is checked out" in result.output


@pytest.mark.parametrize(
    ("files", "inputs", "said"),
    [
        ({".gitignore": "*.svg\n"}, {}, "Git ignores BOARD.picture.svg, BOARD.badge.svg"),
        ({"BOARD.md": "# Our directors\n"}, {}, "Give such a flag in the input `options`."),
        ({}, {"options": "-o ../BOARD.md"}, "is outside the repository"),
        ({".planning/ROADMAP.md": two(0, 0)}, {"options": "-o .planning/BOARD.html"}, "stale again after each commit"),
        ({}, {"readme": "ROADMAP.md"}, "is part of the plan"),
    ],
)
def test_a_file_that_may_not_be_committed_stops_it_before_any_is_written(hosted, action, server, files, inputs, said):
    hosted.push(files)
    clone = hosted.checkout(server.url)
    result = action(clone, **inputs)
    assert result.exit_code == 1
    assert said in result.output
    assert git(clone, "status", "--short", "--ignored") == ""
    assert not (clone.parent / "BOARD.md").exists()


def test_names_are_neither_options_nor_wildcards_nor_commands(tmp_path, action, server):
    branch = "x;$(false)%0A"
    hosted = Hosted(tmp_path, {"-[ab]/ROADMAP.md": ROADMAP, "-a/BOARD.md": "Another's"})
    git(hosted.bare, "update-ref", f"refs/heads/{branch}", "HEAD")
    clone = hosted.checkout(server.url, f"--branch={branch}")
    write(clone, {"-a/BOARD.md": "Changed by an earlier step"})
    result = action(clone, project="-[ab]", options="")
    assert result.exit_code == 0, result.output
    assert git(hosted.bare, "show", "--name-only", "--format=", branch) == "-[ab]/BOARD.md"


def test_the_token_is_neither_stored_nor_printed_nor_given_to_a_hook(hosted, action, server):
    clone = hosted.checkout(server.url)
    for name in ("pre-commit", "pre-push", "reference-transaction"):
        hook(clone, f".git/hooks/{name}", "env > .git/seen")
    result = action(clone)
    assert result.exit_code == 0
    kept = result.output.encode() + b"".join(file.read_bytes() for file in clone.rglob("*") if file.is_file())
    assert TOKEN.encode() not in kept
    assert server.credentials.encode() not in kept


def test_the_token_replaces_one_that_the_checkout_stored(hosted, action, server, monkeypatch):
    clone = hosted.checkout(server.url)
    git(clone, "config", f"http.{server.url}/.extraheader", "AUTHORIZATION: basic c3RvcmVk")
    for name, value in {"COUNT": "1", "KEY_0": "i18n.commitEncoding", "VALUE_0": "latin1"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    assert action(clone).exit_code == 0
    assert "encoding latin1" in git(hosted.bare, "cat-file", "commit", "HEAD")


def test_the_token_goes_to_no_other_server(hosted, action):
    with GitServer(hosted.served, TOKEN) as other:
        result = action(hosted.checkout(other.url))
    assert "Cannot fetch main" in result.output
    assert other.authorisations == [[]]


def test_files_in_lfs_are_refused_until_the_advice_is_taken(hosted, action, refresh, server):
    rule = "*.svg filter=lfs diff=lfs merge=lfs -text\n"
    hosted.push({".gitattributes": rule})
    refused = action(hosted.checkout(server.url))
    assert (refused.exit_code, set(hosted.authors)) == (1, {"test"})
    hosted.push({".gitattributes": rule + refused.output.split("`")[1] + "\n"})
    assert "Pushed" in refresh(hosted).output


def test_it_warns_when_the_plan_has_left_the_paths_that_start_it(hosted, refresh, run):
    run("init", "--github", "--action", ADDRESS, "--project", hosted.author)
    hosted.push({})
    assert "::warning::" not in refresh(hosted).output
    hosted.pull()
    (hosted.author / "ROADMAP.md").unlink()
    hosted.push({"docs/ROADMAP.md": ROADMAP})
    assert "::warning::A change of docs/ROADMAP.md starts no run" in refresh(hosted).output
