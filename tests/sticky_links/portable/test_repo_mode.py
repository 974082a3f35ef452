import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from stickies.install import repo_mode
from stickies.services.notes.notebook import Notebook
from sticky_links import portable
from sticky_links.portable import committed
from sticky_links.portable.note import Note
from sticky_links.portable.paths import STORE

needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


@pytest.fixture
def repo(tmp_path, remote, git, run):
    """A clone in repo-mode, with everything pushed."""
    git(tmp_path, "clone", remote, "my repo")
    root = tmp_path / "my repo"
    assert run("init-repo", root).exit_code == 0
    git(root, "add", ".")
    git(root, "commit", "-m", "Start")
    git(root, "push", "origin", "HEAD")
    return root


def engine(root, *args, reply=None):
    event = json.dumps({"last_assistant_message": reply})
    command = [sys.executable, "-I", "-S", root / repo_mode.ENGINE, *args]
    return subprocess.run(command, input=event, capture_output=True, encoding="utf-8", check=True).stdout


def open_notes(text):
    return [note["content"] for note in json.loads(text)["notes"] if not note["dismissed"]]


def pushed(git, remote):
    return open_notes(git(remote, "show", f"main:{STORE}"))


def test_the_portable_files_need_only_python_3_9():
    for file in Path(portable.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"), feature_version=(3, 9))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names, file


def test_init_repo_says_what_it_opts_in_to_and_is_idempotent(repo, run, git):
    output = run("init-repo", repo / ".github").stdout
    assert all(words in output for words in ("up to date", "PUSHED", "as public as", "STICKIES_REPO_AUTOCOMMIT=0"))
    assert git(repo, "status", "--porcelain") == ""
    (repo / ".stickies/portable/note.py").write_text("old")
    assert repo_mode.outdated(repo) == [".stickies/portable/note.py"]
    run("init-repo", repo)
    assert repo_mode.outdated(repo) == []


def test_the_node_programs_set_up_is_taken_over(tmp_path, run, node_files):
    for folder in (".stickies", ".claude"):
        (tmp_path / folder).mkdir()
    shutil.copy(node_files / "notes.json", tmp_path / STORE)
    handlers = [{"type": "command", "command": c} for c in ("node .stickies/engine.mjs capture", "make lint")]
    (tmp_path / repo_mode.SETTINGS).write_text("// mine\n" + json.dumps({"hooks": {"Stop": [{"hooks": handlers}]}}))
    (tmp_path / "CLAUDE.md").write_text("Top\n<!-- stickies:repo-start -->\nold\n<!-- stickies:repo-end -->\nEnd\n")
    run("init-repo", tmp_path)
    settings, instructions = ((tmp_path / name).read_text() for name in (repo_mode.SETTINGS, "CLAUDE.md"))
    assert ("// mine" in settings, "make lint" in settings, "engine.mjs" in settings) == (True, True, False)
    assert instructions.startswith("Top\n<!-- stickies:repo-start -->\n## Sticky")
    assert instructions.endswith("-->\nEnd\n")
    assert (tmp_path / STORE).read_bytes() == (node_files / "notes.json").read_bytes()
    assert "Back up the laptop" in engine(tmp_path, "session-start")


@pytest.mark.parametrize("name", [repo_mode.SETTINGS, STORE])
def test_a_file_that_does_not_parse_stops_everything(tmp_path, run, name):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text("{oops")
    assert run("init-repo", tmp_path).exit_code == 1
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["{oops"]


def test_the_home_folder_is_refused(run, home):
    assert "private notes" in run("init-repo", home).stderr


@needs_bash
def test_the_installed_hooks_capture_commit_push_and_recall(repo, git, remote, tmp_path):
    (stubs := tmp_path / "stubs").mkdir()
    (stubs / "python3").write_text("#!/bin/sh\nexit 9\n")  # As the Windows Store's stub does.
    (stubs / "python3").chmod(0o755)
    (stubs / "python").symlink_to(sys.executable)

    def hook(event, **fields):
        command = json.loads((repo / repo_mode.SETTINGS).read_text())["hooks"][event][0]["hooks"][0]["command"]
        environment = {
            **os.environ,
            "CLAUDE_PROJECT_DIR": str(repo),
            "PATH": f"{stubs}{os.pathsep}{os.environ['PATH']}",
        }
        return subprocess.check_output(["bash", "-c", command], input=json.dumps(fields), text=True, env=environment)

    (repo / "draft").write_text("mine")
    git(repo, "add", "draft")
    reply = "!!sticky todo P3 :: <b>Rotate</b> token=abcdef\n!!sticky idea :: x"
    message = json.loads(hook("Stop", last_assistant_message=reply))["systemMessage"]
    assert "Committed and pushed" in message
    assert "no category 'idea'" in message
    assert pushed(git, remote) == ["<b>Rotate</b> token=[REDACTED]"]
    assert r"- **todo** \<b\>Rotate\</b\> token=\[REDACTED\]" in git(remote, "show", f"main:{committed.MIRROR}")
    assert git(repo, "status", "--porcelain") == "A  draft"
    assert hook("Stop", last_assistant_message="!!sticky todo :: <b>rotate</b>   token=other") == ""
    assert "Rotate" in json.loads(hook("SessionStart"))["hookSpecificOutput"]["additionalContext"]
    (repo / repo_mode.ENGINE).unlink()
    assert hook("Stop") == ""


def test_other_commits_are_never_pushed_along(repo, git, remote):
    (repo / "draft").write_text("mine")
    git(repo, "add", "draft")
    git(repo, "commit", "-m", "Not ready")
    assert "Committed, but not pushed" in engine(repo, "stop", reply="!!sticky todo :: x")
    assert pushed(git, remote) == []


def test_a_branch_that_tracks_main_is_not_pushed_to_it(repo, git, remote):
    git(repo, "switch", "--create", "feature", "--track", "origin/main")
    assert "no upstream of the same name" in engine(repo, "stop", reply="!!sticky todo :: x")
    assert pushed(git, remote) == []


def test_autocommit_can_be_turned_off(repo, git, monkeypatch):
    monkeypatch.setenv("STICKIES_REPO_AUTOCOMMIT", "0")
    engine(repo, "stop", reply="!!sticky todo :: x")
    assert open_notes((repo / STORE).read_text()) == ["x"]
    assert git(repo, "rev-list", "--count", "HEAD") == "1"


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD", "{}", '{"version": 2, "notes": []}'])
def test_a_broken_store_is_reported_and_never_overwritten(repo, text):
    (repo / STORE).write_text(text)
    assert "notes.json" in json.loads(engine(repo, "stop", reply="!!sticky todo :: x"))["systemMessage"]
    assert (repo / STORE).read_text() == text
    book = Notebook(repo)
    assert (book.read(), len(book.problems)) == ([], 1)


def test_a_faulty_record_stays_for_a_person_to_repair(repo):
    (repo / STORE).write_text('{"notes": [{"id": "a", "content": "x", "category": "idea"}]}')
    engine(repo, "stop", reply="!!sticky todo :: y")
    assert [note["content"] for note in json.loads((repo / STORE).read_text())["notes"]] == ["y", "x"]


def test_a_link_out_of_the_repository_is_not_written_through(repo, tmp_path):
    (tmp_path / "outside").write_text("precious")
    (repo / committed.MIRROR).unlink()
    (repo / committed.MIRROR).symlink_to(tmp_path / "outside")
    assert "symbolic link" in engine(repo, "stop", reply="!!sticky todo :: x")
    assert (tmp_path / "outside").read_text() == "precious"


@pytest.mark.parametrize(("fixture", "count"), [("node-0.14.2", 3), ("notes-1", 1)])
def test_committed_notes_are_listed_counted_and_dismissed(repo, run, node_files, monkeypatch, fixture, count):
    shutil.copy(node_files.parent / fixture / "notes.json", repo / STORE)
    monkeypatch.chdir(repo / ".github")
    assert run("list").stdout.count("(committed)") == Notebook(repo).counts().total == count
    note = Notebook(repo).read()[0]
    assert "merge would undo" in run("edit", note.id, "New").stderr
    assert run("dismiss", note.id[:8]).exit_code == 0
    assert len(Notebook(repo).committed()) == count - 1
    assert note.content not in (repo / committed.MIRROR).read_text("utf-8")


def test_committed_notes_link_to_the_board(repo, run):
    (repo / ".planning").mkdir()
    (repo / ".planning" / "ROADMAP.md").write_text("# Roadmap\n\n### Phase 2: Checkout\n")
    engine(repo, "stop", reply="!!sticky blocker #phase-2 :: No keys")
    assert "phase: 2 Checkout" in run("list", "-p", repo).stdout


@pytest.mark.parametrize("line", ["!!sticky todo :: Größe", "!!sticky todo global :: Größe"])
@pytest.mark.parametrize("by_committed_id", [False, True])
def test_a_directive_captured_by_both_hooks_is_one_note(repo, line, by_committed_id):
    engine(repo, "stop", reply=line)
    (note,) = Notebook(repo).capture([line])
    assert (Notebook(repo).read(), Notebook(repo).counts().total) == ([note], 1)
    assert len(Notebook(repo).read(include_global=False)) == 1
    named = Notebook(repo).committed()[0] if by_committed_id else note
    assert [closed.id for closed in Notebook(repo).dismiss_all([named.id])] == [named.id]
    assert Notebook(repo).read() == []


@st.composite
def branches(draw):
    times = [f"2027-01-0{day}T00:00:00.000Z" for day in range(1, 6)]
    notes = [Note(id=str(n), content=draw(st.sampled_from("aAb")), created_at=times[n]) for n in range(5)]
    closed = [note.replace(status="dismissed", updated_at=draw(st.sampled_from(times))) for note in notes]
    return [draw(st.lists(st.sampled_from(notes + closed), unique_by=lambda note: note.id)) for _ in range(2)]


@given(branches())
def test_merging_is_a_union_in_which_dismissals_win_and_nothing_repeats(pair):
    base, incoming = pair
    merged = committed.merge(base, incoming)
    still_open = [note for note in merged if note.status == "active"]
    assert sorted(note.id for note in merged) == sorted({note.id for note in base + incoming})
    assert not {note.id for note in still_open} & {note.id for note in base + incoming if note.status == "dismissed"}
    assert len({note.content.lower() for note in still_open}) == len(still_open)
    assert committed.merge(merged, incoming) == merged


def test_a_note_written_again_after_its_dismissal_stays_open():
    dismissed = Note(id="a", content="x", status="dismissed", updated_at="2027-01-02T00:00:00.000Z")
    before, after = (Note(id=day, content="X", created_at=f"2027-01-{day}T00:00:00.000Z") for day in ("01", "03"))
    assert [note.id for note in committed.merge([dismissed], [before, after]) if note.status == "active"] == ["03"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflow_passes_actionlint(repo):
    result = subprocess.run(["actionlint", repo_mode.WORKFLOW], cwd=repo, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


@needs_bash
def test_the_workflows_merge_step(repo, git, remote, tmp_path):
    engine(repo, "stop", reply="!!sticky todo :: Done soon")
    runners = {}
    for name in ("one", "two"):
        git(repo, "switch", "--create", f"claude/{name}", "main")
        if name == "one":
            engine(repo, "dismiss", Notebook(repo).read()[0].id[:8])
        engine(repo, "stop", reply=f"!!sticky todo :: From {name}\n!!sticky todo :: From both")
        (repo / repo_mode.ENGINE).write_text("raise SystemExit('only the default branch may run')")
        git(repo, "commit", "--all", "-m", "Other work")
        git(repo, "push", "origin", "HEAD")
        git(tmp_path, "clone", "--depth=1", remote.as_uri(), name)
        runners[name] = git(repo, "rev-parse", "HEAD")
    step = yaml.safe_load((repo / repo_mode.WORKFLOW).read_text())["jobs"]["merge"]["steps"][-1]["run"]
    for name in ("one", "two", "two"):
        environment = {**os.environ, "TARGET": "main", "GITHUB_SHA": runners[name], "RUNNER_TEMP": str(tmp_path)}
        subprocess.run(["bash", "-eo", "pipefail", "-c", step], cwd=tmp_path / name, env=environment, check=True)
    assert pushed(git, remote) == ["From one", "From both", "From two"]
    assert git(remote, "log", "--format=%s", "main").split("\n").count("Merge sticky notes") == 2
    assert git(remote, "diff", "--name-only", "main~2", "main").split() == [committed.MIRROR, STORE]
