"""`next` follows the work, in real repositories."""

import json
import os
import time

import pytest

from flowboard.git import recent
from flowboard.layouts.gsd.workstreams import session_pointer
from stickies.hooks.digest import board_lines
from stickies.services.blockers import blockers_of
from stickies.services.notes.notebook import Notebook
from tests.support.boards import header

ROADMAP = "# Kiln\n\n" + "".join(f"### Phase {n}: {name}\n" for n, name in enumerate(("Clay", "Glaze", "Fire"), 1))
SLUGS = {"01": "clay", "02": "glaze", "03": "fire", "07": "shop"}


@pytest.fixture
def ask(repo, run):
    return lambda *words: json.loads(run(*words or ["next"], "--json", "--project", repo.root).stdout)


def save(repo, day, *names, text=""):
    for name in names:
        repo.write(text, f"phases/{name[:2]}-{SLUGS[name[:2]]}/{name}.md")
    if day:
        repo.commit(day, None if (repo.root / ".planning/ROADMAP.md").exists() else ROADMAP)


@pytest.fixture
def two_begun(repo):
    save(repo, 1, "01-01-PLAN", "01-02-PLAN", "01-01-SUMMARY")
    save(repo, 2, "02-01-PLAN", "02-02-PLAN", "02-03-PLAN", "02-01-SUMMARY")
    return repo


def test_the_latest_commit_picks_the_phase_and_the_older_one_is_left_behind(two_begun, ask):
    found = ask()
    assert (found["phase"], found["command"]) == ("2", "/gsd-execute-phase 2")
    assert [(it["id"], it["touched"][:10]) for it in found["left_behind"]] == [("1", "2026-03-01")]
    save(two_begun, 3, "01-03-PLAN")
    assert (ask()["phase"], ask()["left_behind"]) == ("1", [])


def test_an_uncommitted_file_is_later_than_any_commit(two_begun, ask):
    time.sleep(0.05)
    save(two_begun, None, "01-03-PLAN")
    assert ask()["phase"] == "1"


def test_housekeeping_across_phases_moves_nothing(two_begun, ask):
    save(two_begun, 3, "01-01-PLAN", "02-01-PLAN", "03-CONTEXT", text="reformatted")
    assert ask()["phase"] == "2"


def test_every_surface_names_the_same_phase(two_begun, ask, run):
    save(two_begun, 3, "01-03-PLAN")
    assert ask("status")["board"]["phase"] == "1 Clay"
    assert "- Next command: /gsd-execute-phase 1" in board_lines(str(two_begun.root))
    card = run("board", "--discord", "--dry-run", "--project", two_begun.root).stdout
    assert "Run next: /gsd-execute-phase 1" in card


def test_how_long_ago_stays_true_while_the_text_is_cached(two_begun, run, monkeypatch):
    time.sleep(0.05)
    noon_on_the_second = 1772452800
    for days in (3, 3, 9):
        monkeypatch.setattr(time, "time", lambda days=days: noon_on_the_second + days * 86400 + 60)
        text = run("next", "--project", two_begun.root).stdout
        assert f"You were on 2 Glaze, executing plan 2 of 3, {days} days ago." in text


def test_a_pause_comes_first_until_the_work_goes_on(two_begun, ask):
    two_begun.write("<next_action>\nSieve it.\n</next_action>\n", "phases/02-glaze/.continue-here.md")
    two_begun.write('{"phase": "2", "next_action": "Sieve it."}', "HANDOFF.json")
    two_begun.commit(3)
    assert (ask()["command"], [it["text"] for it in ask()["needs_you"]]) == ("/gsd-resume-work", ["Sieve it."])
    save(two_begun, 4, "02-02-SUMMARY")
    assert (ask()["command"], ask()["needs_you"]) == ("/gsd-execute-phase 2", [])


@pytest.mark.parametrize(("context", "verb"), [(["01-CONTEXT"], "discuss"), ([], "plan")])
def test_a_project_that_plans_without_discussing_is_told_to_plan(repo, ask, context, verb):
    save(repo, 1, "01-01-PLAN", "01-01-SUMMARY", *context)
    save(repo, 2, "01-VERIFICATION", text=header(status="passed"))
    assert ask()["command"] == f"/gsd-{verb}-phase 2"


