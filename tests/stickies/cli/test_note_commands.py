import json
import os
import re
import shutil
import subprocess
import uuid
from datetime import timedelta

import pytest

from stickies.services.notes.notebook import Notebook

ACME = "/home/dev/acme"
ROADMAP = "# Roadmap: Shop\n\n### Phase 1: Catalog\n\n### Phase 2: Checkout\n"


def listed(run, *args):
    return json.loads(run("list", "--json", *args).stdout)["stickies"]


def test_list_keeps_the_node_programs_two_lines(run, node_store):
    assert (
        "  P1 decision   Orders are stored in SQLite, one file per shop [storage]\n"
        "     id: aa314444-b74d-42a0-9a4f-39c38c400de8  expires: 2027-01-24T04:27:03.824Z\n"
    ) in run("-p", ACME).stdout
    assert "Renew the domain (global)\n" in run().stdout
    assert "project: C:/Users/dev/acme" in run("-a").stdout
    assert "first 2" in run("-a", "-l", 2).stderr
    assert len(listed(run, "-p", ACME, "--min-importance", "p2")) == 9


def test_a_limit_of_zero_lists_nothing_and_does_not_claim_that_there_is_none(run):
    run("add", "Hello")
    result = run("list", "-l", "0")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "There are notes, but the limit is 0. Raise --limit to see more.\n"


@pytest.mark.parametrize("command", [(), ("add",), ("apple", "list")])
def test_help_is_a_word_too(run, command):
    result = run("help", *command)
    assert (result.exit_code, result.stdout) == (0, run(*command, "--help").stdout)


def test_the_status_record_has_a_top_note_without_a_p1_but_the_line_does_not(run):
    run("add", "Lesser", "-i", "P3")
    run("add", "Greater")
    assert json.loads(run("status", "--json", "--project", ".").stdout)["top"] == "Greater"
    assert "2 pending" in run("status", "--verbose", "--no-color", "--project", ".").stdout


def test_add_with_every_flag(run, now):
    assert run().stdout == "(none)\n"
    result = run("add", "Call", "the\tbank\nnow", "-c", "Blocker", "-i", "p1", "-t", "a, b,,a", "-d", "2d")
    (note,) = listed(run)
    assert result.stdout == f"Added sticky {note['id']}\n"
    assert (uuid.UUID(note["id"]).version, str(uuid.UUID(note["id"]))) == (4, note["id"])
    expected = {
        "content": "Call the bank now",
        "category": "blocker",
        "importance": "P1",
        "tags": ["a", "b"],
        "expires_at": None,
        "due_at": "2026-12-27T05:00:00.000Z",
        "source": "manual",
        "origin": "terminal",
    }
    assert expected.items() <= note.items()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["x" * 501], "501 characters"),
        (["🚀" * 251], "502 characters"),
        ([" \t"], "no text"),
        (["x", "-d", "2027-02-30"], "does not exist"),
        (["x", "-t", "t" * 41], "limit of 40"),
        (["x", "-t", ",".join(map(str, range(21)))], "21 tags"),
        (["x", "-c", "idea"], "decision"),
        (["x", "-p", "/"], "cannot be a project"),
        (["x", "-p", "global", "--phase", "1"], "global note"),
    ],
)
def test_a_bad_note_is_refused_and_nothing_is_stored(run, store_file, args, message):
    result = run("add", *args)
    assert (result.exit_code, store_file.exists()) == (1, False)
    assert message in result.stderr


def test_secrets_never_reach_the_file(run, store_file):
    added = run("add", "password=hunter2", "-t", "token=hunter3")
    run("dismiss", added.stdout.split()[-1], "-r", "pwd: hunter4")
    assert "[REDACTED]" in added.stderr
    assert b"[REDACTED]" in store_file.read_bytes()
    assert b"hunter" not in store_file.read_bytes()


def test_dismiss_restore_and_edit_by_prefix(run, node_store):
    assert "Type more" in run("dismiss", "9").stderr
    assert "No sticky" in run("dismiss", "%").stderr
    assert run("dismiss", "99A8", "-r", "done").exit_code == 0
    assert "already dismissed" in run("dismiss", "99a8").stderr
    assert "restore" in run("edit", "99a8", "New").stderr
    assert "reason: done" in run("search", "login", "redirect", "--closed", "-a").stdout
    assert run("restore", "99a8").exit_code == 0
    assert "already open" in run("restore", "99a8").stderr
    note = json.loads(run("edit", "99a8", "New", "-c", "decision", "-d", "none", "--json").stdout)
    assert (note["content"], note["tags"], note["importance"]) == ("New", ["auth", "phase-2"], "P1")
    assert (note["due_at"], note["dismiss_reason"], note["expires_at"][:10]) == (None, None, "2027-01-24")
    assert run("edit", "99a8").exit_code == 1


