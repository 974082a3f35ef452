"""Capturing a turn's `!!sticky` lines."""

import json
import subprocess
import sys

from stickies.services.notes.notebook import Notebook


def line(kind, content, **fields):
    return json.dumps({"type": kind, "message": {"role": kind, "content": content}, **fields}) + "\n"


def kept(folder):
    return sorted(note.content for note in Notebook(folder).read())


def test_the_whole_turn_is_captured_once(hook, sample, tmp_path):
    transcript = tmp_path / "session.jsonl"
    transcript.write_text(
        line("assistant", "!!sticky todo :: An earlier turn")
        + line("user", "Go on")
        + line("assistant", [{"type": "text", "text": "!!sticky decision P1 #設計 :: Early, with password=hunter22"}])
        + line("user", [{"type": "tool_result", "content": "!!sticky todo :: A tool's output"}])
        + line("assistant", "!!sticky todo :: A subagent", isSidechain=True)
        + line("assistant", "```\n!!sticky todo :: Fenced\n```\n> !!sticky todo :: Quoted")
    )
    event = {"transcript_path": str(transcript), "last_assistant_message": "Done.\n!!STICKY todo :: Last"}
    assert hook("hook", "stop", **event) == hook("hook", "stop", **event) == {}
    assert kept(sample) == ["Early, with password=[REDACTED]", "Last"]
    first = Notebook(sample).read()[0]
    assert (first.tags, first.session_id, first.source) == (("設計",), "s-1", "auto")


def test_dropped_lines_are_reported_within_the_cap(hook, sample):
    faulty = [f"!!sticky idea{n} :: {'🟨' * 400}" for n in range(90)]
    reply = hook("hook", "stop", last_assistant_message="\n".join(["!!sticky todo :: Good", *faulty]))
    assert kept(sample) == ["Good"]
    assert reply["systemMessage"].startswith("Stickies: Dropped “!!sticky idea0")
    assert reply["systemMessage"].endswith("… and 78 more.")
    assert len(reply["systemMessage"].encode("utf-16-le")) // 2 <= 10_000


def test_a_huge_transcript_is_read_from_its_end(hook, sample, tmp_path):
    transcript = tmp_path / "session.jsonl"
    with transcript.open("wb") as file:
        file.write(line("assistant", "!!sticky todo :: Long ago").encode())
        file.seek(100_000_000)
        file.write(("\n" + line("user", "Go on") + line("assistant", "!!sticky todo :: Just now")).encode())
    assert hook("hook", "stop", transcript_path=str(transcript)) == {}
    assert kept(sample) == ["Just now"]


def test_a_store_that_cannot_be_written_is_reported(hook, home, monkeypatch):
    (home / "a-file").touch()
    monkeypatch.setenv("STICKIES_DB", str(home / "a-file" / "notes.db"))
    message = hook("hook", "stop", last_assistant_message="!!sticky todo :: Lost\n!!sticky what")["systemMessage"]
    assert "Could not save this turn's notes. Cannot use the note store" in message
    assert "Dropped “!!sticky what”" in message


def test_with_repo_modes_hook_too_a_dropped_line_is_reported_once(hook, run, sample, monkeypatch):
    subprocess.run(["git", "init", "--quiet", sample], check=True)
    run("init-repo", sample)
    turn = {"hook_event_name": "Stop", "last_assistant_message": "!!sticky idea :: Dropped"}
    engine = [sys.executable, sample / ".stickies" / "engine.py", "stop"]
    assert "!!sticky idea" in subprocess.run(engine, input=json.dumps(turn), capture_output=True, text=True).stdout
    assert hook("hook", "stop", **turn) == {}

    monkeypatch.setenv("STICKIES_DB", str(sample / "CLAUDE.md" / "notes.db"))
    turn["last_assistant_message"] += "\n!!sticky todo :: Sound"
    own = hook("hook", "stop", **turn)["systemMessage"]
    assert "Could not save" in own and "!!sticky idea" not in own

    (sample / ".stickies" / "engine.py").unlink()
    assert "!!sticky idea" in hook("hook", "stop", **turn)["systemMessage"]