def test_plans_finished_in_a_worktree_are_named_and_not_offered(two_begun, ask, run, tmp_path):
    before = run("board", "-o", "-", "--project", two_begun.root).stdout
    tree = tmp_path / "agent-a"
    two_begun.git("worktree", "add", "--quiet", tree)
    (tree / ".planning/phases/02-glaze/02-02-SUMMARY.md").write_text("")
    assert ask()["unmerged"] == [{"phase": "2", "plan": "02-02", "worktree": "agent-a"}]
    assert ask()["doing"][0]["ready_plans"] == ["02-03"]
    for command in ("next", "show"):
        assert "02-02 is finished in worktree agent-a, not merged." in run(command, "--project", two_begun.root).stdout
    assert run("board", "-o", "-", "--project", two_begun.root).stdout == before
    (tree / ".planning/phases/02-glaze/02-03-SUMMARY.md").write_text("")
    assert ask()["command"] != "/gsd-execute-phase 2"


def test_the_statusline_counts_the_worktree_that_the_agent_is_in(two_begun, spawn, tmp_path):
    two_begun.git("worktree", "add", "--quiet", tmp_path / "agent-a")
    (tmp_path / "agent-a/.planning/ROADMAP.md").write_text("- [x] Phase 1: Clay\n")
    host = {"workspace": {"project_dir": str(two_begun.root), "current_dir": str(tmp_path / "agent-a")}}
    assert json.loads(spawn("status", "--json", input=json.dumps(host)).stdout)["board"]["counts"]["done"] == 1


def test_work_past_the_roadmap_is_warned_of(two_begun, ask):
    assert ask()["warnings"] == []
    save(two_begun, 3, "07-01-PLAN")
    assert "has reached phase 7" in ask()["warnings"][0]


def test_between_milestones_it_says_so(repo, ask, run):
    assert run("next", "--project", repo.root).exit_code == 1
    repo.write(ROADMAP, "milestones/v1.0-ROADMAP.md")
    repo.write(header(title="Buy cones"), "todos/pending/cones.md")
    found = ask()
    assert (found["command"], found["phase"], found["between_milestones"]) == ("/gsd-new-milestone", None, True)
    text = run("next", "--project", repo.root).stdout
    assert "Between milestones" in text and "1 todo" in text and text.endswith("Run: /gsd-new-milestone\n")


@pytest.mark.parametrize(
    ("variables", "installed", "prefix"),
    [
        ({"CODEX_THREAD_ID": "a"}, [], "$gsd-"),
        ({"GSD_RUNTIME": "codex", "CLAUDECODE": "1"}, [], "/gsd-"),
        ({}, [".codex/skills/gsd-help"], "$gsd-"),
        ({}, [".claude/commands/gsd"], "/gsd:"),
        ({}, [".claude/commands/gsd", ".claude/skills/gsd-help"], "/gsd-"),
        ({"STICKIES_COMMAND_PREFIX": "/x:", "CODEX_THREAD_ID": "a"}, [], "/x:"),
    ],
)
def test_commands_are_spelled_for_the_host(two_begun, ask, home, monkeypatch, variables, installed, prefix):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    for folder in installed:
        (home / folder).mkdir(parents=True)
    assert ask()["command"] == f"{prefix}execute-phase 2"


def test_other_workstreams_are_named_with_what_needs_you(two_begun, run):
    two_begun.write(ROADMAP, "workstreams/shop/ROADMAP.md")
    two_begun.write(header(status="human_needed"), "workstreams/shop/phases/01-clay/01-VERIFICATION.md")
    assert "Other workstreams: shop (1 needs you)." in run("next", "--project", two_begun.root).stdout


def test_blocker_notes_need_you_whether_linked_or_not(two_begun, ask):
    Notebook(two_begun.root).add("Phase 3 has no gas", category="blocker")
    Notebook(two_begun.root).add("The rent is due", category="blocker")
    found = {(it["kind"], it["phase"], it["text"]) for it in ask("inbox")["items"]}
    assert found == {("blocker", "3", "Phase 3 has no gas"), ("blocker", None, "The rent is due")}


def test_the_inbox_gives_place_and_command_and_shipped_work_only_on_request(make_project, run):
    report = '---\nstatus: human_needed\nhuman_verification:\n  - test: "Tap it"\n    expected: "It rings"\n---\n'
    roadmap = "- ✅ **v1.0 Pots** - Phases 1-1 (shipped 2026-01-01)\n\n- [x] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"
    project = make_project(roadmap, {"phases/01-clay/01-VERIFICATION.md": report})
    assert "Nothing is waiting" in run("inbox", "--project", project).stdout
    text = run("inbox", "--all", "--project", project).stdout
    for part in ("1 Clay  /gsd-verify-work 1", "☐ Tap it", "Expect: It rings", "01-clay/01-VERIFICATION.md:4"):
        assert part in text


