"""What the Discord commands print names no local folder."""

import signal
import subprocess
import sys

import pytest

from stickies.services.publish.discord.censor import Censor
from tests.support.folders import write


@pytest.fixture
def damaged_store(tmp_path, monkeypatch):
    (tmp_path / "Big Client" / "store").mkdir(parents=True)
    (tmp_path / "Big Client" / "store" / "notes.db").write_text("not a database" * 100)
    monkeypatch.setenv("STICKIES_DB", str(tmp_path / "Big Client" / "store" / "notes.db"))


@pytest.mark.parametrize("command", ["board", "watch"])
@pytest.mark.parametrize(("name", "said"), [("empty", "No roadmap in empty or"), ("gone", "no folder gone.")])
def test_an_error_calls_a_folder_by_its_name(run, discord, tmp_path, command, name, said):
    (tmp_path / "Big Client" / "empty").mkdir(parents=True)
    result = run(command, "--discord", "--project", tmp_path / "Big Client" / name)
    assert (result.exit_code, said in result.stderr, "Client" in result.output) == (1, True, False)


@pytest.mark.parametrize("args", [["notify"], ["board", "--discord", "--notes", "text"]])
def test_a_store_outside_the_home_folder(run, plan, discord, damaged_store, args):
    plan()
    assert "The note store store/notes.db is damaged" in run(*args).stderr


def test_a_file_that_is_written_or_cannot_be(run, plan, discord, tmp_path, home, monkeypatch):
    project = plan()
    monkeypatch.chdir(home)
    (tmp_path / "taken").write_text("")
    assert "Wrote shop/B.md" in run("board", "--discord", "--project", project, "-o", project / "B.md").stdout
    result = run("board", "--discord", "--project", project, "-o", tmp_path / "taken" / "B.md")
    assert (result.exit_code, tmp_path.name in result.output) == (1, False)


@pytest.mark.skipif(sys.platform == "win32", reason="ends the watch with a signal")
def test_a_running_watch(script, plan, discord, damaged_store):
    plan()
    argv = [script, "watch", "--discord", "--notes", "text"]
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8") as watch:
        warning = watch.stderr.readline()
        watch.send_signal(signal.SIGTERM)
    assert "The note store store/notes.db is damaged" in warning


def test_the_advice_on_a_bad_address_survives_the_censor(run, monkeypatch):
    monkeypatch.setenv("STICKIES_NOTIFY_EVENTS", "1")
    monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", "nonsense")
    assert "form https://discord.com/api/webhooks/ID/TOKEN," in run("add", "Hello").stderr


def test_a_line_keeps_its_words_and_loses_the_token(discord):
    line = "4 Reset password: To-Do → Doing; /gsd-verify-work 4"
    assert Censor().message(line) == line
    assert Censor().message(discord.url).endswith("/[REDACTED]")


def test_the_name_of_a_group_of_tasks(run, discord, tmp_path):
    tasks = "## 1. Tidy /home/ann/shop\n- [ ] 1.1 Sweep\n## 2. Open\n- [ ] 2.1 Unlock\n"
    project = write(tmp_path / "shop", {"openspec/changes/tidy/tasks.md": tasks})
    payload = run("board", "--discord", "--dry-run", "--project", project).stdout
    assert ("Tidy" in payload, "~/shop" in payload, "/home/ann" in payload) == (True, True, False)
