import json
import os
from datetime import timedelta

import pytest

from flowboard.errors import StickiesError
from stickies import settings
from stickies.hooks import handoff
from stickies.services.handoff.store import HandoffStore
from stickies.services.notes import reader as note_reader
from stickies.services.notes.notebook import Notebook
from sticky_links import database

RICH = ("Cache tiles", "Write the meter", ["Downloader"], ["Use SQLite"], ["tiles.py"])
SAVED = ("task", "next_step", "completed_steps", "decisions", "files_touched")


def bash(command, cwd):
    return {"tool_name": "Bash", "tool_input": {"command": command}, "cwd": str(cwd)}


def test_checkpoints_and_handoffs_never_erase_richer_progress(handoffs, repo, run):
    handoffs.save_progress(*RICH)
    run("handoff", "-m", "Mind the flaky test")
    (repo / "tiles.py").touch()
    handoff.on_stop_failure({"error": "rate_limit"}, str(repo))
    for number in range(12):
        handoff.checkpoint(str(repo), f"pause {number}")
    found = handoffs.progress()
    assert tuple(found[key] for key in SAVED) == RICH
    assert (found["handoff_note"], found["checkpoint_reason"]) == ("Mind the flaky test", "pause 11")
    assert (found["branch"], found["changed_files"]) == ("tiles", ["tiles.py"])
    assert [it["reason"] for it in found["auto_checkpoints"]] == [f"pause {number}" for number in range(2, 12)]


def test_saving_again_drops_the_old_handoff_note(handoffs, repo, run):
    run("handoff", "-m", "Old")
    HandoffStore(Notebook(repo)).save_progress("New", "Next")
    assert (handoffs.progress()["handoff_note"], handoffs.progress()["auto_checkpoints"]) == (None, [])


def test_without_progress_a_checkpoint_writes_nothing(handoffs, repo, tmp_path):
    handoff.checkpoint(str(repo), "session_end")
    assert not os.path.exists(settings.store_file())
    HandoffStore(Notebook(tmp_path)).save_progress("Another project's", "Next")
    handoff.checkpoint(str(repo), "session_end")
    assert (handoffs.progress(), handoff.digest_lines(str(repo))) == (None, [])


def test_a_checkpoint_gives_up_on_a_busy_store_and_does_without_git(handoffs, repo, monkeypatch):
    handoffs.save_progress(*RICH)
    with database.writing(settings.store_file(), print), pytest.raises(StickiesError, match="Try again"):
        handoff.checkpoint(str(repo), "session_end")
    monkeypatch.setenv("PATH", "")
    handoff.checkpoint(str(repo), "session_end")
    assert (handoffs.progress()["checkpoint_reason"], handoffs.progress()["branch"]) == ("session_end", None)


def test_only_a_rate_limit_hands_off(handoffs, repo):
    handoff.on_stop_failure({"error": "server_error"}, str(repo))
    assert handoffs.progress() is None
    handoff.on_stop_failure({"error": "rate_limit"}, str(repo))
    assert handoffs.progress()["task"] == "Phase 6 Offline charts"
    assert handoffs.events()[0].value == {"event": "handoff", "details": {"reason": "rate_limit"}}


def test_the_real_hooks_carry_progress_into_the_next_digest(handoffs, repo, spawn):
    handoffs.save_progress(*RICH)
    event = json.dumps({"cwd": str(repo)})
    assert spawn("checkpoint", "pre_compact", input=event).stderr == ""
    digest = json.loads(spawn("hook", "session-start", input=event).stdout)["hookSpecificOutput"]["additionalContext"]
    for part in (
        "- Task: Cache tiles",
        "- Next step: Write the meter",
        "(before compaction), on branch tiles",
        "SQLite",
    ):
        assert part in digest


def test_old_progress_leaves_the_digest_and_can_still_be_resumed(handoffs, repo, monkeypatch):
    handoffs.save_progress(*RICH)
    monkeypatch.setattr(note_reader, "current_time", lambda: handoffs.book.now + timedelta(days=15))
    handoff.checkpoint(str(repo), "session_end")
    assert (handoff.digest_lines(str(repo)), handoffs.progress()["task"]) == ([], "Cache tiles")


@pytest.mark.parametrize(
    "command",
    [
        "git commit --allow-empty -m Tiles",
        "git add -A && X=1 git -c 'user.name=A B' --no-pager commit -q --allow-empty -m Tiles; true",
        "git commit --allow-empty -m \"$(cat <<'END'\nTiles\n\nThe body.\nEND\n)\"",
        "git init -q 'my lib'; cd 'my lib' && git commit --allow-empty -m Tiles",
        "git init -q lib\ngit -C lib commit --allow-empty -m Tiles",
    ],
)
def test_a_commit_is_logged_once(handoffs, repo, shell, command):
    shell(repo, command)
    for _ in range(2):
        handoff.log_commit(bash(command, repo), str(repo))
    [logged] = (record.value for record in handoffs.events())
    assert (logged["event"], logged["details"]["message"], logged["details"]["command"]) == (
        "git_commit",
        "Tiles",
        command,
    )
    assert len(logged["details"]["hash"]) == 40


@pytest.mark.parametrize(
    "command",
    [
        "Set-Location -Path 'my lib'; git add -A; if ($?) { git commit -m Tiles }",
        "Push-Location \"my lib\"\r\n& git.exe commit -m @'\r\nTiles\r\n'@",
        r'& "C:\Program Files\Git\cmd\git.exe" -C "my lib" commit -m Tiles',
        r"sl 'my lib'; C:\Tools\git.exe commit -m Tiles",
    ],
)
def test_a_commit_in_powershells_words_is_logged(handoffs, repo, shell, command):
    shell(repo, "git init -q 'my lib'; git -C 'my lib' commit --allow-empty -m Tiles")
    handoff.log_commit(bash(command, repo), str(repo))
    assert [record.value["details"]["message"] for record in handoffs.events()] == ["Tiles"]


def test_two_commits_in_one_command_are_both_logged(handoffs, repo, shell):
    command = "git commit --allow-empty -m One && git commit --allow-empty -m Two"
    shell(repo, command)
    handoff.log_commit(bash(command, repo), str(repo))
    assert [record.value["details"]["message"] for record in handoffs.events()] == ["Two", "One"]


@pytest.mark.parametrize(
    "command", ["echo git commit", "git log --grep commit", "git commit-tree x", "git commit --dry-run -a", None]
)
def test_other_commands_log_nothing(handoffs, repo, command):
    handoff.log_commit(bash(command, repo), str(repo))
    assert handoffs.events() == []


def test_a_commit_command_that_made_no_commit_logs_nothing(handoffs, repo, shell):
    shell(repo, "GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit --allow-empty -m Old")
    handoff.log_commit(bash("git commit -m Nothing || true", repo), str(repo))
    assert handoffs.events() == []


def test_a_handoff_that_could_not_sync_is_not_called_a_failure(handoffs, repo, spawn, monkeypatch):
    monkeypatch.setenv("STICKIES_AUTO_SYNC", "1")
    ended = spawn("hook", "stop-failure", input=json.dumps({"cwd": str(repo), "error": "rate_limit"}))
    assert ended.stderr.startswith("Stickies: STICKIES_AUTO_SYNC is on, but")
    assert handoffs.progress()["checkpoint_reason"] == "rate_limit"