@pytest.mark.parametrize(
    ("first", "second", "command"),
    [
        ([], [], "plan-phase 3"),
        (["01-VERIFICATION"], [], "execute-phase 2"),
        (["01-VERIFICATION", "01-UAT"], ["02-VERIFICATION"], "verify-work 2"),
        (["01-VERIFICATION"], ["02-VERIFICATION"], "plan-phase 3"),
    ],
)
def test_a_ticked_phase_first_gets_the_checks_that_the_project_usually_makes(repo, ask, first, second, command):
    repo.write("- [x] Phase 1: Clay\n- [x] Phase 2: Glaze\n- [ ] Phase 3: Fire\n")
    save(repo, 1, "01-01-PLAN", "01-01-SUMMARY", *first, text=header(status="passed"))
    save(repo, 2, "02-01-PLAN", "02-01-SUMMARY", *second, text=header(status="passed"))
    assert ask()["command"] == f"/gsd-{command}"


def test_a_handoff_saves_the_phase_of_the_latest_work_as_its_agent_spells_it(two_begun, run):
    card = run("handoff", "--to", "codex", "-p", two_begun.root).stdout
    assert "Phase 2 Glaze" in card and card.count("$gsd-execute-phase 2") == 2
    save(two_begun, 3, "01-03-PLAN")
    card = run("handoff", "-p", two_begun.root).stdout
    assert "Phase 1 Clay" in card and card.count("/gsd-execute-phase 1") == 2


def test_a_ticked_phase_that_is_still_to_be_checked_is_named_everywhere(repo, ask, run):
    repo.write("- [x] Phase 1: Clay\n- [x] Phase 2: Glaze\n- [ ] Phase 3: Fire\n")
    save(repo, 1, "01-01-PLAN", "01-01-SUMMARY", "01-VERIFICATION", text=header(status="passed"))
    save(repo, 2, "02-01-PLAN", "02-01-SUMMARY")
    assert (ask()["phase"], ask("status")["board"]["phase"]) == ("2", "2 Glaze")
    assert "Phase 2 Glaze" in run("handoff", "-p", repo.root).stdout


def test_every_surface_knows_when_it_is_between_milestones(repo, run):
    repo.write(ROADMAP, "milestones/v1.0-ROADMAP.md")
    assert run("next").stdout.startswith("Kiln")
    assert "- Next command: /gsd-new-milestone" in board_lines(str(repo.root))
    assert "Begin the next milestone" in run("handoff").stdout
    for command in (["handoff"], ["requirements"], ["board", "--discord", "--dry-run"]):
        assert "/gsd-new-milestone" in run(*command).stdout


@pytest.mark.parametrize(
    "name", ["STATE.md", ".continue-here.md", "phases/02-glaze/02-UAT.md", "phases/02-glaze/02-VERIFICATION.md"]
)
def test_a_file_that_cannot_be_read_is_warned_of(two_begun, ask, run, name):
    two_begun.write(b"\0\1\2" * 9, name)
    for command in ("next", "inbox"):
        assert ask(command)["warnings"] == [
            f"Could not read all of .planning/{name}, so something that needs you may be missing here. It is not text."
        ]
        assert name in run(command).stdout and "Nothing is waiting" not in run(command).stdout


def test_a_phase_that_waits_for_a_merge_has_no_command(two_begun, ask, run, tmp_path):
    two_begun.git("worktree", "add", "--quiet", tree := tmp_path / "agent-a")
    for plan in ("02", "03"):
        (tree / f".planning/phases/02-glaze/02-{plan}-SUMMARY.md").write_text("")
    for step in (["add", "--all"], ["commit", "-m", "done"]):
        two_begun.git("-C", tree, *step)
        assert (ask()["phase"], ask()["command"]) == ("1", "/gsd-execute-phase 1")
    assert ask("status")["board"]["phase"] == "1 Clay"
    assert "execute-phase 2" not in run("next").stdout + json.dumps(ask())
    assert "finished in worktree agent-a" in run("handoff", "-m", "Phase 2 is next").stdout


def test_a_plan_reopened_here_is_not_finished_in_an_untouched_worktree(two_begun, ask, tmp_path):
    two_begun.git("worktree", "add", "--quiet", tmp_path / "agent-a")
    (two_begun.root / ".planning/phases/02-glaze/02-01-SUMMARY.md").unlink()
    assert ask()["unmerged"] == []
    two_begun.commit(3)
    assert ask()["unmerged"] == []


def test_git_says_what_is_uncommitted(make_repo, run):
    repo = make_repo("app")
    save(repo, 1, "01-01-PLAN")
    save(repo, 2, "02-01-PLAN")

    def last():
        found = json.loads(run("next", "--json").stdout)["last"]
        return found["id"], found["touched"].startswith("2026-03-02T12:00:00")

    save(repo, None, "01-01-PLAN", text="edited")
    (repo.root / "README.md").write_text("")
    repo.git("add", "app/README.md")
    repo.git("commit", "-m", "Add a README", day=3)
    assert last() == ("1", False)
    repo.git("checkout", "--", ".")
    assert last() == ("2", True)
    os.utime(repo.root / ".planning/phases/01-clay/01-01-PLAN.md")
    assert last() == ("2", True)