def test_an_expired_note_can_be_restored(run, now):
    note = Notebook("", now=now - timedelta(days=15)).add("Old")
    assert (listed(run), listed(run, "--closed")[0]["status"]) == ([], "stale")
    run("restore", note.id)
    assert listed(run)[0]["expires_at"] == "2027-01-08T05:00:00.000Z"


def test_search_ignores_case_and_accents(run, node_store):
    assert "728308f6" in run("search", "GRÖSSE", "cafe", "#i18n", "-a").stdout
    assert run("search", "cafe", "nowhere", "-a").stdout == "(none)\n"


def test_phases_are_checked_and_listed_by_title(run, make_project, monkeypatch):
    project = make_project(ROADMAP)
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    assert "Choose one of: 1, 2" in run("add", "x", "--phase", "3").stderr
    note_id = run("add", "x", "--phase", "02").stdout.split()[-1]
    assert "phase: 2 Checkout" in run("list", "-p", project).stdout
    run("edit", note_id, "--phase", "1")
    assert listed(run)[0]["phases"] == [{"id": "1", "title": "Catalog"}, {"id": "2", "title": "Checkout"}]


def test_another_projects_note_does_not_link_here(run, node_store, make_project):
    assert not any(note["phases"] for note in listed(run, "-a", "-p", make_project(ROADMAP)))


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_scripts(run, shell):
    assert f"_STICKIES_COMPLETE={shell}_complete" in run("completion", shell).stdout


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_the_ids_that_a_command_accepts(run, script):
    open_id, closed_id = (run("add", text).stdout.split()[-1] for text in "ab")
    run("dismiss", closed_id)
    for command, expected in (("dismiss", open_id), ("restore", closed_id)):
        lines = f'eval "$("$0" completion bash)"; COMP_WORDS=(stickies {command} ""); COMP_CWORD=2\n'
        lines += '_stickies_completion "$0"; echo "${COMPREPLY[@]}"'
        offered = subprocess.run(["bash", "-c", lines, script], capture_output=True, text=True, check=True).stdout
        assert re.findall(r"\S+", offered) == [expected]


@pytest.mark.parametrize("args", [["dismiss", "apple:1A"], ["restore", "Apple:1a"], ["edit", "apple:1A", "New"]])
def test_an_apple_note_is_said_to_be_read_only(run, args):
    result = run(*args)
    assert (result.exit_code, "Apple note, and those are read-only here" in result.stderr) == (1, True)


def test_triggered_notes_are_found_and_completed(run):
    def offered(command):
        asking = {"_CLI_COMPLETE": "zsh_complete", "COMP_WORDS": f"cli {command} ", "COMP_CWORD": "2"}
        return run(env=asking).stdout.splitlines()

    note = Notebook("").add_triggered("Back up\nfirst", "alembic")
    assert "when: alembic" in run("search", "back", "first").stdout
    assert offered("dismiss") == offered("edit") == ["plain", note.id, "Back up first"]
    run("dismiss", note.id)
    assert run("search", "back").stdout == "(none)\n"
    assert note.id in run("search", "back", "--closed").stdout
    assert note.id in offered("restore")


def test_status_and_list_agree_on_a_note_that_node_filed_under_a_dot(run, node_store, sql):
    sql("UPDATE stickies SET project_path = '.' WHERE project_path = ?", ACME)
    assert json.loads(run("status", "--json").stdout)["total"] == len(listed(run)) == 3


def test_a_tilde_that_the_shell_left_means_the_home_folder(run, home, git):
    run("add", "Private")
    run("export", "--file=~/notes.json")
    assert "1 unchanged" in run("import", "--file=~/notes.json").stdout
    git(home, "init", "shared")
    assert run("sync", "--repo=~/shared").exit_code == 0
    assert ((home / "notes.json").exists(), os.listdir()) == (True, [])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_export_refuses_a_pipe(spawn):
    os.mkfifo("pipe")
    assert "`-f -`" in spawn("export", "-f", "pipe").stderr
