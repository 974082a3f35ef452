import pytest

from renderers.terminal.handoff import PROMPT

CARD = """\
Handoff · Harbour · v1.1 Offline mode · saved just now

Task         Phase 6: cache tiles
Next step    Write the meter
Note         The tile test is flaky, not broken, so run it
             again before you change it
Decisions    • Use SQLite
Done         ✓ Downloader

Branch       tiles · 2 changed files
Changed      • STATE.md
             • café menu.py

Phase        6 Offline charts · 2/5 · wave 2
Open plans   ☐ 06-03 Download progress · ready
             ☐ 06-04 Storage meter · ready
             ☐ 06-05 Expiry of old tiles · after 06-03,
               06-04
Blockers     • Licence unsigned
Command      $gsd-execute-phase 6

Resume in Codex
"""


def test_the_card(handoffs, repo, run, shell, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    handoffs.save_progress("Phase 6: cache tiles", "Write the meter", ["Downloader"], ["Use SQLite"])
    run("add", "Licence unsigned", "-c", "blocker", "--phase", "6")
    run("add", "Another phase's", "-c", "blocker", "--phase", "8")
    shell(repo, "git mv .planning/STATE.md STATE.md && touch 'café menu.py'")
    note = "The tile test is flaky, not broken, so run it again before you change it"
    assert run("handoff", "-m", note, "--to", "Codex").stdout.startswith(f'{CARD}  cd {repo}\n  codex "{PROMPT}"\n')


@pytest.mark.parametrize(
    ("to", "line"), [("claude", 'claude "Call'), ("opencode", 'opencode --prompt "Call'), ("cursor", "cursor .")]
)
def test_each_agent_gets_its_own_command(run, to, line):
    assert f"\n  {line}" in run("handoff", "--to", to).stdout


def test_the_phase_that_the_task_names_is_the_current_one(handoffs, run):
    handoffs.save_progress("Sketch phase 7", "Draw it")
    card = run("handoff").stdout
    assert "Phase        7 Conflict screen" in card
    assert "Comes after  5 Sync engine" in card


def test_it_needs_no_progress_board_or_repository(run):
    run("add", "No keys", "-c", "blocker")
    card = run("handoff", "-m", "Half done \x1b[2Jwith token=abcdef").stdout
    assert "no agent has saved progress" in card
    assert "Note         Half done with token=[REDACTED]\n" in card
    assert "• No keys" in card
    assert "Branch" not in card


def test_a_board_that_cannot_be_read_does_not_stop_a_handoff(run, make_project, shell):
    project = make_project("", {"workstreams/a/ROADMAP.md": "", "workstreams/b/ROADMAP.md": ""}, name="it's here")
    shell(project, "rm .planning/ROADMAP.md && git init -q -b fresh")
    result = run("handoff", "-p", project)
    assert "The board is left out" in result.stderr
    assert "Task         Work on branch fresh" in result.stdout
    assert shell("/", next(line for line in result.stdout.splitlines() if "  cd " in line) + "; pwd") == str(project)


@pytest.mark.parametrize("args", [["--to", "emacs"], ["-m", "x" * 2001], ["-p", "missing"]], ids=range(3))
def test_a_mistake_saves_nothing(handoffs, run, args):
    assert run("handoff", *args).exit_code == 1
    assert handoffs.progress() is None
