import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from stickies import api, settings
from tests.support.boards import folder, header
from tests.support.paths import FIXTURES

NODE = FIXTURES / "node-0.14.2" / "flow-snapshot"
ONE = "# Roadmap: Kiln\n- [ ] Phase 1: Firing\n"


def tree(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_board_is_found_from_a_subfolder_and_not_rewritten(sample, run, monkeypatch):
    monkeypatch.chdir(sample / ".planning" / "phases")
    assert "Wrote" in run("board").stdout
    os.utime(sample / "BOARD.md", (1, 1))
    assert "up to date" in run("board").stdout
    assert (sample / "BOARD.md").stat().st_mtime == 1


def test_check_writes_nothing_and_fails_when_stale(make_project, run):
    project = make_project(ONE)
    assert run("board", "--check", "--project", project).exit_code == 1
    assert not (project / "BOARD.md").exists()
    run("board", "--project", project)
    (project / "BOARD.md").write_bytes((project / "BOARD.md").read_bytes().replace(b"\n", b"\r\n"))
    assert run("board", "--check", "--project", project).exit_code == 0
    make_project(ONE.replace("[ ]", "[x]"))
    before = tree(project)
    assert run("board", "--check", "--project", project).exit_code == 1
    assert run("board", "--json", "--project", project).exit_code == 0
    assert tree(project) == before


@pytest.mark.parametrize("command", [("board",), ("graph", "--format", "dot")])
def test_someone_elses_file_needs_force(command, make_project, run):
    project = make_project(ONE)
    (mine := project / "mine.txt").write_text("My own words")
    result = run(*command, "-o", mine, "--project", project)
    assert (result.exit_code, "--force" in result.stderr, mine.read_text()) == (1, True, "My own words")
    assert run(*command, "-o", mine, "--force", "--project", project).exit_code == 0
    make_project(ONE.replace("Firing", "Glazing"))
    assert run(*command, "-o", mine, "--project", project).exit_code == 0
    assert "Glazing" in mine.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["ROADMAP.md", "PROJECT.md", "workstreams/web/ROADMAP.md"])
def test_the_plan_is_never_an_output(name, make_project, run):
    project = make_project(ONE, {name: ONE})
    before = tree(project)
    assert run("board", "--force", "-o", project / ".planning" / name, "--project", project).exit_code == 1
    assert tree(project) == before


def test_a_file_that_only_quotes_a_board_is_not_ours(sample, run):
    mine = "# Mine\n" + run("board", "-o", "-", "--project", sample).stdout
    (sample / "BOARD.md").write_text(mine, encoding="utf-8")
    assert run("board", "--project", sample).exit_code == 1
    assert (sample / "BOARD.md").read_text(encoding="utf-8") == mine


def test_the_node_programs_board_counts_as_ours(make_project, run):
    project = make_project(ONE)
    shutil.copy(NODE / "BOARD.md", project)
    assert run("board", "--project", project).exit_code == 0
    assert "Firing" in (project / "BOARD.md").read_text(encoding="utf-8")


def test_a_readme_is_updated_between_its_markers(make_project, run):
    project = make_project(ONE)
    start, end = b"\xef\xbb\xbf# Mine\r\n<!-- stickies:board -->\r\n", b"<!-- /stickies:board -->\r\nThe end"
    (readme := project / "README.md").write_bytes(start + b"old\r\n" + end)
    run("board", "-o", readme, "--project", project)
    data = readme.read_bytes()
    assert data.startswith(start + b"## Kiln\r\n") and data.endswith(end) and b"old" not in data
    assert run("board", "--check", "-o", readme, "--project", project).exit_code == 0
    readme.write_bytes(start)
    assert "pair up" in run("board", "--force", "-o", readme, "--project", project).stderr
    assert readme.read_bytes() == start


