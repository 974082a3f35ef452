import queue
import shutil
import subprocess
import sys
import threading
import time

import pytest

from stickies.services.live.watcher import Watcher

ROADMAP = "- [ ] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Watching:
    def __init__(self, script, project, flags):
        self.project, self.roadmap = project, project / ".planning" / "ROADMAP.md"
        argv = [script, "watch", "--project", project, *flags]
        self.process = subprocess.Popen(
            argv, cwd=self.roadmap.parent, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self.lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, self.process.stdout)), daemon=True).start()

    def says(self, words):
        while words not in self.lines.get(timeout=30):
            pass

    @property
    def board(self):
        return (self.project / "BOARD.md").read_text(encoding="utf-8")


@pytest.fixture
def watch(script, make_project):
    started = []

    def start(*flags):
        started.append(Watching(script, make_project(ROADMAP), flags))
        started[-1].says("Watching")
        return started[-1]

    yield start
    for watching in started:
        assert watching.process.poll() is None
        watching.process.terminate()
        watching.process.wait(30)


@pytest.mark.parametrize("flags", [[], ["--poll"]])
def test_edits_atomic_saves_bursts_and_new_folders(flags, watch):
    watching = watch(*flags)
    (draft := watching.project / "draft").write_text(ROADMAP.replace("[ ]", "[x]", 1))
    draft.replace(watching.roadmap)
    watching.says("1 Clay: To-Do → Done")
    for number in range(30):
        watching.roadmap.write_text(ROADMAP.replace("Glaze", f"Glaze {number}"))
    eventually(lambda: "Glaze 29" in watching.board)
    (folder := watching.roadmap.parent / "phases" / "02-glaze").mkdir(parents=True)
    (folder / "02-01-PLAN.md").write_text("")
    eventually(lambda: "0/1" in watching.board)
    (folder / "02-01-SUMMARY.md").write_text("")
    watching.says("finished 02-01")


def test_a_half_written_roadmap_keeps_the_last_good_board(watch):
    watching = watch()
    good = watching.board
    watching.roadmap.write_text("- [ ] Pha")
    watching.says("Keeping the last good board")
    watching.roadmap.write_text("- [ ] Phase 1: Clay\n")
    time.sleep(0.4)
    assert watching.board == good
    watching.says("2 Glaze: removed")


def test_a_roadmap_that_is_cut_before_its_table_is_not_believed_at_once(watch):
    watching = watch()
    watching.roadmap.write_text(ROADMAP + "\n| Phase | Status |\n|-|-|\n| 1 | In progress |\n")
    watching.says("To-Do → Doing")
    good = watching.board
    watching.roadmap.write_text(ROADMAP)
    time.sleep(0.4)
    assert watching.board == good


@pytest.mark.parametrize("flags", [[], ["--snapshot"]])
def test_planning_deleted_and_swapped(flags, watch):
    watching = watch(*flags)
    planning = watching.roadmap.parent
    shutil.copytree(planning, watching.project / "other")
    shutil.rmtree(planning)
    watching.says("Keeping the last good board")
    (watching.project / "other").rename(planning)
    watching.says("reads again")
    shutil.rmtree(planning)
    planning.mkdir()
    watching.roadmap.write_text(ROADMAP.replace("Clay", "Slip"))
    eventually(lambda: "Slip" in watching.board)
    watching.roadmap.write_text(ROADMAP.replace("Clay", "Wheel"))
    eventually(lambda: "Wheel" in watching.board)


def test_notes_are_followed_when_they_are_shown(watch, run):
    watching = watch("--notes", "text")
    for text in ("Order more for phase 2", "Sieve it before phase 1"):
        run("add", text, "--project", watching.project)
        eventually(lambda text=text: text in watching.board)


def test_reads_and_our_own_files_wake_nobody(sample, run):
    time.sleep(0.1)
    watcher, woken = Watcher(str(sample.resolve())), queue.Queue()
    thread = threading.Thread(target=lambda: list(map(woken.put, watcher.changes())))
    thread.start()
    woken.get(timeout=30)
    run("board", "--snapshot", "-o", sample / ".planning" / "BOARD.md", "--project", sample)
    time.sleep(0.5)
    watcher.stop()
    thread.join()
    assert woken.empty()


@pytest.mark.parametrize("flags", [[], ["--poll"]])
def test_a_deleted_board_comes_back(flags, watch):
    watching = watch(*flags)
    for _ in range(2):
        (watching.project / "BOARD.md").unlink()
        watching.says("Updated")
        assert "Clay" in watching.board


def test_the_project_folder_is_replaced(watch):
    watching = watch()
    time.sleep(1)  # Until the roadmap has settled the watcher polls, and would notice anyway.
    old = watching.project.rename(watching.project.with_name("old"))
    shutil.copytree(old, watching.project)
    for title in ("Slip", "Wheel"):
        watching.roadmap.write_text(ROADMAP.replace("Clay", title))
        eventually(lambda title=title: title in watching.board)


def test_a_failing_command_gets_the_change_and_does_not_stop_the_watch(watch):
    shout = "import json, sys; print('told', json.load(sys.stdin)['changes'][0]['id']); sys.exit(1)"
    watching = watch("--run", f'"{sys.executable}" -c "{shout}"')
    for done in (1, 2):
        watching.roadmap.write_text(ROADMAP.replace("[ ]", "[x]", done))
        watching.says(f"told {done}")
        watching.says("failed with exit code 1")


def test_the_picture_and_the_badge_follow_the_roadmap(watch):
    watching = watch("--picture", "--badge")
    watching.roadmap.write_text(ROADMAP.replace("[ ] Phase 1", "[x] Phase 1"))
    watching.says("Clay")
    for name in ("BOARD.picture.svg", "BOARD.badge.svg"):
        assert "50%" in (watching.project / name).read_text(encoding="utf-8")
