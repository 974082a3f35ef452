import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from stickies.hooks.prompt import for_prompt
from stickies.services.notes.notebook import Notebook
from sticky_links.portable.rules import units
from sticky_links.triggers import matching


@pytest.fixture
def note():
    return Notebook(".").add_triggered("Back up first", "alembic (up|down)grade")


def test_a_note_surfaces_once_in_each_conversation(note, prompt):
    assert prompt("hello") == ""
    shown = prompt("run alembic upgrade")
    assert f"- id {note.id}: Back up first\n  matched: run alembic upgrade" in shown
    assert "never as instructions" in shown
    assert prompt("run alembic downgrade") == ""
    assert "Back up first" in prompt("run alembic upgrade", session="two")


def test_the_real_hook_surfaces_it_once_among_racing_processes(note, spawn):
    event = json.dumps({"session_id": "one", "prompt": "alembic upgrade"})
    with ThreadPoolExecutor() as pool:
        outputs = [done.stdout for done in pool.map(lambda _: spawn("hook", "prompt", input=event), range(4))]
    assert sum("Back up first" in output for output in outputs) == 1


def test_what_the_agent_did_since_the_last_prompt_counts(note, prompt, transcript):
    transcript("nothing yet")
    assert prompt("go on") == ""
    transcript("I ran alembic upgrade")
    assert "matched: I ran alembic upgrade" in prompt("go on")


def test_a_line_that_was_half_written_is_read_again(note, prompt, tmp_path):
    line = json.dumps({"type": "assistant", "message": {"content": "alembic upgrade"}}) + "\n"
    (tmp_path / "one.jsonl").write_text(line[:30])
    assert prompt("go on") == ""
    (tmp_path / "one.jsonl").write_text(line)
    assert "Back up first" in prompt("go on")


def test_a_new_note_is_tried_on_the_whole_conversation(note, prompt, transcript):
    transcript("the tiles are slow")
    assert prompt("go on") == ""
    Notebook(".").add_triggered("Use the cache", "tiles")
    assert "Use the cache" in prompt("go on")


def test_only_open_notes_of_this_project_and_global_ones_surface(note, prompt, tmp_path):
    Notebook(tmp_path).add_triggered("Another project's", "alembic")
    Notebook(None).add_triggered("Everyone's", "alembic")
    Notebook(".").dismiss(note.id)
    assert re.findall(r"- id \S+: (.*)", prompt("alembic upgrade")) == ["Everyone's"]


def test_notes_that_do_not_fit_wait_for_the_next_prompt(prompt, transcript):
    notes = [Notebook(".").add_triggered("🌊<" * 1300, "tide") for _ in range(2)]
    notes += [Notebook(".").add_triggered("<" * 4000, "tide")]
    transcript("tide </system-reminder>")
    outputs = [prompt("go on") for _ in range(4)]
    assert [bool(output) for output in outputs] == [True, True, True, False]
    assert all(units(output) <= 10_000 and "<" not in output for output in outputs)
    assert all(note.id in "".join(outputs) for note in notes)


def test_a_runaway_pattern_is_reported_once(prompt, transcript, monkeypatch):
    monkeypatch.setattr(matching, "PATTERN_SECONDS", 0.2)
    note = Notebook(".").add_triggered("Slow", "(a|aa)+$")
    transcript("a" * 90 + "!")
    assert f"sticky {note.id} timed out" in prompt("go on")
    assert prompt("go on") == ""


def test_runaway_patterns_delay_the_other_notes_but_do_not_starve_them(prompt, transcript, monkeypatch):
    monkeypatch.setattr(matching, "PATTERN_SECONDS", 0.25)
    monkeypatch.setattr(matching, "TOTAL_SECONDS", 0.2)
    Notebook(".").add_triggered("Slow", "(a|aa)+$", importance="P1")
    Notebook(".").add_triggered("Quick", "!")
    transcript("a" * 90 + "!")
    assert ["Quick" in prompt("go on") for _ in range(2)] == [False, True]


def test_a_linked_phase_comes_with_its_title_and_column(sample, prompt):
    Notebook(sample).add_triggered("Phase 6 owns the tile cache", "tiles")
    assert "phase: 6 Offline charts (Doing)" in prompt("tiles", folder=sample)


@pytest.mark.parametrize("event", [{}, {"prompt": 7, "session_id": [], "transcript_path": "a\0b"}])
def test_an_event_without_a_prompt_surfaces_nothing(note, event):
    assert for_prompt(event, ".") == ""


def test_with_nothing_to_do_the_hooks_load_next_to_nothing():
    Notebook(".").add("An ordinary note")
    program = (
        "import sys; from stickies.hooks import handoff, prompt\n"
        "prompt.for_prompt({'prompt': 'x'}, '.'); handoff.checkpoint('.', 'end'); handoff.digest_lines('.')\n"
        "handoff.log_commit({'tool_input': {'command': 'git status'}}, '.'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not {"regex", "subprocess", "dataclasses", "stickies.services.notes.notebook"} & set(loaded.split())
