"""The report as a whole, and the checks of the project and of services."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stickies.doctor.run import without_home

TOKEN = "s3cr3t-" * 9


def test_a_fresh_set_up_has_no_fault_and_nothing_is_written(run, sample, home):
    before = sorted(sample.rglob("*"))
    ended = run("doctor", "--project", sample)
    assert ended.exit_code == 0
    assert "✓ dashboard   Not running." in ended.stdout
    assert "Harbour · v1.1 Offline mode: 2 of 7 phases done" in ended.stdout
    assert (list(home.iterdir()), sorted(sample.rglob("*"))) == ([], before)


def test_a_wired_set_up_is_only_read(run, home):
    run("init", "--all")
    (home / ".codex" / "AGENTS.md").unlink()
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    assert "Codex has no instructions." in run("doctor").stdout
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before


def test_the_home_folder_is_abbreviated_unless_raw(run, home):
    (home / "app").mkdir()
    for flags in ([], ["--json"]):
        assert str(home) not in run("doctor", "--project", home / "app", *flags).stdout
    assert json.loads(run("doctor", "--project", "~/app", "--json").stdout)["project"] == str(Path("~/app"))
    assert json.loads(run("doctor", "--project", "~/app", "--json", "--raw").stdout)["project"] == str(home / "app")
    assert without_home(f"{home}. {home}2/a {home}.old /mnt{home}") == f"~. {home}2/a {home}.old /mnt{home}"


def test_a_missing_folder_is_refused(run):
    ended = run("doctor", "--project", "nowhere")
    assert ended.exit_code == 1 and "There is no folder nowhere" in ended.stderr


def test_the_boards_problems(doctor, make_project):
    assert doctor("board").startswith("ok: There is no roadmap")
    stale = make_project("- [ ] **Phase 1: One**\n\n### Phase 1: One\n- [x] 01-01-PLAN.md\n")
    assert "warn: 1 stale mark, such as .planning/ROADMAP.md:1" in doctor("board", "--project", stale)
    cycle = make_project("### Phase 1: A\n**Depends on**: Phase 2\n### Phase 2: B\n**Depends on**: Phase 1\n")
    assert "\nbad: " in doctor("board", "--project", cycle)
    assert doctor("board", "--project", make_project("No phases.\n")).startswith("bad: ")


def test_graphviz_missing_is_a_warning(doctor, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert doctor("graphviz").startswith("warn: Graphviz is missing")


@pytest.mark.parametrize(
    ("url", "status"),
    [
        (f"https://discord.com/api/webhooks/123456/{TOKEN}", "ok"),
        (f"http://discord.com/api/webhooks/123456/{TOKEN}", "bad"),
        (TOKEN, "bad"),
        ("", "warn"),
    ],
)
def test_the_webhook_is_judged_by_its_shape_and_never_printed(doctor, run, monkeypatch, url, status):
    monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", url)
    monkeypatch.setenv("STICKIES_NOTIFY_EVENTS", "1")
    assert doctor("discord").startswith(status)
    output = run("doctor", "--raw").output
    assert "s3cr3t" not in output and "123456" not in output


def test_the_dashboards_settings(doctor, monkeypatch, home):
    key = home / ".stickies" / "dashboard-auth.key"
    key.parent.mkdir()
    key.touch()
    key.chmod(0o644)
    assert ("warn: Other users may read its key" in doctor("dashboard")) == (sys.platform != "win32")
    monkeypatch.setenv("STICKIES_DASHBOARD_AUTH", "0")
    monkeypatch.setenv("STICKIES_DASHBOARD_PORT", "http")
    assert [line[:3] for line in doctor("dashboard").splitlines()] == ["bad", "ok:", "war"]


def test_repo_modes_engine_and_notes(doctor, run, sample, monkeypatch):
    monkeypatch.chdir(sample)
    subprocess.run(["git", "init", "--quiet"], check=True)
    run("init-repo")
    assert doctor("repo-mode").startswith("ok: The engine is current")
    shutil.rmtree(sample / ".stickies" / "portable")
    assert "outdated" in doctor("repo-mode")
    (sample / ".stickies" / "engine.py").rename(sample / ".stickies" / "engine.mjs")
    assert "the Node program's engine. → Run `stickies init-repo`" in doctor("repo-mode")
    (sample / ".stickies" / "notes.json").write_text("<<<<<<< HEAD")
    assert doctor("repo-mode").startswith("bad: ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_node_programs_block_is_pointed_out(doctor, sample, encoding):
    block = "<!-- stickies:start -->\r\nold\r\n<!-- stickies:end -->\r\n"
    (sample / "CLAUDE.md").write_bytes(f"```\n{block}```\n".encode(encoding))
    assert doctor("legacy block", "--project", sample) == ""
    (sample / "CLAUDE.md").write_bytes(block.encode(encoding))
    assert "Delete the lines from <!-- stickies:start -->" in doctor("legacy block", "--project", sample)