def test_svg_is_written_embedded_and_checked_without_an_engine(sample, run, monkeypatch):
    assert run("board", "--svg", "--project", sample).exit_code == 0
    text = (sample / "BOARD.md").read_text(encoding="utf-8")
    assert "](BOARD.svg)" in text and "mermaid" not in text
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert run("board", "--svg", "--check", "--project", sample).exit_code == 0


def test_png_can_be_written_twice(sample, run):
    for phase in ("5", "6"):
        assert run("graph", "--format", "png", "--phase", phase, "--project", sample).exit_code == 0
    assert (sample / "graph.png").read_bytes().startswith(b"\x89PNG")


def test_links_lead_into_planning_only_where_it_is_tracked(sample, run):
    subprocess.run(["git", "init", "-q", sample], check=True)
    assert "](" not in run("board", "-o", "-", "--project", sample).stdout
    subprocess.run(["git", "-C", sample, "add", "."], check=True)
    run("board", "-o", sample / "docs" / "board.md", "--project", sample)
    assert "](../.planning/ROADMAP.md)" in (sample / "docs" / "board.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["board", "graph", "show", "next", "check", "why 1", "move 1 done", "watch"])
def test_no_roadmap_says_how_to_start_one(command, tmp_path, run):
    result = run(*command.split(), "--project", tmp_path)
    assert (result.exit_code, "stickies card add" in result.stderr, tree(tmp_path)) == (1, True, {})


def test_an_unknown_phase_lists_the_known_ones(sample, run):
    assert "4, 4.1, 5" in run("why", "42", "--project", sample).stderr
    assert "parked" in run("why", "999.1", "--project", sample).stdout


def test_workstreams(make_project, run, monkeypatch):
    streams = {f"workstreams/{name}/ROADMAP.md": f"### Phase 1: For {name}" for name in ("app", "web")}
    project = make_project(ONE, streams)

    def title(*flags):
        return json.loads(run("board", "--json", "--project", project, *flags).stdout)["phases"][0]["title"]

    assert (title(), title("--workstream", "web")) == ("Firing", "For web")
    assert "--ws web" in run("next", "--workstream", "web", "--project", project).stdout
    assert "app, web" in run("board", "--workstream", "../..", "--project", project).stderr
    (project / ".planning" / "active-workstream").write_text("app\n")
    assert title() == "For app"
    monkeypatch.setenv("GSD_WORKSTREAM", "web")
    assert title() == "For web"


def test_check_is_silent_on_a_healthy_project(sample, run):
    result = run("check", "--strict", "--project", sample)
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize(
    ("roadmap", "files", "line", "said", "is_error"),
    [
        ("### Phase 1: Login\n### Phase 01: Maps", {}, 2, "Duplicate id", True),
        ("### Phase 1: A\n**Depends on**: Phase 1", {}, 2, "itself", True),
        ("### Phase 1: A\n```\n### Phase 2: B", {}, 2, "never closed", True),
        ("### Phase 1: A\n<!-- draft", {}, 2, "never closed", True),
        ("### Phase 1: A\n<<<<<<< HEAD", {}, 2, "merge conflict", True),
        ("| Phase | Status |\n|-|-|\n| 1. A | Pending | x |", {}, 3, "3 cells", False),
        ("| Phase | Status |\n|-|-|\n| 1. A | Pending |\n\n| 2. B | Pending |", {}, 5, "cut off", False),
        ("- [x] Phase 1: A\n### Phase 1: A\n- [ ] 01-01: X", {}, 2, "open: 01-01", False),
        ("- [ ] Phase 1: A", folder("01-a", "PLAN", "SUMMARY"), 1, "not ticked", False),
        ("- [x] Phase 1: A", {"phases/01-a/VERIFICATION.md": header(status="gaps_found")}, 2, "gaps_found", False),
        ("- [ ] Phase 1: A", folder("07-lost", "07-01-PLAN"), 1, "no phase", False),
    ],
)
def test_check_reports_file_and_line(roadmap, files, line, said, is_error, make_project, run):
    project = make_project(roadmap, files)
    result = run("check", "--all", "--project", project)
    (report,) = result.stdout.splitlines()
    assert report.startswith(".planning/") and f".md:{line}: " in report and said in report
    assert (result.exit_code, run("check", "--strict", "--project", project).exit_code) == (is_error, 1)
    assert json.loads(run("check", "--json", "--project", project).stdout)["problems"][0]["line"] == line


def imports_of_board(project):
    code = "import sys\nfrom stickies.cli.main import cli\ncli(['board'], standalone_mode=False)\nprint(*sys.modules)"
    time.sleep(0.05)  # Files younger than a tick of the clock are not cached.
    return set(subprocess.check_output([sys.executable, "-c", code], cwd=project, text=True).split())


def test_the_cache_spares_the_heavy_imports(sample):
    heavy = {"mistletoe", "networkx", "jinja2"}
    assert heavy <= imports_of_board(sample)
    assert not heavy & imports_of_board(sample)
    (sample / ".planning/phases/06-offline-charts/06-03-SUMMARY.md").write_text("Done")
    assert "mistletoe" not in imports_of_board(sample)
    assert "3/5" in (sample / "BOARD.md").read_text(encoding="utf-8")


def test_the_cache_is_never_wrong(make_project, monkeypatch):
    roadmap = make_project(ONE) / ".planning" / "ROADMAP.md"
    time.sleep(0.05)
    assert api.read_board(roadmap.parent).phases[0].column == "todo"
    stamp = roadmap.stat()
    roadmap.write_bytes(roadmap.read_bytes().replace(b"[ ]", b"[x]"))
    os.utime(roadmap, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    time.sleep(0.05)
    assert api.read_board(roadmap.parent).phases[0].column == "done"
    entries = list(Path(settings.cache_folder()).iterdir())
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"Firing", b"Fixing"))
    assert api.read_board(roadmap.parent).phases[0].title == "Firing"
    monkeypatch.setenv("STICKIES_CACHE", str(roadmap))
    assert api.read_board(roadmap.parent).phases[0].title == "Firing"