def test_more_edits_to_one_file_run_no_git(two_begun, ask, monkeypatch):
    save(two_begun, None, "01-01-PLAN", text="one")
    time.sleep(0.05)
    ask("status")
    monkeypatch.delattr(recent, "uncommitted")
    save(two_begun, None, "01-01-PLAN", text="two")
    assert ask("status")["board"]["phase"] == "1 Clay"


def test_needs_you_is_the_same_on_every_surface(two_begun, run):
    two_begun.write('{"phase": "2", "next_action": "Sieve it in /home/ann/shed"}', "HANDOFF.json")
    save(two_begun, 3, "02-UAT", text="### 1. Dip it\nresult: issue\n")
    Notebook(two_begun.root).add("The rent is due", category="blocker")
    for command in (["next"], ["show"], ["board", "-o", "-", "--notes", "text"]):
        assert "Needs you (3)" in run(*command).stdout
    card = run("board", "--discord", "--dry-run", "--notes", "text").stdout
    assert all(part in card for part in ("Sieve it", "The rent is due", "Dip it")) and "/home/ann" not in card
    assert "👀3" in run("status", "--project", two_begun.root).stdout
    assert "It is paused: Sieve it" in run("why", "2").stdout
    digest = board_lines(str(two_begun.root), None, blockers_of(Notebook(two_begun.root)))
    assert "- Needs the user: 1 blocker note; 2 Glaze (paused: " in "".join(digest)
    save(two_begun, 4, "02-02-SUMMARY")
    assert "👀2" in run("status", "--project", two_begun.root).stdout


def test_a_sessions_workstream_is_its_own(two_begun, run, spawn, tmp_path, monkeypatch):
    two_begun.write("# Shop\n\n- [x] Phase 1: Till\n- [ ] Phase 2: Sign\n", "workstreams/shop/ROADMAP.md")
    run("board")
    before = (two_begun.root / "BOARD.md").read_text()
    for name in ("TMPDIR", "TEMP"):
        monkeypatch.setenv(name, str(tmp_path))
    pointer = tmp_path / session_pointer(str(two_begun.root), [("CLAUDE_CODE_SESSION_ID", "s1")], str(tmp_path))
    pointer.parent.mkdir(parents=True)
    pointer.write_text("shop")
    event = json.dumps({"session_id": "s1", "cwd": str(two_begun.root)})
    assert json.loads(spawn("status", "--json", input=event).stdout)["board"]["phase"] == "2 Sign"
    assert "--ws shop" in str(spawn("hook", "session-start", input=event).stdout)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    assert run("next").stdout.startswith("Shop · workstream shop")
    run("board")
    assert (two_begun.root / "BOARD.md").read_text() == before and (two_begun.root / "BOARD.shop.md").exists()


@pytest.mark.parametrize(
    ("box", "name", "text"),
    [("x", "01-01-SUMMARY", header(status="blocked")), (" ", "01-UAT", "### 1. Dip it\nresult: issue\n")],
)
def test_an_item_has_one_command(repo, ask, run, box, name, text):
    repo.write(f"- [{box}] Phase 1: Clay\n")
    save(repo, None, "01-01-PLAN", "01-02-PLAN", "01-01-SUMMARY")
    save(repo, 1, name, text=text)
    assert [it["command"] for it in ask("inbox")["items"]] == [ask()["command"]] == ["/gsd-execute-phase 1"]


def test_items_say_what_is_wrong(two_begun, ask):
    save(two_begun, None, "01-01-SUMMARY", text=header(status="blocked on " + "porcelain " * 20))
    save(two_begun, None, "02-VERIFICATION", text='---\nstatus: gaps_found\ngaps:\n  - truth: "It shines"\n---\n')
    save(two_begun, None, "02-UAT", text="### 1. Dip it\nresult: blocked\nblocked_by: supplier\nreason: no tin\n")
    halted, *others = [it["text"] for it in ask("inbox")["items"]]
    assert halted.endswith(" porcelain…")
    assert others == ["Not met: It shines", "Dip it (blocked by supplier: no tin)"]


def test_a_phase_that_will_not_be_discussed_is_ready_to_plan(repo, run):
    save(repo, 1, "01-01-PLAN", "01-01-SUMMARY", "01-VERIFICATION", text=header(status="passed"))
    assert "Next up: 2 Glaze, ready to plan." in run("next").stdout
