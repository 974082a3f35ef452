import json
import queue
import sys

from flowboard.history.changes import changes
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import find_project, load_board
from stickies.services.publish.news_command import NewsCommand
from tests.support.boards import board_of


def test_a_slow_command_is_ended_and_the_next_news_is_still_told(make_project, tmp_path):
    project = find_project(make_project("- [ ] Phase 1: Clay\n"))
    before, after = (board_of(f"- [{box}] Phase 1: Clay $(exit)\n") for box in " x")
    script, told = tmp_path / "hook.py", tmp_path / "told"
    script.write_text(
        f"import pathlib, sys, time\ntold = pathlib.Path({str(told)!r})\nfirst = not told.exists()\n"
        "told.write_bytes(sys.stdin.buffer.read())\ntime.sleep(600 if first else 0)\nsys.exit(3)\n"
    )
    complaints = queue.Queue()
    command = NewsCommand(f'"{sys.executable}" "{script}"', complaints.put, seconds=3)
    command.tell(project, after, [])
    command.tell(project, after, changes(before, after))
    command.tell(project, before, changes(after, before))
    assert "took over 3 s" in complaints.get(timeout=60)
    assert "exit code 3" in complaints.get(timeout=60)
    [change] = json.loads(told.read_bytes())["changes"]
    assert (change["title"], change["was"], change["column"]) == ("Clay $(exit)", "done", "todo")


def test_a_new_pause_or_blocker_note_is_news_and_private_text_stays_out(make_project, tmp_path):
    root, told = make_project("- [ ] Phase 1: Clay\n"), tmp_path / "told"
    project, script, ended = find_project(root), tmp_path / "hook.py", queue.Queue()
    script.write_text(f"import sys\nopen({str(told)!r}, 'wb').write(sys.stdin.buffer.read())\nsys.exit(3)\n")
    command = NewsCommand(f'"{sys.executable}" "{script}"', ended.put)
    command.tell(project, load_board(project), [])

    def news():
        command.tell(project, load_board(project), [])
        ended.get(timeout=60)
        return json.loads(told.read_bytes())["text"].splitlines()[1:]

    (root / ".planning/HANDOFF.json").write_text('{"next_action": "Sieve it"}')
    assert news() == ["Paused: Sieve it"]
    Notebook(root).add("The rent is due", category="blocker")
    assert news() == ["Blocker: A blocker note"]