def test_the_api(sample):
    board = api.read_board(sample)
    written = api.move_phase(sample, "8", "doing", revision=board.revision)
    assert written.revision == api.read_board(sample).revision != board.revision
    assert json.loads(api.render(api.read_board(sample), "json"))["phases"][-2]["column"] == "doing"
    with pytest.raises(api.StickiesError, match="changed since"):
        api.move_phase(sample, "8", "todo", revision=board.revision)
    with pytest.raises(api.StickiesError, match="no format"):
        api.render(board, "pdf")


def test_private_notes_show_everywhere_but_in_files_that_are_committed(sample, run):
    def out(*args):
        return run(*args, "--project", sample).stdout

    out("add", "Waiting for the tile licence", "-c", "blocker", "--phase", "6")
    for command in (["show"], ["next"], ["why", "6"], ["board", "-o", "-", "--notes", "text"]):
        assert "tile licence" in out(*command)
    assert "🚩 **6 Offline charts**: has a blocker note" in out("board", "-o", "-", "--notes", "counts")
    assert "licence" not in out("board", "-o", "-", "--notes", "counts") + out("board", "--json")
    assert "note" not in out("board", "-o", "-") + out("graph", "--format", "dot")
    assert "1 note" in out("graph", "--format", "dot", "--notes", "counts")
    assert json.loads(out("board", "--json"))["phases"][6]["notes"][0]["category"] == "blocker"
    out("add", "Tidy up after phase 5")
    assert "Tidy up" in out("move", "5", "done")
    assert "Tidy up" in out("next").partition("notes still open")[2]


def test_a_mistyped_command_gets_a_suggestion(run):
    result = run("bord")
    assert (result.exit_code, "Did you mean `board`?" in result.stderr) == (1, True)
